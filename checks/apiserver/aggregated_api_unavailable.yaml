id: apiserver/aggregated-api-unavailable
title: An aggregated API's back end is gone or cannot be reached
doc: >-
  Reports APIServices that have been unavailable for ten minutes, from their objects, from operators and namespaces, and from
  failed discovery in logs, with what the back end answers or the state of its pods.
  It passes over short gaps, log lines about an APIService that is available, and platform back ends whose pods have yet to start.
layer: workload # its back ends are ordinary pods, so faults of nodes and the pod network come first
breaks:
  - &own {of: "apiservice/${service}"}
  # A program that logs a failed discovery mostly works all the same.
  - {of: subjects, unless: {medium: [journal, container, serial, installer, log]}}
  - {of: operator/authentication, when: &core {backEnd: "*apiserver"}}
  - {of: operator/console, when: *core}
  - {of: operator/openshift-apiserver, when: *core}
lacks: [*own]
variants:
  # An answer proves that the network works.
  - name: unauthorized
    regexp: 'bad status from \S+: 401\b'
    summary: "${apis} cannot be served${harm|}: the back end answers 401, so it does not accept the API server's client certificate"
    steps:
      - &look {text: "See which service backs the APIService, and why it is unavailable.", command: "oc describe apiservice ${service}"}
      - text: >-
          Restart its pods, which reloads the CA for that certificate from this config map.
          If it still refuses, compare the masters' clocks, and the dates of the CA and of the secret aggregator-client.
        command: oc -n kube-system get configmap extension-apiserver-authentication -o yaml
  - name: error-status
    # A 503 in other words is the API server's own, for any back end that it cannot use.
    regexp: 'bad status from \S+: (?P<answer>\d{3})\b'
    summary: "${apis} cannot be served${harm|}: the back end is reached, and answers ${answer}"
    lacks: [*own, {capability: write}]
    steps:
      - *look
      - {text: Read in its pods' logs why they refuse the request., command: "oc -n ${backEnd|NAMESPACE} get pods"}
      - {text: "The back end does not serve that path: compare its version and the Service's port with the APIService.", when: {answer: "404"}}
      - {text: "The back end does not know the caller: give the API server its --proxy-client and --requestheader flags.", when: {answer: "403"}}
  - name: untrusted
    regexp: '(?P<why>x509: .*)'
    summary: "${apis} cannot be served${harm|}: the API server rejects the back end's certificate: ${why}"
    steps:
      - *look
      - text: Renew its serving certificate, or put the CA that signed it into the APIService's caBundle.
  - name: unreachable
    when: {podsReady: "true"}
    summary: "${apis} cannot be served${harm|}: its pods are ready, so the API server probably cannot reach them over the pod network"
    lacks:
      - *own
      - &cluster {of: cluster, when: {inPlatform: "true"}}
      - &network {capability: network, of: any-master}
    steps:
      - *look
      - text: Check that UDP 6081 (OVN) or 4789 (SDN) passes between the masters, and on vSphere the tunnel checksum offload.
        command: &list oc -n ${backEnd|NAMESPACE} get pods,endpoints -o wide
      - text: >-
          If the masters are not on the pod network, as in a managed cluster, open the pods' port from them in the firewall,
          or run the pods with hostNetwork.
        unless: {backEnd: openshift-*}
  - name: pods-fail
    when: {podError: "?*"}
    summary: "${apis} cannot be served${harm|}: ${itsPod} fails: ${podError}"
    lacks: [*own, *cluster, &pod {of: "pod/${backEnd}/${itsPod}"}]
    steps:
      - *look
      - {text: Fix what stops the pod., command: "oc -n ${backEnd} describe pod ${itsPod}"}
  - name: add-on
    when: {addOn: "true"}
    summary: &unknown "${apis} cannot be served${harm|}: ${stated|the bundle does not show why}"
    lacks: [*own, *cluster, *pod]
    steps:
      - *look
      - text: If the add-on that served it was removed, delete the APIService; otherwise repair its pods.
        command: oc delete apiservice ${service}
        risk: An add-on that is still in use loses its API. Save the object first, and create it again to undo this.
  - name: other
    summary: *unknown
    lacks: [*own, *cluster, *pod, *network]
    steps:
      - *look
      - {text: "Repair its pods or, if they run, the pod network between them and the masters.", command: *list}
steps:
  - {text: Confirm that discovery works., command: oc api-resources >/dev/null}
