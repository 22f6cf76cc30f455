# want is the document's JSON.
- name: lines
  text: |
    a:
      # note
      b: 1

    c:
    - x
    - d:
        late
  want: |-
    {"a":{

    "b":1},

    "c":[
    "x",
    {"d":
    "late"}]}
- name: long scalars
  text: |
    a: one
      two
    b: |
      x
      y
    c: 1
  want: |-
    {"a":"one two",

    "b":"x\ny\n",


    "c":1}
- name: line separator
  text: "a: |\n  x\L  y\nb: 1\n"
  want: "{\"a\":\"x\Ly\\n\",\n\n\"b\":1}"
- name: types
  text: 'a: [yes, Off, ~, 0x1F, 0644, 1_000, 1e3, .5, 1.2.3, 2024-01-02T03:04:05Z, ''1'', !!str 2, .inf]'
  want: '{"a":[true,false,null,31,420,1000,1000,0.5,"1.2.3","2024-01-02T03:04:05Z","1","2",".inf"]}'
- name: keys
  text: 'a: {1: a, true: b, 0x10: c, ~: d}'
  want: '{"a":{"1":"a","true":"b","16":"c","null":"d"}}'
- name: condition
  text: |
    conditions:
    - status: True
      other: True
    status: False
  want: |-
    {"conditions":[
    {"status":"True",
    "other":true}],
    "status":false}
- name: duplicate keys
  text: |
    a: {x: 1}
    b: 2
    a: {z: 3}
  want: |-
    {
    "b":2,
    "a":{"z":3}}
- name: duplicate keys in JSON
  text: '{"a":1,"a":2,"b":{"c":1,"d":2,"c":3},"a":4}'
  want: '{"b":{"d":2,"c":3},"a":4}'
- name: merge
  text: |
    a: &a
      p: 1
      q: 2
    b:
      p: 0
      <<: [*a, {q: 3, r: 4}]
  want: |-
    {"a":{
    "p":1,
    "q":2},
    "b":{
    "p":0,
    "q":2,"r":4}}
- name: escapes
  text: '{"a": "\u003cb\u003e \u0026 \/ \u00e9 \ud83d\ude00 \ud83d \u000a \u0022 \u0001"}'
  want: '{"a":"<b> & / é 😀 � \n \" \u0001"}'
- name: indented JSON
  text: |
    {
      "a": [
        1.50,
      ]
    }
  want: |-
    {
    "a":[
    1.50
    ]
    }
- name: dropped fields
  text: |
    metadata:
      managedFields:
      - a: 1
      annotations:
        kubectl.kubernetes.io/last-applied-configuration: x
    kind: Node
    status:
      a: 1
      images: []
  want: |-
    {"metadata":{


    "annotations":{
    }},
    "kind":"Node",
    "status":{
    "a":1
    }}
- name: node without kind
  text: '{"status":{"images":[],"nodeInfo":{}}}'
  want: '{"status":{"nodeInfo":{}}}'
- name: node of another group
  text: '{"apiVersion":"x/v1","kind":"Node","status":{"images":[]}}'
  want: '{"apiVersion":"x/v1","kind":"Node","status":{"images":[]}}'
