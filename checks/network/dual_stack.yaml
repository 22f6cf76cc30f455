id: network/dual-stack-gateway
title: A node of a dual-stack cluster has a default route or address for one family only
doc: >-
  ovnkube exits for want of a gateway or an address, the cluster has networks of both families, and its log or the host's routes show
  that one family is there. It passes over single-stack clusters, and nodes that have no gateway or no bridge at all.
layer: routing
blamesHost: true
needs:
  - {name: network plugin logs, logs: {namespace: openshift-ovn-kubernetes}}
logs:
  - contains: [failed to get default gateway interface, unable to find default gateway, " address on interface "]
    regexp: 'failed to get default gateway interface|unable to find default gateway|failed to find (?P<unaddressed>IPv[46]) address on interface'
    lasting: 5m
    lastWord: true
per: [family]
breaks: [{of: [subjects, operator/network]}, {capability: network, of: host}]
variants:
  - name: no-address
    when: {unaddressed: "?*"}
    summary: the cluster is dual-stack, but br-ex${on} has no ${family} address, so ovnkube exits
    steps: [{text: See its addresses and routes., command: ip addr show br-ex; ip -4 route show default; ip -6 route show default, onHost: true}]
  - name: no-route
    summary: the cluster is dual-stack, but the default route${on} is only for ${has} and there is none for ${family}, so ovnkube exits
    steps: [{text: See the routes of both families., command: ip -4 route show default; ip -6 route show default, onHost: true}]
steps:
  - text: >-
      Give the uplink an address and a default route for ${family}, on the same interface as for ${has}: by DHCP, by router
      advertisements, or in its static configuration. Then reboot the node, so that br-ex is built with both.
  - {text: Confirm that the nodes become ready., command: oc get nodes}
