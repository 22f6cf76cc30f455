id: etcd/cert-missing-address
title: A master has an address that its etcd certificates do not list
doc: >-
  The etcd operator or a peer says that a certificate lacks a master's address, or the peer certificate in its Secret lacks one of the Node's
  InternalIPs. It passes over certificates that have expired or are not trusted, and a master that is joining.
layer: etcd
severity: warning
needs: [{kind: ClusterOperator}, {kind: Secret}]
logs:
  - contains: ["SAN for the certificate etcd-"]
    regexp: 'certificate etcd-(?:peer|serving-metrics|serving)-(?P<node>\S+) does not include (?P<added>[\w.:]*\w): x509: certificate is valid for (?P<listed>.*?), not '
    lasting: 5m
    lastWord: true
  # A member that probes a peer.
  - contains: ["x509: certificate is valid for "]
    regexp: '(?:prober detected|\bpeer\b|:2380\b|failed to dial).*x509: certificate is valid for (?P<listed>[^"]*?), not (?P<added>[\d.]*\d|[\da-f]*:[\da-f:]+)'
    in: [container, journal, log]
    units: [etcd]
    namespaces: [openshift-etcd, kube-system]
    containers: [etcd, etcd-member]
    lasting: 5m
    minCount: 3
per: [node]
breaks: [{of: [subjects, operator/etcd]}, {of: "pod/openshift-etcd/etcd-${node}", unless: {kept: "true"}}]
variants:
  - name: peer-certificate
    contains: ["x509: certificate is valid for "]
    unless: {contains: [SAN for the certificate]}
    summary: the etcd peer certificate of ${node} lists ${listed}, and not the address ${added} at which the other members reach it
    steps:
      - text: Check that the member has its own certificate, and not a copy of another's.
        command: openssl s_client -connect ${added}:2380 </dev/null 2>/dev/null | openssl x509 -noout -subject -ext subjectAltName
      - text: >-
          Issue its peer and server certificates again with ${added} among their addresses. With kubeadm, move them aside and run
          "kubeadm init phase certs" for etcd-peer and etcd-server on that host. On OpenShift, delete its three etcd secrets.
  - name: second-address
    when: {kept: "true"}
    summary: ${node} has gained a second InternalIP, ${added}, and its etcd certificates list only ${old}
    steps:
      - &look {text: See the node's addresses., command: "oc get node ${node} -o jsonpath={.status.addresses}"}
      - text: If the new address is not meant for the cluster, remove it or its interface from the machine.
      - text: Otherwise delete the node's three etcd secrets, so that the operator issues them again for both addresses.
        command: oc -n openshift-etcd delete secret etcd-peer-${node} etcd-serving-${node} etcd-serving-metrics-${node}
        risk: etcd restarts on one master after another, so all members must be healthy. Save the secrets and back up etcd first, to undo it.
  - name: address-changed
    when: {kept: "false"}
    summary: the InternalIP of ${node} has changed from ${old} to ${added}, and etcd's certificates and member list still have the old address
    steps:
      - *look
      - text: Give the host ${old} again, with a DHCP reservation or a static address, and reboot it. A master cannot change its address.
      - text: If that is impossible, follow "Replacing an unhealthy etcd member" in the OpenShift documentation.
        risk: Discards this member's data, which cannot be undone. The others must have a quorum; take a backup on one of them first.
  - name: other
    summary: ${node} has the new address ${added}, and its etcd certificates list only ${old|others}
    steps:
      - *look
      - text: If it still has the old address too, remove the new one or have its three etcd secrets issued again. If not, give it the old one back.
steps:
  - {text: Confirm that the operator recovers., command: oc get clusteroperator etcd}
