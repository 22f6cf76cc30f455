id: workload/node-rejected
title: The kubelet rejects a pod that was put on its node
doc: >-
  The kubelet has lately failed a pod at admission, and its workload has no newer pod that is ready. That is mostly a pod that names its
  node and so passes by the scheduler. Pods that were rejected once as their node came back are passed over.
layer: workload
breaks: [{of: subjects}]
summary: "the kubelet${on} rejects ${pods}: ${clue}"
variants:
  - name: sysctl
    when: {rejection: SysctlForbidden}
    steps: [{text: "Drop that sysctl, or allow it in the kubelet's allowedUnsafeSysctls on the nodes that the pod selects.", command: &edit "oc -n ${namespace} edit ${owner}", risk: &replaces "A change replaces its pods. Note the old value, to put it back."}]
  - name: no-room
    when: {rejection: OutOf*}
    steps: [{text: "Lower the request, or remove nodeName so that the scheduler finds a node with room.", command: *edit, risk: *replaces}]
  - name: misplaced
    when: {rejection: [NodeAffinity, NodePorts, TaintToleration]}
    steps: [{text: "Remove nodeName, so that the scheduler finds a node that fits the pod's selector, tolerations and ports.", command: *edit, risk: *replaces}]
  - name: other
    steps: [{text: "Give the node what the error names, such as a working device plugin or a profile, or keep the pod off it.", command: "oc describe node ${host}"}]
