id: runtime/pleg-unhealthy
title: The container runtime is too slow or hung to list its containers
doc: >-
  The kubelet says that its pod lifecycle event generator (PLEG) has been inactive for minutes. On a node that is ready again,
  it must have said so repeatedly and lately. The message that every kubelet prints while it starts is passed over.
layer: runtime
needs: [{kind: Node}, {name: kubelet journal, logs: {unit: kubelet}}]
logs:
  - contains: [pleg was last seen active]
    # An operator names the node. Until their first relist, old kubelets print the largest duration that there is.
    regexp: 'node \\*"(?P<node>[^"\\]+)\\*" not ready since [^"]*PLEG|last seen active \d{1,6}[hms.]'
    about: host/${node}
    lasting: 5m
    minCount: 3
    lastWord: true
    unless: [{contains: 2562047h}, {medium: container}, {medium: condition, hostState: well}]
per: []
blamesHost: true
lacks: [{of: host}, {capability: memory, of: host}]
summary: the container runtime${on} does not list its containers in time (PLEG is not healthy), so the kubelet stops managing pods
variants:
  - name: hung
    unless: {hostState: well}
    breaks: [{of: host, unless: {hostState: well}}]
    steps:
      - {text: "See whether the runtime answers, and how loaded the host is.", command: uptime; sudo timeout 30 crictl ps, onHost: true}
      - text: If it does not, restart it, on one host at a time.
        command: sudo systemctl restart crio
        onHost: true
        risk: No container starts or stops there until it is back. Running ones stay up, and there is nothing to undo.
  - name: comes-and-goes
    severity: warning
    steps:
      - {text: "Look for overload, a slow disk or a hung mount.", command: "uptime; ps -eo stat,comm | grep ^D", onHost: true}
steps:
  - {text: Confirm that the node stays ready., command: oc get nodes -w}
