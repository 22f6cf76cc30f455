id: operator/invalid-config
title: An operator rejects its configuration
doc: >-
  The network operator rejects the Proxy or Network object, the ingress operator does not admit an IngressController or is asked for a client certificate by its own routers, or an operator's
  observer of the configuration finds a wrong value or a missing secret. The last edit by hand is named where the bundle has it. It passes
  over observers that wait for etcd or the API, and all observers during an install.
layer: operator
needs: [{kind: ClusterOperator}, {kind: IngressController}]
logs:
  - contains: [Use 'oc edit network., Use 'oc edit proxy.config]
    regexp: 'Use ''oc edit (?P<setting>[\w.]+) cluster'' to (?:fix|undo)'
    in: &stated [condition, installer, log]
    unless: {contains: [trustedCA, trust bundle]}
    lasting: 0s
    lastWord: true
  - contains: ["ConfigObservationDegraded: "]
    regexp: '\bConfigObservationDegraded: .*(?:not found|[Ii]nvalid|[Uu]nknown|[Uu]nsupported|may not|must |cannot unmarshal)'
    in: *stated
    unless:
      - {during: [bootstrap, install]}
      - {regexp: 'etcd|storageConfig|dial tcp|Timeout|deadline|Operation cannot be fulfilled|could not find the requested|\bIDP\b|"cluster" not found'}
    lasting: 5m
    lastWord: true
  - contains: ["remote error: tls: certificate required"]
    regexp: 'https://(?:canary-openshift-ingress-canary|console-openshift-console)\..*certificate required'
    in: *stated
    lasting: 5m
  - contains: ["route is not available at canonical host "]
    regexp: 'canonical host \S+?: \[\{Host:'
    in: *stated
    lasting: 5m
    lastWord: true
    unless: {contains: ["Status:False"]}
object:
  kind: IngressController
  condition: {type: Admitted, status: "False"}
per: [setting, name]
breaks: [{of: subjects}, {of: operator/ingress, when: {kind: IngressController}}, {of: operator/network, when: {setting: "?*"}}]
variants:
  - name: unsafe-change
    regexp: 'Not applying unsafe configuration change: (?P<why>.*)\. Use '
    summary: "the network operator refuses a change to ${setting} cluster that cannot be made on a running cluster: ${why}"
    steps:
      - &edited {text: "Start from the last edit: ${edited}.", when: {edited: "?*"}}
      - text: See the settings that are still in force.
        command: oc -n openshift-network-operator get configmap applied-cluster -o jsonpath={.data.applied}
      - text: Put the old value back, in network.config.openshift.io too if it was changed there. The MTU and the plugin change only by a migration.
        command: oc edit ${setting} cluster
        risk: &rollout Any other edit that has waited behind this one now rolls out, and can restart the network's pods or reboot nodes. Keep a copy to undo it.
  - name: network
    when: {setting: "?*"}
    regexp: '(?:\((?P<why>.*)\)\. Use )|$'
    summary: "the network operator rejects ${setting} cluster: ${why|see its message}"
    steps:
      - *edited
      - {text: "Correct the field that it names, or undo the edit.", command: "oc edit ${setting} cluster", risk: *rollout}
  - name: client-certificates
    contains: [certificate required]
    summary: the default IngressController requires a client certificate, which the platform's own checks of its routes do not have
    breaks: [{of: subjects}, {capability: [reach, trust], of: routes}]
    steps:
      - text: Set spec.clientTLS.clientCertificatePolicy to Optional, and require certificates on an IngressController of their own.
        command: oc -n openshift-ingress-operator get ingresscontroller default -o jsonpath={.spec.clientTLS}
  - name: domain-changed
    regexp: 'canonical host [\w-]+\.(?P<configured>\S+?): \[\{Host:[\w-]+\.(?P<served>\S+)'
    summary: the cluster's Ingress configuration has the domain ${configured}, and the routers serve the login at ${served}
    steps:
      - text: Put spec.domain back, since it cannot be changed after the install. Use appsDomain or componentRoutes for other names.
        command: oc get ingresses.config cluster -o jsonpath={.spec}
  - name: domain-taken
    when: {kind: IngressController}
    regexp: 'conflicts with: (?P<other>[\w./-]+)'
    summary: IngressController ${name} is not admitted, since ${other} already has its domain
    steps:
      - {text: Compare their domains., command: "oc -n ${namespace} get ingresscontrollers -o custom-columns=NAME:.metadata.name,DOMAIN:.status.domain"}
      - text: The domain cannot be changed. Delete it, and create it again with a spec.domain of its own.
        command: oc -n ${namespace} delete ingresscontroller ${name}
        risk: Its settings are lost, so save it first. It has no routers yet.
  - name: ingress-controller
    when: {kind: IngressController}
    summary: "IngressController ${name} is not admitted, so its routers are not updated: ${clue}"
    steps:
      - *edited
      - text: Correct the field that it names.
        command: oc -n ${namespace} edit ingresscontroller ${name}
        risk: Its routers restart one by one. Keep a copy to undo it.
  - name: missing-reference
    regexp: '(?i)(?P<sort>secret|configmap)s? \\*"(?P<missing>[\w.-]+)\\*" not found'
    summary: the configuration of ${who} names the ${sort} ${missing}, which does not exist
    steps:
      - *edited
      - text: Find the setting that names it.
        command: oc get apiservers.config,schedulers.config,images.config,builds.config,ingresses.config -o yaml | grep -F -B8 ${missing}
      - text: Create it in the namespace openshift-config, or correct or remove that setting.
  - name: other
    summary: "${who} rejects its configuration: ${clue}"
    steps:
      - *edited
      - {text: "Find the field that it names, and correct it or undo the edit.", command: "oc get apiservers.config,schedulers.config,images.config,featuregates -o yaml"}
steps:
  - {text: Confirm that the operators recover., command: oc get clusteroperators}
