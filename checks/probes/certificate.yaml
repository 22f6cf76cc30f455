id: probe/foreign-certificate
title: The API's address or the registry answers with a certificate that the host does not trust
doc: >-
  The chain at the API's address is not signed by the authority in the host's kubeconfig. Something stands in between if an API server,
  asked directly under the same name, gives one that is. For the release's registry the host's trust store decides, and it is a warning;
  registries with a CA directory of their own, and insecure ones, are passed over. Dates and names are not judged here.
layer: tls
severity: warning
per: [front, whose]
breaks:
  - {capability: trust, of: api, from: host, unless: &registry {whose: registry}}
  - {of: host, unless: [*registry, {hostState: well}]}
  - {capability: [trust, pull], of: registries, from: host, when: *registry}
variants:
  - name: interposer
    when: {whose: interposer}
    summary: >-
      a proxy or another server at ${front} answers ${hosts} with another certificate than the API servers', issued by ${issuer},
      so clients there refuse it
    steps:
      - &look {text: See who answers., command: "curl -kv --noproxy '*' https://${front}/", onHost: true}
      - text: >-
          Have the load balancer or proxy pass the port on as plain TCP, without ending or inspecting TLS: clients prove who they are by certificate,
          so trusting its CA would not help. If the issuer is another cluster's, correct the name's record.
  - name: proxy
    when: {whose: registry, through: "?*"}
    summary: through the proxy ${through}, ${front} answers ${hosts} with a certificate issued by ${issuer}, which they do not trust
    steps:
      - {text: See the chain., command: "openssl s_client -showcerts -proxy ${through} -connect ${front} </dev/null", onHost: true}
      - text: If that is the proxy's CA, exempt the registry from inspection, or add the CA to the cluster's trust bundle (trustedCA of the Proxy; additionalTrustBundle in an install).
  - name: registry
    when: *registry
    summary: the registry ${front} answers ${hosts} with a certificate issued by ${issuer}, which they do not trust
    steps:
      - {text: See the chain., command: "openssl s_client -showcerts -connect ${front} </dev/null", onHost: true}
      - text: >-
          If that is the registry's own CA, add it to the cluster's trust bundle, and have the registry send its intermediates.
          If it is a firewall's or proxy's, exempt the registry from inspection or trust that CA.
  - name: own
    when: {whose: server}
    summary: the API servers present for ${front} a certificate issued by ${issuer}, which the kubeconfig on ${hosts} does not trust
    steps:
      - *look
      - {text: "See whether a custom certificate covers that name, which it must not. If none does, the host's kubeconfig is from before a CA rotation or from another install.", command: "oc get apiserver cluster -o jsonpath={.spec.servingCerts}"}
  - name: other
    summary: ${front} answers ${hosts} with a certificate issued by ${issuer}, which their kubeconfig does not trust
    steps:
      - *look
      - text: Compare it with what a master presents on port 6443. If they differ, something in between ends TLS; if not, the host's kubeconfig is out of date.
steps:
  - text: The clients retry by themselves. Confirm by looking at the certificate again.
