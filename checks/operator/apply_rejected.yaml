id: operator/apply-rejected
title: The API rejects an object that an operator has to apply
doc: >-
  An operator's condition says that the API finds one of its own workloads invalid. That comes from fields that an earlier release, an
  edit or a webhook has left in the object. It passes over conflicts, and wrong values, which come from the operator's settings.
layer: operator
confidence: likely
needs: [{kind: ClusterOperator}]
logs:
  - contains: ['" is invalid: ']
    regexp: '(?:(?P<home>openshift-[\w-]+)/[\w.-]+: )?(?P<sort>DaemonSet|Deployment|StatefulSet)\.apps \\*"(?P<rejected>[\w.-]+)\\*" is invalid: \[?(?P<field>spec\S*): (?:Required value|Duplicate value|.*field is immutable|Forbidden: may not specify more)'
    in: [condition]
    when: {operator: "?*"}
    lasting: 5m
per: [sort, rejected]
breaks: [{of: subjects}]
summary: operator ${operator} cannot apply the ${sort} ${rejected}, since what is left in the old one makes ${field} invalid
steps:
  - text: See in managedFields who else owns that field. If it is a webhook or a person, stop that first.
    command: oc -n ${home|NAMESPACE} get ${sort} ${rejected} -o yaml --show-managed-fields
  - text: Remove the leftover field, or delete the object without its pods, so that the operator makes it anew.
    command: oc -n ${home|NAMESPACE} delete ${sort} ${rejected} --cascade=orphan
    risk: Its pods are then replaced by those of the new release. Save the object first, and create it again to undo this.
  - {text: Confirm that the operator recovers., command: "oc get clusteroperator ${operator}"}
