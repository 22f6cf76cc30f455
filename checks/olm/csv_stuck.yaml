id: olm/csv-stuck
title: An operator's ClusterServiceVersion does not reach Succeeded
doc: >-
  It has been pending, installing or failed for ten minutes, counted from when it last left Succeeded. The finding names the requirements that
  are not met, or the Deployment that it waits for. Copies in other namespaces, and a version that is being replaced, are passed over.
layer: operator
breaks: [{of: subjects}]
variants:
  - name: cluster-too-old
    regexp: 'minKubeVersion \((?P<least>[^)]+)\)'
    summary: the operator ${package} in ${ns} needs Kubernetes ${least} or later
    steps:
      - {text: See this cluster's version., command: oc version}
      - text: Subscribe to an older channel of the operator, or update the cluster first.
  - name: permissions
    when: {unmetKind: ServiceAccount}
    summary: "the operator ${package} in ${ns} has been pending${for}, because what it requires is absent, another's, or lacks its rights: ${list:unmet}"
    lacks: [{of: subjects}]
    steps:
      - &requirements {text: See what is not met., command: "oc -n ${ns} get clusterserviceversion ${package} -o jsonpath={.status.requirementStatus}"}
      - &again
        text: Only an InstallPlan creates these. Delete the ClusterServiceVersion and its Subscription, then subscribe again.
        command: oc -n ${ns} delete clusterserviceversion ${package}
        risk: The operator is down until it is installed again, perhaps in a newer version. Save the Subscription first. Custom resources stay.
  - name: requirements
    when: {unmet: "?*"}
    summary: the operator ${package} in ${ns} has been pending${for}, because ${list:unmet} is absent or not in the version that it needs
    lacks: [{of: subjects}]
    steps:
      - *requirements
      - text: A CRD also counts as absent if a version that the ClusterServiceVersion lists is not served. Only its maker can correct that.
        when: {unmetKind: CustomResourceDefinition}
      - text: If another operator provides it, install or repair that one. Otherwise go on.
      - *again
  - name: deployment
    when: {deployment: "?*"}
    summary: "the operator ${package} has not come up${for}, because its deployment ${ns}/${deployment} is not ready: ${clue}"
    lacks: [{of: ["deployment/${ns}/${deployment}", cluster]}]
    steps:
      - {text: "The cause is in that Deployment's pods: collect them, and lint the result.", command: "oc adm inspect namespace/${ns}"}
      - {text: See their state., command: "oc -n ${ns} describe deployment ${deployment}; oc -n ${ns} get pods"}
  - name: other
    summary: "the operator ${package} in ${ns} has not come up${for}: ${clue|the cause is not established}"
    quotes: true
    steps: [{text: Read its status., command: "oc -n ${ns} describe clusterserviceversion ${package}"}]
