id: workload/rbac-denied
title: A program's service account lacks a permission
doc: >-
  The API server keeps denying a request of a pod that is unwell, or a ready application's list, watch or lease for ten minutes. The
  account is held against the role bindings. Anonymous requests, denials of many platform accounts at once, and installs are passed over.
layer: workload
needs: [{name: container logs, logs: {medium: [container, log]}}, {kind: Pod}]
logs:
  - contains: ['User "system:serviceaccount:', 'User \"system:serviceaccount:', 'User \\\"system:serviceaccount:']
    regexp: "User \\\\*\"system:serviceaccount:(?P<home>[\\w-]+):(?P<account>[\\w.-]+)\\\\*\" cannot (?P<verb>\\w+) (?:resource \\\\*\"(?P<resource>[\\w./-]+)\\\\*\" \
      in API group \\\\*\"(?P<group>[\\w.-]*)\\\\*\"|(?P<resource>[\\w/-]+)(?:\\.(?P<group>[\\w.-]+))?)(?: in the namespace \\\\*\"(?P<in>[\\w-]+))?"
    in: [container, log, status]
    lasting: 10m
    lastWord: true
    when: [{writer: [unwell], medium: container}, {medium: [log, status]}, {ofPlatform: false, verb: [list, watch]}, {ofPlatform: false, resource: leases}]
    unless: [{account: node-bootstrapper}, {regexp: 'RBAC: \[?clusterrole\S+ \\*"system:'}, {home: "openshift-*", repeated: false}]
breaks: [{of: subjects}]
lacks: [{of: [cluster, operator/kube-apiserver], when: {home: ["openshift-*", "kube-*"]}}]
summary: "the service account ${home}/${account} may not ${verb} ${resource} in ${in|the whole cluster}"
variants:
  - name: role-missing
    regexp: 'RBAC: \[?(?P<absent>(?:cluster)?role)\S+ \\*"(?P<roleName>[^"\\]+)\\*" not found'
    summary: "the service account ${home}/${account} may not ${verb} ${resource}: it is bound to the ${absent} ${roleName}, which does not exist"
    steps: [{text: "Create that role again from the program's manifests, or correct the binding's roleRef.", command: "oc -n ${home} get ${absent}s"}]
  - name: wrong-subject
    when: {gap: subject}
    summary: "the service account ${home}/${account} may not ${verb} ${resource}: the binding ${binding}"
    steps: [{text: "Correct the namespace of that binding's subject to ${home}, or add it as a second one.", command: &bindings "oc get rolebindings,clusterrolebindings -A -o wide | grep -F ${account}"}]
  - name: rule-missing
    when: {gap: rule}
    summary: "the service account ${home}/${account} may not ${verb} ${resource} in ${in|the whole cluster}: its roles (${roles}) have no rule for that"
    steps:
      - text: Add a rule with the verb ${verb}, the resource ${resource} and the API group "${group|}". After an update of the program, apply its new manifests.
        command: *bindings
  - name: wrong-scope
    when: {gap: scope}
    summary: "the service account ${home}/${account} may not ${verb} ${resource} in ${in|the whole cluster}: its roles (${roles}) are bound only in other scopes"
    steps:
      - text: Limit the program to the namespaces in which it is bound, or bind it where it asks. The whole cluster takes a ClusterRoleBinding.
        command: *bindings
  - name: default-account
    when: {gap: default-account}
    summary: "the pod runs as the service account ${home}/default, which may not ${verb} ${resource} in ${in|the whole cluster}"
    steps:
      - text: Set serviceAccountName to the account that came with the program, or make one and bind a role with that rule to it. Do not grant it to default.
        command: oc -n ${home} get serviceaccounts,rolebindings
  - name: unbound
    when: {gap: binding}
    summary: "the service account ${home}/${account} may not ${verb} ${resource} in ${in|the whole cluster}: no binding names it"
    steps: [{text: "Bind a role with that rule to it: by a RoleBinding for one namespace, or a ClusterRoleBinding for all.", command: *bindings}]
  - name: other
    steps:
      - {text: "See whether a binding names the account. If none does, bind a role with that rule; if one does, add the rule to its role.", command: *bindings}
steps:
  - {text: Confirm that it may., command: "oc -n ${in|default} auth can-i ${verb} ${resource} --as system:serviceaccount:${home}:${account}"}
