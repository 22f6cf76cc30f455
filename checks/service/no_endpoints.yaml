id: network/service-no-endpoints
title: A Service's selector matches no pod
doc: >-
  No pod or pod template in its namespace has all of a Service's labels. The finding names the pod that was probably meant and the label
  in which they differ; without such a pod or a Route, it is only noted. It passes over Services without a selector, workloads that are
  scaled to zero, pods that match but are not ready, and the platform's idle Services.
layer: ingress
breaks: [{of: subjects}]
variants:
  - name: label-differs
    unless: {nearPod: ""}
    summary: "Service ${namespace}/${name} has no endpoints: it selects ${wants}, but pod ${nearPod} has ${has|no such label}"
    steps:
      - text: Correct the selector. If it is the pods' label that is wrong, correct it in their workload's template.
        command: oc -n ${namespace} edit service ${name}
        risk: Traffic follows the change at once. Note the old value, to put it back.
  - name: behind-route
    unless: {route: ""}
    summary: "Service ${namespace}/${name}, to which the Route ${route} leads, has no endpoints: no pod has the labels ${selector}"
    steps: &compare
      - text: Start the workload in this namespace, correct the selector, or remove a Service that is left over.
        command: oc -n ${namespace} get pods --show-labels
  - name: unused
    summary: "Service ${namespace}/${name} has no endpoints: no pod has the labels ${selector}"
    steps: *compare
steps:
  - {text: Confirm that it has endpoints., command: "oc -n ${namespace} get endpointslices -l kubernetes.io/service-name=${name}"}
