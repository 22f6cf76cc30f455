id: workload/outdated-pod
title: A StatefulSet keeps a pod that was made from an older template
doc: >-
  A StatefulSet's template has changed, but it waits for an older pod that has not been ready for five minutes, or keeps trying to change
  that pod in place. Partitioned updates, pods on a node that is down, and sets whose new pods fail too are passed over.
layer: workload
breaks: [{of: subjects}, {of: "statefulset/${namespace}/${set}"}]
summary: "${pods} still has an old template: statefulset ${set} has changed since, but ${why}"
steps:
  - text: Delete the pod. The StatefulSet makes it again from the present template, with the same claims.
    command: oc -n ${namespace} delete pod ${pod}
    risk: It interrupts the pod, and loses what is not on a claim. To return to the old template, use rollout undo, then delete the pod again.
  - {text: Confirm that the rollout ends., command: "oc -n ${namespace} rollout status statefulset/${set}"}
