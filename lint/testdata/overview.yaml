apiVersion: v1
kind: List
items:
- {apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: dns},
   status: {versions: [{name: operator, version: 4.16.1}], conditions: [{type: Available, status: "True", message: fine}]}}
- {apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: etcd},
   status: {conditions: [{type: Available, status: "True"}, {type: Degraded, status: "True", message: one member is down}]}}
- {apiVersion: v1, kind: Node, metadata: {name: m0, labels: {node-role.kubernetes.io/worker: "", node-role.kubernetes.io/master: ""}},
   spec: {unschedulable: true}, status: {conditions: [{type: Ready, status: "True"}]}}
- {apiVersion: v1, kind: Node, metadata: {name: w0},
   status: {conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "True", message: full}]}}
- {apiVersion: v1, kind: Pod, metadata: {namespace: a, name: done}, status: {phase: Succeeded}}
- {apiVersion: v1, kind: Pod, metadata: {namespace: a, name: manifest}}
- {apiVersion: v1, kind: Pod, metadata: {namespace: a, name: waits}, spec: {containers: [{name: c}]},
   status: {phase: Pending, conditions: [{type: PodScheduled, status: "False", message: no room}]}}
- {apiVersion: v1, kind: Pod, metadata: {namespace: openshift-etcd, name: etcd}, spec: {nodeName: m0, containers: [{name: c}]},
   status: {phase: Pending, initContainerStatuses: [{name: i, restartCount: 4, state: {waiting: {reason: CrashLoopBackOff, message: back-off}}}],
            containerStatuses: [{name: c, state: {waiting: {reason: PodInitializing}}}]}}
