# An administrator who gets the fewest seats that priority and fairness gives, and a 429 for any request beyond them.
apiVersion: v1
kind: ServiceAccount
metadata: {name: throttled, namespace: default}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: e2e-throttled}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects: [{kind: ServiceAccount, name: throttled, namespace: default}]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: e2e-throttled}
spec:
  type: Limited
  limited: {nominalConcurrencyShares: 1, lendablePercent: 67, borrowingLimitPercent: 0, limitResponse: {type: Reject}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: e2e-throttled}
spec:
  matchingPrecedence: 50
  priorityLevelConfiguration: {name: e2e-throttled}
  rules:
    - subjects: [{kind: ServiceAccount, serviceAccount: {name: throttled, namespace: default}}]
      resourceRules: [{verbs: ['*'], apiGroups: ['*'], resources: ['*'], namespaces: ['*'], clusterScope: true}]
      nonResourceRules: [{verbs: ['*'], nonResourceURLs: ['*']}]
