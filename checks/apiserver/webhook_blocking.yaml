id: apiserver/webhook-blocking
title: An admission webhook is down and fails closed, or denies the platform's requests
doc: >-
  Reports calls to a webhook that keep failing, denials of the platform's own requests, and a fail-closed webhook whose service
  has no endpoints. It passes over the platform's own while they start, denials of users' objects, and webhooks that fail open,
  unless creating pods times out and one may take 30 seconds.
layer: workload # webhooks are ordinary pods, so faults of nodes and the pod network come first
confidence: confirmed
kinds: [MutatingWebhookConfiguration.admissionregistration.k8s.io, Endpoints]
needs:
  - {kind: ValidatingWebhookConfiguration.admissionregistration.k8s.io}
  - {kind: Event}
logs:
  - contains: [failed calling webhook, failed calling admission webhook]
    regexp: 'failed calling (?:admission )?webhook \\*"(?P<webhook>[^"\\]+)(?:.*?https://[\w-]+\.(?P<itsNamespace>[\w-]+)\.svc)?'
    lasting: 10m
    lastWord: true
  - contains: [" denied the request"]
    regexp: 'admission webhook \\*"(?P<webhook>[^"\\]+)\\*" (?P<denied>denied) the request'
    lasting: 10m
    lastWord: true
    unless:
      - {ofPlatform: "false"}
      # These pass on users' objects, which a policy is meant to judge.
      - {medium: container, namespace: ["*apiserver", "*controller-manager", "*gitops", "*pipelines", "*console"]}
  - contains: ["Timeout: request did not complete within"]
    regexp: '(?P<timedOut>Error creating): Timeout'
    in: [event]
    lasting: 10m
    lastWord: true
quotes: true
breaks:
  - {capability: admit, of: "webhook/${webhook}"}
  - {of: subjects}
lacks: [{of: "webhook/${webhook}"}]
variants:
  - name: too-slow
    when: {timedOut: "?*"}
    confidence: likely
    quotes: false
    summary: creating pods times out, and the admission webhook ${webhook} may take up the whole deadline before it gives up
    steps:
      - &find
        text: Find its configuration and service.
        command: oc get validatingwebhookconfigurations,mutatingwebhookconfigurations -o yaml | grep -F -B12 -A12 ${webhook}
      - text: Lower its timeoutSeconds to 10 or less, and open its pods' port from the masters in any firewall or NetworkPolicy.
  - name: untrusted
    when: {callError: "?*", contains: "x509: "}
    summary: &down "the admission webhook ${webhook} cannot be called and fails closed, so the requests that it guards are rejected: ${callError}"
    steps:
      - *find
      - text: Renew its serving certificate, or put the CA that signed it into its configuration's caBundle.
  - name: no-service
    when: {callError: "?*"}
    regexp: 'service \\*"(?P<absent>[\w-]+)\\*" not found'
    summary: the admission webhook ${webhook} calls the service ${absent}, which does not exist, and fails closed, so the requests that it guards are rejected
    steps:
      - *find
      - text: If its add-on was uninstalled, remove the configuration that it left behind. If the service has another name, correct clientConfig.service.
        command: oc -n ${itsNamespace} get services
  - name: no-answer
    when: {callError: "?*", regexp: "deadline exceeded|i/o timeout|Client.Timeout|no route to host"}
    summary: *down
    steps:
      - *find
      - text: >-
          If its pods are ready, the API server cannot reach them: open the pods' own port from the masters in any firewall, security
          group or NetworkPolicy, and check the pod network between those nodes.
        command: oc -n ${itsNamespace} get pods,endpoints,networkpolicies -o wide
      - &restore {text: "Restore its pods. If it was uninstalled, or blocks its own pods, set its failurePolicy to Ignore or remove it."}
  - name: down
    when: {callError: "?*"}
    summary: *down
    steps:
      - *find
      - *restore
  - name: denies
    regexp: 'denied the request[: ]*(?P<why>.*)'
    summary: "the admission webhook ${webhook} denies the platform's own requests, from ${who}: ${why|no reason is given}"
    lacks: []
    steps:
      - *find
      - text: Exempt the openshift-* and kube-* namespaces, in its namespaceSelector or in its policy.
  - name: no-endpoints
    when: {guardsEssentials: "true"}
    summary: &empty >-
      the admission webhook ${webhook} fails closed and its service ${service} has no endpoints, so the requests that it guards are rejected
    steps: [*find, *restore]
  - name: no-endpoints-narrow
    severity: warning
    summary: *empty
    steps: [*find, *restore]
steps:
  - text: Such a change is made in its configuration.
    command: oc edit ${configKind} ${config}
    risk: What it no longer sees goes unchecked. Save the configuration first, and apply it again to undo this.
    when: {config: "?*"}
  - text: Confirm that the rejections have stopped.
    command: oc get events -A --field-selector reason=FailedCreate && oc get clusteroperators
