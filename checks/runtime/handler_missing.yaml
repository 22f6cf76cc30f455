id: runtime/handler-missing
title: A node lacks the low-level runtime that a pod is to run with
doc: >-
  A sandbox cannot be created because the container runtime has no handler of the name in the pod's RuntimeClass, or the handler's program
  is not on the node. A pod that has started since is passed over.
layer: runtime
needs: [{kind: Event}]
logs:
  - contains: [failed to get sandbox runtime, failed to find runtime handler, "fork/exec /", binary not installed]
    regexp: "no runtime for \\\\*\"(?P<handler>[^\"\\\\]+)|failed to find runtime handler (?P<handler>\\S+)|\
      OCI runtime .*fork/exec (?P<program>/\\S+): no such file|binary not installed \\\\*\"(?P<program>[^\"\\\\]+)"
    in: [event, status]
    lasting: 30s
    lastWord: true
    unless: {state: [well, started]}
breaks: [{of: subjects}]
variants:
  - name: no-program
    unless: {program: ""}
    summary: "the container runtime${on} is set to run ${subjects} with ${program}, which is not installed"
    steps:
      - text: Install it, or take it out of the runtime's configuration, where it may be the default for all pods.
        command: sudo grep -r -F ${program} /etc/containerd /etc/crio
        onHost: true
  - name: no-handler
    summary: "the container runtime${on} has no handler ${handler}, which the runtime class of ${subjects} names"
    steps:
      - text: Install and configure that handler on the node, or let the RuntimeClass select only the nodes that have it.
        command: oc get runtimeclasses -o yaml
