id: runtime/sandbox-stuck
title: Setting up a pod's sandbox hangs, so the pod can neither start nor be removed
doc: >-
  The kubelet's call to create a sandbox timed out, and to the end it either fails to clean that pod up or times out again. A sandbox
  that fails once and then starts is passed over, as are errors that the network plugin returns in time.
layer: runtime
blamesHost: true
breaks: [{of: subjects, unless: {stuck: ""}}]
lacks: [{of: host}]
variants:
  - name: deadlock
    when: {proven: true}
    summary: sandbox set-up hangs in the container runtime or its network plugin${on}, so ${list:stuck|pods} can neither start nor be removed
    steps:
      - &look {text: See which sandboxes the runtime has not finished., command: sudo crictl pods --state NotReady, onHost: true}
      - text: Restart the runtime, on one host at a time.
        command: sudo systemctl restart crio
        onHost: true
        risk: No container starts or stops there until it is back. Running ones stay up, and there is nothing to undo.
  - name: times-out
    summary: sandbox set-up hangs in the container runtime or its network plugin${on}, so ${list:stuck|pods} cannot start
    steps: [*look, {text: "If the same ones stay, restart crio, on one host at a time. Running containers stay up, and there is nothing to undo."}]
steps:
  - {text: Confirm that the pods start or go away., command: oc get pods -A -o wide --field-selector status.phase=Pending}
