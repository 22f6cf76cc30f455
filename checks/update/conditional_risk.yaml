id: update/conditional-risk
title: A known defect of the target release applies to this cluster
doc: >-
  Reads the cluster's own verdict on each conditional update, since the rules of a risk cannot be evaluated offline. It is a warning for
  a release that is planned or requested, and a note for others. It also notes the risks that were accepted for an unfinished update,
  and tells of a planned release that the channel does not offer.
layer: operator
severity: info
variants:
  - name: applies
    when: {standing: wanted}
    severity: warning
    summary: "the update to ${target} is not recommended for this cluster, because of ${list:risk}: ${why}"
    steps:
      - &read {text: "Read about it at ${list:link}.", command: oc adm upgrade --include-not-recommended}
      - &choose {text: "Choose a recommended release instead, such as ${instead}.", unless: {instead: ""}}
      - &wait {text: "Wait for a release without it, or first take the precautions that it gives.", when: {instead: ""}}
  - name: unevaluated
    when: {standing: unevaluated}
    severity: warning
    confidence: likely
    summary: "the cluster could not tell whether the risk ${list:risk} of the update to ${target} applies to it: ${why}"
    steps:
      - *read
      - {text: "It asks Prometheus, so see that monitoring works.", command: oc get clusteroperator monitoring}
      - *choose
  - name: accepted
    when: {standing: accepted}
    summary: "the unfinished update to ${target} was started in spite of known risks: ${why}"
    steps: [{text: "If it fails, compare the failure with these first.", command: "oc get clusterversion version -o jsonpath='{.status.history[0].acceptedRisks}'"}]
  - name: other-channel
    when: {standing: unlisted, wanted: "?*"}
    summary: channel ${channel} does not reach ${target}, so the cluster does not know yet whether that update is recommended
    steps:
      - text: Change the channel, which starts nothing, then collect and ask again.
        command: oc adm upgrade channel ${wanted}
  - name: unlisted
    when: {standing: unlisted}
    summary: channel ${channel} offers no update from ${version} to ${target}, so that path is untested
    steps:
      - {text: See what it offers. A later patch of the present minor version often opens the path., command: oc adm upgrade --include-not-recommended}
      - *choose
  - name: offered
    summary: known defects (${list:risk}) speak against an update of this cluster to ${list:target}
    steps: [*read]
