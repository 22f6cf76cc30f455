id: workload/evicted
title: A pod is evicted for outgrowing its own storage limit
doc: >-
  The kubelet has lately evicted a pod because an emptyDir volume, or its files and logs, exceeded the pod's own limit. Older evictions,
  and those for a node's lack of space, are passed over.
layer: workload
breaks: [{of: subjects}]
summary: "${pods} was evicted for outgrowing its own storage limit: ${clue}"
steps:
  - text: Make the program clean up or log less, move its data to a claim, or raise sizeLimit or the limit of ephemeral-storage. The node's disk is not at fault.
    command: oc -n ${namespace} edit ${owner}
    risk: A change replaces its pods. Note the old value, to put it back.
  - {text: Confirm that no more pods are evicted., command: "oc -n ${namespace} get events --field-selector reason=Evicted"}
