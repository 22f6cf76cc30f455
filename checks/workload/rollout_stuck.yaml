id: workload/rollout-stuck
title: A DaemonSet, Deployment or StatefulSet stays short of pods
doc: >-
  A workload has lacked ready or updated pods for more than ten minutes, or twenty during an install or update. The finding names the pod
  or the nodes that hold it up, or the error that keeps pods from being created. Without the workloads' objects, an operator that has
  waited half an hour for one counts. Paused and manual rollouts, and pods on a node that is joining or rebooting for an update, are
  passed over. A workload with no ready pod is an error in any namespace, with the Services that it takes down, and is reported at once
  if another finding explains it.
layer: workload
general: true
summary: "${controller} ${namespace}/${name} ${shortfall}${lost|}: ${why|the cause is not established}"
variants:
  - name: awaited
    unless: {operator: ""}
    summary: "operator ${operator} has waited${for} on a rollout: ${clue}"
    steps:
      - {text: "Find the pod that is not ready, and its node.", command: oc get pods -A -o wide}
      - {text: "Collect the operator's workloads, which this bundle lacks.", command: "oc adm inspect clusteroperator/${operator}"}
  - name: held-up
    unless: {holder: ""}
    steps:
      - {text: See what holds the pod up., command: "oc -n ${namespace} describe pod ${holder}"}
      - &confirm {text: "Fix that, then confirm that the rollout ends.", command: "oc -n ${namespace} rollout status ${controller}/${name}"}
  - name: other
    steps:
      - {text: Read its conditions and events., command: "oc -n ${namespace} describe ${controller} ${name}"}
      - *confirm
