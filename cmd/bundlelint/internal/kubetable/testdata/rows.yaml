# It is noon on 2024-05-01. The lab compares Kubernetes' kinds in their usual states with a real API server; these are the others.
crash loop:
  resource: pods
  object:
    metadata: {name: web, creationTimestamp: "2024-04-28T10:00:00Z"}
    spec: {containers: [{name: a}, {name: b}]}
    status:
      phase: Running
      containerStatuses:
        - {name: a, ready: true, state: {running: {}}}
        - {name: b, restartCount: 7, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {finishedAt: "2024-05-01T11:57:30Z"}}}
  want: {Name: web, Ready: 1/2, Status: CrashLoopBackOff, Restarts: 7 (2m30s ago), Age: 3d2h, IP: <none>}
init container killed:
  resource: pods
  object:
    spec: {initContainers: [{name: a}, {name: b}], containers: [{name: c}]}
    status:
      initContainerStatuses: [{name: a, restartCount: 1, state: {terminated: {}}}, {name: b, restartCount: 2, state: {terminated: {exitCode: 137, signal: 9}}}]
      containerStatuses: [{name: c, restartCount: 10, state: {waiting: {reason: PodInitializing}}}]
  want: {Ready: 0/1, Status: "Init:Signal:9", Restarts: "3", Age: <unknown>}
one container done:
  resource: pods
  object: {status: {containerStatuses: [{state: {terminated: {reason: Completed}}}, {ready: true, state: {running: {}}}]}}
  want: {Ready: 1/2, Status: NotReady}
evicted:
  resource: pods
  object: {metadata: {deletionTimestamp: "2024-05-01T11:00:00Z"}, status: {phase: Failed, reason: Evicted}}
  want: {Status: Evicted}
terminating, and saved after the bundle's time:
  resource: pods
  object: {metadata: {creationTimestamp: "2024-05-01T12:00:30Z", deletionTimestamp: "2024-05-01T12:01:00Z"}, status: {phase: Running}}
  want: {Status: Terminating, Age: 0s}
what a paste does not show:
  resource: pods
  object: {status: {phase: Running}}
  hidden: [spec.nodeName]
  want: {Node: <unknown>, IP: <none>}
cordoned node:
  resource: nodes
  object:
    metadata: {labels: {node-role.kubernetes.io/worker: "", node-role.kubernetes.io/infra: "", kubernetes.io/role: worker}}
    spec: {unschedulable: true}
    status: {conditions: [{type: Ready, status: Unknown}], addresses: [{type: InternalIP, address: 192.0.2.1}, {type: InternalIP, address: "2001:db8::1"}]}
  want: {Status: "NotReady,SchedulingDisabled", Roles: "infra,worker", Internal-IP: 192.0.2.1, External-IP: <none>}
series of events:
  resource: events
  object: {eventTime: "2024-05-01T11:00:00.000000Z", series: {count: 4, lastObservedTime: "2024-05-01T11:59:00.000000Z"}, reportingComponent: scheduler, reportingInstance: s-0, involvedObject: {kind: Pod, name: web}}
  want: {Last Seen: 60s, First Seen: 60m, Count: "4", Source: "scheduler, s-0", Object: pod/web}
many endpoints:
  resource: endpoints
  object: {subsets: [{addresses: [{ip: "::1"}, {ip: "::2"}], ports: [{port: 1}, {port: 2}]}]}
  want: {Endpoints: "[::1]:1,[::2]:1,[::1]:2 + 1 more..."}
load balancer:
  resource: services
  object: {spec: {type: LoadBalancer, externalIPs: [192.0.2.9]}, status: {loadBalancer: {ingress: [{hostname: lb.example.com}, {ip: 192.0.2.1}]}}}
  want: {External-IP: "192.0.2.1,lb.example.com,192.0.2.9", Port(s): <none>}
running job:
  resource: jobs.batch
  object: {spec: {parallelism: 3}, status: {startTime: "2024-05-01T11:50:00Z"}}
  want: {Status: Running, Completions: 0/1 of 3, Duration: 10m}
autoscaler of version 1:
  resource: horizontalpodautoscalers.autoscaling
  object: {spec: {targetCPUUtilizationPercentage: 80}, status: {currentCPUUtilizationPercentage: 95}}
  want: {Targets: "cpu: 95%/80%"}
pending request:
  resource: certificatesigningrequests.certificates.k8s.io
  object: {spec: {expirationSeconds: 86400}}
  want: {Condition: Pending, RequestedDuration: 24h}
unavailable API:
  resource: apiservices.apiregistration.k8s.io
  object: {spec: {service: {namespace: monitoring, name: metrics}}, status: {conditions: [{type: Available, status: "False", reason: MissingEndpoints}]}}
  want: {Service: monitoring/metrics, Available: False (MissingEndpoints)}
operator without its CRD:
  resource: clusteroperators.config.openshift.io
  object: &operator
    status:
      versions: [{name: etcd, version: "3"}, {name: operator, version: 4.16.5}]
      conditions:
        - {type: Progressing, status: "True", message: rolling}
        - {type: Degraded, status: "True", reason: MemberDown}
        - {type: Available, status: "True", message: fine, lastTransitionTime: "2024-05-01T07:00:00Z"}
  want: {Version: 4.16.5, Available: "True", Degraded: "True", Since: 5h, Message: MemberDown}
operator with its CRD:
  resource: clusteroperators.config.openshift.io
  custom:
    additionalPrinterColumns:
      - {name: First, type: string, jsonPath: ".status.versions[*].name"}
      - {name: Broken, type: date, jsonPath: ".status.versions[0].name"}
      - {name: Exotic, type: string, jsonPath: "..name"}
  object: *operator
  want: {First: etcd, Broken: <invalid>, Exotic: <unknown>, Message: MemberDown}
refused route:
  resource: routes.route.openshift.io
  object:
    spec: {host: a.example.com, to: {name: blue, weight: 3}, alternateBackends: [{name: green, weight: 1}], tls: {termination: edge}}
    status: {ingress: [{conditions: [{type: Admitted, status: "False", reason: HostAlreadyClaimed}]}]}
  want: {Host/Port: HostAlreadyClaimed, Services: "blue(75%),green(25%)", Port: <all>, Termination: edge}
deployment config:
  resource: deploymentconfigs.apps.openshift.io
  object: {spec: {replicas: 2, triggers: [{type: ImageChange, imageChangeParams: {automatic: true, from: {name: "web:latest"}}}, {type: ConfigChange}]}}
  want: {Desired: "2", Triggered By: "config,image(web:latest)"}
image stream:
  resource: imagestreams.image.openshift.io
  object:
    status:
      dockerImageRepository: registry.example.com/web
      tags: [{tag: a-tag-with-a-name-that-is-far-too-long, items: [{created: "2024-04-01T00:00:00Z"}]}, {tag: latest, items: [{created: "2024-05-01T09:00:00Z"}]}]
  want: {Image Repository: registry.example.com/web, Tags: latest + 1 more..., Updated: 3 hours ago}
failed build:
  resource: builds.build.openshift.io
  object:
    spec: {strategy: {type: Source}, source: {git: {ref: main}}, revision: {git: {commit: 0123456789abcdef0123456789abcdef01234567}}}
    status: {phase: Failed, reason: FetchSourceFailed, startTimestamp: "2024-05-01T11:55:00Z", duration: 65000000000}
  want: {Type: Source, From: Git@0123456, Status: Failed (FetchSourceFailed), Started: 5 minutes ago, Duration: 1m5s}
