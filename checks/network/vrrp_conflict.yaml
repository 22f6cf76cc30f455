id: network/vrrp-conflict
title: Another keepalived uses the cluster's router ID, or two hosts hold one VIP
doc: >-
  Reports keepalived rejecting adverts for its own router ID again and again, and a VIP that is on the interfaces of
  several hosts. It passes over changes between MASTER and BACKUP, and gratuitous ARP.
layer: routing
confidence: confirmed
needs:
  - {name: keepalived logs, logs: {container: keepalived*}}
  - {name: keepalived journal, logs: {unit: "[Kk]eepalived*"}}
logs:
  - contains:
      - an invalid passwd
      - received a 0 auth, expecting
      - bogus VRRP packet
      - not present in MASTER advert
      - associated with VRID
      - invalid ip number count
      - unexpected ip number count
      - VIP mismatch with received advert
    # A line with the reason is followed by one without, and the capture keeps them apart.
    regexp: 'VRID (?P<id>\d+)|(?P<why>passwd|ip number|mismatch|auth|MASTER advert)|bogus'
    lasting: 2m
    minCount: 3
breaks:
  - {capability: reach, of: api, unless: {contains: _INGRESS}}
  - {capability: reach, of: ignition, unless: {contains: _INGRESS}}
  # The other cluster's server may answer at the VIP.
  - {capability: trust, of: ignition, unless: {contains: _INGRESS}}
  - {capability: reach, of: routes, when: {contains: _INGRESS}}
variants:
  - name: two-holders
    when: {vip: "?*"}
    confidence: likely # the hosts were not asked at the same instant, so the VIP could have moved between them
    summary: ${hosts} hold the VIP ${vip} at once, so their keepalived instances do not hear each other
    breaks:
      - {capability: reach, of: api, when: {serves: api}}
      - {capability: reach, of: ignition, when: {serves: api}}
      - {capability: reach, of: routes, when: {serves: routes}}
    steps:
      - {text: Check on each of them that it still has the address., command: "ip addr show to ${vip}", onHost: true}
      - text: Let VRRP (IP protocol 112) pass between the hosts, in firewalls and in the hypervisor's port security.
      - text: Confirm in the same way that only one host keeps it.
  - name: foreign-password
    contains: [invalid passwd, 0 auth]
    summary: >-
      another keepalived on the network uses the VRRP router ID ${id|of this cluster}, so keepalived${on} rejects its adverts
      and the VIP is not held reliably
    steps:
      - &find
        text: Find who sends the adverts. CoreOS has no tcpdump, so run this in toolbox on the node, or on another machine of that segment.
        command: tcpdump -nn -c 20 -i any vrrp
      - text: Move one of the two to another network segment, or reinstall under another cluster name, from which the router ID derives.
  - name: other-addresses
    contains: [MASTER advert, associated with VRID, ip number count, VIP mismatch]
    summary: >-
      another keepalived advertises other addresses with the VRRP router ID ${id|of this cluster}, so keepalived${on} rejects its adverts
      and the VIP is not held reliably
    steps:
      - *find
      - text: >-
          If it is a host of this cluster, its keepalived.conf has other VIPs than the rest: let its machine config pool finish.
          If not, move one of the two to another network segment, or reinstall under another cluster name, from which the router ID derives.
  - name: other
    confidence: likely
    summary: "keepalived${on} keeps rejecting VRRP adverts: ${clue}"
    steps: [*find]
steps:
  - text: Confirm that keepalived has stopped complaining.
    command: sudo crictl logs --tail 20 $(sudo crictl ps -q --name ^keepalived$)
    when: {vip: ""}
    onHost: true
