id: tls/custom-cert-expiring
title: A certificate that you supplied has expired, or will within 30 days
doc: >-
  Reads the certificates that the APIServer, Ingress and IngressController objects name, and the CAs of the Proxy and the identity providers.
  Nothing in the cluster renews those. One that cert-manager will renew, old members of a bundle that holds a valid one, and a default ingress
  certificate that the operators already complain of are passed over.
layer: tls
variants:
  - name: soon
    when: {flaw: expires}
    severity: warning
    summary: ${purpose}, in the ${type} ${ns}/${holder}, expires ${detail}
    steps:
      - &replace
        text: Put a new certificate, followed by its chain, and its key in that secret. If its CA is new, have the clients trust that first.
        command: oc -n ${ns} set data secret/${holder} --from-file=tls.crt=CHAIN_FILE --from-file=tls.key=KEY_FILE
        risk: Clients that do not trust it are locked out. Save the old secret first, to put it back.
        unless: {use: ca}
      - text: Add the new CA to that bundle, and keep the old one until no server uses it.
        command: oc -n ${ns} set data configmap/${holder} --from-file=${key}=BUNDLE_FILE
        risk: Pods, and on older releases nodes, restart with it. Save the old config map first, to put it back.
        when: {use: ca}
  - name: serving-expired
    unless: {use: ca}
    summary: ${purpose}, in the secret ${ns}/${holder}, expired on ${detail}
    breaks:
      - {capability: trust, of: api, when: {use: api}}
      - {capability: trust, of: routes, unless: {use: api}}
    steps:
      - text: If oc cannot connect, use the recovery kubeconfig on a master, which does not depend on that certificate.
        command: sudo ls /etc/kubernetes/static-pod-resources/kube-apiserver-certs/secrets/node-kubeconfigs/localhost-recovery.kubeconfig
        onRole: master
        when: {use: api}
      - *replace
  - name: ca-expired
    severity: warning
    summary: every certificate of ${purpose}, in the config map ${ns}/${holder}, has expired, the last on ${detail}
    steps:
      - {text: See what it holds., command: "oc -n ${ns} extract configmap/${holder} --to=-"}
      - text: Put the present CA under ${key} there, or stop naming the config map if no server needs it.
