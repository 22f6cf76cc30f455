# An update stretches lasting, but not for.
input: |
  apiVersion: example.com/v1
  kind: Widget
  metadata: {name: big}
  spec:
    size: 7
  status:
    conditions:
    - {type: Jammed, status: "True", lastTransitionTime: "2024-05-01T09:00:00Z", message: stuck}
  ---
  apiVersion: example.com/v1
  kind: Widget
  metadata: {name: bare}
  ---
  apiVersion: v1
  kind: Event
  metadata: {name: clock}
  lastTimestamp: "2024-05-01T10:00:00Z"
  ---
  {apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version},
   status: {conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True"}]}}
rule: |
  id: site/test
  steps: [{text: Look.}]
  summary: ${name}
cases:
  - more: "object: {kind: Widget.example.com, condition: {type: Jammed, for: 45m}}"
    findings: ["error  big;"]
  - more: "object: {kind: Widget.example.com, condition: {type: Jammed}, lasting: 45m}"
    findings: []
