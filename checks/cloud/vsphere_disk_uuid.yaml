id: vsphere/disk-uuid
title: A VM hides the UUIDs of its disks
doc: >-
  The problem detector finds disk.enableUUID unset or false on a node's VM, so volumes attach there but never mount.
  A cluster on the platform None is passed over.
layer: cloud
needs: [{kind: ClusterOperator}, {name: storage operator logs, logs: {namespace: openshift-cluster-storage-operator}}]
logs:
  # The detector repeats its checks at growing intervals of up to an hour.
  - contains: [has empty disk.enableUUID, disk.enableUUID = FALSE]
    regexp: '(?:CheckNodeDiskUUID:(?P<node>[\w.-]+) failed|(?P<node>[\w.-]+): the node has|node (?P<node>[\w.-]+) has|the node has).*disk\.enableUUID'
    clearedBy: {contains: ['CheckNodeDiskUUID:'], regexp: 'CheckNodeDiskUUID:(?P<node>[\w.-]+) passed'}
    whileHealthy: true
    minCount: 1
unless: {platform: None}
per: []
severity: warning
summary: the VM of ${list:node|a node} does not have disk.enableUUID set to TRUE, so vSphere volumes attach there but never mount
breaks: [{capability: mount, from: "host/${node}"}]
steps:
  - {text: See the setting., command: "govc vm.info -e ${node} | grep -i enableUUID"}
  - text: Drain the node, power its VM off, set it, and power it on. Set it on the template too.
    command: govc vm.change -vm ${node} -e disk.enableUUID=TRUE
    risk: The node is down meanwhile, so do one at a time. Setting it to FALSE undoes it.
