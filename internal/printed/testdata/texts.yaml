# Ages count back from 2025-01-01T12:00:00Z.
the states of pods:
  request: {resources: [pods], namespace: shop}
  text: |
    NAME   READY   STATUS                  RESTARTS      AGE
    a      2/2     Running                 0             2d3h
    b      1/2     CrashLoopBackOff        9 (40s ago)   1h
    c      0/1     Init:ImagePullBackOff   0             5m
    d      0/1     Completed               0             8h
    e      0/1     OOMKilled               3 (9s ago)    5m
    f      0/1     Evicted                 0             1y2d
    g      1/1     Terminating             0             3d
    h      0/1     Running                 7 (30s ago)   20m
    i      0/1     Error                   0             1m
  whole: [Pod/shop]
  shows: [status.phase, metadata.creationTimestamp]
  hides: [metadata.labels, spec.nodeName, spec.containers, status.conditions]
  want:
  - {metadata: {name: a, namespace: shop, creationTimestamp: "2024-12-30T09:00:00Z"}, status: {phase: Running, conditions: [{type: Ready, status: "True"}]}}
  - status: {phase: Running, conditions: [{status: "False"}], containerStatuses: [{restartCount: 9, ready: false, state: {waiting: {reason: CrashLoopBackOff}}}, {ready: true}]}
  - status: {phase: Pending, initContainerStatuses: [{state: {waiting: {reason: ImagePullBackOff}}}]}
  - status: {phase: Succeeded}
  - status: {phase: Running, containerStatuses: [{state: {terminated: {reason: OOMKilled, exitCode: 137}}}]}
  - status: {phase: Failed, reason: Evicted}
  - metadata: {deletionTimestamp: "2025-01-01T12:00:00Z"}
  - status: {containerStatuses: [{state: {running: {startedAt: "2025-01-01T11:59:30Z"}}, lastState: {terminated: {exitCode: -1}}}]}
  - status: {phase: Failed}

a table without a command is not whole, and has no namespace:
  text: |
    Here is what I see:
    NAME   READY   UP-TO-DATE   AVAILABLE   AGE
    web    1/3     3            1           9d

    Any ideas?
  unread: [1, 5]
  want: [{kind: Deployment, metadata: {namespace: NAMESPACE}, spec: {replicas: 3}, status: {readyReplicas: 1}}]

an abridged table is not whole:
  request: {resources: [nodes]}
  text: |
    NAME       STATUS                        ROLES                  AGE   VERSION
    master-0   Ready                         control-plane,master   9d    v1.29.1
    ...
    <redacted>   NotReady,SchedulingDisabled   <none>                 9d    v1.29.1
  unread: [3]
  shows: [spec.unschedulable]
  hides: [metadata.labels, spec.taints]
  want:
  - metadata: {labels: {node-role.kubernetes.io/master: "", node-role.kubernetes.io/control-plane: ""}}
  - {metadata: {name: <redacted>}, spec: {unschedulable: true}, status: {conditions: [{type: Ready, status: "False"}]}}

wide nodes:
  text: |
    NAME   STATUS   ROLES    AGE   VERSION   INTERNAL-IP   EXTERNAL-IP   OS-IMAGE             KERNEL-VERSION   CONTAINER-RUNTIME
    a      Ready    worker   9d    v1.30.1   192.0.2.1     <none>        Ubuntu 22.04.4 LTS   5.15.0-1         containerd://1.7.2
    b Ready worker 9d v1.30.1 192.0.2.2 <none> Ubuntu 22.04.4 LTS 5.15.0-1 containerd://1.7.2
  want:
  - &wideNode {status: {addresses: [{type: InternalIP}], nodeInfo: {osImage: Ubuntu 22.04.4 LTS, containerRuntimeVersion: "containerd://1.7.2"}}}
  - *wideNode

rows that grep left:
  text: |
    shop   web-1   0/1   Pending   0   3h
    worker-1   NotReady   worker   9d   v1.29.1
    dns   4.16.1   False   True   True   5m   no pods
  want: [{kind: Pod, metadata: {namespace: shop}}, {kind: Node}, {kind: ClusterOperator}]

get all, with owners by name and nothing of the other kinds:
  request: {resources: [all], namespace: shop, ended: true}
  text: |
    NAME       READY   STATUS    RESTARTS   AGE
    pod/db-0   0/1     Pending   0          3m

    NAME         TYPE       CLUSTER-IP   EXTERNAL-IP   PORT(S)                 AGE
    service/db   NodePort   172.30.0.1   <none>        80:30080/TCP,53/UDP     3m

    NAME                  READY   AGE
    statefulset.apps/db   0/1     3m
  whole: [CronJob/shop, DaemonSet/shop, Deployment/shop, HorizontalPodAutoscaler/shop, Job/shop, Pod/shop, ReplicaSet/shop, Service/shop, StatefulSet/shop]
  want:
  - metadata: {ownerReferences: [{kind: StatefulSet, name: db}]}
  - spec: {ports: [{port: 80, nodePort: 30080, protocol: TCP}, {port: 53, protocol: UDP}]}
  - {kind: StatefulSet, spec: {replicas: 1}}

a refusal among several kinds leaves the silent ones unknown:
  request: {resources: [sa, secrets], namespace: shop, ended: true}
  text: |
    NAME                     SECRETS   AGE
    serviceaccount/default   0         3m

    Error from server (Forbidden): secrets is forbidden
  unread: [4]
  whole: [ServiceAccount/shop]
  want: [{kind: ServiceAccount}]

nothing found:
  request: {resources: [pvc]}
  text: No resources found in shop namespace.
  whole: [PersistentVolumeClaim/shop]

nothing found by a selector:
  request: {resources: [pvc], filtered: true}
  text: No resources found in shop namespace.

storage:
  text: |
    NAME   STATUS    VOLUME   CAPACITY   ACCESS MODES   STORAGECLASS   VOLUMEATTRIBUTESCLASS   AGE
    a      Bound     disk-1   1Gi        RWO            fast           <unset>                 1d
    b      Pending                                      slow           <unset>                 1d
    c Pending slow <unset> 1d

    NAME     CAPACITY   ACCESS MODES   RECLAIM POLICY   STATUS      CLAIM    STORAGECLASS   REASON   AGE
    disk-1   1Gi        RWO,RWX        Retain           Bound       shop/a   fast                    1d
    disk-2   2Gi        RWO            Retain           Available                                    1d

    NAME             PROVISIONER        RECLAIMPOLICY   VOLUMEBINDINGMODE   ALLOWVOLUMEEXPANSION   AGE
    fast (default)   disk.example.com   Delete          Immediate           true                   1d
  want:
  - {spec: {volumeName: disk-1, storageClassName: fast}, status: {phase: Bound, accessModes: [ReadWriteOnce]}}
  - &pending {spec: {storageClassName: slow}, status: {phase: Pending}}
  - *pending
  - spec: {accessModes: [ReadWriteOnce, ReadWriteMany], claimRef: {namespace: shop, name: a}}
  - {spec: {capacity: {storage: 2Gi}}, status: {phase: Available}}
  - {metadata: {name: fast, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}, provisioner: disk.example.com}

endpoints, quotas and budgets:
  text: |
    NAME   ENDPOINTS                                          AGE
    a      10.0.0.1:80,10.0.0.2:80,[fd00::3]:80 + 2 more...   1d
    b      <none>                                             1d
    c                                                         1d

    NAME     AGE   REQUEST                                 LIMIT
    budget   1d    pods: 4/20, requests.memory: 7Gi/8Gi    limits.cpu: 1/2

    NAME   MIN AVAILABLE   MAX UNAVAILABLE   ALLOWED DISRUPTIONS   AGE
    web    N/A             0                 0                     1d
  want:
  - subsets: [{addresses: [{ip: 10.0.0.1}], ports: [{port: 80}]}, {}, {addresses: [{ip: "fd00::3"}]}]
  - {kind: Endpoints}
  - {kind: Endpoints}
  - status: {used: {pods: "4", requests.memory: 7Gi}, hard: {requests.memory: 8Gi, limits.cpu: "2"}}
  - {spec: {maxUnavailable: 0}, status: {disruptionsAllowed: 0}}

requests, pools and machines:
  text: |
    NAME    AGE   SIGNERNAME                      REQUESTOR        REQUESTEDDURATION   CONDITION
    csr-1   40m   kubernetes.io/kubelet-serving   system:node:w0   <none>              Pending
    csr-2   40m   kubernetes.io/kubelet-serving   system:node:w1   24h                 Approved,Issued

    NAME     CONFIG              UPDATED   UPDATING   DEGRADED   MACHINECOUNT   READYMACHINECOUNT   UPDATEDMACHINECOUNT   DEGRADEDMACHINECOUNT   AGE
    worker   rendered-worker-1   False     True       True       3              1                   1                     1                      9d

    NAMESPACE               NAME   PHASE    TYPE         REGION      ZONE         AGE
    openshift-machine-api   m-a    Failed                                         1h
    openshift-machine-api   m-b    Running  m6i.xlarge   us-east-1   us-east-1a   1h
  want:
  - spec: {signerName: kubernetes.io/kubelet-serving, username: "system:node:w0"}
  - status: {conditions: [{type: Approved, status: "True"}]}
  - status: {machineCount: 3, degradedMachineCount: 1, conditions: [{type: Updated}, {type: Updating}, {type: Degraded, status: "True"}]}
  - {kind: Machine, status: {phase: Failed}}
  - {kind: Machine, status: {phase: Running}}

operators from OLM:
  text: |
    NAME           DISPLAY             VERSION   REPLACES       PHASE
    logging.v5.9   Cluster Logging 5   5.9.0     logging.v5.8   Failed
    other.v1       Other               1.0.0                    Succeeded

    NAME      PACKAGE   SOURCE             CHANNEL
    logging   logging   redhat-operators   stable
  want:
  - {spec: {displayName: Cluster Logging 5, replaces: logging.v5.8}, status: {phase: Failed}}
  - status: {phase: Succeeded}
  - {kind: Subscription, spec: {source: redhat-operators, channel: stable}}

the cluster's version, with a message that a terminal wrapped:
  text: |
    NAME      VERSION   AVAILABLE   PROGRESSING   SINCE   STATUS
    version   4.15.2    True        True          3h      Unable to apply 4.16.1: wait has exceeded 40 minutes

    NAME   VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE   MESSAGE
    dns    4.15.2    True        True          True       9d      the default DNS has too few pods, and one of its
    nodes is not ready
  want:
  - status: {desired: {version: 4.16.1}, history: [{state: Completed, version: 4.15.2}], conditions: [{}, {lastTransitionTime: "2025-01-01T09:00:00Z"}, {type: Failing}]}
  - status: {conditions: [{lastTransitionTime: "2024-12-23T12:00:00Z"}, {}, {message: "the default DNS has too few pods, and one of its nodes is not ready"}]}

a kind that only the caller knows:
  request: {resources: [widgets.example.com], namespace: shop}
  text: |
    NAME   SIZE   AGE
    w      big    1h
  want: [{apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: shop}}]

an unknown table stays unread, though its rows look like pods:
  request: {resources: [gadgets]}
  text: |
    NAME   PARTS   MOOD      FAULTS   AGE
    g      0/1     Pending   0        1h
  unread: [1, 2]

events in each form are one:
  text: |
    NAMESPACE   LAST SEEN   TYPE      REASON             OBJECT      MESSAGE
    shop        2m          Warning   FailedScheduling   pod/web-1   0/3 nodes are available
    default     9m          Normal    NodeNotReady       node/w0     Node w0 status is now: NodeNotReady

    NAMESPACE   LAST SEEN           TYPE      REASON             OBJECT      MESSAGE
    shop        2m (x9 over 1h)     Warning   FailedScheduling   Pod/web-1   0/3 nodes are available

    NAME    READY   STATUS    RESTARTS   AGE
    web-1   0/1     Pending   0          1h
  want:
  - {count: 9, firstTimestamp: "2025-01-01T11:00:00Z", lastTimestamp: "2025-01-01T11:58:00Z", involvedObject: {kind: Pod, namespace: shop, name: web-1}}
  - involvedObject: {kind: Node, name: w0}
  - metadata: {namespace: shop}
    status: {conditions: [{type: Ready}, {type: PodScheduled, status: "False", reason: Unschedulable, message: 0/3 nodes are available}]}

events that a terminal wrapped:
  text: |
    LAST SEEN   TYPE      REASON        OBJECT    MESSAGE
    2m          Warning   FailedMount   pod/web   MountVolume.SetUp failed for volum
    e "signing" : secret "signing" not found
    1m          Normal    Pulling       pod/web   Pulling image "shop/web:1"
  want: [{message: 'MountVolume.SetUp failed for volume "signing" : secret "signing" not found'}, {reason: Pulling}]

only the events of a description:
  text: |
    Events:
      Type     Reason     Age               From               Message
      ----     ------     ----              ----               -------
      Normal   Scheduled  9m                default-scheduler  Successfully assigned shop/web-1 to w0
      Warning  Failed     1m (x8 over 9m)   kubelet, w0        Failed to pull image "web":
    manifest unknown
  want:
  - involvedObject: {kind: Pod, namespace: shop, name: web-1}
  - {count: 8, source: {host: w0}, message: "Failed to pull image \"web\":\nmanifest unknown"}

a row and a description merge, and tell the time:
  text: |
    NAME    READY   STATUS                       RESTARTS   AGE
    web-1   0/1     CreateContainerConfigError   0          9m
    Name:         web-1
    Namespace:    shop
    Node:         w0/192.0.2.1
    Start Time:   Wed, 01 Jan 2025 12:51:00 +0100
    Status:       Pending
    Containers:
      app:
        State:          Waiting
          Reason:       CreateContainerConfigError
    Events:
      Type     Reason     Age               From               Message
      ----     ------     ----              ----               -------
      Normal   Scheduled  9m                default-scheduler  Successfully assigned shop/web-1 to w0
      Warning  Failed     1m (x8 over 9m)   kubelet            Error: secret "db" not found
  end: "2025-01-01T12:00:00Z"
  shows: [spec.nodeName]
  hides: [spec.containers.env, spec.tolerations]
  want:
  - {metadata: {namespace: shop}, status: {containerStatuses: [{name: app, state: {waiting: {message: secret "db" not found}}}]}}
  - {reason: Scheduled}
  - {reason: Failed}

dates alone give only a lower bound:
  text: |
    Name:               w0
    Roles:              worker
    CreationTimestamp:  Wed, 01 Jan 2025 08:00:00 +0000
    Conditions:
      Type    Status    LastHeartbeatTime                 LastTransitionTime                Reason   Message
      ----    ------    -----------------                 ------------------                ------   -------
      Ready   Unknown   Wed, 01 Jan 2025 09:00:00 +0000   Wed, 01 Jan 2025 09:01:00 +0000   Silent   It stopped.
  end: "2025-01-01T09:01:00Z~"
  want: [{kind: Node}]

a description that lost its indentation:
  text: |
    Name: web-1
    Namespace: shop
    Node: <none>
    Labels: app=web
    tier=a
    Status: Pending
    Conditions:
    Type Status
    PodScheduled False
    Events:
    Type Reason Age From Message
    ---- ------ ---- ---- -------
    Warning FailedScheduling 3m (x4 over 20m) default-scheduler 0/3 nodes are available: 3 Insufficient cpu.
  want:
  - metadata: {labels: {app: web, tier: a}, creationTimestamp: "2025-01-01T11:40:00Z"}
    status: {conditions: [{message: "0/3 nodes are available: 3 Insufficient cpu."}]}
  - {count: 4}

what is printed later counts:
  request: {resources: [pods], namespace: shop}
  text: |
    NAME   READY   STATUS             RESTARTS   AGE
    a      0/1     CrashLoopBackOff   3          5m
    b      0/1     CrashLoopBackOff   3          5m
    NAME   READY   STATUS    RESTARTS   AGE
    a      1/1     Running   4          9m
  whole: [Pod/shop]
  want: [{metadata: {name: a}, status: {containerStatuses: [{ready: true, restartCount: 4}]}}]

a route that no router takes:
  text: |
    NAME   HOST/PORT            PATH   SERVICES   PORT   TERMINATION   WILDCARD
    web    HostAlreadyClaimed          web        8080   edge          None
  want: [{spec: {to: {name: web}, port: {targetPort: 8080}}, status: {ingress: [{conditions: [{type: Admitted, status: "False", reason: HostAlreadyClaimed}]}]}}]

a DaemonSet as older releases describe it, without its namespace:
  text: |
    NAMESPACE   NAME    DESIRED   CURRENT   READY   UP-TO-DATE   AVAILABLE   NODE SELECTOR   AGE
    shop        agent   3         3         2       3            2           <none>          9d

    Name:           agent
    Selector:       app=agent
    Desired Number of Nodes Scheduled: 3
  want: [{metadata: {namespace: shop}, spec: {selector: {matchLabels: {app: agent}}}, status: {numberReady: 2}}]
