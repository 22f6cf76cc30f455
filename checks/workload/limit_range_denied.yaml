id: workload/limit-range-denied
title: A LimitRange refuses a workload's requests or limits
doc: A controller's latest attempt to create a pod or claim was refused because a value lies outside the namespace's LimitRange.
layer: workload
logs: [{contains: [" usage per Container is ", " usage per Pod is "], in: [log], lasting: 0s, lastWord: true}]
per: [namespace, bound]
breaks: [{of: subjects}]
summary: "a LimitRange refuses the pods of ${list:workload|a workload}: ${bound}"
steps:
  - {text: See the range., command: "oc -n ${namespace} describe limitrange"}
  - {text: "Set the request and the limit within the range, or have the range widened.", command: "oc -n ${namespace} edit ${owner}", risk: "A change replaces its pods. Note the old value, to put it back."}
  - {text: Confirm that the pods are created., command: "oc -n ${namespace} get pods"}
