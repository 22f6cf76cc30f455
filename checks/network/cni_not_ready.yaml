id: network/cni-not-ready
title: The network plugin has not configured a node
doc: >-
  Reports nodes that have had no CNI configuration for 15 minutes and to the end, with the state of the plugin's pod there.
  It is mostly a symptom, and ranks below any cause. It passes over new and rebooted nodes and the bootstrap host.
layer: pod-network
general: true
quotes: true
breaks: [{capability: network, of: host}]
lacks:
  - {capability: pull, of: registries, from: host}
  # A kubelet that reports to its Node reaches the API.
  - {capability: resolve, of: api, from: host, when: &unregistered {hostState: ""}}
  - {capability: reach, of: api, from: host, when: *unregistered}
  - {capability: trust, of: api, from: host, when: *unregistered}
  - {of: "pod/${itsNamespace}/${itsPod}"}
summary: >-
  the network plugin has written no CNI configuration on ${hosts}${since|},
  so only host-network pods can start there; the cause is not established
variants:
  - name: plugin-pod
    when: {itsPod: "?*"}
    summary: the network plugin has written no CNI configuration on ${hosts}${since|}; ${itsPod} ${fails|is not ready}
    steps:
      - {text: See which of the pod's containers does not start or stay up., command: "oc -n ${itsNamespace} describe pod ${itsPod}"}
      - {text: Mend what it complains of., command: "oc -n ${itsNamespace} logs ${itsPod} --all-containers --tail 50"}
  - name: no-plugin
    when: {plain: "true", pluginless: "true"}
    confidence: likely
    summary: >-
      the network plugin has written no CNI configuration on ${hosts}${since|},
      and none of the bundle's pods is a network plugin, so probably none is installed
    steps:
      - &find {text: "Look for the plugin's DaemonSet, in any namespace.", command: kubectl get daemonsets -A -o wide}
      - text: If there is none, install one, such as Calico, Cilium or Flannel, for the cluster's pod address range.
  - name: other-kubernetes
    when: {plain: "true"}
    steps:
      - *find
      - text: See whether it wrote its file. Read the log of its pod on the node; if it has none there, check its tolerations.
        command: sudo ls -l /etc/cni/net.d
        onHost: true
  - name: other
    steps:
      - text: Collect the plugin's pods and logs, and look for a taint, an image, an MTU, an address range or the bridge.
        command: oc adm inspect clusteroperator/network
      - {text: Read why the plugin's container does not start or stay up., command: "sudo crictl ps -a --name 'ovn|sdn|multus'", onHost: true}
steps:
  - {text: Confirm that the nodes become ready., command: oc get nodes}
