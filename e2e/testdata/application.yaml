# An application, and the ways in which the test breaks it. Each way gets a namespace of its name, with `base` in it:
# `deployment`, `pod`, `container` and `service` replace fields of those, and `objects` come beside them. `bare` leaves the base out.
# `claim` and `volume` add one each, `labels` go on the namespace, and `deleted` deletes it.
# `first` is the check that must come first, and `says` are texts in its summary. A fault that could still heal is linted `later`.
base:
  container:
    name: web
    image: localhost/busybox:lab
    command: [sh, -c, 'echo ok >/tmp/healthz; echo listening on :8080; exec httpd -f -p 8080 -h /tmp']
    ports: [{name: http, containerPort: 8080}]
    readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 5, timeoutSeconds: 5}
  pod: {terminationGracePeriodSeconds: 0}
  deployment: {replicas: 1, selector: {matchLabels: {app: web}}}
  service: {selector: {app: web}, ports: [{name: http, port: 80, targetPort: http}]}
  claim: {resources: {requests: {storage: 1Gi}}}
  volume: {capacity: {storage: 1Gi}}

ways:
  - name: healthy
    deployment: {replicas: 2}
    container:
      resources: {requests: {cpu: 10m, memory: 8Mi}, limits: {memory: 64Mi}}
      env:
        - {name: DB_URL, value: "postgres://db:5432/shop"}
        - {name: PARTNER_URL, value: "https://partner.example.com/api"}
        - {name: DB_USER, valueFrom: {secretKeyRef: {name: db-login, key: user}}}
        - {name: THEME, valueFrom: {configMapKeyRef: {name: theme, key: colour, optional: true}}}
    objects:
      - {apiVersion: v1, kind: Secret, metadata: {name: db-login}, stringData: {user: shop}}
      - {apiVersion: v1, kind: ResourceQuota, metadata: {name: budget}, spec: {hard: {pods: "20", persistentvolumeclaims: "2"}}}
      - {apiVersion: v1, kind: LimitRange, metadata: {name: sizes}, spec: {limits: [{type: Container, max: {memory: 256Mi}, defaultRequest: {memory: 8Mi}}]}}
      - {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {clusterIP: None, selector: {app: db}, ports: [{port: 5432}]}}
      - {apiVersion: v1, kind: Service, metadata: {name: reports}, spec: {selector: {app: reports}, ports: [{port: 80}]}}
      - {apiVersion: v1, kind: Service, metadata: {name: partner}, spec: {type: ExternalName, externalName: partner.example.com}}
      - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: local}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}
      - apiVersion: v1
        kind: PersistentVolume
        metadata: {name: healthy-db}
        spec: {storageClassName: local, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /tmp/db, type: DirectoryOrCreate}}
      - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: spare}, spec: {storageClassName: local, accessModes: &once [ReadWriteOnce], resources: &1Gi {requests: {storage: 1Gi}}}}
      - apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: db}
        spec:
          serviceName: db
          selector: {matchLabels: {app: db}}
          volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: local, accessModes: *once, resources: *1Gi}}]
          template:
            metadata: {labels: {app: db}}
            spec:
              terminationGracePeriodSeconds: 0
              containers:
                - name: db
                  image: localhost/busybox:lab
                  command: [sh, -c, 'sleep 8; exec httpd -f -p 5432']
                  ports: [{containerPort: 5432}]
                  volumeMounts: &data [{name: data, mountPath: /data}]
                  readinessProbe: {tcpSocket: {port: 5432}, periodSeconds: 2, timeoutSeconds: 5}
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: reports}
        spec:
          replicas: 0
          selector: {matchLabels: {app: reports}}
          template: {metadata: {labels: {app: reports}}, spec: {containers: [{name: reports, image: localhost/busybox:lab}]}}
      # The nodes pull from it: it has no image, and wants a login for those below private/.
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: registry}
        spec:
          selector: {matchLabels: {app: registry}}
          template:
            metadata: {labels: {app: registry}}
            spec:
              hostNetwork: true
              terminationGracePeriodSeconds: 0
              containers:
                - {name: registry, image: localhost/busybox:lab, command: [sh, -c, 'echo /v2/private:a:b >/tmp/conf; exec httpd -f -p 5000 -h /tmp -c /tmp/conf']}
      - apiVersion: batch/v1
        kind: Job
        metadata: {name: migrate}
        spec: &succeeds {template: {spec: {restartPolicy: Never, containers: [{name: job, image: localhost/busybox:lab, command: ["true"]}]}}}
      - {apiVersion: batch/v1, kind: CronJob, metadata: {name: export}, spec: {schedule: "* * * * *", jobTemplate: {spec: *succeeds}}}

  - name: secret-missing
    first: workload/missing-config-ref
    says: [db-logni, db-login]
    container: {envFrom: [{secretRef: {name: db-logni}}]}
    objects: [{apiVersion: v1, kind: Secret, metadata: {name: db-login}, stringData: {user: shop}}]
  - name: configmap-missing
    first: workload/missing-config-ref
    says: [settings]
    pod: {volumes: [{name: data, configMap: {name: settings}}]}
    container: {volumeMounts: *data}
  - name: key-missing
    first: workload/missing-config-ref
    says: [log_level, log-level]
    container: {env: [{name: LEVEL, valueFrom: {configMapKeyRef: {name: settings, key: log_level}}}]}
    objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {log-level: info, colour: red}}]
  - name: account-missing
    first: workload/missing-service-account
    says: [web-runer, web-runner]
    pod: {serviceAccountName: web-runer}
    objects: [{apiVersion: v1, kind: ServiceAccount, metadata: {name: web-runner}}]
  - name: quota-exceeded
    first: workload/quota-denied
    says: [budget, requests.memory, 44Mi]
    container: {resources: {requests: {memory: 300Mi}}}
    objects: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: budget}, spec: {hard: {requests.memory: 256Mi}}}]
  - name: quota-needs-limits
    first: workload/quota-denied
    says: [budget, limits.cpu]
    objects: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: budget}, spec: {hard: {limits.cpu: "2"}}}]
  - name: limit-range
    first: workload/limit-range-denied
    says: [128Mi, 512Mi]
    container: {resources: {limits: {memory: 512Mi}}}
    objects: [{apiVersion: v1, kind: LimitRange, metadata: {name: sizes}, spec: {limits: [{type: Container, max: {memory: 128Mi}}]}}]
  - name: pod-security
    first: workload/security-denied
    says: [baseline, privileged]
    labels: {pod-security.kubernetes.io/enforce: baseline}
    container: {securityContext: {privileged: true}}
  - name: priority-class
    first: workload/admission-denied
    says: [urgent]
    pod: {priorityClassName: urgent}
  - name: runs-as-root
    first: workload/container-misconfigured
    says: [runAsNonRoot]
    container: {securityContext: {runAsNonRoot: true}}
  - name: no-such-command
    first: workload/container-misconfigured
    says: [/app/serve]
    container: {command: [/app/serve]}

  - name: node-selector
    first: workload/placement-unsatisfiable
    says: [kubernetes.io/os=linx, linux]
    pod: {nodeSelector: {kubernetes.io/os: linx}}
  - name: taint
    first: workload/placement-unsatisfiable
    says: [dedicated=infra, master-0]
    pod: {nodeSelector: {kubernetes.io/hostname: master-0}}
  - name: anti-affinity
    first: workload/placement-unsatisfiable
    says: [anti-affinity, worker-0]
    deployment: {replicas: 2}
    pod:
      affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: web}}, topologyKey: kubernetes.io/hostname}]}}
  - name: host-port
    first: workload/placement-unsatisfiable
    says: ["18080", worker-0]
    deployment: {replicas: 2}
    container: {ports: [{name: http, containerPort: 8080, hostPort: 18080}]}
  - name: too-much-cpu
    first: workload/insufficient-resources
    says: ["500", cpu]
    container: {resources: {requests: {cpu: "500"}}}
  - name: no-gpu
    first: workload/insufficient-resources
    says: [example.com/gpu, no node that]
    container: {resources: {limits: {example.com/gpu: "1"}}}
  - name: other-scheduler
    first: controlplane/scheduler-absent
    says: [batch-scheduler]
    pod: {schedulerName: batch-scheduler}

  - name: probe-port
    first: workload/probe-misconfigured
    says: ["8081", "8080"]
    container: {readinessProbe: {httpGet: {path: /healthz, port: 8081}, periodSeconds: 2}}
  - name: probe-path
    first: workload/probe-misconfigured
    says: [/ready, "404"]
    container: {readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 2}}
  - name: probe-scheme
    first: workload/probe-misconfigured
    says: [HTTPS]
    container: {readinessProbe: {httpGet: {path: /healthz, port: http, scheme: HTTPS}, periodSeconds: 2}}
  - name: probe-impatient
    first: workload/probe-misconfigured
    says: [liveness, before]
    container:
      command: [sh, -c, 'echo loading the catalogue; sleep 600; exec httpd -f -p 8080']
      livenessProbe: {tcpSocket: {port: http}, periodSeconds: 2, failureThreshold: 2}

  - name: image-tag
    first: workload/bad-image
    says: ["localhost:5000/shop/web:1.0.l"]
    container: {image: "localhost:5000/shop/web:1.0.l"}
  - name: image-private
    first: workload/bad-image
    says: [registry-login]
    pod: {imagePullSecrets: [{name: registry-login}]}
    container: {image: "localhost:5000/private/web:1"}
  - name: image-name
    first: workload/bad-image
    says: [not well formed]
    container: {image: "localhost/Shop/web::1"}
  - name: image-never
    first: workload/bad-image
    says: [Never]
    container: {image: "localhost/shop/web:1", imagePullPolicy: Never}
  - name: registry-down
    first: workload/bad-image
    says: ["localhost:5001"]
    container: {image: "localhost:5001/shop/web:1"}

  - name: out-of-memory
    first: workload/oom-killed
    says: [16Mi]
    container: {command: [sh, -c, 'exec tail /dev/zero'], resources: {limits: {memory: 16Mi}}}
  - name: scratch-space
    first: workload/evicted
    says: [1Mi]
    pod: {volumes: [{name: data, emptyDir: {sizeLimit: 1Mi}}]}
    container: {command: [sh, -c, 'head -c 3000000 /dev/zero >/data/cache; exec sleep infinity'], volumeMounts: *data}
  - name: crashes
    first: workload/crash-loop
    says: [unknown option]
    container: {command: [sh, -c, 'echo "error: unknown option --colour" >&2; exit 2']}
  - name: forbidden
    first: workload/rbac-denied
    says: [list, configmaps, default]
    container:
      image: localhost/tools:lab
      command:
        - sh
        - -c
        - >-
          cd /var/run/secrets/kubernetes.io/serviceaccount;
          curl -s --cacert ca.crt -H "Authorization: Bearer $(cat token)" https://$KUBERNETES_SERVICE_HOST/api/v1/namespaces/forbidden/configmaps |
          sed -n 's/^ *"message": "\(.*\)",/error: \1/p'; exit 1
  - name: job-fails
    first: workload/job-failed
    says: [migrate, no such table]
    objects:
      - apiVersion: batch/v1
        kind: Job
        metadata: {name: migrate}
        spec:
          backoffLimit: 1
          template: {spec: {restartPolicy: Never, containers: [{name: job, image: localhost/busybox:lab, command: [sh, -c, 'echo "error: no such table: orders"; exit 1']}]}}
    bare: true
  - name: job-deadline
    first: workload/job-failed
    says: [export, deadline]
    objects:
      - apiVersion: batch/v1
        kind: Job
        metadata: {name: export}
        spec:
          activeDeadlineSeconds: 20
          template: {spec: {restartPolicy: Never, terminationGracePeriodSeconds: 0, containers: [{name: job, image: localhost/busybox:lab, command: [sleep, "600"]}]}}
    bare: true
  - name: finalizer
    first: workload/stuck-finalizer
    says: [example.com/cleanup]
    later: 6m
    objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, finalizers: [example.com/cleanup]}}]
    bare: true
    deleted: true
  - name: autoscaler
    first: workload/autoscaler-inactive
    says: [webb]
    objects:
      - {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: webb}}}

  - name: service-selector
    first: network/service-no-endpoints
    says: [app=wbe, app=web]
    service: {selector: {app: wbe}}
  - name: service-port-name
    first: network/service-wrong-port
    says: [htp, http]
    service: {ports: [{port: 80, targetPort: htp}]}
  - name: service-port-number
    first: network/service-wrong-port
    says: ["9090", "8080"]
    service: {ports: [{port: 80, targetPort: 9090}]}
  - name: address-name
    first: workload/wrong-address
    says: [DB_HOST, orders-bd, orders-db]
    container:
      env: [{name: DB_HOST, value: orders-bd}]
      command: [sh, -c, 'echo "error: cannot reach the database at $DB_HOST"; exit 1']
    objects: [&database {apiVersion: v1, kind: Service, metadata: {name: orders-db}, spec: {ports: [{port: 5432}]}}]
  - name: address-port
    first: workload/wrong-address
    says: [DB_URL, "5433", "5432"]
    container:
      env: [{name: DB_URL, value: "postgres://orders-db:5433/shop"}]
      command: [sh, -c, 'echo "error: cannot reach the database"; exit 1']
    objects: [*database]

  - name: claim-missing
    first: storage/claim-missing
    says: [data]
    pod: &claim {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
    container: &mounts {volumeMounts: *data}
  - name: class-missing
    first: storage/no-class
    says: [locl, local]
    pod: *claim
    container: *mounts
    claim: {storageClassName: locl}
  - name: no-default-class
    first: storage/no-class
    says: [default]
    pod: *claim
    container: *mounts
    claim: {accessModes: [ReadWriteOncePod]}
  - name: provisioner-absent
    first: storage/provisioning-failed
    says: [disk.example.com]
    pod: *claim
    container: *mounts
    claim: {storageClassName: fast}
    objects: [{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: disk.example.com}]
  - name: volume-too-small
    first: storage/pv-mismatch
    says: [5Gi, 1Gi]
    pod: *claim
    container: *mounts
    claim: {storageClassName: volume-too-small, volumeName: volume-too-small, resources: {requests: {storage: 5Gi}}}
    volume: &directory {hostPath: {path: /tmp}}
  - name: volume-access-mode
    first: storage/pv-mismatch
    says: [ReadWriteMany, ReadWriteOnce]
    pod: *claim
    container: *mounts
    claim: {accessModes: [ReadWriteMany]}
    volume: *directory
  - name: volume-released
    first: storage/pv-mismatch
    says: [Released]
    pod: *claim
    container: *mounts
    claim: {}
    volume: {hostPath: {path: /tmp}, claimRef: {namespace: volume-released, name: data, uid: 00000000-0000-0000-0000-000000000001}}
  - name: volume-elsewhere
    first: storage/pv-mismatch
    says: [worker-9]
    pod: *claim
    container: *mounts
    claim: {}
    volume:
      local: {path: /tmp}
      nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-9]}]}]}}
  - name: driver-absent
    first: storage/csi-plugin-absent
    says: [share.example.com, worker-0]
    pod: *claim
    container: *mounts
    claim: {}
    volume: {csi: {driver: share.example.com, volumeHandle: share-1}}
    objects: [{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: share.example.com}, spec: {attachRequired: false}}]
  - name: nfs-client-absent
    first: storage/mount-failed
    says: [helper]
    pod: *claim
    container: *mounts
    claim: {}
    volume: {nfs: {server: 10.77.0.5, path: /export}}
  - name: host-path-absent
    first: storage/mount-failed
    says: [/srv/uploads]
    pod: {volumes: [{name: data, hostPath: {path: /srv/uploads, type: Directory}}]}
    container: *mounts
  - name: volume-shared
    first: storage/multi-attach
    says: [data]
    deployment: {replicas: 2}
    pod:
      <<: *claim
      tolerations: [{key: dedicated, operator: Exists}]
      affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: web}}, topologyKey: kubernetes.io/hostname}]}}
    container: *mounts
    claim: {}
    volume: {fc: {wwids: ["3600508b400105e210000900000490000"]}}
  - name: volume-full
    first: storage/volume-full
    says: [data, /data]
    pod: *claim
    container: {command: [sh, -c, 'head -c 200000 /dev/zero >/tmp/wal; cp /tmp/wal /data/wal || { echo "fatal: write /data/wal: no space left on device"; exit 1; }'], volumeMounts: *data}
    claim: {}
    volume: {hostPath: {path: /mnt/small}}
