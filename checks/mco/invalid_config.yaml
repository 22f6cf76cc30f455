id: mco/invalid-config
title: A MachineConfig, KubeletConfig or pool that a user made cannot be applied
doc: >-
  A pool's config cannot be rendered, a change cannot be made on a running node, a node is in two custom pools, or a KubeletConfig or
  ContainerRuntimeConfig is rejected. The finding names the pool's newest MachineConfig that no controller made.
  Rendering that waits for the controllers in an update is passed over.
layer: node
breaks: [{of: [subjects, "machineconfigpool/${pool}", operator/machine-config], unless: &custom {kind: [KubeletConfig, ContainerRuntimeConfig]}}]
variants:
  - name: no-pool
    contains: [could not find any MachineConfigPool]
    when: *custom
    severity: warning
    summary: the ${kind} ${name} has no effect, because its machineConfigPoolSelector fits no pool
    steps:
      - {text: See the pools' labels., command: oc get machineconfigpools --show-labels}
      - text: Select one of them, such as pools.operator.machineconfiguration.openshift.io/worker.
        risk: That pool's nodes then drain and reboot, one at a time. Deleting this config undoes it, with another reboot.
  - name: custom-rejected
    when: *custom
    severity: warning
    summary: "the ${kind} ${name} is rejected and has no effect: ${clue}"
    steps:
      - text: Correct the field that the error names.
        command: oc edit ${kind} ${name}
        risk: Once it is valid, its pool's nodes drain and reboot, one at a time. Deleting it undoes that, with another reboot.
  - name: two-pools
    regexp: 'node (?P<torn>\S+) belongs to \d+ custom roles'
    severity: warning
    breaks: []
    summary: the node ${list:torn} is selected by several custom pools, so none of them configures or updates it
    steps:
      - {text: See its roles., command: "oc get node ${torn} --show-labels"}
      - text: Leave it the label of one custom pool.
        risk: It may then drain and reboot into that pool's config. Putting the label back undoes it.
  - name: unreconcilable
    contains: [can't reconcile config]
    unless: {contains: [invalid Ignition config, parsing]}
    summary: "a MachineConfig asks ${list:node|a node} for a change that can be made only at install: ${clue}"
    steps:
      - &newest
        text: Find the config that was changed last. The pool's newest one that no controller made is ${newest|not in the bundle}.
        command: oc get machineconfigs --sort-by .metadata.creationTimestamp
      - text: Delete it or take that section out. Disks, file systems, users and FIPS can be set only on new machines.
        command: oc delete machineconfig ${newest|NAME}
        risk: Nodes that have applied any of it drain and reboot without it. Save it first, to create it again.
  - name: not-applicable
    contains: [failed to create directory, error enabling unit, could not decode file, invalid extensions found]
    summary: "${list:node|a node} cannot write a file, or enable a unit or extension, that a MachineConfig asks for: ${clue}"
    steps:
      - *newest
      - text: Correct or delete it. A file needs a writable directory, such as /etc or /var, and a unit that is enabled must exist and have an Install section.
        command: oc edit machineconfig ${newest|NAME}
        risk: Once it is valid, the pool's nodes drain and reboot, one at a time. Save it first, to put it back.
      - text: If the node goes on trying the bad config, set its annotation machineconfiguration.openshift.io/desiredConfig to the pool's new one.
        risk: The node drains and reboots into that config. Setting the annotation back undoes it.
  - name: ignition
    regexp: '(?i)ignition|invalid|unknown|parsing'
    summary: "the config of pool ${list:pool|(not named)} cannot be used, because a MachineConfig is invalid: ${clue}"
    steps:
      - *newest
      - text: Correct or delete it. Its ignition.version must be one that this release knows, and a file's source a valid data URL.
        command: oc edit machineconfig ${newest|NAME}
        risk: Once it is valid, the pool's nodes drain and reboot, one at a time. Save it first, to put it back.
  - name: other
    summary: "the config of pool ${list:pool|(not named)} cannot be rendered: ${clue}"
    steps: [*newest]
steps:
  - {text: Confirm that the pool moves on and is no longer degraded., command: oc get machineconfigpools}
