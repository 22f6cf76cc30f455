# An object of every kind that the lab has none of, and pods in states that last.
apiVersion: v1
kind: Pod
metadata: {name: restarted, namespace: serve, labels: {app: web}}
spec:
  terminationGracePeriodSeconds: 0
  automountServiceAccountToken: false
  volumes: [{name: state, emptyDir: {}}]
  initContainers:
    - {name: prepare, image: localhost/busybox:lab, command: [sh, -c, 'echo prepared']}
    - {name: sidecar, image: localhost/busybox:lab, command: [sh, -c, 'echo beside; sleep infinity'], restartPolicy: Always}
  containers:
    - name: main
      image: localhost/busybox:lab
      volumeMounts: [{name: state, mountPath: /state}]
      command: [sh, -c, 'mkdir /state/ran && { echo first run; exit 3; }; seq 5; sleep 2; echo later; echo last; sleep infinity']
---
apiVersion: v1
kind: Pod
metadata: {name: failed, namespace: serve}
spec:
  terminationGracePeriodSeconds: 0
  automountServiceAccountToken: false
  restartPolicy: Never
  containers: [{name: main, image: localhost/busybox:lab, command: [sh, -c, 'echo giving up; exit 7']}]
---
apiVersion: v1
kind: Pod
metadata: {name: initializing, namespace: serve}
spec:
  terminationGracePeriodSeconds: 0
  automountServiceAccountToken: false
  initContainers: [{name: wait, image: localhost/busybox:lab, command: [sh, -c, 'sleep infinity']}]
  containers: [{name: main, image: localhost/busybox:lab, command: [sh, -c, 'sleep infinity']}]
---
apiVersion: v1
kind: Pod
metadata: {name: unscheduled, namespace: serve}
spec:
  terminationGracePeriodSeconds: 0
  automountServiceAccountToken: false
  nodeSelector: {no-such: label}
  readinessGates: [{conditionType: example.com/open}]
  containers: [{name: main, image: localhost/busybox:lab, command: [sh, -c, 'sleep infinity']}]
---
apiVersion: v1
kind: Pod
metadata: {name: gated, namespace: serve}
spec:
  terminationGracePeriodSeconds: 0
  automountServiceAccountToken: false
  schedulingGates: [{name: example.com/gate}]
  containers: [{name: main, image: localhost/busybox:lab, command: [sh, -c, 'sleep infinity']}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: serve}
spec:
  selector: {matchLabels: {app: web}, matchExpressions: [{key: tier, operator: DoesNotExist}]}
  template: {metadata: {labels: {app: web}}, spec: {terminationGracePeriodSeconds: 0, automountServiceAccountToken: false, containers: [{name: main, image: localhost/busybox:lab, command: [sh, -c, 'sleep infinity']}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: serve}
spec:
  replicas: 0
  selector: {matchLabels: {app: db}}
  template: {metadata: {labels: {app: db}}, spec: {terminationGracePeriodSeconds: 0, automountServiceAccountToken: false, containers: [{name: main, image: localhost/busybox:lab, command: [sh, -c, 'sleep infinity']}]}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, namespace: serve}
spec:
  selector: {matchLabels: {app: agent}}
  template: {metadata: {labels: {app: agent}}, spec: {terminationGracePeriodSeconds: 0, automountServiceAccountToken: false, nodeSelector: {no-such: label}, containers: [{name: main, image: localhost/busybox:lab, command: [sh, -c, 'sleep infinity']}]}}
---
apiVersion: v1
kind: ReplicationController
metadata: {name: old, namespace: serve}
spec:
  replicas: 0
  template: {metadata: {labels: {app: old}}, spec: {terminationGracePeriodSeconds: 0, automountServiceAccountToken: false, containers: [{name: main, image: localhost/busybox:lab, command: [sh, -c, 'sleep infinity']}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: once, namespace: serve}
spec:
  template: {metadata: {labels: {app: once}}, spec: {terminationGracePeriodSeconds: 0, automountServiceAccountToken: false, restartPolicy: Never, containers: [{name: main, image: localhost/busybox:lab, command: [sh, -c, 'echo done']}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly, namespace: serve}
spec:
  schedule: 0 3 * * *
  suspend: true
  timeZone: Etc/UTC
  jobTemplate:
    spec:
      template: {metadata: {labels: {app: nightly}}, spec: {terminationGracePeriodSeconds: 0, automountServiceAccountToken: false, restartPolicy: Never, containers: [{name: main, image: localhost/busybox:lab, command: [sh, -c, 'sleep infinity']}]}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: db, namespace: serve}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: db}
  maxReplicas: 3
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}
    - {type: External, external: {metric: {name: queue}, target: {type: AverageValue, averageValue: "30"}}}
    - {type: Pods, pods: {metric: {name: load}, target: {type: AverageValue, averageValue: 1k}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, namespace: serve}
spec: {minAvailable: 50%, selector: {matchLabels: {app: db}}}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: serve}
spec: {type: LoadBalancer, selector: {app: web}, ports: [{name: a, port: 80}, {name: b, port: 53, protocol: UDP}]}
---
apiVersion: v1
kind: Service
metadata: {name: headless, namespace: serve}
spec: {clusterIP: None, selector: {app: db}}
---
apiVersion: v1
kind: Service
metadata: {name: outside, namespace: serve}
spec: {type: ExternalName, externalName: db.example.com}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: serve}
spec:
  ingressClassName: serve
  tls: [{hosts: [a.example.com]}]
  defaultBackend: {service: {name: web, port: {number: 80}}}
  rules: [{host: a.example.com}, {host: b.example.com}, {host: c.example.com}, {host: d.example.com}]
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: serve}
spec: {controller: example.com/ingress, parameters: {apiGroup: example.com, kind: Settings, name: usual}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: all, namespace: serve}
spec: {podSelector: {}, ingress: [{}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: serve}
data: {text: "<two> &\nlinés\n"} # one key, since oc describes them in any order
binaryData: {blob: AAEC}
---
apiVersion: v1
kind: Secret
metadata: {name: login, namespace: serve}
stringData: {password: made-up-for-this-test}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: serve}
spec: {hard: {pods: "20", services: "5", limits.ephemeral-storage: 1Gi}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: serve}
spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 5Gi}}]}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: serve, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: kubernetes.io/no-provisioner
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: serve}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteMany, ReadWriteOnce], storageClassName: serve, hostPath: {path: /tmp/serve}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: serve}
spec: {accessModes: [ReadWriteOnce], storageClassName: serve, resources: {requests: {storage: 1Gi}}}
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: serve.example.com}
spec: {tokenRequests: [{audience: vault}]}
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: room, namespace: serve}
storageClassName: serve
capacity: 10Gi
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: serve}
driverName: serve.example.com
parameters: {iops: "10"}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: serve}
spec: {attacher: serve.example.com, nodeName: nowhere, source: {persistentVolumeName: other}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader, namespace: serve}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: readers, namespace: serve}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
subjects: [{kind: User, name: a}, {kind: User, name: b}, {kind: Group, name: c}, {kind: ServiceAccount, name: default, namespace: serve}]
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: leader, namespace: serve}
spec: {holderIdentity: web-0}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: serve}
handler: runc
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: serve}
spec: {}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: serve}
spec: {driver: serve.example.com, allNodes: true, pool: {name: shared, generation: 1, resourceSliceCount: 1}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: serve}
webhooks: [{name: serve.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {service: {namespace: serve, name: web}}}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: serve}
webhooks: [{name: serve.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {service: {namespace: serve, name: web}}}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: serve}
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints: {resourceRules: [{apiGroups: [none.example.com], apiVersions: [v1], operations: [CREATE], resources: [nothings]}]}
  validations: [{expression: "true"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: serve}
spec: {policyName: serve, validationActions: [Audit], paramRef: {name: settings, parameterNotFoundAction: Allow}}
---
apiVersion: serve.example.com/v1
kind: Gauge
metadata: {name: full, labels: {example.com/zone: north}}
colour: red
code: "010"
level: 12000000
ratio: 0.25
sealed: false
marks: [a, b]
status: {conditions: [{type: Warm, status: "False", lastTransitionTime: "2024-05-01T10:00:00Z"}, {type: Ready, status: "True"}]}
---
apiVersion: serve.example.com/v1
kind: Gauge
metadata: {name: bare}
