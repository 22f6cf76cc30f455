id: machine/deletion-stuck
title: A Machine stays in the phase Deleting
doc: A Machine was deleted over half an hour ago, and a lifecycle hook, the drain of its node or the provider still holds it.
layer: node
severity: warning
breaks: [{of: subjects}]
variants:
  - name: etcd-hook
    contains: [EtcdQuorumOperator]
    summary: the deletion of the master ${list:machine} has waited${for} for etcd, which lets a member go only once another has taken its place
    lacks: [{of: operator/etcd}, {capability: provision}]
    steps:
      - {text: See whether a new master runs and has joined etcd., command: oc -n openshift-machine-api get machines.machine.openshift.io; oc get clusteroperator etcd}
      - text: Add a healthy master, or repair the one that was added. Never remove the hook by hand, since that can lose the quorum.
  - name: hook
    when: {held: [Drainable, Terminable]}
    summary: "a lifecycle hook has held the deletion of ${list:machine}${for}: ${clue}"
    steps:
      - {text: See who owns the hook., command: "oc -n openshift-machine-api get machine.machine.openshift.io ${machine} -o jsonpath={.spec.lifecycleHooks}"}
      - text: Repair that owner, which removes the hook when its work is done. Remove it by hand only if the owner is gone for good.
        risk: What the hook waits for is then left undone, and the instance is deleted for good.
  - name: drain
    when: {held: Drained}
    summary: "the deletion of ${list:machine} has waited${for} for the drain of its node: ${clue}"
    steps:
      - text: See which pods stay, and which budgets allow no disruption.
        command: oc get pods -A --field-selector spec.nodeName=${node}; oc get poddisruptionbudgets -A
      - text: Give that workload enough ready replicas elsewhere or relax its budget, or release what keeps its pod from ending.
  - name: provider
    when: {held: provider}
    summary: "the provider has refused${for} to delete the instance of ${list:machine}: ${clue}"
    lacks: [{of: subjects}]
    steps:
      - &read {text: Read its conditions and events., command: "oc -n openshift-machine-api describe machine.machine.openshift.io ${machine}"}
      - text: Lift what the provider names, such as termination protection or a lock. Leave the finalizer, or the instance lives on unseen.
  - name: other
    summary: ${list:machine} has been in deletion${for}; the cause is not established
    lacks: [{of: subjects}, {of: deployment/openshift-machine-api/machine-api-controllers}, {capability: provision}]
    steps:
      - *read
      - {text: Read the controller's log., command: oc -n openshift-machine-api logs deployment/machine-api-controllers -c machine-controller --tail=100}
