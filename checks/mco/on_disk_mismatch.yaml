id: mco/on-disk-mismatch
title: A node's files or OS image differ from its rendered config
doc: >-
  The machine config daemon refuses to go on because a file's content or mode, or the booted OS image, is not what it last applied. A
  node that is merely between two configs is passed over, as is a mismatch after which validation succeeded.
layer: node
breaks: [{of: subjects}, {of: "machineconfigpool/${pool}"}, {of: operator/machine-config}]
variants:
  - name: file
    regexp: '(?:(?:content|mode) mismatch for file|could not stat file):? "?(?P<file>/[^\s":;]+)'
    summary: >-
      ${list:file} on ${list:node|a node} no longer matches the rendered config,
      so the machine config daemon refuses to update (unexpected on-disk state)
    steps:
      - {text: See when and how the file changed., command: "sudo stat ${file}", onHost: true}
      - text: Put back what was changed by hand, or else make the daemon apply the whole config again.
        command: sudo touch /run/machine-config-daemon-force
        onHost: true
        risk: Overwrites local changes, then drains and reboots the node. Copy what you changed first; it can be put back only by a MachineConfig.
  - name: os-image
    contains: [expected target osImageURL]
    summary: ${list:node|a node} booted another OS image than the rendered config's osImageURL, so the staged OS update did not take effect
    steps:
      - text: Find out why the staged update did not boot.
        command: rpm-ostree status; sudo journalctl -b -1 -u ostree-finalize-staged
        onHost: true
      - text: Remove that obstacle, then make the daemon apply the config again.
        command: sudo touch /run/machine-config-daemon-force
        onHost: true
        risk: Overwrites local changes, then drains and reboots the node. Copy what you changed first; it can be put back only by a MachineConfig.
  - name: other
    summary: "the on-disk state of ${list:node|a node} differs from the rendered config: ${clue}"
    steps:
      - text: Read the daemon's log on that node.
        command: >-
          oc -n openshift-machine-config-operator logs -c machine-config-daemon --tail 50
          $(oc -n openshift-machine-config-operator get pods -o name -l k8s-app=machine-config-daemon --field-selector spec.nodeName=${node})
      - text: Find what differs there, and why, before you change the node.
steps:
  - {text: Confirm that the pool moves on and is no longer degraded., command: oc get machineconfigpools}
