id: network/host-port-conflict
title: Two programs want the same port on a host
doc: >-
  Builds a table for each host of who holds and who wants each port, from listening sockets, haproxy.cfg, the
  haproxy-monitor log, host ports, listen flags and wait loops. It reports a bind that fails, a wait for a port that
  times out, a pod that no node has a free port for, and a clash in the table before anything has crashed. It passes over
  failures and time-outs while a previous instance shuts down, a program that holds its own port, TCP against UDP, distinct
  addresses, finished pods, pods with a network of their own, and replicas that outnumber the nodes.
layer: node
severity: warning
breaks:
  - {of: subjects, when: {stopped: "true"}}
  - {of: host, when: {stopped: "true", unit: [kubelet, crio]}}
  - {of: operator/network, when: {stopped: "true", loser: [network-operator, sdn, ovnkube*]}}
  - {capability: network, of: host, when: [{unconfigured: "true"}, {stopped: "true", loser: [sdn, ovnkube*]}]}
  - {capability: network, when: {stopped: "true", loser: [sdn, ovnkube*], host: ""}}
  - {capability: reach, of: routes, when: {stopped: "true", namespace: openshift-ingress, routerless: "true"}}
variants:
  - name: unscheduled
    when: {state: unscheduled, holders: "?*"}
    summary: ${holders} ${hold} ${wanted}, which ${losers|a program} ${need} in order to be scheduled
    steps: &unscheduled
      - {text: See which host ports the pod asks for., command: "oc -n ${namespace} describe pod ${pod}"}
      - &move
        text: Move ${holder|that process} or ${loser|the program} to a free port, or run them on different hosts.
        when: {remedy: ""}
  - name: no-free-node
    when: {state: unscheduled}
    summary: "${losers|a program} cannot be scheduled: ${wanted} that it needs is taken on every node that could run it"
    steps: *unscheduled
  - name: latent
    when: {state: latent, holders: "?*"}
    summary: ${holders} and ${losers|a program} both want ${wanted} on ${where|a host}, and whichever starts second cannot have it
    steps: &free
      - &listener {text: "See which process listens on ${wanted}.", command: "sudo ss -${flags|t}lnp sport = ${socket}", onHost: true}
      - *move
      - text: >-
          This is the cluster's own API load balancer, and its monitor undoes edits to haproxy.cfg.
          Update to a release in which it listens on 9445: 4.6, or a late 4.4 or 4.5.
        command: oc adm upgrade
        when: {remedy: own-haproxy, socket: ":9443"}
      - text: >-
          This is the cluster's own API load balancer, and its monitor undoes edits to haproxy.cfg.
          Move ${loser|the program} to a free port, or off the masters.
        when: {remedy: own-haproxy}
        unless: {socket: ":9443"}
      - text: Give haproxy a free port in the bind line of /etc/haproxy/haproxy.cfg, then restart it.
        command: sudo systemctl restart haproxy
        onHost: true
        risk: Its clients lose their connections and must use the new port. To undo it, put the line back and restart again.
        when: {remedy: edit-haproxy}
  - name: held
    when: {holders: "?*"}
    summary: ${holders} ${hold} ${wanted}, which ${losers|a program} ${need}, on ${where|its host}
    steps: *free
  - name: unknown-holder
    summary: "${losers|a program} cannot get ${wanted} on ${where|its host}: it is already in use, and the bundle does not show by what"
    steps: [*listener, *move]
steps:
  - text: Confirm that ${loser|the program} runs and stays up; its next start can be 5 minutes away.
    command: oc -n ${namespace} get pod ${pod} -w
    when: &ofPod {pod: "?*", namespace: "?*"}
  - text: Confirm that ${loser|the program} has the port.
    command: sudo ss -${flags|t}lnp sport = ${socket}
    onHost: true
    unless: *ofPod
