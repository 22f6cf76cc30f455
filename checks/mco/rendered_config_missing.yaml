id: mco/rendered-config-missing
title: Nodes name a rendered config that does not exist
doc: >-
  The daemon cannot find the rendered MachineConfig that its node runs: the bootstrap host and the cluster rendered different inputs, or
  it was deleted. The first ten minutes are passed over, as are log lines about a config that the bundle holds.
layer: node
breaks: [{of: subjects}, {of: "machineconfigpool/${pool}"}, {of: operator/machine-config}]
variants:
  - name: install
    # The second is how the daemon of newer releases says it.
    when: [{during: [bootstrap, install]}, {contains: ["bootstrap generated MC "]}]
    summary: >-
      the rendered config ${list:config}, needed by ${list:node|a node}, does not exist:
      the cluster rendered other inputs than the bootstrap host
    steps:
      - &list {text: List the configs that exist., command: oc get machineconfigs --sort-by .metadata.creationTimestamp}
      - text: Compare the pool's newest one with what the node was given. Remove the input that differs from the manifests, and install again.
        command: &copies sudo ls -l /etc/mcs-machine-config-content.json /etc/machine-config-daemon/currentconfig
        onHost: true
  - name: other
    summary: >-
      the rendered config ${list:config}, needed by ${list:node|a node}, does not exist:
      it was deleted, or the cluster rendered other inputs than the bootstrap host
    steps:
      - *list
      - text: >-
          Compare the pool's newest one with what the node was given, and remove the input that differs;
          or create the missing one again from the node's copy.
        command: *copies
        onHost: true
steps:
  - {text: Confirm that the pool moves on and is no longer degraded., command: oc get machineconfigpools}
