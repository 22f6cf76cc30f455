id: machine/remediation-blocked
title: Too many nodes are unhealthy for a MachineHealthCheck to replace any
doc: >-
  A MachineHealthCheck has stopped replacing machines because more are unhealthy than maxUnhealthy allows. One that selects no machines,
  or whose maxUnhealthy is 0 on purpose, is passed over.
layer: node
severity: warning
object:
  kind: MachineHealthCheck
  condition: {type: RemediationAllowed, status: "False"}
  lasting: 5m
logs:
  - {contains: [Remediation restricted due to exceeded], in: [event], lasting: 5m}
unless: {regexp: 'total: 0,|maxUnhealthy: 0%?\)'}
per: [subject]
summary: "${subjects} replaces no machine, because too many are unhealthy: ${clue}"
lacks: [{of: any-node}, {capability: provision}]
steps:
  - {text: "Find what the unhealthy nodes have in common, since new machines may fail in the same way.", command: oc get nodes}
  - text: Once that is repaired, delete the Machines that stay unhealthy, or raise maxUnhealthy.
    risk: A deleted Machine's instance and local data are gone for good. Note the old maxUnhealthy, to put it back.
