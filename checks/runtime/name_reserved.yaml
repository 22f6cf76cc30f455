id: runtime/name-reserved
title: Creating a container outlasts the kubelet's timeout, and the retries collide with the first attempt
doc: >-
  The runtime refuses a pod or container because its name is still reserved. Newer releases name the stage that is slow.
  Such errors are passed over when the pod then starts, or they are less than five minutes old.
layer: runtime
needs: [{name: kubelet or crio journal, logs: {unit: [kubelet, crio]}}, {kind: Event}]
logs:
  - contains:
      - name is reserved
      - Kubelet may be retrying requests that are timing out
      - failed to reserve container name
      - failed to reserve sandbox name
    # The pod, where the line names one.
    regexp: '(?P<pod>[a-z0-9][a-z0-9.-]*)_(?P<namespace>[a-z0-9-]+)[(_][0-9a-f-]{32,36}|pod=\\*"(?P<namespace>[a-z0-9-]+)/(?P<pod>[a-z0-9.-]+)|$'
    about: pod/${namespace}/${pod}
    in: [journal, serial, log, event, status]
    lasting: 5m
    unless: {state: [well, started]}
per: []
blamesHost: true
breaks: [{of: subjects, unless: {pod: ""}}]
lacks: [{of: host}, {capability: memory, of: host}]
variants:
  - name: volume
    regexp: '[Cc]urrently at stage (?P<stage>[a-zA-Z ]*volume[a-zA-Z ]*)'
    summary: &stuck >-
      the container runtime${on} takes longer to create ${subjects} than the kubelet waits,
      so each retry fails with "name is reserved"; it is stuck at ${stage}
    steps:
      - {text: See whether the pod mounts a volume with very many files., command: "oc -n ${namespace} describe pod ${pod}"}
      - text: "If so, set fsGroupChangePolicy: OnRootMismatch and avoid SELinux relabelling."
  - name: network
    regexp: '[Cc]urrently at stage (?P<stage>[a-zA-Z ]*network[a-zA-Z ]*)'
    summary: *stuck
    lacks: [{of: host}, {capability: network, of: host}]
    steps:
      - text: Find the network plugin's pod on that host, and read its log.
        command: oc get pods -A -o wide --field-selector spec.nodeName=${host}
  - name: other
    summary: the container runtime${on} takes longer to create ${subjects} than the kubelet waits, so each retry fails with "name is reserved"
    steps:
      - text: "See which stage is slow: the host may be overloaded, or a volume with very many files is being relabelled."
        command: uptime; sudo journalctl -u crio -n 100
        onHost: true
      - text: "For overload, relieve the host's disk or CPU. For a volume, set fsGroupChangePolicy: OnRootMismatch and avoid SELinux relabelling."
steps:
  - {text: Confirm that the pods start., command: oc get pods -A -o wide --field-selector status.phase=Pending}
