id: operator/monitoring-config-invalid
title: The monitoring operator rejects its ConfigMap
doc: >-
  The monitoring operator cannot parse or accept config.yaml in one of its two ConfigMaps, and has stopped reconciling. That often
  follows an update, since newer releases reject fields that older ones ignored. It passes over advice on persistent storage, and
  failures to reach the API.
layer: operator
needs: [{kind: ClusterOperator}]
logs:
  - contains: ['failed to parse data at key "config.yaml"', 'failed to parse data at key \"config.yaml\"', ConfigMap could not be parsed]
    namespaces: [openshift-monitoring]
    lasting: 0s
    lastWord: true
object:
  kind: ClusterOperator
  condition: {type: Degraded}
  when: {name: monitoring, reason: [InvalidConfiguration, UserWorkloadInvalidConfiguration]}
  unless: {contains: [dial tcp, context deadline, "etcdserver: ", connection refused]}
per: []
breaks: [{of: [subjects, operator/monitoring]}]
variants:
  - name: user-workload
    when: [{reason: UserWorkload*}, {contains: [user-workload-monitoring-config, invalid UWM]}]
    regexp: &field '(?:.*unknown field \\*"(?P<field>[^"\\]+))?'
    summary: "the monitoring operator rejects the ConfigMap user-workload-monitoring-config, and has stopped reconciling: ${clue}"
    steps:
      - &unknown {text: "This release does not know the field ${field}. Remove it, or correct its spelling or indentation.", when: {field: "?*"}}
      - text: Correct config.yaml.
        command: oc -n openshift-user-workload-monitoring edit configmap user-workload-monitoring-config
        risk: &restart The monitoring pods restart with the new settings. Keep a copy of the old text to undo it.
  - name: platform
    when: {regexp: "pars|field|[Ii]nvalid|unmarshal|yaml|must "}
    regexp: *field
    summary: "the monitoring operator rejects the ConfigMap cluster-monitoring-config, and has stopped reconciling: ${clue}"
    steps:
      - *unknown
      - {text: Correct config.yaml., command: oc -n openshift-monitoring edit configmap cluster-monitoring-config, risk: *restart}
  - name: other
    summary: "the monitoring operator rejects the settings in cluster-monitoring-config: ${clue}"
    steps: [{text: Compare the message with the settings., command: oc -n openshift-monitoring get configmap cluster-monitoring-config -o yaml}]
steps:
  - {text: Confirm that the operator recovers., command: oc get clusteroperator monitoring}
