id: tls/untrusted-registry-ca
title: Hosts do not accept a registry's certificate
doc: >
  Pulls of an image that the platform needs keep failing on the certificate of a registry, a mirror or a proxy that re-signs TLS: its CA
  is unknown, or it is expired, for another name or malformed. The same errors between cluster components, catalogs, samples and users'
  images are passed over.
layer: tls
needs: [{name: host logs, logs: {from: [host, outside]}}, {kind: Pod}, {kind: Event}]
request:
  when: {fault: [unknown-authority, wrong-name, bad-certificate, not-tls, expired, expired-or-not-yet-valid], neededPull: true}
  about: pod
  lasting: 1m
per: [address]
breaks:
  - {of: subjects}
  - {of: host, when: {from: host}, unless: {hostState: well}}
  - {of: clusterversion/version, when: {image: "*release*"}}
  - {capability: pull, of: registries, from: subjects}
  - {capability: pull, of: registries, from: host}
variants:
  - name: intercepted
    when: {fault: unknown-authority, server: [quay.io, "*.quay.io", "*.redhat.io", "*.redhat.com", "*.openshift.org", docker.io, "*.docker.io"]}
    summary: "${who} does not trust the CA of ${address}, which suggests a proxy or firewall that re-signs TLS, so images cannot be pulled: ${cause}"
    steps:
      - &show
        text: See the certificate and its issuer.
        command: openssl s_client -connect ${endpoint|REGISTRY:443} </dev/null | openssl x509 -noout -subject -issuer -dates -ext subjectAltName
      - &install
        text: Put the issuer's full CA chain in additionalTrustBundle of install-config.yaml, and install again from new Ignition files.
        when: &installing [{during: bootstrap}, {role: bootstrap}]
      - text: Put the issuer's full CA chain in the config map that spec.trustedCA of proxy/cluster names.
        risk: &trusts Every node then trusts that CA, and on older releases reboots for it. Taking it out again undoes that.
        unless: *installing
  - name: unknown-ca
    when: {fault: unknown-authority}
    summary: "${who} does not trust the CA of ${address|the registry}, so images cannot be pulled: ${cause}"
    steps:
      - *show
      - *install
      - text: >
          Put the issuer's full CA chain in the config map that spec.additionalTrustedCA of image.config/cluster names
          (key: the registry's name, with .. before a port); for a proxy's CA, in that of spec.trustedCA of proxy/cluster.
        risk: *trusts
        unless: *installing
  - name: not-tls
    when: {fault: not-tls}
    summary: "${who} gets plain HTTP from ${address|the registry} or its proxy, so images cannot be pulled: ${cause}"
    steps: [*show, {text: "Turn TLS on at the registry, or correct the scheme in httpsProxy."}]
  - name: expired
    when: {fault: [expired, expired-or-not-yet-valid]}
    lacks: [{capability: trust, of: cluster, from: host}] # a wrong clock looks the same
    steps: [*show, {text: "Renew the registry's certificate; if its dates are right, correct the host's clock."}]
  - name: wrong-name
    when: [{fault: wrong-name}, {contains: [legacy Common Name]}]
    steps: [*show, {text: "Give the registry a certificate that has ${server|its name} as a subject alternative name."}]
  - name: other
    steps: [*show]
summary: "${who} does not accept the certificate of ${address|the registry}, so images cannot be pulled: ${cause}"
steps:
  - text: Confirm that the host can pull the image.
    command: sudo podman pull --authfile /var/lib/kubelet/config.json ${image}
    onHost: true
    unless: {role: bootstrap}
  - text: Confirm that the host can pull the image.
    command: sudo podman pull --authfile /root/.docker/config.json ${image}
    onHost: true
    when: {role: bootstrap}
