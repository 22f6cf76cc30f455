id: tls/kubelet-cert-expired
title: Kubelets' client certificates have expired
doc: >-
  Nodes that had joined are not ready and ask for a first certificate again, their kubelets say that theirs has expired and have not
  registered since, or the file's date says so. This follows when a cluster was off at the time of a rotation.
  Requests of hosts that never joined, and a normal rotation, are passed over.
layer: tls
breaks: [{of: [host, "certificatesigningrequest/${csr}"]}]
lacks: [{capability: trust, of: api, from: host}]
variants:
  - name: requests-wait
    when: {csr: "?*"}
    summary: >-
      the kubelet client certificate has expired on ${hosts}, as after a time powered off, and the CSRs for new ones wait for approval
    steps:
      - &list
        text: List the requests with an administrator's kubeconfig that holds a certificate, since logins may be down.
        command: export KUBECONFIG=INSTALL_DIR/auth/kubeconfig; oc get csr
      - text: Approve each node's newest client request, and then the serving request that follows it.
        command: oc adm certificate approve ${list:csr}
        risk: "An approval lets the requester act as that node, and cannot be taken back: approve only requests of your own hosts."
  - name: no-requests
    summary: the kubelet client certificate has expired on ${hosts}, as after a time powered off
    steps:
      - *list
      - text: >-
          Approve by name (oc adm certificate approve) each node's newest client request, and then the serving request that follows it.
          An approval lets the requester act as that node, so approve only those of your own hosts.
steps:
  - {text: Confirm that the nodes become ready., command: oc get nodes}
