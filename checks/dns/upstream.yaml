id: dns/upstream-failing
title: The cluster's DNS cannot use its upstream name servers
doc: >-
  CoreDNS keeps failing to reach a server that it forwards to, or exits because it forwards to itself or to none.
  It is an error where pods miss outside names for it. It passes over scattered timeouts, CoreDNS's own test query, and a failure
  of one pod among several, which is its node's network.
layer: dns
severity: warning
logs:
  - contains: ["plugin/loop: "]
    regexp: 'plugin/loop: (?:Loop \(.*\) detected for zone \\*"(?P<zone>[^"\\]+)|Forwarding loop detected in \\*"(?P<zone>[^"\\]+)|Seen .* loop detected)'
    lasting: 0s
    lastWord: true
  - {contains: ["plugin/forward: no nameservers found"], unless: {writer: well}, lasting: 0s, lastWord: true}
breaks: [{of: subjects}]
variants:
  - name: loop
    contains: ["plugin/loop: "]
    severity: error
    summary: CoreDNS${on} exits because its upstream name server leads back to itself, as a loopback address in the node's resolv.conf does
    steps:
      - text: See which file the kubelet gives to pods, and whether it names a loopback address.
        command: sudo grep -rs resolvConf /var/lib/kubelet/config.yaml /etc/kubernetes/kubelet.conf; cat /etc/resolv.conf
        onHost: true
      - text: >-
          Point the kubelet's resolvConf at a file with the real name servers, which is /run/systemd/resolve/resolv.conf under
          systemd-resolved, or name them in the Corefile's forward line. Do not remove the loop plugin: that only hides it.
  - name: no-server
    contains: [no nameservers found]
    severity: error
    summary: CoreDNS${on} exits because the file on its forward line, usually the node's resolv.conf, has no name server
    steps:
      - text: Give the node's resolv.conf a nameserver line, through DHCP or its network settings, or name a server on the forward line.
        command: cat /etc/resolv.conf
        onHost: true
  - name: forwarder
    when: {configured: "true"}
    summary: &silent the cluster's DNS gets no answer from the upstream name server ${list:upstream}${for}, so pods cannot resolve the names that it forwards
    steps:
      - &ask {text: Ask that server from a node., command: "dig +time=2 +tries=1 @${upstream} . NS", onHost: true}
      - text: The DNS operator's spec.servers or spec.upstreamResolvers names it. Open the way to it, or correct the address there.
        command: oc get dns.operator default -o jsonpath={.spec}
  - name: corefile
    when: {plain: "true"}
    summary: *silent
    steps:
      - *ask
      - text: It comes from the Corefile's forward line, or from the nodes' resolv.conf. If the node gets no answer either, correct it there.
        command: oc -n kube-system get configmap coredns -o jsonpath={.data.Corefile}
      - &egress {text: "If the node gets an answer, pods' traffic does not get out: look at the firewall for port 53, masquerading and network policies."}
  - name: resolv-conf
    summary: *silent
    steps:
      - *ask
      - {text: "It comes from the nodes' resolv.conf. If it is silent, repair it or have DHCP name another.", command: cat /etc/resolv.conf, onHost: true}
      - *egress
steps:
  - {text: Confirm that the errors have stopped., command: "oc -n ${namespace} logs ${pod} --all-containers --since=2m"}
