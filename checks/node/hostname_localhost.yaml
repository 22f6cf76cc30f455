id: node/hostname-localhost
title: A node starts its kubelet as localhost
doc: >-
  A Node, a pending certificate request or a kubelet's identity has a default name such as localhost or fedora, or a master or worker
  has one, logs under one or names its static pods after one. The bootstrap host, early boot lines, and a cluster whose only node works
  under that name are passed over.
layer: host
needs: [{kind: Node}, {kind: CertificateSigningRequest}, {name: kubelet journal, logs: {unit: kubelet}}]
logs:
  - contains: ["system:node:localhost", "system:node:fedora", '" is forbidden: User "system:node:', '" is forbidden: User \"system:node:']
    # The first form is a kubelet that has the right certificate but asks for the default name's objects.
    regexp: "\"(?P<default>(?:localhost|fedora)[\\w.]*)\\\\*\" is forbidden: User \\\\*\"system:node:|\
      system:node:(?P<default>(?:localhost|fedora)(?:[\\w.-]*\\w)?)"
    unless: {unit: kubelet, role: bootstrap}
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
