id: operator/contradictory-conditions
title: An operator's conditions cannot all be true
doc: >-
  Two conditions of one ClusterOperator give different numbers of nodes for the same revision, or one condition is listed twice with
  different statuses. Automation that waits on them cannot trust them. Counts for different revisions are passed over.
layer: operator
severity: warning
quotes: true
summary: "operator ${operator} contradicts itself, so its status cannot be trusted: ${clash}"
steps:
  - {text: See which revision the static pods really run., command: oc get pods -A -l revision -L revision}
  - text: Restart the operator, so that it syncs again.
    command: oc -n ${namespace} rollout restart deployment/${deployment}
    risk: The operator does nothing for some seconds, while what it manages runs on. There is nothing to undo.
    unless: {deployment: ""}
  - text: Find the operator's pod and delete it, so that it restarts and syncs again. What it manages runs on.
    command: oc get pods -A | grep ${operator}
    when: {deployment: ""}
  - {text: Confirm that the conditions agree., command: "oc describe clusteroperator ${operator}"}
