status and bookkeeping are no change:
  old: {metadata: {resourceVersion: "1", annotations: {deployment.kubernetes.io/revision: "1"}}, status: {a: 1}}
  new: {metadata: {resourceVersion: "2", annotations: {deployment.kubernetes.io/revision: "2"}}, status: {a: 2}}
a new item does not shift the others:
  old: {spec: {env: [{name: B, value: "1"}]}}
  new: {spec: {env: [{name: A, value: "2"}, {name: B, value: "1"}]}}
  want: [{name: "spec.env[A].value", new: "2"}]
a quantity in other units is the same:
  old: {spec: {resources: {cpu: 0.5, memory: 1Gi}}}
  new: {spec: {resources: {cpu: 500m, memory: 1G}}}
  want: [{name: spec.resources.memory, old: 1Gi, new: 1G}]
another order is a change:
  old: {spec: {args: [a, b]}}
  new: {spec: {args: [b, a]}}
  want: [{name: spec.args, old: "a\nb", new: "b\na"}]
a selector that selects everything counts:
  old: {spec: {}}
  new: {spec: {podSelector: {}}}
  want: [{name: spec.podSelector, new: "{}"}]
nothing of a Secret is shown:
  kind: Secret
  old: {data: {colour: cmVk}}
  new: {data: {colour: Ymx1ZQ==}, stringData: {shape: round}}
  want: [{name: data.colour, hidden: true}, {name: stringData.shape, hidden: true}]
a password is known by its flag, which is in a line that is the same:
  old: {spec: {args: [--password, Zq81vKw0pLx7]}}
  new: {spec: {args: [--password, Rt2Zq81vKw0p]}}
  want: [{name: spec.args, hidden: true}]
a value that one collector redacted is no change:
  old: {spec: {env: [{name: DB_PASSWORD, value: Zq81vKw0pLx7}]}}
  new: {spec: {env: [{name: DB_PASSWORD, value: REDACTED}]}}
withheld files compare by digest under one key, and else by size:
  old:
    spec: {config: {storage: {files: [
      {path: /a, contents: {source: "data:,REDACTED-9-bytes-key-aaaa-digest-0123456789abcdef"}},
      {path: /b, contents: {source: "data:,REDACTED-9-bytes-key-aaaa-digest-0123456789abcdef"}},
      {path: /c, contents: {source: "data:,REDACTED-9-bytes-key-aaaa-digest-0123456789abcdef"}}]}}}
  new:
    spec: {config: {storage: {files: [
      {path: /a, contents: {source: "data:,REDACTED-9-bytes-key-aaaa-digest-fedcba9876543210"}},
      {path: /b, contents: {source: "data:,REDACTED-9-bytes-key-bbbb-digest-fedcba9876543210"}},
      {path: /c, contents: {source: "data:,REDACTED-8-bytes-key-bbbb-digest-fedcba9876543210"}}]}}}
  want: [{name: file /a, hidden: true}, {name: file /c, hidden: true}]
an item is not named by a secret:
  old: {spec: {}}
  new: {spec: {mirrors: [{source: "https://me:Zq81vKw0pLx7@example.com/a", port2: 1}]}}
  want: [{name: "spec.mirrors[REDACTED].port2", hidden: true}]
