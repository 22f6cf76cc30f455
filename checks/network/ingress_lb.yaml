id: network/ingress-lb
title: The apps address does not lead to the routers
doc: >-
  Reports route checks that end in a refusal, a closed connection, a timeout or the API's certificate for ten minutes
  and to the end. It is confirmed where the routers are ready. It passes over routers that are pending or absent,
  names that do not resolve, and an OAuth server that is itself down.
layer: ingress
needs:
  - {kind: ClusterOperator.config.openshift.io}
  - name: route checks
    logs: {namespace: [openshift-authentication-operator, openshift-console*, openshift-ingress-operator]}
request:
  when:
    - {server: "*.apps.*", fault: [refused, eof, reset, not-tls, timeout, handshake-timeout, no-route, network-unreachable]}
    - {server: "*.apps.*", regexp: &api 'is valid for (?:[^ ,]+, )*(?P<apiName>(?:api|api-int|kubernetes)(?:\.[\w.-]+)?),'}
  unless:
    - {layer: lookup}
    - {proxy: "true"}
    - {peer: registries}
    - {ofPlatform: "false"}
    # Only a condition is sure to speak of this cluster's routes.
    - {inDomain: "false", medium: [journal, container, serial, installer, log, event, status, record, collection]}
  lasting: 10m
logs:
  # Early authentication operators do not name the route.
  - contains: ["failed to GET route: "]
    regexp: 'GET route: (?P<early>EOF|dial tcp \S+:443: (?:connect: connection refused|[a-z])|net/http: TLS handshake)'
    lasting: 10m
    lastWord: true
  - {regexp: '(?P<canary>CanaryChecksRepetitiveFailures|Canary route not available via router)', in: [condition], lasting: 10m}
# The router passes the OAuth route through, so it closes connections while that server is away.
unless:
  - {oauth: down, server: oauth-openshift*, fault: [eof, reset, timeout, handshake-timeout, no-route, network-unreachable]}
  - {oauth: down, early: [EOF, "dial tcp *: ?", net/http*]}
breaks:
  - {of: subjects}
  - {capability: reach, of: routes}
lacks:
  - {capability: resolve, of: routes}
  - {capability: reach, of: routes}
  - {of: cluster, when: {router: ""}}
  - {of: deployment/openshift-ingress/router-default, when: {router: ""}}
variants:
  - name: wrong-backend
    when: [{fault: not-tls}, {regexp: *api}]
    summary: the load balancer for ${wildcard|the apps address} does not lead to the routers, since port 443 reaches the wrong backend (${cause})${although|}
    steps:
      - &ask
        text: Ask a router directly. If it answers, the fault lies on the way to it.
        command: curl -kI --connect-to ::${router|ROUTER_NODE}:443 https://${server|console-openshift-console.apps.DOMAIN}
      - text: >-
          Have the load balancer pass ports 80 and 443 as plain TCP, each to the same port of every node that can host a router
          (schedulable masters too), and check that the name leads to that load balancer.
        command: &routers oc -n openshift-ingress get pods -o wide
  - name: refused
    when: [{fault: refused}, {early: "*refused"}]
    summary: "the load balancer for ${wildcard|the apps address} does not lead to the routers: port 443 refuses connections at ${dialled|that address}${although|}"
    steps:
      - *ask
      - text: >-
          Make sure that the load balancer runs, and have it pass ports 80 and 443 as plain TCP to every node that can host a router
          (schedulable masters too). A firewall that rejects looks the same.
        command: *routers
  - name: no-target
    when: [{fault: [eof, reset]}, {early: EOF}]
    summary: "the load balancer for ${wildcard|the apps address} does not lead to the routers: port 443 closes connections${although|}"
    steps:
      - *ask
      - text: >-
          The load balancer listens but has no live target: check that its pool for ports 80 and 443 holds every node that can host
          a router (schedulable masters too), and that their health checks pass.
        command: *routers
  - name: no-answer
    when: {canary: ""}
    summary: "the load balancer for ${wildcard|the apps address} does not lead to the routers: port 443 does not answer at ${dialled|that address}${although|}"
    steps:
      - *ask
      - text: >-
          Check that the address is the load balancer's, and open ports 80 and 443 in any firewall before it,
          and between it and every node that can host a router (schedulable masters too).
        command: *routers
  - name: no-backend
    contains: [not available via router]
    summary: the routers answer the ingress operator's canary checks with 503, so they are reached but cannot reach the canary's pods
    steps:
      - text: Check that those pods are ready, and that no NetworkPolicy keeps routers on the host's network from them.
        command: oc -n openshift-ingress-canary get pods,networkpolicies -o wide
      - {text: "If so, check the pod network between their nodes and the routers'.", command: *routers}
  - name: canary
    summary: "the load balancer for ${wildcard|the apps address} does not lead to the routers: port 443 fails the ingress operator's canary checks${although|}"
    steps:
      - *ask
      - text: >-
          The ingress operator's log says how the checks fail. If the way is at fault, have the load balancer pass ports 80 and 443
          as plain TCP to every node that can host a router (schedulable masters too).
        command: *routers
steps:
  - {text: Confirm that the route checks pass., command: oc get clusteroperators authentication console ingress}
