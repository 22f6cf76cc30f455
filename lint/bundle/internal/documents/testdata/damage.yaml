# Damage costs only what is damaged: want lists what is left, and line is where the error points.
- name: text
  text: |2

    No resources found
  want: ''
  line: 2
- name: error message
  text: |
    error: the server is down
  want: ''
  line: 1
- name: bad item
  text: |
    apiVersion: v1
    items:
    - apiVersion: v1
      kind: Pod
      metadata:
        name: a
        namespace: ns
    - kind: Pod
      metadata:
        name: x
      spec:
        a: b: c
        b: 2
    - apiVersion: v1
      kind: Pod
      metadata:
        name: b
        namespace: ns
    kind: List
    metadata:
      resourceVersion: ""
  want: Pod/a@3 Pod/b@14
  line: 12
- name: open quote
  text: |
    apiVersion: v1
    items:
    - apiVersion: v1
      kind: Pod
      metadata:
        name: a
        namespace: ns
    - kind: Pod
      metadata:
        name: x
      spec:
        a: "open
        b: 2
    - apiVersion: v1
      kind: Pod
      metadata:
        name: b
        namespace: ns
    kind: List
    metadata:
      resourceVersion: ""
  want: Pod/a@3 Pod/b@14
  line: 12
- name: hole
  text: "apiVersion: v1\nitems:\n- apiVersion: v1\n  kind: Pod\n  metadata:\n    name: a\n    namespace: ns\n- kind: Pod\n  metadata:\n    name: x\n  spec:\n    a: x\0\0y\n    b: 2\n- apiVersion: v1\n  kind: Pod\n  metadata:\n    name: b\n    namespace: ns\nkind: List\nmetadata:\n  resourceVersion: \"\"\n"
  want: Pod/a@3 Pod/b@14
  line: 12
- name: hole up to the end of a line
  text: "apiVersion: v1\nitems:\n- apiVersion: v1\n  kind: Pod\n  metadata:\n    name: a\n    namespace: ns\n- kind: Pod\n  metadata:\n    name: x\n  spec:\n    a: x\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\n    b: 2\n- apiVersion: v1\n  kind: Pod\n  metadata:\n    name: b\n    namespace: ns\nkind: List\nmetadata:\n  resourceVersion: \"\"\n"
  want: Pod/a@3 Pod/b@14
  line: 12
- name: stray line
  text: |
    apiVersion: v1
    items:
    - apiVersion: v1
      kind: Pod
      metadata:
        name: a
        namespace: ns
    - kind: Pod
      metadata:
        name: x
      spec:
        a: 1
    <snip>
        b: 2
    - apiVersion: v1
      kind: Pod
      metadata:
        name: b
        namespace: ns
    kind: List
    metadata:
      resourceVersion: ""
  want: Pod/a@3 Pod/b@15
  line: 13
- name: stray warning
  text: |
    apiVersion: v1
    items:
    - apiVersion: v1
      kind: Pod
      metadata:
        name: a
        namespace: ns
    - kind: Pod
      metadata:
        name: x
      spec:
        a: 1
    Warning: slow
        b: 2
    - apiVersion: v1
      kind: Pod
      metadata:
        name: b
        namespace: ns
    kind: List
    metadata:
      resourceVersion: ""
  want: Pod/a@3 Pod/b@15
  line: 12
- name: first dash lost
  text: |
    items:
    <snip>
      kind: Pod
    - apiVersion: v1
      kind: Pod
      metadata:
        name: b
        namespace: ns
  want: Pod/b@4
  line: 3
- name: stray line in an object
  text: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: a
      namespace: ns
    <snip>
    status: {}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: b
      namespace: ns
  want: Pod/b@9
  line: 6
- name: bad document
  text: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: a
      namespace: ns
    ---
    kind: a: b
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: b
      namespace: ns
  want: Pod/a@1 Pod/b@9
  line: 7
- name: list cut after a line
  text: |
    apiVersion: v1
    items:
    - apiVersion: v1
      kind: Pod
      metadata:
        name: a
        namespace: ns
    - apiVersion: v1
      kind: Pod
      metadata:
        name: b
        namespace: ns
  want: Pod/a@3
  line: 12
- name: cut list and another
  text: |
    apiVersion: v1
    items:
    - apiVersion: v1
      kind: Pod
      metadata:
        name: a
        namespace: ns
    - kind: Pod
    apiVersion: v1
    items:
    - apiVersion: v1
      kind: Pod
      metadata:
        name: b
        namespace: ns
    kind: List
    metadata:
      resourceVersion: ""
  want: Pod/a@3 Pod/b@11
  line: 8
- name: list cut in its kind
  text: |-
    apiVersion: v1
    items:
    - apiVersion: v1
      kind: Pod
      metadata:
        name: a
        namespace: ns
    ki
  want: Pod/a@3
  line: 8
- name: cut in a key
  text: |-
    apiVersion: v1
    kind: Pod
    metadata:
      name: a
      namespace: ns
    stat
  want: ''
  line: 6
- name: cut in a nested key
  text: |-
    apiVersion: v1
    kind: Pod
    metadata:
      name: a
      namespace: ns
      resourceVer
  want: ''
  line: 6
- name: cut before a value
  text: |-
    apiVersion: v1
    kind: Pod
    metadata:
      name: a
      namespace: ns
    status:
      phase:
  want: ''
  line: 7
- name: cut before the kind
  text: |-
    apiVersion: v1
    data:
      a: b
  want: ''
  line: 3
- name: cut before the name
  text: |-
    kind: Pod
    metadata:
      creationTimestamp: "2024-01-02T03:04:05Z"
      labels:
        a: b
  want: ''
  line: 5
- name: cut JSON
  text: |
    {"apiVersion":"v1","kind":"Pod","metadata":{"name":"a","namespace":"ns"}}
    {"apiVersion":"v1","kind":"Pod
  want: Pod/a@1
  line: 2
- name: cut JSON list
  text: '{"kind":"PodList","apiVersion":"v1","items":[{"metadata":{"name":"a"}},{"metadata":{"name":"b"}'
  want: Pod/a@1 [v1 Pod]
  line: 1
- name: cut JSON and another
  text: |-
    {
      "spec": [
        {"a": "b
    {"apiVersion":"v1","kind":"Pod","metadata":{"name":"b","namespace":"ns"}}
  want: Pod/b@4
  line: 3
- name: bad JSON item
  text: |
    {
      "items": [
        {"apiVersion":"v1","kind":"Pod","metadata":{"name":"a","namespace":"ns"}},
        {"a": tru},
        {"apiVersion":"v1","kind":"Pod","metadata":{"name":"b","namespace":"ns"}}
      ]
    }
  want: Pod/a@3 Pod/b@5
  line: 4
- name: brace missing
  text: |
    {
      "items": [
        {"apiVersion":"v1","kind":"Pod","metadata":{"name":"a","namespace":"ns"}},
        {"a": {"b": 1},
        {"apiVersion":"v1","kind":"Pod","metadata":{"name":"b","namespace":"ns"}}
      ]
    }
  want: Pod/a@3 Pod/b@5
  line: 5
- name: brace too many
  text: |
    {
      "items": [
        {"apiVersion":"v1","kind":"Pod","metadata":{"name":"a","namespace":"ns"}},
        {"a": 1}, "b": 2},
        {"apiVersion":"v1","kind":"Pod","metadata":{"name":"b","namespace":"ns"}}
      ]
    }
  want: Pod/a@3 Pod/b@5
  line: 4
- name: brace too many at the top
  text: '{"kind": "Pod"}, "status": {}}'
  want: ''
  line: 1
- name: bad item on one line
  text: '[{"apiVersion":"v1","kind":"Pod","metadata":{"name":"a","namespace":"ns"}},{"a":"\q"},{"apiVersion":"v1","kind":"Pod","metadata":{"name":"b","namespace":"ns"}}]'
  want: Pod/a@1 Pod/b@1
  line: 1
