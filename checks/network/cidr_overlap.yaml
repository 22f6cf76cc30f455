id: network/cidr-overlap
title: The cluster's address ranges overlap
doc: >-
  Compares the pod, service and machine networks, OVN's internal subnets, and the addresses of nodes and name servers, and
  reports the network plugin's own complaint. An overlap that a working cluster lives with is a warning. It passes over
  node subnets inside the pod network and internal subnets that were moved.
layer: routing
confidence: confirmed
needs:
  - {kind: Network.config.openshift.io}
  - {kind: Network.operator.openshift.io}
  - name: network plugin logs
    logs: {namespace: &plugins [openshift-ovn-kubernetes, openshift-sdn, openshift-multus, openshift-network-operator, openshift-kuryr]}
logs:
  - contains: [conflicts with host network, conflicts with cluster network, conflicts with service network, " overlaps", "CIDRs "]
    regexp: "illegal network configuration: (?P<what>.*overlaps[^/]*/\\d+\\\\*\"?)\
      |(?P<what>(?:[Cc]luster|[Ss]ervice|Host network with) IP: \\S+ conflicts with \\w+ network: [\\w.:/]+)\
      |(?P<what>CIDRs \\S+ and \\S+ overlap)\
      |(?P<what>(?:\\w+Subnet|[Cc]luster ?[Nn]etwork|[Ss]ervice ?[Nn]etwork) \\S+/\\d+\\S* overlaps with [\\w ]*\\S+/\\d+)"
    when: [{namespace: ""}, {namespace: *plugins}]
    lasting: 5m
    lastWord: true
breaks:
  - {of: subjects}
  - {of: operator/network}
  - {of: cluster}
  - {capability: network}
  - {capability: resolve, of: routes}
  - {capability: reach, of: routes}
variants:
  - name: borne
    when: {borne: "true"}
    severity: warning
    summary: ${ranges}, so pods cannot reach the addresses that they share
    breaks: []
    steps:
      - &compare {text: Compare the ranges with the addresses of nodes and name servers., command: "oc get network.operator cluster -o jsonpath={.spec}"}
      - &fixed
        text: "The pod and service networks cannot be moved: renumber what overlaps them, or reinstall with ranges that nothing else uses."
        unless: &internal [{ranges: "*OVN's*"}, {what: ["*[Jj]oin*", "*[Tt]ransit*", "*[Mm]asquerade*", "*InternalSubnet*"]}]
      - &move
        text: Move OVN's internal subnet in ovnKubernetesConfig (such as ipv4.internalJoinSubnet; before 4.15, v4InternalSubnet).
        command: oc edit network.operator cluster
        risk: OVN restarts on every node, which interrupts pods' traffic. Putting the old value back undoes it.
        when: *internal
  - name: internal-subnet
    when: *internal
    summary: "${ranges|the network plugin refuses address ranges that overlap}: ${what|pods cannot reach the addresses that they share}"
    steps: [*compare, *move]
  - name: fixed-range
    summary: "${ranges|the network plugin refuses address ranges that overlap}: ${what|pods cannot reach the addresses that they share}"
    steps: [*compare, *fixed]
steps:
  - {text: Confirm that the network operator and the nodes recover., command: oc get clusteroperator network && oc get nodes}
