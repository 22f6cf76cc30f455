id: storage/no-class
title: A claim has no storage class, or names one that does not exist
doc: >-
  A claim is pending, and neither a StorageClass nor a volume has its class. The finding offers the nearest class that exists. A claim
  that waits for its first pod is passed over.
layer: workload
variants:
  - name: misspelt
    when: {gap: absent, nearest: "?*"}
    summary: "${claims} asks for the storage class ${class}, which does not exist, though ${nearest} does${waiting|}"
    steps:
      - &recreate
        text: A claim's class cannot be changed. Delete the claim, and create it again with a class that exists, also in the template that made it.
        command: oc -n ${namespace} get pvc ${claim} -o yaml >claim.yaml && oc -n ${namespace} delete pvc ${claim}
        risk: A pending claim holds no data. To undo it, apply claim.yaml.
  - name: absent
    when: {gap: absent}
    summary: "${claims} asks for the storage class ${class}, which does not exist${waiting|}"
    steps: [{text: "See which classes there are (${classes|the bundle has none}). If that one is meant, install its driver and create it.", command: &classes oc get storageclasses}, *recreate]
  - name: default-unused
    unless: {default: ""}
    summary: "${claims} has no storage class and fits no volume: it is older than the default class ${default}, or opts out of it with an empty name${waiting|}"
    steps: [*recreate]
  - name: no-default
    unless: {classes: ""}
    summary: "${claims} names no storage class, and no class is the default${waiting|}; there is ${classes}"
    steps:
      - text: Name a class in the claim, or make one the default.
        command: oc annotate storageclass CLASS storageclass.kubernetes.io/is-default-class=true
        risk: Every claim without a class then gets a volume of that one. To undo it, remove the annotation.
  - name: none
    summary: "${claims} names no storage class, there is no default, and no volume fits it${waiting|}"
    steps:
      - {text: "If there is a class, name it or make it the default. Otherwise install a provisioner, or create a volume by hand.", command: *classes}
steps:
  - {text: Confirm that the claim is bound., command: "oc -n ${namespace} get pvc"}
