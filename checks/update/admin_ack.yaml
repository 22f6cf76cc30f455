id: update/admin-ack
title: The next minor update waits for an administrator's acknowledgement
doc: >-
  The ClusterVersion gives the reason AdminAckRequired, or a gate of this minor version in the ConfigMap admin-gates is not "true" in
  admin-acks. It is a note on a cluster at rest, and an error once it holds a requested update. Gates of other minor versions are passed over.
layer: operator
severity: info
summary: "${update} waits for an administrator to acknowledge ${list:gate|its gate} in admin-acks: ${why}"
breaks: [{of: clusterversion/version, when: {held: "true"}}]
steps:
  - text: Read what each gate asks, and do it. Most ask that clients of removed APIs be updated first.
    command: oc -n openshift-config-managed get configmap admin-gates -o jsonpath={.data}
  - text: Then acknowledge it.
    command: oc -n openshift-config set data configmap/admin-acks ${list:ack|GATE=true}
    risk: A requested update starts at once and cannot be rolled back. Until one has, setting the key to false undoes this.
  - {text: Confirm that nothing objects., command: oc adm upgrade}
