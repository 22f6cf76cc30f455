id: update/operator-max-version
title: An installed operator does not support the next minor version
doc: >-
  The Operator Lifecycle Manager forbids the update for an incompatible operator, or a ClusterServiceVersion has an
  olm.maxOpenShiftVersion below the target. It is a note on a cluster at rest, and an error once it holds a requested update.
  Copies of a ClusterServiceVersion in other namespaces are passed over.
layer: operator
severity: info
breaks: [{of: clusterversion/version, when: {held: "true"}}]
variants:
  - name: named
    when: {csv: "?*"}
    summary: the installed operator ${namespace}/${csv} supports OpenShift only up to ${limit}, which forbids ${update}
    steps:
      - text: See why it is not at a newer version. Look for an old channel in its Subscription, or an InstallPlan that waits for approval.
        command: oc -n ${namespace} get subscriptions.operators.coreos.com,installplans
      - text: Update it to a version that supports the target, or uninstall it if it is no longer used.
  - name: other
    summary: "an installed operator forbids ${update}: ${why}"
    steps:
      - text: Update or uninstall the operators that the whole message names.
        command: oc describe clusteroperator ${operator|operator-lifecycle-manager}
steps:
  - {text: Confirm that nothing objects., command: oc adm upgrade}
