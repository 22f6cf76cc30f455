id: agent/disk-or-boot
title: A host of an agent-based or assisted install cannot write its disk or boot from it
doc: >-
  A host that passed its validations boots the installation image again, loses that image, or cannot write to its disk.
  One that later goes on is passed over.
layer: host
needs:
  - {name: installer log, logs: {medium: installer}}
  - {name: assisted service journal, logs: {unit: [assisted-service*, service, agent]}}
logs:
  - contains: [but it booted the installation image, Unable to read from the discovery media, found busy partitions]
    regexp: '^(?:.*?Host:? (?P<node>[\w.-]*\w)[:,] )?'
    clearedBy:
      contains: [reached installation stage Configuring, reached installation stage Joined, reached installation stage Done, "to installed ("]
      regexp: '^(?:.*?Host:? (?P<node>[\w.-]*\w)[:,] )?'
    in: [installer, journal, container]
    endures: true
    lasting: 0s
    lastWord: true
confidence: confirmed
breaks: [{of: [subjects, cluster, "host/${node}"]}]
variants:
  - name: boot-order
    contains: [booted the installation image]
    summary: ${list:node|a host} has booted the installation image again instead of the disk that was just written
    steps:
      - text: Put that disk first in its boot order, or detach the image, and reboot it. The install then goes on.
  - name: media-lost
    contains: [discovery media]
    summary: ${list:node|a host} can no longer read the installation image that it runs from
    steps:
      - text: Attach the image again, keep it attached, and boot the host from it. Over a slow virtual media link, use the minimal ISO.
  - name: disk-busy
    summary: ${list:node|a host} cannot write to its installation disk, because old volumes on it are in use
    steps:
      - {text: See what holds the disk., command: "ssh core@${node|HOST} lsblk"}
      - text: If it is the wrong disk, correct rootDeviceHints. If it is the right one, remove the old LVM or RAID from it, which destroys their data.
steps:
  - {text: Confirm that the install goes on., command: openshift-install agent wait-for install-complete --dir INSTALL_DIR}
