id: probe/duplicate-address
title: Two machines answer for one address
doc: >-
  Another machine answers ARP for a host's own address or VIP, or two answer for that of an unhealthy node. It passes over two interfaces
  of one host, the default router, a machine that answers for several hosts as a proxy does, and clouds. IPv6 is not probed.
layer: routing
per: [at]
breaks:
  - {capability: [run, reach, network], of: "host/${owner}", when: {owner: "?*"}}
  - {capability: [reach, trust], of: [api, ignition], when: {serves: api}}
  - {capability: [reach, trust], of: routes, when: {serves: routes}}
variants:
  - name: vip
    when: {serves: "?*"}
    summary: "the VIP ${at} has a second holder: ${list:holder} answer for it, so its traffic goes now to one and now to the other"
    steps:
      - &ask {text: See who answers. Run it on a third machine of that network to see both., command: "sudo arping -b -c 3 -I ${nic} ${at}", onHost: true}
      - text: >-
          If both are this cluster's hosts, let VRRP (IP protocol 112) pass between them. If not, find the other by its MAC address
          in the switches or the hypervisor, and give it another address.
  - name: address
    summary: "the address ${at} has a second holder: ${list:holder} answer for it, so its traffic goes now to one and now to the other"
    steps:
      - *ask
      - text: >-
          Find the machine that should not have it by its MAC address (${list:mac}) in the switches or the hypervisor, and give it another address.
          Keep the cluster's addresses out of the DHCP pool.
steps:
  - {text: Confirm on the rightful holder that nobody else answers., command: "sudo arping -D -c 3 -I ${nic} ${at}", onHost: true}
