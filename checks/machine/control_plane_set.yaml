id: machine/control-plane-set
title: The ControlPlaneMachineSet cannot reconcile the masters
doc: An active ControlPlaneMachineSet has been degraded for ten minutes. One that is inactive, or only has machines to update, is passed over.
layer: node
object:
  kind: ControlPlaneMachineSet
  condition: {type: Degraded}
  where: '!has(object.spec) || !has(object.spec.state) || object.spec.state != "Inactive"'
  lasting: 10m
breaks: [{of: [subjects, operator/control-plane-machine-set]}]
variants:
  - name: unlinked
    when: {reason: [UnmanagedNodes, NoReadyMachines]}
    summary: "the control plane machine set has stopped, because masters are not linked to running Machines: ${clue}"
    lacks: [{of: any-master}, {capability: provision}]
    steps:
      - &list
        text: Compare the masters' Machines with their Nodes.
        command: oc -n openshift-machine-api get machines.machine.openshift.io -o wide -l machine.openshift.io/cluster-api-machine-role=master; oc get nodes
      - text: Give each master a Machine with its instance's provider ID and the master's labels, or repair the Machine that it has.
  - name: excess
    when: {reason: [ExcessIndexes, ExcessUpdatedReplicas]}
    summary: "the control plane machine set has stopped, because there are more masters than it manages: ${clue}"
    steps:
      - *list
      - text: Once all etcd members are healthy and backed up, delete the spare master's Machine, and wait for it to go.
        risk: Deletes a master for good. With a member unhealthy, that can lose the quorum; only the backup then restores the cluster.
  - name: failed-replacement
    when: {reason: FailedReplacement}
    summary: "the control plane machine set has stopped, because a new master has failed: ${clue}"
    lacks: [{capability: provision}]
    steps:
      - *list
      - {text: Correct what that Machine's error names in the template., command: oc -n openshift-machine-api get controlplanemachineset cluster -o yaml}
      - text: Delete the failed replacement, and the set makes another.
        risk: Deleting a working master by mistake cannot be undone. The replacement is the one that has no node.
  - name: other
    summary: "the control plane machine set is degraded: ${clue}"
    steps: [{text: Read its conditions., command: oc -n openshift-machine-api describe controlplanemachineset cluster}]
