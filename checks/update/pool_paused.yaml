id: update/pool-paused
title: A paused machine config pool gets no configuration or update
doc: >-
  A pool with nodes is paused while a new configuration waits. That is a note, since workers are paused on purpose for a canary or for an
  update of the control plane alone. It is an error where an update waits for the pool, as it does for the masters.
layer: node
severity: info
needs: [{kind: MachineConfigPool}, {kind: ClusterOperator}]
logs:
  - regexp: 'required MachineConfigPool "?(?P<pool>[\w.-]+)"? is paused and can ?not sync'
    in: [condition, log]
    lasting: 0s
    lastWord: true
breaks: [{of: ["machineconfigpool/${pool}", operator/machine-config], when: {held: "true"}}]
variants:
  - name: holds-update
    when: {held: "true"}
    summary: machine config pool ${pool} is paused, and the machine-config operator cannot finish until that pool has updated
    steps: &look [{text: Find out why it was paused., command: "oc describe machineconfigpool ${pool}"}]
  - name: required
    when: {required: "true"}
    summary: machine config pool ${pool} is paused, and no update can finish without it${pending|}
    steps: *look
  - name: workers
    summary: machine config pool ${pool} is paused, which keeps updates and new configuration from its ${nodes}${pending|}
    steps:
      - text: >-
          If that is no longer meant, set spec.paused to false; its nodes then reboot one by one. Before 4.13, a pause of months also
          withholds the kubelets' renewed CA.
        command: oc describe machineconfigpool ${pool}
steps:
  - text: Unpause it.
    command: oc patch machineconfigpool ${pool} --type=merge -p '{"spec":{"paused":false}}'
    risk: Its nodes are drained and rebooted one by one. Pausing it again stops that after the node in hand.
  - {text: Confirm that the pool is updated., command: oc get machineconfigpools}
