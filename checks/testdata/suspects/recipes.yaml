# Each recipe is steps of plant_steps_test.go. An age such as 20m counts back from the end of the bundle.
recipes:
  # namespace, pods (a glob, or GLOB@NODE in ${...}), container, age, error
  crash: |
    -- symptom Pod $1/$2 --
    status:
      conditions: [{type: Ready, status: "False", reason: ContainersNotReady, lastTransitionTime: "${$4}"}]
      containerStatuses:
      - name: $3
        ready: false
        restartCount: 4
        state: {running: null, waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container}}
        lastState: {terminated: {exitCode: 1, reason: Error, startedAt: "${3m}", finishedAt: "${2m}", message: '$5'}}
  # node, age
  down: |
    -- symptom Node $1 --
    status:
      conditions: [{type: Ready, status: Unknown, reason: NodeStatusUnknown, lastTransitionTime: "${$2}", message: Kubelet stopped posting node status.}]
  # operator, age, error
  degraded: |
    -- symptom ClusterOperator.config.openshift.io $1 --
    status:
      conditions: [{type: Degraded, status: "True", reason: SyncError, lastTransitionTime: "${$2}", message: '$3'}]
  # kind, objects, patch
  set: |
    -- cause $1 $2 --
    $3
  # kind, objects, manager, age, patch
  edit: |
    -- cause $1 $2 --
    $5
    -- cause $1 $2 --
    metadata: {managedFields: [{manager: $3, operation: Update, time: "${$4}", fieldsV1: $owned}]}
  # apiVersion, kind, metadata, age, the rest; without managedFields, as older must-gathers are
  appear: |
    -- file planted/$2-$4.yaml --
    apiVersion: $1
    kind: $2
    metadata: {$3, creationTimestamp: "${$4}"}
    $5
  # the same, with a manager before the age
  create: |
    -- file planted/$2-$5.yaml --
    apiVersion: $1
    kind: $2
    metadata: {$3, creationTimestamp: "${$5}", managedFields: [{manager: $4, operation: Update, time: "${$5}", fieldsV1: $owned}]}
    $6
  # namespace, Deployment, its ReplicaSet's hash, pods that move to the new one, age, patch to the pod's spec
  rollout: |
    -- cause ReplicaSet.apps $1/$2-$3 --
    metadata: {name: $2-7d9c5b6f44, creationTimestamp: "${$5}", annotations: {deployment.kubernetes.io/revision: "20"}}
    spec: {template: {spec: $6}}
    -- cause Pod $1/$4 --
    metadata: {ownerReferences: null}
    -- cause Pod $1/$4 --
    metadata: {creationTimestamp: "${$5}", labels: {pod-template-hash: 7d9c5b6f44}, ownerReferences: [{kind: ReplicaSet, name: $2-7d9c5b6f44}]}
    spec: $6
  # the host's directory, its number, MTU, resolver, and more routes, listeners and failed units
  host: |
    -- file $1/network/ip-addr.txt --
    1: lo: <LOOPBACK,UP,LOWER_UP> mtu 65536 qdisc noqueue state UNKNOWN
    2: ens5: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu $3 qdisc mq state UP
    1$2: veth$2a1b2c@if3: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 8951 qdisc noqueue state UP
    -- file $1/network/resolv.conf --
    nameserver $4
    -- file $1/network/ip-route.txt --
    default via 10.0.128.1 dev ens5 proto dhcp src 10.0.130.$2 metric 100
    10.13$2.0.0/23 dev tun0 scope link
    $5
    -- file $1/network/ss.txt --
    tcp LISTEN 0 128 *:22 *:* users:(("sshd",pid=1$2,fd=3))
    tcp LISTEN 0 128 *:10250 *:* users:(("kubelet",pid=2$2,fd=3))
    tcp LISTEN 0 128 *:4100$2 *:* users:(("crio",pid=3$2,fd=3))
    $6
    -- file $1/failed-units.txt --
    UNIT LOAD ACTIVE SUB DESCRIPTION
    $7
  # path, line
  file: |
    -- file $1 --
    $2
  # unit, node, line
  journal: |
    -- journal $1 $2 --
    $3

always:
- "host | control-plane/${master0} | 1 | 9001 | 10.0.0.2 |  |  | "
- "host | control-plane/${master1} | 2 | 9001 | 10.0.0.2 |  |  | "
- "host | control-plane/${master2} | 3 | 9001 | 10.0.0.2 |  |  | "
- "host | workers/${worker0} | 4 | 9001 | 10.0.0.2 |  |  | "
- "host | workers/${worker1} | 5 | 9001 | 10.0.0.2 |  |  | "
- "host | workers/${worker2} | 6 | 9001 | 10.0.0.2 |  |  | "
- "edit | Deployment.apps | openshift-insights/insights-operator | kubectl-edit | 21m | {spec: {progressDeadlineSeconds: 900}}"
- "create | v1 | ConfigMap | namespace: openshift-dns, name: notes | kubectl-create | 22m | data: {owner: networking}"
- "create | networking.k8s.io/v1 | NetworkPolicy | namespace: default, name: quiet | oc | 31m | spec: {podSelector: {}, policyTypes: [Egress]}"
- "edit | Scheduler.config.openshift.io | cluster | Mozilla | 5m | {spec: {profile: HighNodeUtilization}}"
- "create | config.openshift.io/v1 | Build | name: second | oc | 23m | spec: {buildDefaults: {gitProxy: {noProxy: example.com}}}"
