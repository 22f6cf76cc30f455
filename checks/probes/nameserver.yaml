id: probe/nameserver-lacks-name
title: A host's nameserver does not give the API's name
doc: >-
  Each nameserver in resolv.conf was asked for the name by which the host uses the API. One lacks it or does not answer while
  another has it, or all lack it. It is an error if the host's own lookup fails too, and else a warning.
  Hosts that serve the name themselves are passed over, as is a name that only /etc/hosts has.
layer: dns
severity: warning
per: [wanted, how]
breaks: [{capability: resolve, of: api, from: host}]
variants:
  - name: no-record
    when: {good: ""}
    only: true
    summary: "no nameserver of ${hosts} has a record for ${wanted}: asked were ${list:bad}"
    steps:
      - &ask {text: Ask that server yourself., command: "dig @${bad} ${wanted}", onHost: true}
      - text: Add a record for ${wanted} that points at the API load balancer, or give the hosts a nameserver that has it.
  - name: one-lacks-it
    when: {how: no-record}
    summary: the nameserver ${list:bad} has no record for ${wanted}, which ${list:good} has, so lookups on ${hosts} fail whenever it is asked
    steps:
      - *ask
      - text: >-
          A resolver takes "no such name" as final and asks no other server. Add the record to ${bad}, or have it forward the cluster's zone,
          or take it out of the hosts' settings (DHCP, or the NetworkManager profile).
  - name: one-fails
    when: {how: server-fails}
    summary: the nameserver ${list:bad} fails or refuses queries from ${hosts} for ${wanted}, which ${list:good} answers
    steps:
      - *ask
      - text: Let ${bad} answer these hosts for the cluster's zone (its access list, its forwarders, whether the zone loads), or take it out of their settings.
  - name: one-is-silent
    summary: the nameserver ${list:bad} does not answer ${hosts} for ${wanted} (${how}), while ${list:good} does
    steps:
      - *ask
      - text: Start that server or open port 53 to it, or take it out of the hosts' settings. Each lookup that asks it first has to wait.
steps:
  - {text: Confirm that the name resolves., command: "getent hosts ${wanted}", onHost: true}
