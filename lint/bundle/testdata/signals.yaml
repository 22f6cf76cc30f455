- topic: the state of a signal
  pattern: {literals: [boom], clearedby: {literals: [recovered]}}
  show: '{{range .Signals pattern}}{{state .State}} {{end}}'
  parts:
  - &atEleven |
    -- timestamp --
    2024-05-01 13:00:00.5 +0200 CEST m=+0.1
  - &kubelet |
    -- control-plane/m0/journals/kubelet.log --
  - &whole |
    -- control-plane/m0/journals/journal.log --
  - &current |
    -- namespaces/openshift-dns/pods/p/c/c/logs/current.log --
  - &previous |
    -- namespaces/openshift-dns/pods/p/c/c/logs/previous.log --
  - &readyNode |
    -- node.yaml --
    apiVersion: v1
    kind: Node
    metadata: {name: m0}
    status: {conditions: [{type: Ready, status: 'True'}]}
  - &readyPod |
    -- pod.yaml --
    apiVersion: v1
    kind: Pod
    metadata: {namespace: openshift-dns, name: p}
    status:
      phase: Running
      containerStatuses: [{name: c, ready: true, }]
  - &unreadyPod |
    -- pod.yaml --
    apiVersion: v1
    kind: Pod
    metadata: {namespace: openshift-dns, name: p}
    status:
      phase: Running
      containerStatuses: [{name: c, ready: false, }]
  - &recentEvent |
    -- event.yaml --
    apiVersion: v1
    kind: Event
    metadata: {namespace: openshift-dns, name: e}
    involvedObject: {kind: Pod, namespace: openshift-dns, name: p}
    type: Warning
    message: boom
    lastTimestamp: '2024-05-01T10:55:00Z'
  - &oldEvent |
    -- event.yaml --
    apiVersion: v1
    kind: Event
    metadata: {namespace: openshift-dns, name: e}
    involvedObject: {kind: Pod, namespace: openshift-dns, name: p}
    type: Warning
    message: boom
    lastTimestamp: '2024-05-01T10:05:00Z'
  cases:
  - name: to the end
    files: [*kubelet, '{{journal 0 59 "m0 kubelet[1]: boom"}}']
    want: failing
  - name: stopped long ago
    files: [*kubelet, '{{journal 0 9 "m0 kubelet[1]: boom"}}', '{{journal 10 59 "m0 kubelet[1]: fine"}}']
    want: history
  - name: stopped lately, against its rhythm
    files: [*kubelet, '{{journal 0 45 "m0 kubelet[1]: boom"}}', '{{journal 46 59 "m0 kubelet[1]: fine"}}']
    want: history
  - name: once, lately
    files: [*kubelet, '{{journal 45 45 "m0 kubelet[1]: boom"}}', '{{journal 46 59 "m0 kubelet[1]: fine"}}']
    want: failing
  - name: cleared
    files: [*kubelet, '{{journal 0 58 "m0 kubelet[1]: boom"}}', '{{journal 59 59 "m0 kubelet[1]: recovered"}}']
    want: history
  - name: old last word of an unknown unit
    files: [*atEleven, *kubelet, '{{journal 0 9 "m0 kubelet[1]: boom"}}']
    want: failing
  - name: old last word on a ready node
    files: [*atEleven, *readyNode, *kubelet, '{{journal 0 9 "m0 kubelet[1]: boom"}}']
    want: history
  - name: recent on a ready node
    files: [*atEleven, *readyNode, *kubelet, '{{journal 0 59 "m0 kubelet[1]: boom"}}']
    want: lingering
  - name: earlier boot
    files: [*kubelet, '{{journal 0 57 "m0 kubelet[1]: boom"}}', '~~ Boot 1f ~~', '{{journal 58 59 "m0 kubelet[1]: fine"}}']
    want: history
  - name: unit that then succeeded
    files:
    - *whole
    - '{{journal 0 58 "m0 kubelet[1]: boom"}}'
    - '{{journal 59 59 "m0 systemd[1]: kubelet.service: Deactivated successfully."}}'
    want: history
  - name: program that ended long ago
    files: [*whole, '{{journal 0 5 "m0 ignition[1]: boom"}}', '{{journal 6 59 "m0 kubelet[1]: fine"}}']
    want: history
  - name: unit that failed long ago
    files:
    - *whole
    - '{{journal 0 5 "m0 a[1]: boom"}}'
    - '{{journal 5 5 "m0 systemd[1]: a.service: Failed with result ''exit-code''."}}'
    - '{{journal 6 59 "m0 kubelet[1]: fine"}}'
    want: failing
  - name: before the clock was set back
    files: [*whole, '{{journal 480 485 "m0 ignition[1]: boom"}}', '{{journal 0 59 "m0 kubelet[1]: fine"}}']
    want: history
  - name: after the clock was set back
    files:
    - *whole
    - '{{journal 480 485 "m0 ignition[1]: fine"}}'
    - '{{journal 0 59 "m0 kubelet[1]: boom"}}'
    - '{{repeat (journal 59 59 "m0 kubelet[1]: fine") 20}}'
    want: failing
  - name: first host of a concatenation
    files: ['-- nodes/masters-journal --', '{{journal 0 59 "m0 kubelet[1]: boom"}}', '{{journal 0 59 "m1 kubelet[1]: fine"}}']
    want: failing
  - name: across the new year
    files: [*kubelet, 'Dec 31 23:58:00 m0 kubelet[1]: boom', '{{repeat "Jan 01 00:02:00 m0 kubelet[1]: fine\n" 20}}']
    want: failing
  - name: undated, at the end
    files:
    - |
      -- x.log --
      fine
      boom
    want: failing
  - name: undated, far from the end
    files:
    - |
      -- x.log --
      boom
    - '{{repeat "fine\n" 50}}'
    want: history
  - name: last word above a stack trace
    files: [*atEleven, *unreadyPod, *previous, '{{podLog 0 0 "boom"}}', '{{repeat (podLog 0 0 "\t/a.go:1 +0x1") 500}}']
    want: failing
  - name: earlier run of a ready container
    files: [*atEleven, *readyPod, *previous, '{{podLog 50 59 "boom"}}']
    want: history
  - name: ready container
    files: [*atEleven, *readyPod, *current, '{{podLog 50 59 "boom"}}']
    want: lingering
  - name: ready container, degraded operator
    files:
    - *atEleven
    - *readyPod
    - |
      -- co.yaml --
      apiVersion: config.openshift.io/v1
      kind: ClusterOperator
      metadata: {name: dns}
      status:
        conditions: [{type: Degraded, status: 'True', message: x}]
    - *current
    - '{{podLog 50 59 "boom"}}'
    want: failing
  - name: unknown pod, healthy operator
    files:
    - *atEleven
    - |
      -- co.yaml --
      apiVersion: config.openshift.io/v1
      kind: ClusterOperator
      metadata: {name: dns}
      status:
        conditions: [{type: Degraded, status: 'False', message: x}]
    - *current
    - '{{podLog 0 9 "boom"}}'
    want: history
  - name: running between two crashes
    files:
    - *atEleven
    - |
      -- pod.yaml --
      apiVersion: v1
      kind: Pod
      metadata: {namespace: openshift-dns, name: p}
      status:
        phase: Running
        containerStatuses: [{name: c, ready: true, restartCount: 5, state: {running: {startedAt: '2024-05-01T10:59:00Z'}}, lastState: {terminated: {exitCode: 1, finishedAt: '2024-05-01T10:58:00Z'}}}]
    - *previous
    - '{{podLog 57 57 "boom"}}'
    want: failing
  - name: running pod whose status says no more
    files:
    - *atEleven
    - |
      -- p.yaml --
      apiVersion: v1
      kind: Pod
      metadata: {namespace: openshift-dns, name: p}
      status: {phase: Running}
    - *current
    - '{{podLog 50 59 "boom"}}'
    want: failing
  - name: bad condition
    files:
    - |
      -- co.yaml --
      apiVersion: config.openshift.io/v1
      kind: ClusterOperator
      metadata: {name: dns}
      status:
        conditions: [{type: Degraded, status: 'True', message: boom}]
    want: failing
  - name: progressing for an hour
    files:
    - *atEleven
    - |
      -- co.yaml --
      apiVersion: config.openshift.io/v1
      kind: ClusterOperator
      metadata: {name: dns}
      status:
        conditions: [{type: Progressing, status: 'True', message: boom, lastTransitionTime: '2024-05-01T10:00:00Z'}]
    want: failing
  - name: progressing for ten minutes
    files:
    - *atEleven
    - |
      -- co.yaml --
      apiVersion: config.openshift.io/v1
      kind: ClusterOperator
      metadata: {name: dns}
      status:
        conditions: [{type: Progressing, status: 'True', message: boom, lastTransitionTime: '2024-05-01T10:50:00Z'}]
    want: lingering
  - name: condition of a declared kind
    files:
    - |
      -- co.yaml --
      apiVersion: config.openshift.io/v1
      kind: Widget
      metadata: {name: dns}
      status:
        conditions: [{type: Degraded, status: 'True', message: boom}]
    want: failing
  - name: last word above a traceback
    files:
    - |
      -- x.log --
      boom
    - '{{repeat "  File \"a.py\", line 1, in f\n    raise E(''boom'')\n" 50}}'
    want: failing
  - name: good condition
    files:
    - |
      -- co.yaml --
      apiVersion: config.openshift.io/v1
      kind: ClusterOperator
      metadata: {name: dns}
      status:
        conditions: [{type: Degraded, status: 'False', message: boom}]
    want: lingering
  - name: waiting container
    files:
    - |
      -- pod.yaml --
      apiVersion: v1
      kind: Pod
      metadata: {namespace: openshift-dns, name: p}
      status:
        phase: Running
        containerStatuses: [{name: c, ready: false, state: {waiting: {message: boom}}}]
    want: failing
  - name: old exit of a ready container
    files:
    - |
      -- pod.yaml --
      apiVersion: v1
      kind: Pod
      metadata: {namespace: openshift-dns, name: p}
      status:
        phase: Running
        containerStatuses: [{name: c, ready: true, lastState: {terminated: {message: boom}}}]
    want: history
  - name: recent event
    files: [*atEleven, *recentEvent]
    want: failing
  - name: recent event of the newer API
    files:
    - *atEleven
    - |
      -- namespaces/a/events.k8s.io/events.yaml --
      {metadata: {name: e}, note: boom, deprecatedFirstTimestamp: '2024-05-01T09:00:00Z', deprecatedLastTimestamp: '2024-05-01T10:55:00Z'}
    want: failing
  - name: condition in an old dump
    files:
    - |
      -- nodes.json --
      {"Items":[{"name":"m0","creationTimestamp":null,"Status":{"Conditions":[{"Type":"Ready","Status":"False","Message":"boom"}]}}]}
    want: failing
  - name: old event
    files: [*atEleven, *oldEvent]
    want: history
  - name: event of a pod that is now ready
    files: [*atEleven, *recentEvent, *readyPod]
    want: lingering
  - name: last event of a pod that is down
    files: [*atEleven, *oldEvent, *unreadyPod]
    want: failing
  - name: record of a failure
    files:
    - |
      -- bootstrap/services/a.json --
      [{"phase":"service end","result":"failure","errorMessage":"boom"}]
    want: failing
  - name: record of a failure, then a success
    files:
    - |
      -- bootstrap/services/a.json --
      [{"phase":"stage end","result":"failure","errorMessage":"boom"},{"phase":"service end","result":"success"}]
    want: history

- topic: now
  show: '{{.Now.Time.Format "2006-01-02T15:04:05Z07:00"}}'
  cases:
  - want: '2024-05-01T12:00:00Z'
    files:
    - |
      -- manifest.json --
      {"schemaVersion":1,"complete":true,"finishedAt":"2024-05-01T12:00:00Z","items":[]}
    - *atEleven
    - *kubelet
    - '{{journal 0 30 "m0 kubelet[1]: x"}}'
  - want: '2024-05-01T11:00:00Z'
    files: [*atEleven, *kubelet, '{{journal 0 30 "m0 kubelet[1]: x"}}']
  - want: '2024-05-01T10:40:00Z'
    files:
    - |
      -- event.yaml --
      apiVersion: v1
      kind: Event
      metadata: {namespace: openshift-dns, name: e}
      involvedObject: {kind: Pod, namespace: openshift-dns, name: p}
      type: Warning
      message: boom
      lastTimestamp: '2024-05-01T10:40:00Z'
    - *kubelet
    - '{{journal 0 30 "m0 kubelet[1]: x"}}'
  - want: '2023-05-01T10:30:00Z'
    files: ['-- log-bundle-20230501060000/bootstrap/journals/a.log --', '{{journal 0 30 "b a[1]: x"}}']
  - want: '2019-05-01T10:30:00Z'
    files: [*kubelet, '~~ Logs begin at Tue 2019-04-30 10:00:00 UTC. ~~', '{{journal 0 30 "m0 kubelet[1]: x"}}']

- topic: ages are unknown with statuses alone
  show: '{{.Lasted (index (index (.Objects (kind "config.openshift.io" "ClusterOperator")) 0).Conditions 0).Since 3600000000000}}'
  cases:
  - name: so a threshold of an hour hides no fault
    files:
    - |
      -- co.yaml --
      {"apiVersion":"config.openshift.io/v1","kind":"ClusterOperator","metadata":{"name":"a"},
       "status":{"conditions":[{"type":"Degraded","status":"True","lastTransitionTime":"2024-05-01T10:00:00Z"}]}}
    want: 'true'

- topic: a signal folds its lines
  pattern: {literals: [port], regexp: 'port (?P<port>\d+) try \d'}
  show: |
    {{len (.Signals pattern)}} signals; {{with index (.Signals pattern) 1}}port {{.Capture "port"}} x{{.Count}} in {{.Pod}},
    lines {{.First.Line}} to {{.Last.Line}} and {{.LinesAfter}} more, between {{printf "%q and %q" .Last.Before .Last.After}}{{end}}
  cases:
  - name: by their captures
    files: [*current, a, "port 1 try 1\n\nport 2 try 1", b, port 1 try 2, c, d, e]
    want: 2 signals; port 1 x2 in p, lines 2 to 6 and 3 more, between ["port 2 try 1" "b"] and ["c" "d"]
