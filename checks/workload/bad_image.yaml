id: workload/bad-image
title: An application's image cannot be pulled
doc: >-
  A pod outside the platform's namespaces waits for its image, and the runtime's error says why. A registry's refusal counts at once, and
  a failed connection after a minute. A back-off whose error the bundle lacks, and a missing pull secret of a pod that runs, are passed over.
layer: workload
breaks: [{of: subjects}]
summary: "${pods} cannot pull ${wanted|its image}: ${clue}"
variants:
  - name: malformed
    regexp: invalid reference format|InvalidImageName|couldn't parse image
    summary: "the image name ${wanted|} of ${pods} is not well formed"
    steps: [{text: "Correct it: the repository is in lower case, with one tag, no scheme and no unfilled variable.", command: &edit "oc -n ${namespace} edit ${owner}", risk: &replaces "A change replaces its pods. Note the old value, to put it back."}]
  - name: never-pulled
    regexp: pull policy of Never|ErrImageNeverPull
    summary: "${pods} has imagePullPolicy Never, and its node does not have ${wanted|the image}"
    steps: [{text: "Load the image on every node that the pod may use, or push it to a registry and set the policy to IfNotPresent.", command: *edit, risk: *replaces}]
  - name: by-policy
    regexp: rejected by policy|Source image rejected|^[^(]* is blocked in
    lacks: [{of: subjects}]
    steps: [{text: "Use an image that the cluster's policy allows, or have the policy changed.", command: *edit, risk: *replaces}]
  - name: short-name
    regexp: short.name
    summary: "the image ${wanted|} of ${pods} names no registry, and the node may not guess one"
    steps: [{text: "Write the name in full, with its registry.", command: *edit, risk: *replaces}]
  - name: architecture
    regexp: no image found in (?:manifest list|image index)|no match for platform|no matching manifest for
    summary: "${wanted|the image} is not built for the architecture of ${host|the node}, so ${pods} cannot pull it"
    steps: [{text: "Use a tag that is built for it, or select nodes of the image's architecture by kubernetes.io/arch.", command: oc get nodes -L kubernetes.io/arch}]
  - name: rate-limit
    regexp: (?i)toomanyrequests|too many requests|rate limit
    summary: "${pods} cannot pull ${wanted|its image}: the node is over the registry's rate limit"
    steps: [{text: "Give the pod a pull secret of an account with a higher limit, or use a mirror. Otherwise wait.", command: *edit, risk: *replaces}]
  - name: plain-http
    contains: [server gave HTTP response to HTTPS client]
    summary: "${pods} cannot pull ${wanted|its image}: the registry speaks plain HTTP, and the node asks for HTTPS"
    steps: [{text: "Give the registry a certificate, or list it as insecure in the configuration of the nodes' runtime.", command: &node "oc -n ${namespace} get pod ${pod} -o wide"}]
  - name: certificate-invalid
    regexp: 'x509: certificate (?:has expired|is valid for|is not valid|relies on)|x509: cannot validate certificate'
    quotes: true
    steps: [{text: "Give the registry a certificate that fits its name and the date, or correct the node's clock. Trusting another CA does not help.", command: *node}]
  - name: untrusted
    regexp: 'x509: |failed to verify certificate'
    quotes: true
    steps:
      - text: >-
          Make the nodes trust the CA that signed the registry's certificate. On OpenShift, add it to the config map that
          spec.additionalTrustedCA names, under the registry's name, with ".." before a port.
        command: oc get image.config.openshift.io cluster -o yaml
      - text: Elsewhere, put it in the runtime's certs.d directory on each node.
  - name: pull-secret-missing
    regexp: &denied (?i)\bunauthorized\b|authentication required|access denied|is denied|\bdenied:|403 \(?Forbidden|invalid username/password|no basic auth|authorization failed
    unless: {missing: ""}
    summary: "the pull secret ${namespace}/${missing} does not exist, so the registry refuses ${wanted|the image} to ${pods}"
    steps:
      - text: Create the secret in the pod's namespace, or correct imagePullSecrets.
        command: oc -n ${namespace} create secret docker-registry ${missing} --from-file=.dockerconfigjson=AUTH_FILE
  - name: denied
    regexp: *denied
    summary: "the registry refuses ${wanted|the image} to ${pods}: the repository does not exist, or needs a login that ${secrets|the pod} does not give"
    steps:
      - {text: "Check the repository's name first: a registry answers alike for one that is private and one that does not exist.", command: *edit, risk: *replaces}
      - text: If it is right, give the pod or its service account a pull secret with a valid entry for exactly that registry.
  - name: not-found
    regexp: '(?i)manifest unknown|name unknown|: not found|manifest for \S+ not found|404 \(?Not Found|was deleted or has expired|repository \S+ not found'
    summary: "the registry does not have ${wanted|the image}, so ${pods} cannot start${runs|}"
    steps: [{text: "Correct the tag or name, or push or mirror the image.", command: *edit, risk: *replaces}]
  - name: unreachable
    regexp: dial tcp|no such host|server misbehaving|TLS handshake timeout|proxyconnect|connection reset
    quotes: true
    steps:
      - {text: "Check the registry's name and port, and try it from the pod's node. Nodes do not resolve the names of Services.", command: *node}
      - text: Repair the registry, or the DNS record, route, firewall or proxy between them, or use a mirror that the node can reach.
      - {text: "If the node already has the image, imagePullPolicy IfNotPresent lets the pod start without the registry.", when: {policy: Always}}
  - name: other
    quotes: true
    confidence: likely
    steps: [{text: "Pull the image with crictl on the pod's node, which prints the whole error.", command: *node}]
steps:
  - {text: Confirm that the pod starts., command: "oc -n ${namespace} get pods"}
