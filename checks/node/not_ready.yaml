id: node/not-ready
title: A node is not ready
doc: >-
  A Node has not been Ready for five minutes, by its object or, without one, by what operators say about it. Nodes with the same reason
  are one finding. A shorter outage is only noted, as is a node that joined in the last fifteen minutes, or has been down for less than
  twenty for an update or its removal.
layer: node
general: true
needs: [{kind: Node}]
logs: [{contains: [master nodes not ready, "master node(s) "], in: [condition, installer, log]}]
summary: "${outage}: ${clue|the cause is not established}"
variants:
  - name: in-transit
    when: {sign: in-transit}
    summary: "${outage}: that is usual while a node joins, leaves or reboots for an update"
    steps:
      - text: If it stays so for twenty minutes, check that the machine is on and read its journals.
        command: &journals sudo journalctl -b -u kubelet -u crio -n 100
        onHost: true
  - name: silent-but-up
    when: {sign: silent-but-up}
    summary: "${outage}: Kubelet stopped posting node status (the machine is up, so its kubelet is down or cannot reach the API)"
    steps: [{text: Read the kubelet's and the runtime's journals., command: *journals, onHost: true}]
  - name: silent
    when: {sign: silent}
    summary: "${outage}: Kubelet stopped posting node status (the machine is off or cut off, or its kubelet is down)"
    steps: [{text: "Check that the machine is on and reachable, then read its journals.", command: *journals, onHost: true}]
  - name: no-network
    when: {sign: no-network}
    steps:
      - text: Find the network plugin's pod on that node, and read its log.
        command: oc get pods -A -o wide --field-selector spec.nodeName=${host}
  - name: other
    steps: [{text: Read the kubelet's and the runtime's journals., command: *journals, onHost: true}]
steps:
  - {text: "Fix what you find, then confirm that the node is ready.", command: "oc get node ${host}"}
