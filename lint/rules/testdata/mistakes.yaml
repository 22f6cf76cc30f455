# Rules that must not load, and how the error starts.
- rule: ''
  error: 'r.yaml: no rules'
- rule: 'id: ['
  error: 'r.yaml: yaml: line 1'
- rule: "Try this:\n```yaml\nid: site/test\n```"
  error: 'r.yaml:2: this line is a Markdown fence'
- rule: just text
  error: 'r.yaml:1: rule: expected fields'
- rule: |-
    summary: x
    id: Oops
  error: 'r.yaml:2: rule.id: "Oops" must have the form'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    headline: x
  error: 'r.yaml:3: rule.headline: unknown field; expected one of id,'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    summary: x
  error: 'r.yaml:1: rule.logs: a rule needs either'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    summary: {a: }
  error: 'r.yaml:3: rule.summary: expected a single value'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    logs: [{contains: [boom!]}]
    summary: ${nope}
  error: 'r.yaml:4: rule.summary: unknown placeholder ${nope}'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    logs: [{contains: [boom!]}]
    summary: x
    severity: grave
  error: 'r.yaml:5: rule.severity: "grave" is not one of'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    logs: [{contains: [boom!]}]
    summary: x
    causes:
    - check: a/b
      scope: planet
  error: 'r.yaml:7: rule.causes.0.scope: "planet"'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    logs: [{contains: [boom!]}]
    summary: x
    ---
    id: site/test
    steps: [{text: Look.}]
    logs: [{contains: [boom!]}]
    summary: y
  error: 'r.yaml:6: rule.id: site/test is used twice'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    summary: x
    logs:
    - contains: [boom!]
    - regexp: 'a(b'
  error: 'r.yaml:6: rule.logs.1.regexp: error parsing regexp'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    summary: x
    logs:
    - regexp: '\d+'
  error: 'r.yaml:5: rule.logs.0.contains: missing'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    summary: x
    logs:
    - contains: boom!
  error: 'r.yaml:5: rule.logs.0.contains: expected a list'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    summary: x
    logs:
    - contains: [boom!]
      minDuration: 5
  error: 'r.yaml:6: rule.logs.0.minDuration: "5" is not a duration'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    summary: x
    logs:
    - contains: [boom!]
      minCount: few
  error: 'r.yaml:6: rule.logs.0.minCount: cannot unmarshal'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    summary: x
    logs:
    - contains: [boom!]
      in: [syslog]
  error: 'r.yaml:6: rule.logs.0.in.0: "syslog" is not one of'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    summary: x
    object:
      kind: pods
      where: 'true'
  error: 'r.yaml:5: rule.object.kind: "pods"'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    summary: x
    object:
      kind: Pod
      where: objekt.x
  error: 'r.yaml:6: rule.object.where: undeclared reference to ''objekt'''
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    summary: x
    object:
      kind: Pod
      where: '1+1'
  error: 'r.yaml:6: rule.object.where: gives int'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    logs: [{contains: [boom!]}]
    summary: x
    when: {roll: master}
  error: 'r.yaml:5: rule.when.roll: unknown value'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    summary: x
    request: {when: [{layer: tls}, {fault: slow}]}
  error: 'r.yaml:4: rule.request.when.1.fault: "slow" is not one of'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    logs: [{contains: [boom!]}]
    summary: x
    breaks: [{of: node/a}]
  error: 'r.yaml:5: rule.breaks.0.of: "node/a" is no subject; did you mean host/a?'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    logs: [{contains: [boom!]}]
    summary: x
    variants: [{name: a, regexp: b, steps: [{text: c}]}]
  error: 'r.yaml:5: rule.variants.0.name: the last variant is for unknown'
- rule: |-
    id: site/test
    steps: [{text: Look.}]
    logs: [{contains: [boom!]}]
    summary: x
    variants: [{name: a, steps: [{text: c, risk: d}]}]
  error: 'r.yaml:5: rule.variants.0.steps: the last variant is for unknown'
- rule: |-
    id: a/b
    summary: x
    logs: [{contains: [boom!]}]
    steps:
    - text: x
      command: echo "${host}"
  error: 'r.yaml:6: rule.steps.0.command: ${host} stands inside quotes'
- rule: |
    id: site/test
    like: backup
  error: 'r.yaml:2: rule.like: no base named "backup"'
