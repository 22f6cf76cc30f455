# want lists the documents as Kind/name@line, then the typed lists.
- name: empty
  text: ''
  want: ''
- name: only comments
  text: |
    # nothing
    ---
  want: ''
- name: 'null'
  text: |
    null
  want: ''
- name: array of strings
  text: |-
    [
      "forbidden: pods"
    ]
  want: ''
- name: one object
  text: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: a
      namespace: ns
  want: Pod/a@1
- name: no final newline
  text: |-
    apiVersion: v1
    kind: Pod
    metadata:
      name: a
      namespace: ns
  want: Pod/a@1
- name: list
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
    kind: List
    metadata:
      resourceVersion: ""
  want: Pod/a@3 Pod/b@8
- name: typed list
  text: |
    apiVersion: v1
    items:
    - metadata:
        name: a
    - metadata:
        name: b
    kind: PodList
    metadata: {}
  want: Pod/a@3 Pod/b@5 [v1 Pod]
- name: indented items
  text: |
    kind: List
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
  want: Pod/a@3 Pod/b@8
- name: nested lists
  text: |
    apiVersion: v1
    items:
    - apiVersion: v1
      items:
      - metadata:
          name: a
      - metadata:
          name: b
      kind: PodList
      metadata: {}
    - apiVersion: v1
      kind: Pod
      metadata:
        name: a
        namespace: ns
    kind: List
    metadata:
      resourceVersion: ""
  want: Pod/a@5 Pod/b@7 Pod/a@11 [v1 Pod]
- name: null items
  text: |
    apiVersion: v1
    items: null
    kind: PodList
  want: '[v1 Pod]'
- name: no items
  text: '{"kind":"PodList","apiVersion":"v1","metadata":{}}'
  want: '[v1 Pod]'
- name: null items without kind
  text: '{"items":null}'
  want: ''
- name: object with items
  text: |
    kind: Menu
    metadata:
      name: m
    items:
    - a: 1
  want: Menu/m@1
- name: object named like a list
  text: |
    kind: AllowList
    metadata:
      name: m
  want: AllowList/m@1
- name: no kind
  text: |
    a: 1
    ---
    b: 2
  want: /@1 /@3
- name: sequence
  text: |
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
  want: Pod/a@1 Pod/b@6
- name: documents
  text: |
    %YAML 1.1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: a
      namespace: ns
    ...
    --- # next
    apiVersion: v1
    kind: Pod
    metadata:
      name: b
      namespace: ns
    ---
  want: Pod/a@3 Pod/b@10
- name: appended output
  text: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: a
      namespace: ns
    apiVersion: v1
    kind: Pod
    metadata:
      name: b
      namespace: ns
    apiVersion: v1
    items:
    - metadata:
        name: a
    - metadata:
        name: b
    kind: PodList
    metadata: {}
  want: Pod/a@1 Pod/b@6 Pod/a@13 Pod/b@15 [v1 Pod]
- name: appended with a byte order mark
  text: "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  namespace: ns\n\uFEFFapiVersion: v1\nkind: Pod\nmetadata:\n  name: b\n  namespace: ns\n"
  want: Pod/a@1 Pod/b@6
- name: flow style
  text: |
    {kind: Pod,
     metadata: {name: a}}
    --- {kind: Pod, metadata: {name: b}}
  want: Pod/a@1 Pod/b@3
- name: flow style with long quotes
  text: |
    {kind: Pod, a: 'it''s }
      ]', b: it's, # }
      c: "\"}
      "}
    $ exit
  want: Pod/@1
- name: JSON values and text on one line
  text: '{"apiVersion":"v1","kind":"Pod","metadata":{"name":"a","namespace":"ns"}} and, {"apiVersion":"v1","kind":"Pod","metadata":{"name":"b","namespace":"ns"}}$ '
  want: Pod/a@1 Pod/b@1
- name: alias of another item
  text: |
    items:
    - &p
      kind: Pod
    - <<: *p
      metadata: {name: b}
  want: Pod/@2 Pod/b@4
- name: quote that goes on at the margin
  text: |
    items:
    - a: "x
    - y"
    - b: 1
  want: /@2 /@4
- name: JSON array
  text: |-
    [
    {"apiVersion":"v1","kind":"Pod","metadata":{"name":"a","namespace":"ns"}},
    {"apiVersion":"v1","kind":"Pod","metadata":{"name":"b","namespace":"ns"}}
    ]
  want: Pod/a@2 Pod/b@3
- name: JSON list with kind last
  text: '{"apiVersion":"v1","items":[{"metadata":{"name":"a"}}],"kind":"PodList"}'
  want: Pod/a@1 [v1 Pod]
- name: JSON values
  text: |-
    {"apiVersion":"v1","kind":"Pod","metadata":{"name":"a","namespace":"ns"}}{"apiVersion":"v1","kind":"Pod","metadata":{"name":"b","namespace":"ns"}}
    {"apiVersion":"v1","kind":"Pod","metadata":{"name":"a","namespace":"ns"}}
  want: Pod/a@1 Pod/b@1 Pod/a@2
- name: JSON amid text
  text: |
    pods:
    {"apiVersion":"v1","kind":"Pod","metadata":{"name":"a","namespace":"ns"}}
    level: info
    [INFO] more
    {"apiVersion":"v1","kind":"Pod","metadata":{"name":"b","namespace":"ns"}}
    bye
  want: Pod/a@2 Pod/b@5
- name: JSON and YAML
  text: |
    ---
    {"apiVersion":"v1","kind":"Pod","metadata":{"name":"a","namespace":"ns"}}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: b
      namespace: ns
  want: Pod/a@2 Pod/b@4
- name: dumped logs
  text: |-
    {"apiVersion":"v1","kind":"Pod","metadata":{"name":"a","namespace":"ns"}}
    ==== START logs for container c of pod ns/a ====
    {"cut
    ==== END logs for container c of pod ns/a ====
    {"apiVersion":"v1","kind":"Pod","metadata":{"name":"b","namespace":"ns"}}
  want: Pod/a@1 Pod/b@5
- name: prompts
  text: "[core@host ~]$ oc get pod a -o yaml\napiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  namespace: ns\n[core@host ~]$ oc get pod b -o yaml\napiVersion: v1\nkind: Pod\nmetadata:\n  name: b\n  namespace: ns\n[core@host ~]$ "
  want: Pod/a@2 Pod/b@8
- name: warnings
  text: |
    Warning: v1 is deprecated: use v2
    W0102 03:04:05.000000 1 x.go:1] slow: yes
    apiVersion: v1
    kind: Pod
    metadata:
      name: a
      namespace: ns
    Error from server (NotFound): pods "c" not found
    error: a: b
  want: Pod/a@3
- name: Markdown
  text: |
    Here is the pod:

    ```yaml
    apiVersion: v1
    kind: Pod
    metadata:
      name: a
      namespace: ns
    ```
    Note: it is down
    - since noon
  want: Pod/a@4
- name: label above
  text: |
    Output:
    apiVersion: v1
    items:
    - metadata:
        name: a
    - metadata:
        name: b
    kind: PodList
    metadata: {}
    Thanks: me
  want: Pod/a@4 Pod/b@6 [v1 Pod]
- name: indented paste
  text: |
    See:

        apiVersion: v1
        items:
        - metadata:
            name: a
        - metadata:
            name: b
        kind: PodList
        metadata: {}
        ---
        apiVersion: v1
        kind: Pod
        metadata:
          name: a
          namespace: ns
    Thanks
  want: Pod/a@5 Pod/b@7 Pod/a@12 [v1 Pod]
- name: paste indented by a tab
  text: "\tapiVersion: v1\n\titems:\n\t- metadata:\n\t    name: a\n\t- metadata:\n\t    name: b\n\tkind: PodList\n\tmetadata: {}\n"
  want: Pod/a@3 Pod/b@5 [v1 Pod]
- name: colours
  text: "\e]0;title\a$ oc\n\e[36mkind\e[0m: \e[1;32mPod\e(B\e[m\n"
  want: Pod/@2
- name: NUL padding
  text: "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  namespace: ns\n\0\0---\napiVersion: v1\nkind: Pod\nmetadata:\n  name: b\n  namespace: ns\n\0\0\0"
  want: Pod/a@1 Pod/b@7
- name: files padded to a block
  text: "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  namespace: ns\n\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\
    \0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0apiVersion: v1\nkind: Pod\nmetadata:\n  name: b\n  namespace: ns\n"
  want: Pod/a@1 Pod/b@6
- name: trailing blanks
  text: "--- \t\napiVersion: v1 \t\nitems: \t\n- metadata: \t\n    name: a \t\n- metadata: \t\n    name: b \t\nkind: PodList \t\nmetadata: {} \t\n"
  want: Pod/a@4 Pod/b@6 [v1 Pod]
