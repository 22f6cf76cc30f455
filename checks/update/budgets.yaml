id: update/pdb-blocks
title: A disruption budget will stop the next drain
doc: >-
  A PodDisruptionBudget allows no disruption of its pods, or two cover one pod. Where the budget was not collected, its alert stands in.
  It is a note on a cluster at rest, and a warning during an update if the budget can never allow one. It passes over the platform's
  budgets during a rollout, single nodes, and the budgets of virtual machines that migrate.
layer: node
severity: info
variants:
  - name: too-strict
    when: {trouble: strict}
    summary: disruption budget ${namespace}/${budget} can never allow an eviction, with ${demand} of ${pods}, so a drain will not finish
    steps:
      - &look {text: See the budget and the pods that it selects., command: "oc -n ${namespace} describe poddisruptionbudget ${budget}"}
      - text: Add a replica, or relax the budget to maxUnavailable 1. If an operator owns it, change that operator's resource instead.
        command: oc -n ${namespace} edit poddisruptionbudget ${budget}
        risk: A workload with one replica is down while its pod moves. Put the old value back after the update.
  - name: unhealthy-pods
    when: {trouble: unhealthy}
    summary: disruption budget ${namespace}/${budget} allows no eviction while only ${healthy} of its ${pods} are ready, so a drain will not finish
    steps:
      - *look
      - {text: "Repair the pods that are not ready, or scale their workload to 0 if it is abandoned.", command: "oc -n ${namespace} get pods -o wide"}
  - name: overlap
    when: {trouble: overlap}
    summary: the disruption budgets ${list:budget} both cover pod ${namespace}/${pod}, and the API evicts no such pod, so a drain will not finish
    steps:
      - {text: Narrow their selectors until each pod has one budget., command: "oc -n ${namespace} get poddisruptionbudgets ${list:budget} -o yaml"}
  - name: other
    summary: disruption budget ${namespace}/${budget} allows no eviction, so a drain will not finish
    steps:
      - *look
      - text: If all its pods are ready, add a replica or relax it. If not, repair them.
steps:
  - {text: Confirm that it allows a disruption., command: "oc -n ${namespace} get poddisruptionbudgets"}
