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
  - name: of-statefulset
    when: {ofSet: "true"}
    summary: the claim ${namespace}/${claim} is gone, and its StatefulSet may not make it again until it creates the pod anew, so ${pods} cannot start
    steps:
      - {text: "If its data matters, look for the released volume first, and make a claim of that name for it.", command: "oc get pv | grep -F ${claim}"}
      - text: Otherwise have the pod and the claim made again.
        command: oc -n ${namespace} delete pod ${pod}
        risk: The new claim is empty. To undo that, replace it with one that names the old volume.
  - name: misspelt
    unless: {nearest: ""}
    summary: the claim ${namespace}/${claim} does not exist, though ${nearest} does, so ${pods} cannot start
    steps: [{text: "If ${nearest} is the one that was meant, correct claimName.", command: "oc -n ${namespace} edit ${owner}", risk: "A change replaces its pods. Note the old value, to put it back."}]
  - name: absent
    summary: the claim ${namespace}/${claim} does not exist, so ${pods} cannot start
    steps: [{text: "Create it in the pod's namespace, or correct claimName.", command: "oc -n ${namespace} get pvc"}]
steps:
  - {text: Confirm that the pod starts., command: "oc -n ${namespace} get pods"}
