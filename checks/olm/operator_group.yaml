id: olm/operator-group
title: A namespace has no OperatorGroup, several, or one that its operator does not support
doc: >-
  A ClusterServiceVersion says so, or a Subscription has installed nothing and its namespace does not have exactly one OperatorGroup.
  Copies of a ClusterServiceVersion in other namespaces are passed over.
layer: operator
breaks: [{of: subjects}]
variants:
  - name: none
    when: {problem: none}
    summary: ${list:package} cannot be installed, because the namespace ${ns} has no OperatorGroup
    steps:
      - text: Create one there. Its spec.targetNamespaces are those that the operator watches; left out, it watches all.
  - name: several
    when: {problem: several}
    summary: ${list:package} cannot be installed or updated, because the namespace ${ns} has several OperatorGroups (${groups|not in the bundle})
    steps:
      - &look {text: See what each one targets., command: "oc -n ${ns} get operatorgroups -o yaml"}
      - text: Delete all but one.
        command: oc -n ${ns} delete operatorgroup NAME
        risk: The operators there then watch what the remaining one targets. Save the others first, to create them again.
  - name: unsupported
    when: {problem: unsupported}
    summary: "${list:package} does not support what the OperatorGroup of ${ns} targets: ${clue}"
    steps:
      - *look
      - text: >-
          It supports ${modes|the installModes of its ClusterServiceVersion}. Set spec.targetNamespaces to fit (left out for AllNamespaces,
          its own for OwnNamespace), or install it in a namespace of its own.
        risk: The change applies to every operator in that namespace. Note the old targets, to put them back.
  - name: conflict
    summary: ${list:package} in ${ns} provides the same APIs, to some of the same namespaces, as another install of it
    steps:
      - {text: Find the other install., command: "oc get subscriptions.operators.coreos.com,operatorgroups -A"}
      - text: Keep one of the two, or give their OperatorGroups targets that do not overlap.
steps:
  - {text: Confirm that the operator reaches Succeeded., command: "oc -n ${ns} get operatorgroups,clusterserviceversions"}
