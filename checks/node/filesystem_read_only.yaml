id: node/filesystem-read-only
title: After errors, the kernel has stopped writing to a file system
doc: >-
  The kernel has remounted an ext4 file system read-only or shut an XFS one down, and has not mounted it again. Earlier boots, file systems
  that are read-only by design, and a shutdown that a program asked for are passed over.
layer: host
needs: [{name: kernel logs, logs: {unit: [kernel, dmesg]}}, {name: serial logs, logs: {medium: serial}}]
logs:
  - contains: [Remounting filesystem read-only, Shutting down filesystem, Filesystem has been shut down]
    regexp: '(?:EXT[34]-fs|XFS) \((?P<device>[^)]+)\): '
    clearedBy: {contains: [mounted filesystem, Ending clean mount, Ending recovery, Unmounting Filesystem, unmounting filesystem], regexp: '(?:EXT[34]-fs|XFS) \((?P<device>[^)]+)\): '}
    in: [journal, serial, log, event, condition]
    endures: true
    whileHealthy: true
    unless: [{contains: User initiated shutdown}, {device: [loop*, sr*]}]
per: [host, device]
blamesHost: true
summary: "the kernel${on} has stopped writing to the file system on ${device}: ${clue}"
variants:
  - name: volume
    when: [{device: [rbd*, nbd*, drbd*]}, {hostState: well}]
    severity: warning
    breaks: [{capability: mount, from: host}]
    steps:
      - &look {text: See what is mounted from it and which errors came first., command: "lsblk; sudo dmesg -T | grep -F ${device} | tail -n 30", onHost: true}
      - text: Repair the way to that storage. Then stop the pod that uses the volume and start it again, so that it is mounted afresh.
  - name: system
    breaks: [{of: host, unless: {hostState: well}}, {capability: disk, of: host}, {of: ["unit/${host}/crio", "unit/${host}/kubelet"]}]
    steps: [*look, {text: "Repair the disk or datastore first. The node then needs a reboot, or to be replaced if the file system is damaged."}]
