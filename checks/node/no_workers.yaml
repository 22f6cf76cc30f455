id: node/no-workers
title: No node can host the routers
doc: >-
  The routers cannot be scheduled, or operators count no workers, and the bundle has no ready node that takes ordinary pods. Clusters
  with schedulable masters, those whose masters are not ready either, and the first twenty minutes are passed over. In an install that
  still moves, it is only noted.
layer: node
needs: [{kind: Node}]
logs:
  - contains: [Got 0 worker nodes, minimum worker replica count]
    regexp: Got 0 worker nodes|current running replicas 0
    in: &statuses [condition, event, installer, log]
  - contains: ["nodes are available: "]
    regexp: node-role\.kubernetes\.io/|didn't tolerate|untolerated taint\(s\)|didn't match|were unschedulable
    in: *statuses
    when: [{namespace: openshift-ingress}, {contains: router-}]
    # These refusals come from a node that would otherwise do.
    unless: {contains: [free ports, "Insufficient ", anti-affinity]}
breaks:
  - {capability: schedule}
  - {capability: reach, of: routes}
  - {capability: resolve, of: routes}
  - {of: operator/ingress}
  - {of: namespace/openshift-ingress}
  - {of: namespace/openshift-monitoring}
  - {of: namespace/openshift-image-registry}
  - {of: namespace/openshift-kube-storage-version-migrator}
lacks:
  - {of: any-node}
  - {of: cluster}
  - {of: deployment/openshift-machine-api/machine-api-controllers}
  - {capability: provision}
  - {capability: reach, of: ignition}
  - {capability: trust, of: ignition}
variants:
  - name: machine-failed
    regexp: .
    summary: "no worker has joined and the masters take no ordinary pods, so the routers cannot run; a worker's Machine fails: ${clue}"
    steps:
      - &look
        text: "See how far the workers got: a Machine's error, a pending request, or nothing, which points to their consoles."
        command: oc -n openshift-machine-api get machines.machine.openshift.io,csr
      - text: Fix what the error names. If the Machine is in the phase Failed, delete it, so that its MachineSet makes another.
  - name: absent
    only: true
    when: {worker: ""}
    summary: no worker has joined and the masters take no ordinary pods, so the routers cannot run
    steps:
      - *look
      - text: If the cluster is meant to have no workers, make the masters schedulable.
        command: oc patch schedulers.config.openshift.io cluster --type merge -p '{"spec":{"mastersSchedulable":true}}'
        risk: Ordinary pods then compete with the control plane. To undo it, set the field to false and delete those pods.
  - name: unfit
    summary: every worker (${list:worker}) is not ready, cordoned or tainted, so the routers cannot run
    lacks:
      - {of: any-node}
      - {of: cluster}
      - {capability: network, of: "host/${worker}"}
      - {capability: disk, of: "host/${worker}"}
      - {capability: memory, of: "host/${worker}"}
    steps:
      - {text: "See what keeps pods off it, and undo that.", command: "oc describe node ${worker}"}
steps:
  - {text: Confirm that the routers run., command: oc -n openshift-ingress get pods -o wide}
