id: tls/ingress-cert-invalid
title: The default ingress certificate is untrusted, expired or for other names
doc: >-
  The authentication operator rejects the routers' certificate, or the platform's checks of its own routes keep failing on it.
  A secret that does not exist yet, a rollout of less than five minutes, and a certificate of the API or
  the machine-config server, which shows a misdirected load balancer, are passed over.
layer: tls
needs:
  - {kind: ClusterOperator.config.openshift.io}
  - {name: console or authentication logs, logs: {namespace: [openshift-console*, openshift-authentication*]}}
logs:
  - contains: &malformed [certificates could not be parsed, no server certificates found]
    regexp: 'router-certs.*: (?P<why>certificates could not be parsed|no server certificates found)'
    in: [condition]
request:
  # The authentication operator's verdict on the certificate itself.
  - when:
      fault: &rejected [unknown-authority, wrong-name, bad-certificate, expired, expired-or-not-yet-valid]
      contains: &verdict [certificate could not validate route hostname]
  # Only the platform's own routes count: an identity provider may live under another cluster's *.apps.
  - when:
      - fault: *rejected
        server: [oauth-openshift.*, console-openshift-console.*, canary-openshift-ingress-canary.*, "*openshift-authentication.apps.*"]
      - {fault: *rejected, server: "", contains: [RouteHealthDegraded, failed to GET route]}
    unless:
      - {validFor: [api*, "* api*", kubernetes*, "* kubernetes*"]}
      # The OAuth server falls back to its service's certificate when it cannot use the routers'; that of another service is misdirection.
      - {validFor: "*.svc*", regexp: 'is valid for (?:[^o]|o[^a])'}
      - {peer: service}
      - {ofPlatform: "false"}
      - {medium: collection}
per: []
breaks:
  - {of: subjects}
  - {capability: trust, of: routes}
  - {capability: reach, of: routes}
variants:
  - name: expired
    when: {fault: [expired, expired-or-not-yet-valid]}
    summary: the default ingress certificate has expired, so logins and the console fail${for} (${cause})
    lacks: [{capability: trust, of: cluster, from: subjects}] # a wrong clock looks the same
    steps:
      - &look
        text: See the certificate that the routes present.
        command: >-
          openssl s_client -connect ${server,routeHost|ROUTE_HOST}:443 </dev/null |
          openssl x509 -noout -subject -issuer -dates -ext subjectAltName
      - text: >-
          Put a current certificate for *.apps, followed by its whole chain, in this secret of openshift-ingress.
          If none is named, the certificate is the ingress operator's own: delete the secret router-certs-default there to have it renewed.
        command: &secret oc -n openshift-ingress-operator get ingresscontroller default -o jsonpath='{.spec.defaultCertificate.name}'
        risk: &rolls The routers and the OAuth server restart with it. Save the old secret first, to put it back.
  - name: untrusted
    when: {fault: unknown-authority}
    contains: *verdict
    summary: &untrusted >-
      the default ingress certificate lacks part of its chain or comes from a CA that the cluster does not trust,
      so logins and the console fail${for} (${cause})
    steps:
      - *look
      - &trust
        text: >-
          Put the whole chain after the certificate in this secret of openshift-ingress,
          and its root CA in the config map that spec.trustedCA of proxy/cluster names.
        command: *secret
        risk: *rolls
  - name: other-names
    when: {fault: wrong-name}
    contains: *verdict
    summary: &names the default ingress certificate is for other names, so logins and the console fail${for} (${cause})
    steps:
      - *look
      - &rename
        text: Put a certificate that has the *.apps wildcard as a subject alternative name in this secret of openshift-ingress.
        command: *secret
        risk: *rolls
  - name: no-alternative-name
    contains: [legacy Common Name]
    summary: the default ingress certificate has no subject alternative name, so logins and the console fail${for} (${cause})
    steps: [*look, *rename]
  - name: malformed
    contains: *malformed
    summary: "the secret of the default ingress certificate is malformed, so logins and the console fail: ${why}"
    steps:
      - text: Put the certificate and then its chain, as PEM, in tls.crt of this secret of openshift-ingress, and its key in tls.key.
        command: *secret
        risk: *rolls
  # Without the operator's verdict, the certificate may be that of a load balancer in front of the routers.
  - name: untrusted-at-route
    when: {fault: unknown-authority}
    confidence: likely
    summary: *untrusted
    steps:
      - *look
      - &balancer {text: "If it is a load balancer's, let that pass TLS through to the routers. Otherwise go on."}
      - *trust
  - name: other-names-at-route
    when: {fault: wrong-name}
    confidence: likely
    summary: *names
    steps: [*look, *balancer, *rename]
  - name: other
    confidence: likely
    summary: the default ingress certificate is not accepted, so logins and the console fail${for} (${cause})
    steps: [*look]
steps:
  - {text: Confirm that the operators recover., command: oc get clusteroperators authentication console ingress}
