id: node/csr-pending
title: Nobody approves the kubelets' certificate requests
doc: >-
  A kubelet's client or serving request has been pending for ten minutes, or for any time if the collector's calls to that kubelet ended
  in `tls: internal error`. Without the requests, a kubelet that keeps logging that it has no serving certificate counts. Requests that
  a later, approved one has replaced are passed over, as are those that a working node has abandoned.
layer: node
breaks: [{capability: trust, of: kubelets}]
lacks:
  - {of: operator/machine-approver}
  - {of: "certificatesigningrequest/${request}"}
  - {of: "host/${node}", when: {unnamed: true}}
variants:
  - name: serving
    when: {certificate: serving}
    summary: >-
      nobody has approved the serving certificate of ${list:node|an unnamed node}${for} (${pending}),
      so logs, exec and metrics fail there
    steps: &approve
      - {text: Check that the request comes from a machine of yours., command: "oc describe csr ${request}"}
      - text: Approve it.
        command: oc adm certificate approve ${request}
        risk: Whoever made the request can then act as that node. That cannot be undone before the certificate expires.
      - text: Do the same for each node's newest request, and for the serving request that follows a client one.
        command: oc get csr --sort-by=.metadata.creationTimestamp
      - text: "See why it was not approved for you: a node's name and addresses must match its Machine's."
        command: oc -n openshift-cluster-machine-approver logs deployment/machine-approver -c machine-approver-controller
        unless: {machines: 0}
  - name: client
    when: {certificate: client}
    summary: >-
      nobody has approved the client certificate of ${list:node|an unnamed node}${for} (${pending}),
      so no kubelet there can join or stay in the cluster
    breaks:
      - {of: any-node, when: {node: ""}}
      # A node that is ready works until its old certificate expires.
      - {of: "host/${node}", unless: {hostState: well}}
      - {of: "unit/${node}/kubelet", unless: {hostState: well}}
    steps: *approve
  - name: unseen
    summary: the kubelet on ${hosts} has no serving certificate, probably because its CSR is pending, so logs, exec and metrics fail there
    steps:
      - {text: Look for pending requests; this bundle shows none., command: oc get csr --sort-by=.metadata.creationTimestamp}
      - text: Approve each node's newest one by name, once you know that it comes from a machine of yours.
