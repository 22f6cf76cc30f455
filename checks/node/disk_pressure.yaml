id: node/disk-pressure
title: A node's root or image file system is nearly full
doc: >-
  A Node has the DiskPressure condition or taint, or its kubelet evicts pods or fails to write for lack of space. Old evictions on a
  node that has recovered, a pod over its own storage limit, and the bootstrap host are passed over.
layer: host
summary: "disk space is short on ${hosts|a node}${evictions|}: ${clue}"
steps:
  - {text: See what fills the disk., command: df -h /var; df -i /var; sudo du -xh -d 3 /var | sort -h | tail, onHost: true}
  - text: Remove that, or enlarge the disk. Unused images can go.
    command: sudo crictl rmi --prune
    onHost: true
    risk: Pruned images come back only by being pulled again, which needs their registry.
  - text: Confirm that the taint is gone, about five minutes later.
    command: "oc describe nodes | grep -e ^Name: -e disk-pressure"
breaks:
  - {capability: disk, of: host}
  - {capability: disk, of: any-node, when: {subject: any/node}}
  - {of: "pod/${evicted}"}
