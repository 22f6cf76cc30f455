id: workload/security-denied
title: No SCC, or the namespace's Pod Security level, allows a workload's pods
doc: >-
  A controller's latest attempt to create a pod was refused for its security settings. The finding names the fields, and leaves out the
  constraints that the account may not use. Warnings that a pod would violate a level, and an install that is moving, are passed over.
layer: workload
logs:
  - contains: [unable to validate against any security context constraint, "forbidden: violates PodSecurity"]
    in: [log]
    lasting: 0s
    lastWord: true
per: [namespace, objections]
breaks: [{of: subjects}]
# The platform's namespaces get their ranges and roles from its controllers.
lacks: [{of: [cluster, operator/kube-controller-manager, operator/openshift-apiserver], when: {namespace: "openshift-*"}}]
summary: "no security context constraint that its account may use allows the pods of ${list:workload|a workload}: ${objections}"
variants:
  - name: pod-security
    unless: {level: ""}
    summary: "the Pod Security level ${level} of its namespace refuses the pods of ${list:workload|a workload}: ${objections}"
    steps:
      - {text: "Set the listed fields, if the program can run that way.", command: "oc -n ${namespace} edit ${owner}", risk: &replaces "A change replaces its pods. Note the old value, to put it back."}
      - text: Only if it cannot, lower the level in the namespace's label pod-security.kubernetes.io/enforce.
        command: oc edit namespace ${namespace}
        risk: Every pod in the namespace may then do as much. To undo it, put the label back.
  - name: pod-security-policy
    regexp: pod security policy|PodSecurityPolicy
    summary: "no pod security policy that its account may use allows the pods of ${list:workload|a workload}: ${objections|none is usable by it}"
    steps: [{text: "Let the pod's account use a policy that allows it, by a role with the verb use.", command: oc get podsecuritypolicies}]
  - name: host-access
    regexp: '(?i)privileged containers are not allowed|host (?:network|ports|PID|IPC) (?:is|are) not allowed|volumes are not allowed|capability may not be added|privilege escalation'
    steps:
      - &review {text: See which constraint would allow the pod., command: "oc -n ${namespace} get ${owner} -o yaml | oc adm policy scc-subject-review -f -"}
      - text: Drop those settings if the program can do without. Otherwise grant the narrowest constraint that allows them to its own account.
        command: oc -n ${namespace} adm policy add-scc-to-user SCC -z ${account}
        risk: Whoever can run pods as that account gains the same access to the nodes. To undo it, use remove-scc-from-user.
  - name: fixed-id
    regexp: must be in the ranges|is not an allowed group
    steps:
      - text: Remove runAsUser, runAsGroup and fsGroup, so that the pod gets IDs from the namespace's range.
        command: oc -n ${namespace} edit ${owner}
        risk: *replaces
      - text: Only if the image needs its fixed ID, let its account use nonroot-v2.
        command: oc -n ${namespace} adm policy add-scc-to-user nonroot-v2 -z ${account}
        risk: Pods of that account may then run as any user but root. To undo it, use remove-scc-from-user.
  - name: other
    summary: "no security context constraint that its account may use allows the pods of ${list:workload|a workload}: ${objections|none is usable by it}"
    steps: [*review]
steps:
  - {text: Confirm that the pods are created., command: "oc -n ${namespace} get pods"}
