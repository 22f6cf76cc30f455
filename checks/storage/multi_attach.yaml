id: storage/multi-attach
title: A ReadWriteOnce volume is wanted on a second node
doc: >-
  A pod cannot attach a volume that another node holds. The finding names the pod that holds it. Unless that pod is there to stay, the
  first seven minutes are passed over, in which the volume is taken from a node that no longer needs it.
layer: workload
breaks: [{of: subjects}]
variants:
  - name: rollout
    when: {sharing: rollout}
    summary: "${pods} cannot attach the claim ${claim}, which its predecessor ${holder} holds on ${node} until the new pod is ready"
    steps:
      - text: Let the rollout stop the old pod first.
        command: oc -n ${namespace} patch ${owner} -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'
        risk: The application is down between the two pods, now and in each later rollout. To undo it, set the type to RollingUpdate.
  - name: replicas
    when: {sharing: replicas}
    summary: "${pods} cannot attach the claim ${claim}, which only one node can have, and its fellow replica ${holder} holds on ${node}"
    steps:
      - {text: "Run one replica, give each a claim of its own with a StatefulSet, or use a ReadWriteMany volume.", command: &claim "oc -n ${namespace} describe pvc ${claim}"}
  - name: other-pod
    when: {sharing: other}
    summary: "${pods} cannot attach the claim ${claim}, which only one node can have, and pod ${holder} holds on ${node}"
    steps: [{text: "Keep both pods on one node by a pod affinity, stop the other, or use a ReadWriteMany volume.", command: *claim}]
  - name: dead-node
    when: {sharing: dead-node}
    summary: "${pods} cannot attach the claim ${claim}, which is still attached to ${node}, a node that is not ready"
    lacks: [{of: "host/${node}"}]
    steps:
      - text: Bring the node back. If that cannot be done, power it off, and only then mark it as out of service.
        command: oc adm taint node ${node} node.kubernetes.io/out-of-service=nodeshutdown:NoExecute
        risk: If the node still runs, two writers can corrupt the volume. Remove the taint before the node returns.
  - name: other
    summary: "${pods} cannot attach the volume ${volume|}, which only one node can have, and another holds: ${clue}"
    steps:
      - {text: See which node holds it and which pod uses it there., command: "oc get volumeattachments; oc -n ${namespace} get pods -o wide"}
      - text: If it is an older pod of the same Deployment, use the strategy Recreate. If no pod does, read the log of the driver's attacher for why it is not detached.
