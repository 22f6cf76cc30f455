id: workload/admission-denied
title: The API server refuses a workload's pods for a class, a policy or an invalid field
doc: >-
  A controller's latest attempt to create a pod was refused because its priority or runtime class is missing, a policy or webhook denies
  it, its node selector contradicts the namespace's, or it is invalid. A webhook that is down, or that denies the platform, is passed over.
layer: workload
logs: [{contains: [no PriorityClass with name, pod node label selector conflicts], in: [log], lasting: 0s, lastWord: true}]
per: [namespace, owner]
breaks: [{of: subjects}]
variants:
  - name: priority-class
    unless: {priorityClass: ""}
    summary: the priority class ${priorityClass} does not exist, so ${workload|a workload} cannot create pods
    steps: [{text: "Create the class, or name one that exists in priorityClassName.", command: oc get priorityclasses}]
  - name: runtime-class
    unless: {runtimeClass: ""}
    summary: the runtime class ${runtimeClass} does not exist, so ${workload|a workload} cannot create pods
    steps: [{text: "Install the runtime with its class, or correct runtimeClassName.", command: oc get runtimeclasses}]
  - name: policy
    unless: {policy: ""}
    summary: "the admission policy ${policy} denies the pods of ${workload|a workload}: ${why}"
    steps: [{text: "Change the pod to meet the policy, or ask its owner for an exception.", command: "oc get validatingadmissionpolicy ${policy} -o yaml"}]
  - name: webhook
    unless: {webhook: ""}
    summary: "the webhook ${webhook} denies the pods of ${workload|a workload}: ${why}"
    steps: [{text: "The webhook works. Change the pod to meet its rule, or ask its owner for an exception.", command: &edit "oc -n ${namespace} edit ${owner}", risk: "A change replaces its pods. Note the old value, to put it back."}]
  - name: node-selector
    unless: {conflict: ""}
    summary: the node selector of ${workload|a workload} contradicts that of its namespace, so its pods are refused
    steps:
      - text: Compare it with the namespace's node-selector annotation, or else the cluster's default, and drop the label in which they differ.
        command: oc get namespace ${namespace} -o jsonpath={.metadata.annotations}
  - name: invalid
    summary: "the pods of ${workload|a workload} are invalid: ${why}"
    steps:
      - text: Correct that field. If the template does not have it, a LimitRange's default or a mutating webhook has added it. A change replaces its pods; note the old value, to put it back.
        command: *edit
steps:
  - {text: Confirm that the pods are created., command: "oc -n ${namespace} get pods"}
