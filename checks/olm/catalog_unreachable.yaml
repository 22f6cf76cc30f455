id: olm/catalog-unreachable
title: A catalog of operators does not serve
doc: >-
  OLM has no connection to a CatalogSource, and its pod says why. One such catalog in openshift-marketplace can stop every Subscription.
  It is an error if an operator waits to be installed. A pod that is being swapped after a poll is passed over.
layer: workload
breaks: [{of: [subjects, "pod/${catalogNamespace}/${catalogPod}"]}]
variants:
  - name: no-entitlement
    when: {stage: default-pull}
    regexp: '(?i)unauthorized|authentication required|invalid username|Please login'
    summary: the default catalog ${list:catalog} cannot be pulled, because the cluster's pull secret has no valid login for registry.redhat.io
    steps:
      - text: Add that login to the secret pull-secret of openshift-config. If you have none, turn the default catalogs off instead.
        command: &disable oc patch operatorhub cluster --type merge -p '{"spec":{"disableAllDefaultSources":true}}'
        risk: &gone Operators from the default catalogs get no more updates. Setting it to false brings them back.
  - name: disconnected
    when: {stage: default-pull}
    summary: "the default catalog ${list:catalog} cannot be pulled, and a catalog that is down can stop every Subscription: ${clue}"
    lacks: [{capability: pull, of: registries}, {capability: [resolve, reach, trust], of: registries}]
    steps:
      - text: If the cluster is meant to reach registry.redhat.io, repair its way there, such as the proxy or a firewall.
      - text: If it is disconnected, turn the default catalogs off and use mirrored ones.
        command: *disable
        risk: *gone
  - name: image
    when: {stage: pull}
    summary: "the image of catalog ${list:catalog} cannot be pulled, and a catalog that is down can stop every Subscription: ${clue}"
    lacks: [{of: "pod/${catalogNamespace}/${catalogPod}"}, {capability: pull, of: registries}]
    steps:
      - {text: See whether the image exists., command: "oc image info --filter-by-os linux/amd64 ${catalogImage}"}
      - text: Correct spec.image of the CatalogSource, or name a pull secret in its spec.secrets. Delete a catalog that is no longer needed.
  - name: slow-start
    regexp: '(?i)(?:startup|liveness) probe'
    summary: "the pod of catalog ${list:catalog} is killed before it has loaded its content: ${clue}"
    steps:
      - &pod {text: Read its pod's state and events., command: "oc -n ${catalogNamespace} describe pod ${catalogPod}"}
      - text: Give its node more free CPU, or build the image with its cache (opm serve --cache-only), or prune it.
  - name: pod
    when: {stage: pod}
    summary: "the pod of catalog ${list:catalog} is not ready, and a catalog that is down can stop every Subscription: ${clue}"
    lacks: [{of: "pod/${catalogNamespace}/${catalogPod}"}]
    steps:
      - *pod
      - text: If the server itself fails, build the catalog's image again with a current opm, for the nodes' architecture. Delete a catalog that is no longer needed.
  - name: blocked
    when: {stage: blocked}
    summary: OLM cannot connect to catalog ${list:catalog}, though its pod is ready
    lacks: [{capability: network, of: any-node}, {of: [operator/dns, operator/network]}]
    steps:
      - {text: Look for a policy that keeps OLM's namespace from port 50051., command: "oc -n ${catalogNamespace} get networkpolicies"}
      - text: Allow that traffic. Behind a proxy, noProxy must cover .svc and the service network.
  - name: pod-refused
    contains: [violates PodSecurity]
    summary: "the namespace's Pod Security level refuses the pod of catalog ${list:catalog}: ${clue}"
    steps:
      - text: Set spec.grpcPodConfig.securityContextConfig of the CatalogSource to restricted, which needs an image built by a recent opm.
  - name: other
    summary: "OLM has no connection to catalog ${list:catalog}, and a catalog that is down can stop every Subscription: ${clue|the bundle lacks its pod}"
    lacks: [{of: cluster}]
    steps:
      - {text: See whether its pod runs., command: "oc -n ${catalogNamespace|openshift-marketplace} describe pods -l olm.catalogSource=${catalog}"}
steps:
  - text: Confirm that the catalogs are READY.
    command: oc get catalogsources -A -o custom-columns=NAME:.metadata.name,STATE:.status.connectionState.lastObservedState
