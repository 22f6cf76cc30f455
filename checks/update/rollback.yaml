id: update/unsupported-rollback
title: The cluster is sent back a minor version, or over one
doc: >-
  Compares the requested or planned release, and the latest of the history, with the one before. It also reads the cluster-version
  operator's refusal, and its failure to write capabilities that the older release does not know. A return to the previous patch
  release is passed over.
layer: operator
needs: [{kind: ClusterVersion}]
logs:
  - regexp: '(?P<target>\d+\.\d+\S*) is (?:less than|more than one minor version beyond) the current target (?P<origin>\d+\.\d+[\w.+-]*\w)'
    contains: [" is less than the current target ", " is more than one minor version beyond "]
    in: [condition, log]
    lasting: 0s
    lastWord: true
  - regexp: '"version" is invalid: .*[cC]apabilities\S*: Unsupported value: \\*"(?P<unknown>\w+)'
    contains: ['"version" is invalid: ']
    in: [container, log]
    minDuration: 5m
    whileHealthy: true # the operator has no probe, so its pod is ready all the same
breaks: [{of: [subjects, clusterversion/version], unless: {stage: planned}}]
variants:
  - name: planned-rollback
    when: {stage: planned, direction: back}
    summary: ${target} is older than the cluster's ${origin}, and an update cannot go back there
    steps: [{text: Choose a later release. Only a restore from an etcd backup leads back., command: oc adm upgrade}]
  - name: planned-skip
    when: {stage: planned}
    summary: "${target} cannot be reached from ${origin} in one update: the cluster must pass through ${next}"
    steps:
      - text: Update to ${next} first. Between even minor versions, worker pools can stay paused for both updates, so that workers reboot once.
        command: oc adm upgrade
  - name: forced-skip
    when: {stage: applied, direction: over}
    summary: the cluster was forced from ${origin} to ${target}, past minor version ${next}, which its operators cannot skip
    steps:
      - &history {text: See where it has been., command: "oc get clusterversion version -o jsonpath={.status.history}"}
      - &restore
        text: Ask support before going on. The sure way back is an etcd backup from before the update.
        risk: A restore loses every change since the backup, and cannot be undone.
  - name: rolled-back
    when: {stage: applied}
    summary: the cluster was rolled back from ${origin|a newer minor version} to ${target|an older one}, which cannot read what the newer release has written
    steps:
      - *history
      - text: Go forward to ${origin|the newer release} again, and repair there what made you turn back.
        command: oc adm upgrade --allow-upgrade-with-warnings --allow-explicit-upgrade --to-image=NEWER_RELEASE_IMAGE
        risk: The control plane restarts and nodes reboot. It cannot be undone, so back up etcd first.
      - *restore
  - name: refused
    summary: the requested release ${target} is refused, since from ${origin} an update can neither go back nor skip a minor version
    steps:
      - text: Nothing has changed yet. Withdraw the request, and do not force it.
        command: oc adm upgrade --clear
      - {text: Choose one of the releases that are offered., command: oc adm upgrade}
