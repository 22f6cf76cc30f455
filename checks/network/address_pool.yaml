id: network/address-pool-exhausted
title: No subnet is left for a node, or no address for a pod
doc: >-
  The network plugin or the controller manager cannot give a node a subnet, or a pod's sandbox gets no address from its node's range or
  from a secondary network's. It passes over nodes and pods that have since become ready, and a cloud's own subnets.
layer: pod-network
logs:
  - contains: [no subnets available, no remaining CIDRs left to allocate, CIDRNotAvailable]
    regexp: '(?:[Ee]rror allocating network for node (?P<node>[\w.-]+).*)?(?P<pool>no subnets available|no remaining CIDRs left|status is now: CIDRNotAvailable)'
    unless: {ofPlatform: "false"}
    when: {regexp: '[Nn]ode|CIDR'}
    about: host/${node}
    lasting: 5m
    lastWord: true
  - contains: [Could not allocate IP in range, no IP addresses available in range set]
    regexp: 'Could not allocate IP in range: ip: (?P<span>[\w.:]+ (?:/ )?- [\w.:]+)|no IP addresses available in range set: (?P<span>[\w.:-]+)'
    in: [event, status, journal, log]
    about: pod
    lasting: 2m
    lastWord: true
per: [span]
breaks: [{of: subjects}]
variants:
  - name: node-subnets
    when: {pool: "?*"}
    summary: the cluster network has no subnet left for ${list:node|a new node}${room|}
    breaks: [{capability: network, of: [host, unready-hosts]}, {of: [subjects, operator/network]}]
    steps:
      - {text: "Count the nodes, and delete the Node objects of machines that are gone, which frees their subnets.", command: oc get nodes}
      - text: >-
          Otherwise widen the cluster network by shortening its mask, which OVN-Kubernetes allows from 4.13. Its first address and
          hostPrefix cannot change.
        command: oc edit network.config.openshift.io cluster
        risk: The network's pods restart on every node, and the range cannot be narrowed again. It must overlap nothing else.
  - name: secondary-network
    contains: [Could not allocate IP in range]
    summary: the secondary network's range ${span} has no free address, so new pods cannot start
    steps:
      - text: Compare the reservations with the pods that exist.
        command: oc get ippools.whereabouts.cni.cncf.io,overlappingrangeipreservations.whereabouts.cni.cncf.io -A -o yaml
      - text: Free those of deleted pods, as the whereabouts reconciler does if it runs, or widen the range in the NetworkAttachmentDefinition.
  - name: node-range
    summary: the pod range ${span}${on} has no free address, so new pods cannot start
    steps:
      - text: Compare the reserved addresses with the sandboxes that run.
        command: sudo find /var/lib/cni/networks -type f | wc -l; sudo crictl pods -q --state Ready | wc -l
        onHost: true
      - text: >-
          If far more are reserved, they have leaked: drain the node, and remove the files there that name no running sandbox.
          If not, the node has more pods than addresses: lower its maxPods, or move pods away.
steps:
  - {text: Confirm that the nodes are ready and the pods start., command: oc get nodes; oc get pods -A --field-selector status.phase=Pending}
