id: tls/control-plane-cert-expired
title: A certificate of the control plane has expired
doc: >-
  A certificate file in use on a master ends before the time of collection, or requests to the API server, etcd or an aggregated API
  keep failing on an expired certificate, the collector's own included. Old revisions, and expired members of a CA bundle that also
  holds a valid one, are passed over. A file that no error bears out is a warning, and so is an API server that keeps turning an
  expired client away, unless it is otherwise seen to be well.
layer: tls
breaks:
  - {of: subjects}
  - {capability: trust, of: api}
  - {capability: trust, of: ignition, when: {proven: "true"}}
  - {of: [cluster, operator/kube-apiserver, unready-hosts], when: {proven: "true"}}
# A wrong clock looks the same.
lacks:
  - {capability: trust, of: cluster, from: subjects}
  - {capability: trust, of: cluster, from: host, unless: {from: pod}}
variants:
  - name: file
    when: {sign: file}
    summary: &file ${certificates} of the control plane expired on ${holders}, the first (${file}) on ${date}
    steps: &clock
      - text: Check the master's clock, and whether the API server's own renewal is at work (from 4.4 on, within about ten minutes of its start).
        command: date -u; sudo crictl ps -a --name cert-regeneration
        onRole: master
  - {name: file-only, when: {sign: file-only}, severity: warning, breaks: [], summary: *file, steps: *clock}
  - name: rejected
    when: {sign: rejected, server: "?*"}
    summary: ${who} rejects a control-plane certificate that ${expiry} (that of ${server}, port ${port|443})
    steps: *clock
  - name: rejected-unnamed
    when: {sign: rejected}
    summary: "${who} rejects a control-plane certificate that ${expiry} (x509: certificate has expired or is not yet valid)"
    steps: *clock
  - name: client
    severity: warning
    breaks: []
    lacks: []
    summary: >-
      the API server keeps turning away a client whose certificate ${expiry};
      it is probably one of the cluster's own, as after a long shutdown
    steps: *clock
# The recovery kubeconfig works on a master without a login, the load balancer or the pod network.
steps:
  - text: >-
      With the recovery kubeconfig, which needs no login, list the kubelets' requests, and approve by name those of nodes that you know.
      A custom API certificate is not renewed: replace its secret in the same way.
    command: sudo oc --kubeconfig /etc/kubernetes/static-pod-resources/kube-apiserver-certs/secrets/node-kubeconfigs/localhost-recovery.kubeconfig get csr
    onRole: master
  - text: Confirm that the cluster recovers.
    command: >-
      sudo oc --kubeconfig /etc/kubernetes/static-pod-resources/kube-apiserver-certs/secrets/node-kubeconfigs/localhost-recovery.kubeconfig
      get nodes,clusteroperators
    onRole: master
