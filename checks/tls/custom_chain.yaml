id: tls/custom-cert-chain
title: A certificate or CA bundle that you supplied is absent, incomplete, misordered or for the wrong name
doc: >-
  Reads the certificates that the APIServer, Ingress and IngressController objects name, and the CAs of the Proxy and the identity providers,
  or else the operators' complaints of them. A chain that ends below a CA that the cluster trusts is passed over.
layer: tls
logs:
  - contains: [failed to validate configmap reference for proxy trustedCA, "Error Configuring custom route", CustomRouteError, "CustomRouteSyncDegraded: secret", custom TLS secret, custom TLS certificate]
    in: [condition, installer, log]
    lasting: 5m
    lastWord: true
breaks:
  - {of: subjects}
  - {capability: trust, of: api, when: {use: api}}
  - {capability: trust, of: routes, when: {use: [ingress, route]}}
  - {of: operator/ingress, when: {use: ingress, flaw: [absent, no-key, order]}}
  - {of: namespace/openshift-ingress, when: {use: ingress, flaw: [absent, no-key, order]}}
  - {of: operator/kube-apiserver, when: {use: api, flaw: [absent, no-key]}}
  - {of: operator/network, when: {kind: Proxy}}
  - {of: operator/authentication, when: {kind: OAuth}}
variants:
  - name: absent
    when: {flaw: absent}
    summary: ${purpose} should be in the ${type} ${ns}/${holder}, which does not exist
    steps: [{text: "Create it in that namespace with the key ${key}, or correct the name in the ${kind} ${name}.", command: "oc -n ${ns} get ${type}"}]
  - name: no-key
    when: {flaw: no-key}
    summary: ${purpose} must be under the key ${key} of the ${type} ${ns}/${holder}, which has only ${detail}
    steps:
      - text: Store it under exactly that key.
        command: oc -n ${ns} set data ${type}/${holder} --from-file=${key}=FILE
        risk: &restarts What uses it restarts with it. Save the old object first, to put it back.
  - name: internal-name
    when: {flaw: internal-name}
    summary: the API serves the certificate in ${ns}/${holder} for ${detail} too, where nodes trust only the cluster's own CA
    breaks: [{capability: trust, of: api}, {of: [cluster, unready-hosts]}]
    steps:
      - text: Take that name out of namedCertificates, and list only the public name there.
        command: oc edit apiserver cluster
        risk: The API servers roll out again, one at a time. Save the object first, to put it back.
  - name: order
    when: {flaw: order}
    summary: ${purpose}, in ${ns}/${holder}, starts with a CA (${detail}) instead of the server's own certificate
    steps:
      - &replace
        text: Store the server's certificate first, and then each issuer in turn.
        command: oc -n ${ns} set data secret/${holder} --from-file=tls.crt=CHAIN_FILE
        risk: *restarts
  - name: name
    when: {flaw: name}
    summary: ${purpose}, in ${ns}/${holder}, is not valid for ${detail}
    steps:
      - text: Have a certificate issued with that subject alternative name, and store it with its chain and key.
        command: oc -n ${ns} set data secret/${holder} --from-file=tls.crt=CHAIN_FILE --from-file=tls.key=KEY_FILE
        risk: *restarts
  - name: issuer
    when: {flaw: issuer}
    severity: warning
    summary: ${purpose}, in ${ns}/${holder}, has an issuer that is neither in its chain nor trusted by the cluster (${detail})
    steps:
      - text: If that is a private root, add it under ca-bundle.crt to the config map that spec.trustedCA of proxy/cluster names. Otherwise go on.
      - *replace
  - name: trusted-ca
    contains: [proxy trustedCA]
    summary: "the network operator rejects the CA bundle that proxy/cluster names: ${clue}"
    steps:
      - text: That config map must be in openshift-config, with only PEM certificates under the key ca-bundle.crt.
        command: oc get proxy cluster -o jsonpath={.spec.trustedCA.name}
  - name: route
    summary: "${who} rejects the custom name or certificate of its route: ${clue}"
    steps:
      - text: A name outside the apps domain needs servingCertKeyPairSecret. That secret must be in openshift-config, of the type kubernetes.io/tls, and valid now for that name.
        command: oc get ingress.config cluster -o yaml
