id: node/kubelet-start-failed
title: The kubelet exits at start because of its settings or its host
doc: >-
  The kubelet's journal ends in, or repeats, an error that no restart cures, with no successful start after it. A runtime or API server
  that does not answer, and the loop of a node that waits for kubeadm to give it a configuration, are passed over.
layer: runtime
needs: [{name: kubelet journal, logs: {unit: kubelet}}]
logs:
  - contains:
      [unning with swap on is not supported, is different from docker cgroup driver, failed to parse kubelet flag, "unknown flag: --",
       failed to load kubelet config, failed to load Kubelet config, failed to validate kubelet configuration, unrecognized feature gate,
       could not restore state from checkpoint, invalid kernel flag, to not run on a host using cgroup v1, invalid Node Allocatable configuration,
       "kubelet.service: Failed at step EXEC"]
    in: [journal, serial, log]
    when: [{unit: [kubelet, hyperkube]}, {unit: "", regexp: '(?i)kubelet'}]
    unless:
      - contains: [This will be a fatal error, Permission denied]
      - {regexp: 'config\.yaml: no such file', hostState: ""}
    clearedBy: {contains: ['"Started kubelet"', Starting kubelet main sync loop]}
    lasting: 1m
    lastWord: true
per: []
breaks: [{of: [host, subjects]}, {of: "unit/${host}/kubelet"}]
summary: "the kubelet does not start${on}: ${clue}"
variants:
  - name: swap
    contains: [with swap on]
    summary: the kubelet does not start${on}, since the host has swap and the kubelet is set to refuse that
    steps:
      - {text: See where the swap comes from., command: swapon --show; grep swap /etc/fstab, onHost: true}
      - text: Turn it off with swapoff -a, and take it out of /etc/fstab so that it stays off. To keep it, set failSwapOn to false.
        command: sudo swapoff -a
        onHost: true
        risk: What is in swap must fit into memory. To undo it, run swapon -a.
  - name: cgroup-driver
    contains: [cgroup driver]
    steps: [{text: "Give the kubelet and the runtime the same cgroup driver, which on a host with systemd is systemd.", command: &unit systemctl cat kubelet, onHost: true}]
  - name: cgroup-v1
    contains: [using cgroup v1]
    steps: [{text: "Boot the host with cgroup v2, or for the time being set failCgroupV1 to false.", command: stat -fc %T /sys/fs/cgroup, onHost: true}]
  - name: flag
    regexp: kubelet flag|unknown flag|unrecognized feature gate
    steps: [{text: "Remove or correct what this version does not know, in the unit's drop-ins, environment files or configuration.", command: *unit, onHost: true}]
  - name: checkpoint
    contains: [from checkpoint]
    steps:
      - {text: "The saved state is of another CPU or memory policy, or of other hardware. See it.", command: sudo grep -r . /var/lib/kubelet --include=*_manager_state, onHost: true}
      - text: Drain the node and move the file that the error names away. The kubelet writes a new one.
        risk: Pods that stay on the node lose their pinned CPUs or memory. To undo it, move the file back and restore the old policy.
  - name: kernel-setting
    contains: [invalid kernel flag]
    steps: [{text: "With protectKernelDefaults, the kubelet does not set these itself. Give them the values that it expects, in /etc/sysctl.d.", command: sysctl vm.overcommit_memory kernel.panic kernel.panic_on_oops, onHost: true}]
  - name: program
    contains: [step EXEC]
    steps: [{text: "Install the program where the unit looks for it, or correct the unit's path.", command: *unit, onHost: true}]
  - name: configuration
    steps: [{text: "Restore or correct the configuration that the error names, also in the KubeletConfig or tool that wrote it.", command: *unit, onHost: true}]
steps:
  - {text: Confirm that it stays up. systemd tries again by itself., command: systemctl status kubelet, onHost: true}
