id: node/unit-failed
title: A systemd unit has failed or keeps restarting
doc: >-
  A unit is in a host's list of failed units, or its journal ends in a failure or shows it failing again and again. The finding quotes
  its last error. It is an error for a unit that a node or a bootstrap needs. Any other is a warning, and only noted if its node is
  ready or its host is the bootstrap host.
layer: node
general: true
summary: "unit ${unit} has ${failed} on ${hosts}: ${clue|the cause is not established, since the bundle has no error from it}"
steps:
  - {text: Read its journal., command: "sudo journalctl -b -u ${unit} -n 100", onHost: true}
  - {text: "Fix what it reports and start the unit again, then confirm that it stays up.", command: "systemctl status ${unit}", onHost: true}
breaks:
  # bootkube waits for the host's pods, which run without it.
  - {of: host, when: {severity: error}, unless: {unit: bootkube}}
lacks:
  - {of: "unit/${node}/crio", when: {unit: kubelet, regexp: '^$|crio|runtime'}}
