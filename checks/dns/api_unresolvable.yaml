id: dns/api-int-unresolvable
title: The name server has no answer for api-int or api
doc: >-
  Lookups of the cluster's api-int or api name reach a name server and fail, for five minutes and to the end:
  the record is missing, or the host asks the wrong server. Lookups that reach no server are passed over.
  Where only the collector's machine cannot resolve the name, it is a warning.
layer: dns
breaks:
  - {of: subjects}
  - &hosts {capability: resolve, of: api, from: host, when: {from: host}}
  - &others {capability: resolve, of: api, from: subjects, when: {from: [pod, object]}}
  - {of: host, when: {from: host}, unless: {hostState: well}}
lacks: [*hosts, *others]
variants:
  - name: collector
    when: {medium: collection}
    only: true
    severity: warning
    summary: "${who} cannot resolve ${lookedUp}: the record is missing, or the wrong name server is asked (${cause})${for}"
    steps:
      - &askOutside {text: See what the name servers answer., command: "getent hosts ${lookedUp}", when: {from: outside}}
      - text: Add a record for ${lookedUp} that points at the API load balancer, or have this machine ask a name server that has it.
  # The site's DNS is not meant to know the name, so the cause lies with the host.
  - name: local-coredns
    when: {servedLocally: "true"}
    summary: "${who} cannot resolve ${lookedUp}: the host's own CoreDNS should serve it, but is not asked or does not answer (${cause})${for}"
    lacks:
      - *hosts
      - *others
      # That CoreDNS comes from an image.
      - {capability: pull, of: registries, from: host, when: {from: host, proven: "false"}}
      - {capability: pull, of: registries, from: subjects, when: {from: [pod, object], proven: "false"}}
    steps:
      - &ask
        text: See which servers the host asks, and what they answer.
        command: cat /etc/resolv.conf; getent hosts ${lookedUp}
        onHost: true
        unless: {from: outside}
      - {text: "See whether the coredns static pod runs, and if not, why.", command: sudo crictl ps -a --name coredns, onHost: true}
  - name: server-fails
    when: {fault: server-misbehaving}
    summary: "${who} cannot resolve ${lookedUp}: the name server fails or refuses the query (${cause})${for}"
    steps:
      - *ask
      - *askOutside
      - text: >-
          Let that server answer this host for the cluster's zone (its access list, its forwarders, whether the zone loads),
          or put first a server that has ${lookedUp}.
  - name: no-record
    summary: "${who} cannot resolve ${lookedUp}: it has no record at ${list:resolver|the name server that is asked} (${cause})${for}"
    steps:
      - *ask
      - *askOutside
      - text: >-
          Add a record for ${lookedUp} that points at the API load balancer,
          or put the server that has it first (DHCP options, /etc/resolv.conf, the hosts line of /etc/nsswitch.conf).
steps:
  - {text: Confirm that the API answers by that name., command: &api "curl -k https://${lookedUp}:6443/readyz", onHost: true, unless: {from: outside}}
  - {text: Confirm that the API answers by that name., command: *api, when: {from: outside}}
