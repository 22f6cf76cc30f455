id: workload/autoscaler-inactive
title: A HorizontalPodAutoscaler cannot compute a number of replicas
doc: >-
  An autoscaler's target does not exist, or its containers lack the request that a utilisation is a share of. A target that is scaled to
  zero, pods that have no metrics yet, and an unavailable metrics API are passed over.
layer: workload
severity: warning
object:
  - kind: HorizontalPodAutoscaler.autoscaling
    condition: {type: AbleToScale, status: "False"}
    lasting: 30s
    when: {reason: FailedGetScale, regexp: 'not found|no matches for kind|could not find the requested'}
  - kind: HorizontalPodAutoscaler.autoscaling
    condition: {type: ScalingActive, status: "False"}
    when: {contains: missing request for}
per: [namespace, name]
breaks: [{of: subjects}]
variants:
  - name: no-request
    regexp: 'missing request for (?P<resource>\w+)(?: in container (?P<lacking>[\w-]+))?'
    summary: "the autoscaler ${namespace}/${name} cannot scale: ${lacking|a container} of its target has no request for ${resource}"
    steps:
      - text: Set that request on every container, injected ones included, or let the autoscaler watch one container by a ContainerResource metric.
        command: oc -n ${namespace} describe hpa ${name}
  - name: no-target
    summary: "the autoscaler ${namespace}/${name} cannot find its target: ${clue}"
    steps:
      - {text: "Correct the name, kind or apiVersion in scaleTargetRef, or remove an autoscaler that is left over.", command: "oc -n ${namespace} get hpa,deployments,statefulsets"}
