id: olm/resolution-failed
title: A Subscription cannot be satisfied, so none in its namespace advances
doc: >-
  OLM finds no operator for a Subscription's package, channel, version or catalog, or finds a conflict. Every Subscription of the namespace
  repeats the message; the finding is about the one that it names. It is a warning for an operator that is installed already. A catalog that
  is down, and a conflict of a few minutes, are passed over.
layer: operator
needs: [{kind: Subscription}, {name: catalog operator logs, logs: {container: catalog-operator}}]
logs:
  - {contains: [constraints not satisfiable], in: [event, container, status], lasting: 10m, lastWord: true}
breaks: [{of: subjects}]
variants:
  - name: channel
    regexp: 'no operators found in channel (?P<wanted>\S+) of package (?P<of>\S+)'
    summary: ${of} cannot be ${goal|installed}, because its catalog has no channel ${wanted}
    steps:
      - &channels
        text: See the package's channels and their newest versions.
        command: oc -n ${catalogNamespace|openshift-marketplace} get packagemanifest ${package} -o jsonpath='{range .status.channels[*]}{.name} {.currentCSV}{"\n"}{end}'
      - text: Set spec.channel to one of them, or mirror the missing one.
        command: &edit oc -n ${ns|NAMESPACE} edit subscriptions.operators.coreos.com ${sub}
        risk: &updates The operator is then installed or updated from there, and OLM cannot go back to an older version.
  - name: version
    regexp: 'no operators found with name (?P<wanted>\S+)'
    summary: ${package} cannot be ${goal|installed}, because its channel has no version ${wanted}
    steps: [*channels, {text: Correct or remove spec.startingCSV., command: *edit, risk: *updates}]
  - name: package
    regexp: 'no operators found in package (?P<wanted>\S+)'
    summary: the catalog ${catalog|that its Subscription names} has no package ${wanted}, so it cannot be ${goal|installed}
    steps:
      - {text: "See which catalog has it and under which name. Each release has catalogs of its own, and it may not be published for this one.", command: oc -n openshift-marketplace get packagemanifests}
      - {text: "Correct spec.name or spec.source, or mirror the package.", command: *edit, risk: *updates}
  - name: catalog
    regexp: 'no operators found from catalog (?P<wanted>\S+) in namespace (?P<within>\S+)'
    summary: ${package} cannot be ${goal|installed}, because its Subscription names the catalog ${within}/${wanted}, which is absent, empty or out of its reach
    steps:
      - text: See the catalogs (${catalogs|none is in the bundle}). One serves only its own namespace, unless it is in OLM's global one.
        command: oc get catalogsources -A
      - {text: "Correct spec.source and spec.sourceNamespace, or create that catalog.", command: *edit, risk: *updates}
  - name: orphan
    regexp: 'clusterserviceversion (?P<orphan>\S+) exists and is not referenced by a subscription'
    summary: ${package} cannot be ${goal|installed}, because the ClusterServiceVersion ${orphan} belongs to no Subscription and is in its way
    steps:
      - {text: Save the Subscription., command: "oc -n ${ns|NAMESPACE} get subscriptions.operators.coreos.com ${sub} -o yaml"}
      - text: Delete both, then create the Subscription again.
        command: oc -n ${ns|NAMESPACE} delete subscriptions.operators.coreos.com/${sub} clusterserviceversion/${orphan}
        risk: The operator is down until it is installed again, perhaps in a newer version. Its custom resources stay.
  - name: dependency
    regexp: 'bundle (?P<needing>\S+) requires an operator (?P<needed>with package: [^\s,]+(?: and with version in range: [^,]+)?|providing an API with group: \S+ version: \S+ kind: \w+)'
    summary: ${package} cannot be ${goal|installed}, because ${needing} needs an operator ${needed}, and no catalog offers one that fits
    steps:
      - {text: See what the catalogs offer., command: oc -n openshift-marketplace get packagemanifests}
      - text: Mirror that operator, or enable the catalog that has it. If it is installed already, move its Subscription to a channel with such a version.
  - name: conflict
    regexp: 'originate from package|provide \w+ \('
    summary: "${package} cannot be ${goal|installed}, because two operators in its namespace are of one package or provide one API: ${clue}"
    steps:
      - &list {text: See what is installed and asked for there., command: "oc -n ${ns|NAMESPACE} get subscriptions.operators.coreos.com,clusterserviceversions"}
      - text: Keep one Subscription for each package, and delete the other with its ClusterServiceVersion.
        risk: That operator stops until you subscribe to it again. Its custom resources stay.
  - name: other
    summary: "${package|an operator} cannot be ${goal|installed}: ${clue}"
    steps: [*list]
