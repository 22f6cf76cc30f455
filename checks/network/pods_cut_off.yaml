id: network/pods-cut-off
title: Pods cannot reach the API's Service, though kube-proxy runs
doc: >-
  On a ready node with a ready kube-proxy, pods get no answer from the address of the kubernetes Service, or CoreDNS never gets to read
  the API. The bundle cannot tell the usual causes apart, so the finding lists them. It passes over pods that the API answers.
layer: pod-network
confidence: likely
blamesHost: true
summary: "${who} cannot reach the API from the pod network${on}, though the node can and kube-proxy runs there: ${cause|CoreDNS still waits for it}"
breaks: [{of: subjects}]
lacks: [{capability: network, of: host}]
steps:
  - text: Look for a host firewall, such as firewalld or ufw, that drops forwarded packets, and for forwarding that is off.
    command: systemctl is-active firewalld ufw; sudo iptables -S FORWARD | head; sysctl net.ipv4.ip_forward net.bridge.bridge-nf-call-iptables
    onHost: true
  - text: If so, let the firewall trust the pod and service ranges and masquerade them, and set both values to 1.
  - text: Otherwise check that the pod range does not hold the nodes' own addresses, and that the Service leads to an address that the pods can reach.
    command: oc get nodes -o 'custom-columns=NAME:.metadata.name,CIDR:.spec.podCIDR,ADDRESS:.status.addresses[0].address'; oc -n default get endpoints kubernetes
