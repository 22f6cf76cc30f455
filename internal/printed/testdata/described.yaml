# Objects with only the fields that `kubectl describe` prints.
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-0
    creationTimestamp: "2024-05-01T08:00:00Z"
    labels: {node-role.kubernetes.io/worker: "", zone: a}
    annotations: {machineconfiguration.openshift.io/reason: "first line\nsecond line", machineconfiguration.openshift.io/state: Degraded}
  spec:
    unschedulable: true
    podCIDR: 10.128.2.0/24
    taints: [{key: dedicated, value: infra, effect: NoExecute}, {key: node.kubernetes.io/unschedulable, effect: NoSchedule}]
  status:
    addresses: [{type: InternalIP, address: 192.0.2.7}, {type: Hostname, address: worker-0}]
    capacity: {cpu: "4", memory: 16Gi, pods: "110"}
    allocatable: {cpu: 3500m, example.com/gpu: "1", memory: 15Gi}
    nodeInfo: {osImage: Red Hat Enterprise Linux CoreOS 416.94, containerRuntimeVersion: "cri-o://1.29.1", kubeletVersion: v1.29.5, architecture: amd64}
    conditions:
    - {type: DiskPressure, status: "False", lastHeartbeatTime: "2024-05-01T10:00:00Z", lastTransitionTime: "2024-05-01T08:00:00Z"}
    - {type: Ready, status: Unknown, reason: NodeStatusUnknown, message: "Kubelet stopped posting node status.",
       lastHeartbeatTime: "2024-05-01T10:00:00Z", lastTransitionTime: "2024-05-01T10:01:00Z"}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: shop, creationTimestamp: "2024-05-01T08:00:00Z"}
  spec:
    replicas: 3
    selector: {matchLabels: {app: web}, matchExpressions: [{key: tier, operator: In, values: [a, b]}]}
    strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 25%}}
    template: &template
      metadata: {labels: {app: web, tier: a}}
      spec:
        serviceAccountName: web
        nodeSelector: {disk: ssd}
        containers: [{name: app, image: "shop/web:1", ports: [{containerPort: 8080, protocol: TCP}], resources: {requests: {memory: 1Gi}}}]
        volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
        topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]
  status:
    replicas: 4
    updatedReplicas: 1
    availableReplicas: 2
    conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: web-1, namespace: shop, ownerReferences: [{kind: Deployment, name: web, controller: true}]}
  spec: {replicas: 2, selector: &selector {matchLabels: {app: web}}, template: *template}
  status: {replicas: 0, conditions: [{type: ReplicaFailure, status: "True", reason: FailedCreate}]}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db, namespace: shop}
  spec:
    replicas: 2
    selector: *selector
    template: *template
    updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
    volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}}]
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: agent, namespace: shop}
  spec: {selector: *selector, template: *template}
  status: {desiredNumberScheduled: 3, currentNumberScheduled: 3, updatedNumberScheduled: 2, numberAvailable: 1}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: migrate, namespace: shop}
  spec: {completions: 1, backoffLimit: 2, activeDeadlineSeconds: 60, selector: *selector, template: *template}
  status: {failed: 3, startTime: "2024-05-01T08:00:00Z"}
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: export, namespace: shop}
  spec: {schedule: "*/5 * * * *", suspend: false, jobTemplate: {spec: {template: *template}}}
  status: {lastScheduleTime: "2024-05-01T08:00:00Z"}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: shop}
  spec: {minReplicas: 1, maxReplicas: 4, scaleTargetRef: {kind: Deployment, name: web}}
  status: {currentReplicas: 2, conditions: [{type: ScalingActive, status: "False", reason: FailedGetResourceMetric, message: missing request for cpu}]}
- apiVersion: v1
  kind: Service
  metadata: {name: web, namespace: shop}
  spec:
    type: NodePort
    clusterIP: 172.30.0.9
    selector: {app: web, tier: a}
    sessionAffinity: None
    ports: [{name: http, port: 80, protocol: TCP, targetPort: web, nodePort: 30080}, {name: dns, port: 53, protocol: UDP, targetPort: 5353}]
- apiVersion: v1
  kind: Endpoints
  metadata: {name: web, namespace: shop}
  subsets: [{addresses: [{ip: 10.0.0.1}, {ip: 10.0.0.2}], notReadyAddresses: [{ip: 10.0.0.3}], ports: [{name: http, port: 8080, protocol: TCP}]}]
- apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  metadata: {name: web-x, namespace: shop, labels: {kubernetes.io/service-name: web}}
  addressType: IPv4
  ports: [{name: http, port: 8080, protocol: TCP}]
  endpoints: [{addresses: [10.0.0.1], conditions: {ready: false}, nodeName: worker-0, targetRef: {kind: Pod, name: web-1-a}}]
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data, namespace: shop, finalizers: [kubernetes.io/pvc-protection]}
  spec: {storageClassName: fast, volumeName: pv-1, volumeMode: Filesystem}
  status: {phase: Bound, accessModes: [ReadWriteOnce, ReadOnlyMany], capacity: {storage: 5Gi}}
- apiVersion: v1
  kind: PersistentVolume
  metadata: {name: pv-1}
  spec:
    capacity: {storage: 5Gi}
    accessModes: [ReadWriteMany]
    storageClassName: fast
    persistentVolumeReclaimPolicy: Retain
    claimRef: {namespace: shop, name: data}
    csi: {driver: disk.example.com, volumeHandle: vol-1}
    nodeAffinity:
      required:
        nodeSelectorTerms:
        - matchExpressions: [{key: zone, operator: In, values: [a, b]}, {key: disk, operator: Exists}]
        - matchExpressions: [{key: zone, operator: NotIn, values: [c]}]
  status: {phase: Released}
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: fast, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
  provisioner: disk.example.com
  parameters: {type: gp3}
  volumeBindingMode: WaitForFirstConsumer
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: budget, namespace: shop}
  status: {hard: {pods: "10", requests.memory: 8Gi}, used: {pods: "4", requests.memory: 7Gi}}
- apiVersion: v1
  kind: LimitRange
  metadata: {name: sizes, namespace: shop}
  spec: {limits: [{type: Container, max: {memory: 1Gi}, default: {memory: 256Mi}}]}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: web, namespace: shop}
  spec: {minAvailable: 100%, selector: *selector}
  status: {disruptionsAllowed: 0, currentHealthy: 2, desiredHealthy: 2, expectedPods: 2}
- apiVersion: v1
  kind: Namespace
  metadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: restricted}}
  status:
    phase: Terminating
    conditions: [{type: NamespaceFinalizersRemaining, status: "True", reason: SomeFinalizersRemain, message: "Some content has finalizers: a.io/b in 1",
      lastTransitionTime: "2024-05-01T08:00:00Z"}]
- {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, type: Opaque, data: {password: "", user: ""}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {app.yaml: "", mode: ""}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: web, namespace: shop}, imagePullSecrets: [{name: a}, {name: b}]}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: deny, namespace: shop}
  spec: {podSelector: *selector, policyTypes: [Ingress, Egress]}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: etcd, generation: 1, resourceVersion: "123", creationTimestamp: "2024-05-01T08:00:00Z"}
  status:
    conditions:
    - {type: Degraded, status: "True", reason: Two, lastTransitionTime: "2024-05-01T09:00:00Z", message: "OneDegraded: first\nTwoDegraded: second\n * third"}
    - {type: Available, status: "True", lastTransitionTime: "2024-05-01T08:30:00Z"}
    relatedObjects: [{name: openshift-etcd, resource: namespaces}]
    versions: [{name: operator, version: 4.16.3}]
- apiVersion: operators.coreos.com/v1alpha1
  kind: Subscription
  metadata: {name: logging, namespace: openshift-logging, finalizers: [example.com/one], labels: {a: b}}
  spec: {channel: "5", name: logging, startingCSV: logging.v5, config: {selector: {matchLabels: {control-plane: x, example.com/key: z}}}}
  status: {state: UpgradePending, installPlanRef: {apiVersion: operators.coreos.com/v1alpha1, uid: a-1}}
