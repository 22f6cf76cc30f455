id: node/unit-stopped
title: A node's kubelet or container runtime was stopped and not started again
doc: >-
  The unit's journal ends with systemd's line that it was stopped. That counts at once. It passes over a host that is shutting down or being
  updated, a unit that is restarted after a failure, the bootstrap host, and a node that has long been ready since. Without the
  journal, a live kubelet that reports its runtime's version as unknown shows the runtime to be down, though not why.
layer: runtime
breaks: [{of: [host, subjects]}, {of: "unit/${node}/kubelet"}]
lacks: [{of: ["unit/${node}/crio", "unit/${node}/containerd"], when: {unit: kubelet}}]
variants:
  - name: stopped
    when: {unseen: ""}
    summary: "${unit} was stopped${on} and has not been started again, so no pod there is started, probed or replaced"
    steps:
      - {text: "See who stopped it, and whether that work is still going on.", command: "sudo journalctl -b -t sudo -n 20; systemctl status ${unit}", onHost: true}
      - text: Start it. If it is masked or disabled, undo that too.
        command: sudo systemctl start ${unit}
        onHost: true
        risk: It takes up its pods again, which can disturb a repair or restore that is under way. To undo it, stop the unit.
  - name: no-answer
    summary: "${unit} does not answer its kubelet${on}: it was stopped, has failed or hangs, so no pod there is started, probed or replaced"
    steps:
      - {text: See which of these it is., command: "systemctl status ${unit}; sudo journalctl -b -u ${unit} -n 50", onHost: true}
      - text: If it was only stopped, start it. Otherwise correct what its journal names.
steps:
  - {text: Confirm that the node is ready., command: "oc get node ${host}"}
