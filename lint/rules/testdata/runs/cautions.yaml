# Mistakes that load are cautions.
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
  {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: shop}, spec: {containers: [{name: c}], retired: true}}
  ---
  {apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: dns}}
rule: |
  id: site/test
  steps: [{text: Look.}]
  summary: x
cases:
  - more: "object: {kind: Widget.example.com, where: object.spec.szie > 1}"
    cautions: ["no Widget has the field spec.szie; did you mean size?"]
  - more: "object: {kind: Widget.example.com, where: object.spec.colour == 1}"
    cautions: ["no Widget in the bundle has the field spec.colour"]
  - more: "object: {kind: Widget.example.com, where: has(object.spec.colour) && object.spec.colour == 1}"
    cautions: []
  - more: "object: {kind: Widget.example.com, where: 'object.metadata.labels.tier == \"a\"', cite: spec.sise}"
    cautions: ["field spec.sise; did you mean size?"]
  - more: "object: {kind: Widget.example.com, condition: {type: Jamed}}"
    cautions: ["no Widget has the condition Jamed; did you mean Jammed?"]
  - more: |2-
      object: {kind: Widget.example.com, where: 'true'}
      causes: [{check: site/tset}]
    cautions: ["no check matches \"site/tset\"; did you mean site/test?"]
  - more: |2-
      object: {kind: Widget.example.com, where: 'true'}
      causes: [{check: 'site/['}]
    cautions: ["\"site/[\" is not a valid pattern"]
  - more: |2-
      object: {kind: Widget.example.com, where: 'true'}
      affects: [ingress, operator/dns, widget/big]
    cautions: ["affects: \"ingress\" is no subject"]
  - more: |2-
      object: {kind: Widget.example.com, where: 'true'}
      affects: [operater/dns]
    cautions: ["did you mean operator/dns?"]
  - more: "object: {kind: Pod, where: 'object.spec.containers.exists(c, c.imgae == \"a\")'}"
    cautions: ["field spec.containers.*.imgae; did you mean image?"]
  - more: "object: {kind: Pod, where: 'has(object.spec.?colour.x)'}"
    cautions: ["no Pod has the field spec.colour"]
  - more: "object: {kind: Pod, where: object.spec.hostNetwork || object.spec.retired}"
    cautions: []
  - more: "object: {kind: ClusterOperator, where: 'true'}"
    cautions: []
    findings: ["dns"]
  - more: "object: {kind: Service.serving.knative.dev, where: 'true'}"
    cautions: []
  - more: "object: {kind: ClusterOperator.openshift.io, where: 'true'}"
    cautions: ["did you mean ClusterOperator.config.openshift.io?"]
  - more: "object: {kind: Network, where: 'true'}"
    cautions: ["Network.config.openshift.io or Network.operator.openshift.io?"]
  - more: "object: {kind: Widget, where: 'true'}"
    cautions: ["the kind Widget needs its group"]
