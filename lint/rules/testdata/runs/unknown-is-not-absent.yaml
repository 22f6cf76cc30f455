# The table of b shows that it has no labels. That of a does not show them.
input: |
  NAME   READY   STATUS    RESTARTS   AGE
  a      1/1     Running   0          1h

  NAME   READY   STATUS    RESTARTS   AGE   LABELS
  b      1/1     Running   0          1h    <none>
rule: |
  id: site/unlabelled
  summary: ${name} has no labels
  steps: [{text: Label it.}]
cases:
  - more: "object: [{kind: Pod, where: '!has(object.metadata.labels)'}]"
    findings: [b has no labels; input:5]
