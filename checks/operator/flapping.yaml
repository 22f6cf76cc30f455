id: operator/flapping
title: An operator's status changes back and forth
doc: >-
  The same change of an operator's status, word for word, came at least four times over ten minutes and up to the end, by its events or
  its log. This is mostly a symptom. Installs and updates are passed over, and in a cluster that is well, a change of wording alone is
  only noted.
layer: operator
general: true
quotes: true # it stops nothing
summary: "the status of operator ${operator} has gone back and forth ${times} times${for}: ${change}"
steps:
  - {text: Watch what changes; the cause is in what the message names., command: "oc get clusteroperator ${operator} --watch"}
  - text: Read the operator's log.
    command: oc -n ${namespace} logs deployment/${deployment} --all-containers --tail=100
    unless: {deployment: ""}
  - text: Collect its pods, events and logs, and lint them.
    command: oc adm inspect clusteroperator/${operator}
    when: {deployment: ""}
lacks: [{of: subjects}]
