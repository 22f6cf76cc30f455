id: network/attachment-failing
title: A pod's secondary network cannot be set up on its node
doc: >-
  The macvlan, ipvlan, bridge, host-device or SR-IOV plugin refuses a pod because of the node's interface. Failures of the default
  network are passed over, and so is a pod that has since started.
layer: workload
needs: [{kind: Event}, {name: kubelet journal, logs: {unit: kubelet}}]
logs:
  - contains:
      - failed to lookup master
      - failed to create macvlan
      - failed to create ipvlan
      - failed to find host device
      - SRIOV-CNI failed to
      - ": Link not found"
    regexp: 'to network \\*"(?P<network>[\w.-]+)\\*".*?(?P<why>(?:SRIOV-CNI )?failed to (?:lookup master|create (?:mac|ip)vlan|find host device|configure VF|load netconf|set up pod interface).*|Link not found)'
    in: [event, status, journal, log]
    about: pod
    lasting: 2m
    lastWord: true
    unless: {regexp: 'container to network \\*"(ovn-kubernetes|openshift-sdn|k8s-pod-network|cbr0|cilium)\\*"'}
per: [network]
breaks: [{of: subjects}]
variants:
  - name: no-interface
    contains: [Link not found, failed to lookup master, failed to find host device]
    summary: ${who} cannot start, since the interface that its network ${network} is built on does not exist${on}
    steps:
      - &definition {text: Read the network's definition., command: "oc -n ${namespace} get network-attachment-definition ${network} -o yaml"}
      - text: Set its master or device to an interface that the node has, or keep the pod to the nodes that have it with a nodeSelector.
        command: ip -br link
        onHost: true
  - name: interface-busy
    contains: [device or resource busy]
    summary: ${who} cannot start, since the interface that its network ${network} is built on is already taken${on}
    steps:
      - *definition
      - text: >-
          See what holds its master. One interface cannot be a port of a bridge or bond, or carry both macvlan and ipvlan, as well.
          Name the bridge or bond itself, or another interface.
        command: ip -d link
        onHost: true
  - name: virtual-function
    contains: [SRIOV-CNI]
    summary: "${who} cannot start, since its SR-IOV network ${network} cannot be set up${on}: ${why}"
    steps:
      - *definition
      - text: >-
          See what the card's driver says. Drop the setting that it refuses, such as a VLAN in switchdev mode, or change the card's mode.
          The pod must also request the network's resourceName.
        command: sudo dmesg | tail -n 30
        onHost: true
  - name: other
    summary: "${who} cannot start, since its network ${network} cannot be set up${on}: ${why}"
    steps:
      - *definition
      - {text: "Compare its mode and MTU with those of its master, whose MTU it may not exceed.", command: ip -d link, onHost: true}
steps:
  - {text: The kubelet retries by itself. Confirm that the pod starts., command: "oc -n ${namespace} get pods"}
