id: storage/claim-missing
title: A pod mounts a claim that does not exist
doc: The scheduler cannot find a pod's claim, or finds that it is being deleted. A claim that exists by now is passed over.
layer: workload
breaks: [{of: subjects}]
variants:
  - name: being-deleted
    unless: {deleted: ""}
    summary: the claim ${namespace}/${claim} is being deleted, so ${pods} cannot start
    steps:
      - text: A deletion cannot be taken back, and ends when no pod uses the claim. If its data matters, first make sure that the volume is kept.
        command: oc -n ${namespace} describe pvc ${claim}; oc get pv
      - text: Then let the pods that use it end, and create the claim again.
  - name: misspelt
    unless: {nearest: ""}
    summary: the claim ${namespace}/${claim} does not exist, though ${nearest} does, so ${pods} cannot start
    steps: [{text: "If ${nearest} is the one that was meant, correct claimName.", command: "oc -n ${namespace} edit ${owner}"}]
  - name: absent
    summary: the claim ${namespace}/${claim} does not exist, so ${pods} cannot start
    steps: [{text: "Create it in the pod's namespace, or correct claimName.", command: "oc -n ${namespace} get pvc"}]
steps:
  - {text: Confirm that the pod starts., command: "oc -n ${namespace} get pods"}
