id: workload/placement-unsatisfiable
title: A pod's selector, affinity or tolerations fit no node
doc: >-
  The scheduler finds no node for a pod. The pod is held against each Node, and the finding names the rule that keeps it off those that
  come closest. It passes over a pod that a node would take if that were ready or not being updated, and one for which a node is being added.
layer: workload
breaks: [{of: subjects}]
lacks: [{capability: schedule}]
variants:
  - name: selector
    when: {rule: selector}
    summary: "${pods} cannot be scheduled: no node fits ${wants|the labels} in its node selector or affinity${instead|}"
    steps:
      - {text: See the nodes' labels., command: oc get nodes --show-labels}
      - text: >-
          Correct the node selector or affinity, or label the nodes that are meant. A selector that the template lacks comes from the
          namespace's node-selector annotation.
        command: &edit oc -n ${namespace} edit ${owner}
        risk: &replaces A change replaces its pods. Note the old value, to put it back.
  - name: taint
    when: {rule: taint}
    summary: "${pods} cannot be scheduled: it does not tolerate the taint ${wants|that is set} on ${nodes|the nodes}, and selects no other"
    steps:
      - {text: See the nodes' taints., command: "oc get nodes -o 'custom-columns=NAME:.metadata.name,TAINTS:.spec.taints'"}
      - text: If the pod is meant for those nodes, give it the toleration. Otherwise let it select others, add a worker, or remove a taint that was left by mistake.
        command: *edit
        risk: *replaces
  - name: cordoned
    when: {rule: cordoned}
    summary: "${pods} cannot be scheduled: ${nodes|a node} could take it but is cordoned"
    lacks: [{capability: schedule}, {of: "host/${node}"}, {of: operator/machine-config}]
    steps:
      - {text: Find out whether someone still works on the node., command: "oc describe node ${node}"}
      - text: If not, uncordon it.
        command: oc adm uncordon ${node}
        risk: Pods return to a node that may be about to reboot. To undo it, cordon the node again.
  - name: anti-affinity
    when: {rule: anti-affinity}
    summary: "${pods} cannot be scheduled: anti-affinity keeps it away from pods that already run on ${nodes|every node that it may use}"
    steps:
      - &where {text: See where the other pods run., command: "oc -n ${namespace} get pods -o wide"}
      - text: Add a node, run fewer replicas, or make the rule preferred. If only a rollout's extra pod waits, set maxSurge to 0 and maxUnavailable to 1.
        command: *edit
        risk: *replaces
  - name: pod-affinity
    when: {rule: pod-affinity}
    summary: "${pods} cannot be scheduled: its pod affinity asks for a pod with ${wants|certain labels}, and none runs on or beside ${nodes|any node that it may use}"
    steps: [*where, {text: "Start the pod that it must be near, or correct the affinity's labels, namespaces or topologyKey.", command: *edit, risk: *replaces}]
  - name: spread
    when: {rule: spread}
    summary: "${pods} cannot be scheduled: placing it on ${nodes|any node that it may use} would break its topology spread over ${wants|the nodes}"
    steps:
      - {text: See which nodes have that label. A domain whose nodes are all tainted counts as empty., command: oc get nodes --show-labels}
      - {text: "Label or add nodes in the domain that has fewest pods, set nodeTaintsPolicy to Honor, or use ScheduleAnyway.", command: *edit, risk: *replaces}
  - name: host-port
    when: {rule: host-port}
    summary: "${pods} cannot be scheduled: a host port that it needs (${wants|see its ports}) is taken on ${nodes|every node that it may use}"
    lacks: [{capability: schedule}, {of: subjects}]
    steps:
      - *where
      - text: A host port allows one pod on a node. Drop it in favour of a Service, add a node, run fewer replicas, or roll out with maxSurge 0.
        command: *edit
        risk: *replaces
  - name: selector-or-taint
    summary: "${pods} cannot be scheduled: each node either lacks the labels that it selects or has a taint that it does not tolerate (${tally})"
    steps:
      - {text: "See whether any node has the labels. If none does, correct the selector.", command: oc get nodes --show-labels}
      - {text: "If one does, give the pod a toleration for that node's taint.", command: "oc get nodes -o 'custom-columns=NAME:.metadata.name,TAINTS:.spec.taints'"}
steps:
  - {text: Confirm that the pod gets a node., command: "oc -n ${namespace} get pods -o wide"}
