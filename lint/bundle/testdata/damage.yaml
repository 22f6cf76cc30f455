- topic: a bad file costs only itself
  damaged: true
  show: |
    {{range .Unreadable}}{{.Path}}, {{end}}{{len .Nodes}} node, pods listed: {{.Listed (kind "" "Pod")}},
    {{len (index (.Host "bootstrap").Services 0).Records}} record
  cases:
  - name: among objects and records
    files:
    - &readyNode |
      -- node.yaml --
      apiVersion: v1
      kind: Node
      metadata: {name: m0}
      status: {conditions: [{type: Ready, status: 'True'}]}
    - |
      -- namespaces/a/core/pods.yaml --
      items:
      - {kind: Pod
      -- bootstrap/services/a.json --
      [{"phase": "service start"}, {"pha
    want: 'bootstrap/services/a.json, namespaces/a/core/pods.yaml, 1 node, pods listed: false, 1 record'

- topic: one object that is cut short after the status which shows it well
  damaged: true
  show: '{{range .DamagedObjects}}{{.Error}}, {{end}}{{len .Pods}} pod'
  cases:
  - files:
    - &servedPod |
      -- web.yaml --
      apiVersion: v1
      kind: Pod
      metadata: {name: web, resourceVersion: "7", uid: a}
      spec: {schedulerName: default-scheduler}
      status:
        hostIP: 192.0.2.1
        phase: Running
    want: 'line 1: Pod web lacks the last fields of its status, so the YAML is cut short, 1 pod'
  - files: [*servedPod, "  qosClass: BestEffort\n  startTime: \"2024-05-01T08:00:00Z\""]
    want: 1 pod
  - files:
    - |
      -- dns.yaml --
      apiVersion: config.openshift.io/v1
      kind: ClusterOperator
      metadata: {name: dns, generation: 1, resourceVersion: "7", uid: a}
      status:
        conditions: [{status: "True", type: Available}, {status: "False", type: Degraded}]
    want: 'line 1: ClusterOperator dns lacks the last fields of its status, so the YAML is cut short, 0 pod'
  - name: conditions that never have a type
    files:
    - *readyNode
    - |
      -- w.yaml --
      apiVersion: config.openshift.io/v1
      kind: Widget
      metadata: {name: w, generation: 1, resourceVersion: "7", uid: a}
      status:
        conditions: [{phase: Pending}, {phase: Succeeded}]
    want: 0 pod

- topic: a file that lost objects is named
  damaged: true
  show: '{{range .DamagedObjects}}{{.Path}} {{else}}none{{end}}'
  cases:
  - files:
    - *readyNode
    - |
      -- namespaces/a/core/pods.yaml --
      <!DOCTYPE html>
      <title>504</title>
    want: namespaces/a/core/pods.yaml
  - files:
    - *readyNode
    - |
      -- namespaces/a/core/pods.yaml --
      {"kind":"Status","apiVersion":"v1","code":401}
    want: namespaces/a/core/pods.yaml
  - files:
    - *readyNode
    - |
      -- namespaces/a/core/pods.yaml --
      apiVersion: v1
      items:
    want: namespaces/a/core/pods.yaml
  - files:
    - *readyNode
    - |
      -- namespaces/a/core/pods.yaml --
      apiVersion: v1
    want: namespaces/a/core/pods.yaml
  - files:
    - *readyNode
    - |
      -- namespaces/a/core/pods.yaml --
    want: namespaces/a/core/pods.yaml
  - files:
    - *readyNode
    - |
      -- co.yaml --
      error: You must be logged in to the server (Unauthorized)
    want: co.yaml
  - files:
    - *readyNode
    - |
      -- a.yaml --
      apiVersion: v1
      items: []
      kind: List
      Error from server (Forbidden): no
    want: a.yaml
  - files:
    - *readyNode
    - |
      -- etcd-pods.json --
      no healthy upstream
    want: etcd-pods.json
  - files:
    - *readyNode
    - |
      -- m1.yaml --
      apiVersion: v1
      kind: Node
      metadata:
        creationTimestamp: "2024-05-01T08:00:00Z"
        name: m1
        uid: a
      status:
        conditions:
        - {status: 'False', type: DiskPressure}
    want: m1.yaml
  - files:
    - *readyNode
    - |
      -- m1.yaml --
      apiVersion: v1
      kind: Node
      metadata:
        creationTimestamp: "2024-05-01T08:00:00Z"
        name: m1
        uid: a
      status:
        conditions:
        - {status: 'True', type: Ready}
        - status: 'True'
    want: m1.yaml
  - files:
    - *readyNode
    - |
      -- m1.yaml --
      apiVersion: v1
      kind: Node
      metadata:
        creationTimestamp: "2024-05-01T08:00:00Z"
        name: m1
        uid: a
      status:
        conditions:
        - {status: 'True', type: Ready}
    want: none
  - files:
    - *readyNode
    - |
      -- pods.yaml --
      apiVersion: v1
      items: []
      kind: List
    want: none
  - files:
    - *readyNode
    - |
      -- machines.yaml --
      error: the server doesn't have a resource type "machines"
    want: none
  - files:
    - *readyNode
    - |
      -- a.yaml --
      apiVersion: v1
      items:
      - {kind: Lease, metadata: {name: a}}
      - kind: Lease
    want: none
  - files:
    - *readyNode
    - |
      -- namespaces/a/batch/cronjobs.yaml --
      Unauthorized
    want: none
  - files:
    - *readyNode
    - |
      -- plug-in/a.json --
      error: no such command
      -- cluster-scoped-resources/core/secrets.yaml --
    want: none
