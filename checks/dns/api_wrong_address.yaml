id: dns/api-wrong-address
title: The API name resolves to an address that is not the cluster's
doc: >-
  Requests to the API or the machine-config server fail for five minutes and to the end, at an address that is not the VIP,
  is public while the cluster's networks are not, or is the asking node's own. A public wildcard on the base domain is the usual cause.
  Clouds, whose API address is public, and round-robin records are passed over.
layer: dns
when: {stray: "?*"}
breaks:
  - {of: subjects}
  - {capability: reach, of: api, from: host}
  - {capability: reach, of: ignition, from: host}
  - {of: host, unless: {hostState: well}}
lacks: [{capability: resolve, of: api, from: host}]
variants:
  - name: not-the-vip
    when: {stray: not-the-vip}
    summary: on ${who}, ${called|the API's name} resolves to ${dialled}, not to the API VIP ${vip} (${cause})${for}
    steps:
      - &ask
        text: Compare the answer with the address of the API load balancer or VIP.
        command: cat /etc/resolv.conf; getent hosts ${api}
        onHost: true
      - text: Point the DNS record of api-int at the API VIP, or ask a name server that does.
  - name: itself
    when: {stray: itself}
    confidence: likely
    summary: on ${who}, ${called|the API's name} resolves to ${dialled}, the host itself, which cannot serve its own config (${cause})${for}
    steps:
      - *ask
      - text: Point the DNS record of api-int at the API load balancer, not at this host.
  - name: public
    confidence: likely
    summary: >-
      on ${who}, ${called|the API's name} resolves to ${dialled}, a public address that does not answer
      and is probably not the cluster's load balancer (${cause})${for}
    steps:
      - *ask
      - text: >-
          Correct the DNS records of api and api-int. If a wildcard on a domain that is not yours answers,
          use a name server that has the cluster's zone, or install under a base domain that you control.
steps:
  - {text: Confirm that the API answers., command: "curl -k https://${api}:6443/readyz", onHost: true}
