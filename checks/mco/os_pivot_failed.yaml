id: mco/os-pivot-failed
title: A node cannot move to the release's OS image
doc: >-
  rpm-ostree keeps failing on a node, at its first boot or in an update. A retry that succeeds is passed over, and a failed pull is left to
  the checks for those.
layer: node
breaks:
  - {of: [subjects, "machineconfigpool/${pool}", operator/machine-config]}
  - {of: host, unless: {hostState: well}}
variants:
  - name: cpu
    regexp: 'CPU does not support (?P<level>x86-64-v\d)'
    summary: the CPU of ${list:node|a host} lacks ${level}, which the release's programs need
    steps:
      - {text: See the CPU's model and flags., command: lscpu, onHost: true}
      - text: Give the VM a newer CPU model, such as the host's own, or raise the hypervisor's compatibility level. A physical CPU must be replaced.
  - name: no-space
    regexp: '(?i)no space left on device|min-free-space'
    summary: "${list:node|a node} has no room for the new OS image: ${clue}"
    lacks: [{capability: disk, of: host}]
    steps:
      - {text: See which file system is full., command: df -h /boot /sysroot; rpm-ostree status, onHost: true}
      - text: For /boot, remove the previous deployment. For /sysroot, remove unused images or grow the disk.
        command: sudo rpm-ostree cleanup --rollback
        onHost: true
        risk: The node can then no longer boot back into the previous OS, and that cannot be undone.
  - name: packages
    regexp: 'Could not depsolve|Packages? not found|conflicts with|is already (?:provided|requested)|No package'
    summary: "a package that was added to ${list:node|a node} does not fit the new OS image: ${clue}"
    steps:
      - {text: See the layered packages and overrides., command: rpm-ostree status, onHost: true}
      - text: Turn off each repository in /etc/yum.repos.d that the error lists. Its packages are built for another OS image.
        when: {contains: [Enabled rpm-md repositories]}
      - text: If a MachineConfig's extensions or kernelType asks for it, correct that. If it was added by hand, remove all such changes.
        command: sudo rpm-ostree reset
        onHost: true
        risk: Removes every layered package and override at the next boot. Note them first, to add them again.
  - name: busy
    regexp: 'Transaction in progress|rpm-ostreed\.service|Timeout was reached'
    summary: "the rpm-ostree daemon of ${list:node|a node} is stuck or does not start: ${clue}"
    steps:
      - {text: Read its journal., command: sudo journalctl -n 50 -u rpm-ostreed, onHost: true}
      - text: Restart it, and the update is tried again.
        command: sudo systemctl restart rpm-ostreed
        onHost: true
        risk: Ends a transaction that is under way, which then starts afresh. The booted OS is not touched.
  - name: first-boot
    when: {unit: machine-config-daemon-firstboot, during: ["", update]}
    confidence: likely
    summary: "${list:node|a new host} cannot move from its boot image to the release's OS, as happens with a much older boot image: ${clue}"
    steps:
      - {text: See the boot image's version., command: rpm-ostree status, onHost: true}
      - text: If it is several releases old, put the release's own in the MachineSet, template or ISO, and create the host again.
        command: oc -n openshift-machine-config-operator get configmap coreos-bootimages -o jsonpath={.data.stream}
  - name: other
    summary: "${list:node|a node} cannot move to the new OS image: ${clue}"
    quotes: true
    steps: [{text: Read what rpm-ostree says., command: rpm-ostree status; sudo journalctl -n 50 -u rpm-ostreed, onHost: true}]
steps:
  - {text: Confirm that the pool moves on and is no longer degraded., command: oc get machineconfigpools}
