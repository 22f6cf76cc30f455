id: network/mtu-mismatch
title: The pod network's MTU does not fit a node's interface
doc: >-
  Reports the network plugin's own complaint, the mtu-too-small taint, and an uplink whose MTU is below the cluster
  network's plus the tunnel header. It passes over an MTU migration in progress. A path between nodes with a smaller MTU is not detected.
layer: routing
confidence: confirmed
breaks:
  - {of: subjects}
  - {of: operator/network}
  - {capability: network, of: host}
  - {capability: network, when: {hostless: "true"}}
variants:
  - name: measured
    when: {have: "?*"}
    summary: the interface MTU${on} is ${have}, but the pod network needs ${need} with its tunnel header
    steps:
      - &compare {text: Compare the uplink's MTU with the cluster network's., command: ip link show, onHost: true}
      - text: >-
          Raise the MTU of the uplink and its switches to ${need}, or set the cluster network's 100 bytes (OVN) or 50 bytes (SDN) below
          the smallest: with an MTU migration, or in the manifests of a new install.
        command: &cluster oc get network.operator cluster -o jsonpath={.spec.defaultNetwork}
        risk: An uplink above its switch's MTU drops large packets, and a migration reboots every node twice. The old value undoes either.
  - name: other
    summary: the interface MTU${on} is too small for the pod network and its tunnel header
    steps:
      - *compare
      - text: The uplink and its switches need 100 bytes (OVN) or 50 bytes (SDN) more than the cluster network. Raise them, or lower that by an MTU migration.
        command: *cluster
steps:
  - {text: Confirm that the network operator and the nodes recover., command: oc get clusteroperator network && oc get nodes}
