id: cloud/uninitialized-taint
title: The cloud controller does not initialise nodes
doc: >-
  Reports nodes that keep the cloud provider's uninitialized taint for ten minutes, with the controller's error. Without Node objects it
  goes by the controller's log and the scheduler's messages. It passes over nodes that have just registered.
layer: cloud
summary: >-
  the cloud controller has not initialised ${list:node|the nodes}, so the uninitialized taint keeps pods away:
  ${clue|the bundle does not show why}
steps:
  - {text: Read the cloud controller's errors., command: oc adm inspect namespace/openshift-cloud-controller-manager}
  - text: >-
      Repair its credentials, its endpoint or the way it finds the VM (name, UUID, tags).
      Do not remove the taint by hand: the node would lack its addresses and provider ID.
  - {text: Confirm that the taint is gone., command: "oc get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints"}
breaks:
  - {of: subjects}
  - {of: any-node, when: {node: ""}}
  - {of: "host/${node}"}
  - {capability: network, of: "host/${node}"}
  - {capability: schedule}
  - {of: namespace/openshift-cloud-controller-manager, when: {regexp: .}}
lacks: [{capability: provision}]
