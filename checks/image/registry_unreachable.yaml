id: image/registry-unreachable
title: Hosts cannot reach a registry
doc: >
  Pulls of an image that the platform needs time out, are refused or get a server error, for five minutes and to the end; or such an
  error came while new hosts fetched their OS image, and they are still at it. A few retries, the source registry's failure behind a
  mirror, and failed lookups are passed over.
layer: image
needs: [{name: host logs, logs: {from: [host, outside]}}, {kind: Pod}, {kind: Event}]
request:
  when:
    - {layer: connect}
    - {layer: http, fault: timeout}
    # A lookup is only the first thing that a missing route stops.
    - {fault: [handshake-timeout, status, rate-limited, network-unreachable]}
  # The internal registry is one of the cluster's workloads, with reasons of its own to be down.
  unless: [{neededPull: false}, {server: ["*.svc", "*.svc.cluster.local"]}]
  about: pod
  lasting: 5m # healthy installs lose a registry for two minutes
per: [address]
breaks:
  - {of: subjects}
  - {of: host, when: {from: host}, unless: {hostState: well}}
  - {of: clusterversion/version, when: {image: "*release*"}}
  - {capability: pull, of: registries, from: subjects}
  - {capability: pull, of: registries, from: host}
lacks:
  - {capability: reach, of: registries, from: subjects, unless: &answered {fault: [status, rate-limited], proxy: false}}
  - {capability: reach, of: registries, from: host, unless: *answered}
variants:
  - name: proxy
    when: {proxy: true}
    summary: "${who} cannot reach ${address|the registry} through the proxy to pull ${image|a platform image}${for}: ${cause}"
    steps:
      - &try
        text: Try the registry from the host; a quick 200 or 401 means that the way is open.
        command: ip route; curl -sSI -m 20 https://${address|REGISTRY}/v2/
        onHost: true
      - text: Make the proxy reachable and let it pass this registry and its content hosts, or put a local registry in noProxy.
  - name: rate-limit
    when: {fault: rate-limited}
    summary: "${who} is over the rate limit of ${address|the registry}, and cannot pull ${image|a platform image}: ${cause}"
    steps: [{text: "Pull with an account that has a higher limit, or from a mirror."}]
  - name: server-error
    when: {fault: status}
    summary: "${who} gets only errors from ${address|the registry} for ${image|a platform image}${for}: ${cause}"
    steps: [*try, {text: "Repair the registry or the balancer before it, or wait for its operator to."}]
  - name: refused
    when: {fault: refused}
    steps: [*try, {text: "Start the registry, correct its address or port, or lift the firewall rule that rejects the connection."}]
  - name: no-way
    when: {fault: [timeout, handshake-timeout, no-route, network-unreachable]}
    steps:
      - *try
      - text: Open the way from the hosts to the registry and its content hosts (firewall, default gateway, NAT, MTU), or configure a proxy or a mirror.
  - name: other
    steps: [*try]
summary: "${who} cannot reach ${address|the registry} to pull ${image|a platform image}${for}: ${cause}"
steps:
  - text: Confirm that the host can pull the image.
    command: sudo podman pull --authfile /var/lib/kubelet/config.json ${image}
    onHost: true
    unless: {role: bootstrap}
  - text: Confirm that the host can pull the image.
    command: sudo podman pull --authfile /root/.docker/config.json ${image}
    onHost: true
    when: {role: bootstrap}
