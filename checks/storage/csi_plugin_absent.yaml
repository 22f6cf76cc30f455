id: storage/csi-plugin-absent
title: A CSI driver's node plugin does not run on a pod's node
doc: >-
  A volume cannot be attached or mounted because its driver is not registered on the node. The plugin's DaemonSet is held against that
  node. The first five minutes after a node or a plugin has started, and a driver that is registered by now, are passed over.
layer: workload
breaks: [{of: subjects}]
lacks: [{of: host}]
variants:
  - name: taint
    when: {gap: taint}
    summary: "${pods} cannot mount its volume: the plugin ${plugin} of the driver ${driver} does not tolerate the taint ${taints}, and so does not run on ${node}"
    steps:
      - text: Add that toleration to the plugin. If an operator or chart owns the DaemonSet, do so in its settings, or it will be undone.
        command: &owner oc -n ${pluginNamespace} get daemonset ${plugin} -o yaml
  - name: selector
    when: {gap: selector}
    summary: "${pods} cannot mount its volume: the plugin ${plugin} of the driver ${driver} does not select ${node}, and so does not run there"
    steps: [{text: "Give the node the labels that the plugin selects, widen its selector, or keep the pod on nodes that have it.", command: *owner}]
  - name: failing
    when: {gap: failing}
    summary: "${pods} cannot mount its volume: the plugin's pod ${pluginPod} has not registered the driver ${driver} on ${node}"
    lacks: [{of: host}, {of: "pod/${pluginNamespace}/${pluginPod}"}]
    steps:
      - text: Read its log. If it runs without errors, check that it is given the directory that this kubelet really uses.
        command: oc -n ${pluginNamespace} logs ${pluginPod} --all-containers --tail 30
  - name: not-installed
    when: {gap: nowhere}
    summary: "${pods} cannot mount its volume on ${node|its node}: the driver ${driver} is registered on no node"
    steps: [{text: "Install the driver with its node plugin, or correct its name in the volume.", command: &look "oc get csidrivers,csinodes; oc get daemonsets -A"}]
  - name: other
    summary: "${pods} cannot mount its volume: the driver ${driver} is not registered on ${node|its node}"
    steps:
      - text: Find the driver's DaemonSet. Install it if there is none; if it has no pod on that node, give it the toleration or label; if it has, read that pod's log.
        command: *look
steps:
  - {text: Confirm that the node lists the driver., command: "oc get csinode ${node} -o yaml"}
