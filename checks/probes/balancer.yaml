id: probe/balancer-down
title: The API's load balancer fails while the API servers behind it are ready
doc: >-
  Both of a host's tries through the API's address fail, and an API server that it asks directly is ready. It passes over a name that does
  not resolve, an address that is a master's own, and a cloud balancer that only does not serve its own targets.
layer: routing
per: [front]
breaks:
  - {capability: reach, of: api, from: host}
  - {capability: reach, of: [api, ignition], when: {partly: "false"}}
  - {of: host, unless: {hostState: well}}
lacks: [{capability: trust, of: api, when: {isVIP: "true"}}] # as when another machine holds the VIP
variants:
  - name: some-hosts
    when: {partly: "true"}
    summary: the API load balancer at ${front} serves other hosts but not ${hosts} (${how}), although the API server on ${list:ready} is ready
    steps:
      - &try {text: Try it yourself., command: "curl -k -m 5 https://${front}/readyz", onHost: true}
      - text: >-
          Check that ${at} is the address that the other hosts get for that name, and then what treats these hosts differently:
          a firewall or route on the way, the balancer's access list, or a balancer that does not serve its own targets.
  - name: vip
    when: {isVIP: "true"}
    summary: the API's VIP at ${front} does not work (${how}), although the API server on ${list:ready} is ready
    steps:
      - *try
      - {text: See whether keepalived and haproxy run and which master holds the VIP., command: "sudo crictl ps -a --name 'keepalived|haproxy'; ip addr show to ${at}", onRole: master}
  - name: no-target
    when: {how: [closed, silent]}
    summary: the API load balancer at ${front} accepts connections but passes none on, although the API server on ${list:ready} is ready
    steps:
      - *try
      - text: Check that its pool holds the masters' present addresses with port 6443, as plain TCP, and that its health check (HTTPS, /readyz) reaches them.
  - name: down
    summary: the API load balancer at ${front} is down or blocked (${how}), although the API server on ${list:ready} is ready
    steps:
      - *try
      - text: >-
          Check that ${at} is the load balancer's address, that it runs and listens on that port, and that no firewall stands before it.
          Leave the API servers alone.
steps:
  - text: The hosts retry by themselves. Confirm with the same request.
