id: operator/unexplained-degraded
title: An operator is unavailable or degraded
doc: >-
  A ClusterOperator has been unavailable or degraded for ten minutes, or for twenty during an install or update, by its object or by the
  installer's log. The finding quotes the innermost error of its conditions. It stands beneath any finding that explains it, including
  an operator that it depends on. A more recent change is only noted, and Progressing alone is passed over.
layer: operator
general: true
summary: "${operators} been ${state}: ${clue|it gives no reason; the cause is not established}"
steps:
  - {text: Read all of its conditions., command: "oc describe clusteroperator ${operator}"}
  - text: Read the operator's log.
    command: oc -n ${namespace} logs deployment/${deployment} --all-containers --tail=100
    unless: {deployment: ""}
  - text: Collect its pods, events and logs, and lint them.
    command: oc adm inspect clusteroperator/${operator}
    when: {deployment: ""}
