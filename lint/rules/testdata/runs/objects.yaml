# Each field of an object source.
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
rule: |
  id: site/test
  steps: [{text: Look.}]
  summary: ${name}
cases:
  - more: "object: {kind: Widget.example.com, where: object.spec.size - 1 > 5}"
    findings: ["; input:3 Widget big;"]
    notChecked: []
  - more: "object: {kind: Widget.example.com, where: object.spec.size > 7}"
    findings: []
    notChecked: []
  - more: "object: {kind: Widget.example.com, where: object.spec.size == 7, cite: spec.size}"
    findings: ["; input:5 spec.size: 7;"]
    notChecked: []
  - more: "object: {kind: Widget.example.com, where: '!has(object.spec)'}"
    findings: ["; input:12 Widget bare;"]
    notChecked: []
  - more: "object: {kind: Widget.example.com, condition: {type: Jammed, for: 30m}}"
    findings: ["; input:8 Jammed=True: stuck;"]
    notChecked: []
  - more: "object: {kind: Widget.example.com, condition: {type: Jammed, for: 2h}}"
    findings: []
    notChecked: []
  - more: "object: {kind: Widget.example.com, condition: {type: Jammed, status: 'False'}}"
    findings: []
    notChecked: []
  - more: "object: {kind: Widget.example.com, condition: {type: Jammed}, where: now.getHours() == 10}"
    findings: ["; input:8 Jammed=True: stuck;"]
    notChecked: []
  - more: "object: {kind: Widget.example.com, condition: {type: Jammed}, where: object.spec.size > 100}"
    findings: []
    notChecked: []
