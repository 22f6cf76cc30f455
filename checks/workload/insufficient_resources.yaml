id: workload/insufficient-resources
title: No node has room for a pod's requests
doc: >-
  The scheduler finds too little of a resource. The request is held against what the nodes that the pod may use have in all, and have
  left. A pod that has been promised a node, or for which one is being added, is passed over.
layer: workload
breaks: [{of: subjects}]
variants:
  - name: not-offered
    when: {shortage: not-offered}
    summary: "${pods} cannot be scheduled: it requests ${resource}=${request}, which no node that it may use offers"
    steps:
      - {text: See whether any node lists the resource., command: "oc describe nodes | grep -e ^Name: -e ${resource}"}
      - text: If none does, drop the request, correct its name, or install or repair the device plugin that announces it. If one does, let the pod select and tolerate that node.
  - name: too-large
    when: {shortage: too-large}
    summary: "${pods} cannot be scheduled: it requests ${resource}=${request}, more than any node that it may use has; ${room}"
    steps:
      - text: Lower the request, and check its unit. A limit without a request counts as one. Only a larger node would help otherwise.
        command: &edit oc -n ${namespace} edit ${owner}
        risk: A change replaces its pods. Note the old value, to put it back.
  - name: pod-limit
    when: {resource: pods}
    summary: "${pods} cannot be scheduled: the nodes that it may use run as many pods as they allow"
    quotes: true
    steps:
      - {text: Count the pods on each node., command: "oc describe nodes | grep -e ^Name: -e '^Non-terminated Pods' -e ' pods:'"}
      - text: Remove pods that are not needed, or add a node. Raise maxPods only if each node's pod subnet has the addresses.
  - name: full
    summary: "${pods} cannot be scheduled: no node that it may use has enough ${resource} left for ${request|its request}${room|}"
    quotes: true
    steps:
      - {text: "See what the nodes have promised to other pods. Requests count, not use.", command: "oc describe nodes | grep -e ^Name: -A 9 -e '^Allocated resources'"}
      - {text: "Lower this request or those of other pods, or add a node. A change replaces its pods; note the old value, to put it back.", command: *edit}
steps:
  - {text: Confirm that the pod gets a node., command: "oc -n ${namespace} get pods -o wide"}
