id: network/api-lb-port
title: The API load balancer does not forward port 6443 or 22623
doc: >-
  Reports connections to the API's name or VIP that are refused or closed for ten minutes and to the end. It is confirmed
  where the service behind the balancer is seen to run. It passes over localhost, the gap at the handover, and
  bundles which show that the service itself is not up.
layer: routing
needs:
  - {name: kubelet or bootkube journal, logs: {unit: [kubelet, bootkube]}}
  - {name: serial logs, logs: {medium: serial}}
breaks:
  - {of: subjects}
  - &api {capability: reach, of: api, from: host, when: {port: "6443"}}
  - &ignition {capability: reach, of: ignition, from: host, when: {port: "22623"}}
  - &outside {capability: reach, of: api, when: {port: "6443", from: outside}}
  - {of: host, when: &client {port: "?*"}, unless: {hostState: well}}
lacks:
  - *api
  - *ignition
  - *outside
  - {capability: resolve, of: api, from: host, when: *client}
  - {capability: resolve, of: api, when: {from: outside}}
  - {of: cluster, when: {served: ""}}
variants:
  - name: refused
    when: {how: connection refused}
    summary: the API load balancer at ${server} refuses connections on port ${number}, so ${clients} cannot reach ${service}${runs}
    steps:
      - &ready
        text: Check that the API server is up behind it.
        command: curl -kI https://localhost:6443/readyz
        onHost: true
        when: {number: "6443"}
      - &listens
        text: Check that the machine-config server listens behind it.
        command: sudo ss -ltnp sport = :22623
        onHost: true
        when: {number: "22623"}
      - text: >-
          Make sure that the load balancer runs, and have it pass port ${number} as plain TCP to all masters and, during an install,
          the bootstrap host. A firewall that rejects looks the same.
  - name: no-target
    when: {how: [EOF, connection reset]}
    summary: the API load balancer at ${server} closes connections on port ${number}, so ${clients} cannot reach ${service}${runs}
    steps:
      - *ready
      - *listens
      - text: >-
          The load balancer listens but has no live target: check that its pool for port ${number} holds all masters and, during an install,
          the bootstrap host, and that their health checks pass.
  - name: no-answer
    confidence: likely
    summary: the API load balancer at ${server} does not answer on port ${number}, so ${clients} cannot reach ${service}${runs}
    steps:
      - *ready
      - *listens
      - text: >-
          Check that the address is the load balancer's, and open port ${number} in any firewall before it,
          and between it and all masters and, during an install, the bootstrap host.
steps:
  - text: The hosts retry by themselves. Confirm from the machine network.
    command: curl -kI https://${endpoint}/readyz
    when: {number: "6443"}
  - text: >-
      The hosts retry by themselves. Confirm from a machine that is not a cluster node: nodes reject this port on purpose,
      since it serves the pull secret, so leave that rule in place.
    command: curl -kI https://${endpoint}/healthz
    when: {number: "22623"}
