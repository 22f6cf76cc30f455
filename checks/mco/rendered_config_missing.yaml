id: mco/rendered-config-missing
title: Nodes name a rendered config that does not exist
doc: >-
  The daemon cannot find the rendered MachineConfig that its node runs: the bootstrap host and the cluster rendered different inputs, or
  it was deleted. The first ten minutes are passed over, as are log lines about a config that the bundle holds.
layer: node
breaks: [{of: subjects}, {of: "machineconfigpool/${pool}"}, {of: operator/machine-config}]
variants:
  - name: bootstrap-differs
    regexp: 'bootstrap generated MC \S+ (?:and in-cluster generated MC (?P<rendered>\S+)|does not match)'
    summary: >-
      ${list:node|a node} was given ${list:config} by the bootstrap host, but the cluster rendered ${rendered|another config} in its place:
      the manifests of the install and the cluster's objects differ
    steps:
      - text: Read the difference on the node. It can hold secrets, so do not pass it on.
        command: sudo cat /etc/machine-config-daemon/bootstrapconfigdiff
        onHost: true
      - text: >-
          Nothing was deleted, and it does not pass by itself. Make the input that differs, such as a MachineConfig, the proxy or a mirror,
          the same in the manifests and in the cluster, and install again.
  - name: install
    when: {during: [bootstrap, install]}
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
