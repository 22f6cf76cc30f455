id: operator/generation-mismatch
title: An operator keeps failing on a generation that it does not expect
doc: >-
  An operator's Failing or Degraded condition has said `Generation: expected: A, actual: B` for more than ten minutes, though the operator may be available.
  The cluster-version operator waits for it and does not deploy later operators, such as the one that approves certificate requests.
layer: operator
needs: [{kind: ClusterOperator.config.openshift.io}]
logs:
  - contains: ["eneration: expected"]
    regexp: '[Gg]eneration: expected:? (?P<expected>\d+), actual:? (?P<actual>\d+)'
    when: {kind: ClusterOperator}
    minDuration: 10m
  # An operator's own object overrules what others say about it.
  - contains: ["eneration: expected"]
    regexp: '[Cc]luster operator (?P<operator>[a-z0-9-]+) .*[Gg]eneration: expected:? (?P<expected>\d+), actual:? (?P<actual>\d+)'
    about: operator/${operator}
    when: {state: ""}
    minDuration: 10m
per: [operator]
summary: operator ${operator} has been failing${for} because it expects generation ${expected} and finds ${actual}, and the cluster-version operator waits for it
breaks:
  - {of: subjects}
  - {of: operator/machine-approver}
steps:
  - text: Check that the condition still stands.
    command: oc describe clusteroperator ${operator}
  - text: Find the operator's own pod and delete it, so that it restarts and syncs again.
    command: oc get pods -A | grep ${operator}
    risk: The operator does nothing until its new pod runs, and the old log is lost. There is nothing to undo.
  - text: Confirm that the cluster version moves on, and see whether certificate requests wait.
    command: oc get clusterversion,csr
