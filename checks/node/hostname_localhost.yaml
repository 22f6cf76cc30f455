id: node/hostname-localhost
title: A node starts its kubelet as localhost
doc: >-
  A Node, a pending certificate request or a kubelet's identity has a default name such as localhost or fedora, or a master or worker
  has one, logs under one or names its static pods after one. The bootstrap host, early boot lines, and a cluster whose only node works
  under that name are passed over.
layer: host
breaks:
  - {of: host}
  - {of: "host/${node}"}
  - {of: "host/${default}"}
  - {of: "unit/${node}/node-valid-hostname"}
  - {of: "unit/${node}/kubelet"}
summary: the hostname of ${machine|a node} is the default, ${default}, so its kubelet does not join under its own name
steps:
  - {text: Check the name that the machine has., command: hostnamectl status, onHost: true}
  - text: Supply its name by DHCP, reverse DNS or /etc/hostname, then restart its kubelet. Do not approve requests for the default name.
  - {text: "Confirm that it joins under its own name, and delete any Node with the default one.", command: "oc get nodes,csr"}
