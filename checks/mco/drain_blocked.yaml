id: mco/drain-blocked
title: A node cannot be drained, usually because a disruption budget allows no eviction
doc: >-
  The drain has given up, one pod's eviction has been refused for long, or a node has been cordoned for half an hour for an update and
  holds a pod whose budget allows no disruption. Some minutes of refusals are part of every update and are passed over.
layer: node
breaks: [{of: subjects}, {of: "machineconfigpool/${pool}"}, {of: operator/machine-config}]
variants:
  - name: budget
    unless: {budgets: ""}
    summary: "the drain of ${list:node|a node} does not finish, which stalls the update: disruption budget ${budgets} allows no eviction"
    steps: &relax
      - &look
        text: See which pods stay, and which budgets allow no disruption.
        command: oc -n openshift-machine-config-operator logs deploy/machine-config-controller --tail 30; oc get pdb -A
      - text: Give the workload enough ready replicas elsewhere, or relax its disruption budget until the update is done.
        risk: With the budget relaxed, the workload can be down while its pod moves. Note the old values, to put them back.
  - name: refused
    contains: [disruption budget]
    unless: {staying: ""}
    summary: "the drain of ${list:node|a node} does not finish, which stalls the update: a disruption budget forbids evicting ${list:staying}"
    steps: *relax
  - name: timeout
    contains: [error when evicting]
    unless: {staying: ""}
    summary: >-
      the drain of ${list:node|a node} does not finish, which stalls the update:
      evicting ${list:staying} times out, as it does when a disruption budget allows none
    steps: *relax
  - name: not-terminating
    unless: {staying: ""}
    summary: "the drain of ${list:node|a node} does not finish, which stalls the update: ${list:staying} does not terminate"
    lacks: [{of: "pod/${staying}"}]
    steps:
      - *look
      - text: Find what holds the pod, such as a finalizer or a volume that does not unmount, and release it.
        risk: Removing a finalizer by hand skips the clean-up that it stands for, and cannot be undone.
  - name: other
    summary: >-
      the drain of ${list:node|a node} does not finish, which stalls the update:
      the bundle does not say which pod stays; the controller's log does
    steps:
      - *look
      - text: "Find out why that pod stays: a disruption budget may forbid its eviction, or it may not terminate."
steps:
  - {text: Confirm that the pool moves on and is no longer degraded., command: oc get machineconfigpools}
