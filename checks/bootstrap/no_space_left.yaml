id: bootstrap/no-space-left
title: The bootstrap host has filled its disk or a file system held in memory
doc: >-
  A write on the bootstrap host fails with "no space left on device" to the end; the path tells memory from disk.
  Exhausted inotify watches, which give the same words, and an error followed by a successful pull are passed over.
layer: host
logs:
  - contains: &full [no space left on device, No space left on device, min-free-space-percent, min-free-space-size]
    in: [journal, serial, container, installer]
    clearedBy: {contains: [Writing manifest to image destination, bootkube.service complete]}
    lasting: 1m
    lastWord: true
  - {contains: *full, in: [record]}
when:
  - role: bootstrap
  - medium: [record, installer]
  - unit: [node-image-pull, release-image, release-image-pivot, crio-configure, bootkube]
# The kernel gives the same error when it runs out of watches, keys or cgroups.
unless: {contains: [inotify, watch, /sys/fs/cgroup, keyring]}
per: []
blamesHost: true
breaks: [{of: subjects}, {of: host}, {of: cluster}, {capability: disk, of: host}]
variants:
  - name: memory
    regexp: '[ ''](?P<file>(?:/var)?(?P<top>/run)/[^\s:"''\\]+|(?P<top>/tmp)/[^\s:"''\\]+)[^:]*: [Nn]o space left'
    summary: the bootstrap host has no space left on ${top}, which is held in memory, so it cannot write ${file}
    steps:
      - &look {text: See which file system is full., command: df -h /run /tmp /var; free -h, onHost: true}
      - text: "Recreate the bootstrap host with more memory: 16 GB or more."
  - name: disk
    regexp: '[ ''](?P<file>/[^\s:"''\\]+)[^:]*: [Nn]o space left'
    summary: the bootstrap host has no space left on its disk, so it cannot write ${file}
    steps:
      - *look
      - &grow {text: "Recreate the bootstrap host with a disk of 100 GB or more. On a live image the root is held in memory: give it more of that."}
  - name: ostree
    contains: [min-free-space]
    summary: the bootstrap host has no space left on its disk for the OS image
    steps: [*look, *grow]
  - name: other
    summary: "the bootstrap host has no space left on a file system: ${clue}"
    steps: [*look]
steps:
  - {text: Confirm that the bootstrap completes., command: openshift-install wait-for bootstrap-complete --log-level debug}
