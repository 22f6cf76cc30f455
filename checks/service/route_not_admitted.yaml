id: network/route-not-admitted
title: No router serves a Route
doc: >-
  Every router that has answered for a Route rejects it, or none has answered for a minute. It passes over a Route that another shard
  admits, the entries of routers that were deleted, and the platform's Routes while no router answers at all.
layer: ingress
breaks: [{of: subjects}]
summary: "no router serves Route ${namespace}/${name} (${routeHost|no host}): ${clue}"
variants:
  - name: host-claimed
    when: {rejection: HostAlreadyClaimed}
    steps: [{text: "An older Route has that host. Give this one another, or remove the older one if it is left over.", command: "oc get routes -A | grep -F ${routeHost}"}]
  - name: certificate
    when: {rejection: [ExtendedValidationFailed, ExternalCertificate*]}
    steps:
      - text: Give it a certificate, key and CA that belong together, in PEM and with the leaf first. Without them it uses the router's own.
        command: &edit oc -n ${namespace} edit route ${name}
        risk: &traffic Traffic follows the change at once. Note the old value, to put it back.
  - name: not-allowed
    when: {rejection: RouteNotAdmitted}
    steps:
      - text: Use a host in a domain that the router allows, or drop the wildcard. Otherwise the IngressController's routeAdmission must allow it.
        command: *edit
        risk: *traffic
  - name: no-router
    when: {rejection: ""}
    summary: "no router has taken up Route ${namespace}/${name} (${routeHost|no host})"
    lacks: [{of: operator/ingress}]
    steps:
      - text: Give the Route or its namespace the labels that an IngressController selects. If one selects it already, see whether its routers run.
        command: oc -n openshift-ingress-operator get ingresscontrollers -o custom-columns=NAME:.metadata.name,ROUTES:.spec.routeSelector,NAMESPACES:.spec.namespaceSelector
  - name: other
    steps: [{text: Correct what the router objects to. Note the old value first., command: *edit}]
