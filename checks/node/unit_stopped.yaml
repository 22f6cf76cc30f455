id: node/unit-stopped
title: A node's kubelet or container runtime was stopped and not started again
doc: >-
  The unit's journal ends with systemd's line that it was stopped. That counts at once. It passes over a host that is shutting down or being
  updated, a unit that is restarted after a failure, the bootstrap host, and a node that has long been ready since.
layer: runtime
summary: "${unit} was stopped${on} and has not been started again, so no pod there is started, probed or replaced"
breaks: [{of: [host, subjects]}, {of: "unit/${node}/kubelet"}]
lacks: [{of: ["unit/${node}/crio", "unit/${node}/containerd"], when: {unit: kubelet}}]
steps:
  - {text: "See who stopped it, and whether that work is still going on.", command: "sudo journalctl -b -t sudo -n 20; systemctl status ${unit}", onHost: true}
  - text: Start it. If it is masked or disabled, undo that too.
    command: sudo systemctl start ${unit}
    onHost: true
    risk: It takes up its pods again, which can disturb a repair or restore that is under way. To undo it, stop the unit.
  - {text: Confirm that the node is ready., command: "oc get node ${host}"}
