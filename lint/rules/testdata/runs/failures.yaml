# An error on one object fails the rule and spares the others, and a costly expression is cut off.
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
  - more: "object: {kind: Widget.example.com, where: '1 / (has(object.spec) ? 1 : 0) == 1'}"
    findings: ["big;"]
    incomplete: ["Widget bare: division by zero"]
  - more: "object: {kind: Widget.example.com, where: '[1,2,3,4,5,6,7,8,9].all(x, [1,2,3,4,5,6,7,8,9].all(x, [1,2,3,4,5,6,7,8,9].all(x, [1,2,3,4,5,6,7,8,9].all(x, [1,2,3,4,5,6,7,8,9].all(x, [1,2,3,4,5,6,7,8,9].all(x, [1,2,3,4,5,6,7,8,9].all(x, [1,2,3,4,5,6,7,8,9].all(x, [1,2,3,4,5,6,7,8,9].all(x, [1,2,3,4,5,6,7,8,9].all(x, [1,2,3,4,5,6,7,8,9].all(x, [1,2,3,4,5,6,7,8,9].all(x, true))))))))))))'}"
    notChecked: ["cost limit"]
