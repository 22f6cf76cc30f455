id: update/graph-unavailable
title: The cluster cannot learn of updates or their risks
doc: >-
  The ClusterVersion has RetrievedUpdates=False. That stops nothing, and disconnected clusters live with it, so it is a note unless an
  update is planned. Nightly builds are passed over, and so is a cleared channel unless an update is planned.
layer: operator
severity: info
variants:
  - name: no-channel
    when: {reason: NoChannel}
    summary: no channel is set, so the cluster does not learn which updates are recommended
    steps: [{text: "Set one if the cluster can reach an update service. That starts nothing.", command: "oc adm upgrade channel ${stream}"}]
  - name: version-not-found
    when: {reason: VersionNotFound}
    summary: channel ${channel} does not hold the cluster's version ${version}, so it offers no update
    steps:
      - text: Choose a channel that holds it. A new release reaches fast before stable, and the next minor version's channels last.
        command: oc get clusterversion version -o jsonpath={.status.desired.channels}
  - name: untrusted
    contains: ["x509: "]
    summary: "the cluster does not trust the certificate of ${upstream|the update service}, so it learns of no update or risk: ${clue}"
    steps:
      - text: Add the CA of that service, or of a proxy that opens TLS, to the ConfigMap that spec.trustedCA names.
        command: oc get proxy cluster -o jsonpath={.spec.trustedCA.name}
  - name: unreachable
    when: {reason: RemoteFailed}
    summary: "the cluster cannot reach ${upstream|the update service}, so it learns of no update or risk: ${clue}"
    steps:
      - text: >-
          Let the masters reach ${upstream|api.openshift.com} through the firewall or proxy. On a disconnected cluster, point
          spec.upstream at a local update service, or look up the path and its risks from outside.
        command: oc get clusterversion version -o jsonpath={.spec.upstream}; oc get proxy cluster -o jsonpath={.status.noProxy}
      - {text: "If that service has moved, correct spec.upstream, or remove it to use the default.", when: {upstream: "?*"}}
  - name: other
    summary: "the cluster cannot retrieve the list of updates and their risks: ${clue}"
    steps: [{text: "Check the channel, and that spec.upstream is an update service's graph URL.", command: "oc get clusterversion version -o jsonpath={.spec}"}]
