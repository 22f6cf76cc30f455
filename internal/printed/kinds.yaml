# What `kubectl get` and `kubectl describe` print of each kind, and which fields that is.
#
# header, wide  the columns in their order; "?" marks one that may be blank, or that only some releases have
# columns       a rule for each column
# decides       the fields and conditions that -o custom-columns must all show for the state to count; without it such a table is not read
# marks         labels that only this kind's description has
# labels        a rule for each label of the description
#
# A rule is a form, a map of the following, or a list of rules:
#
#   is        the form that the text must have
#   in        the path below which its fields lie
#   each      apply it to each: line, comma-separated item, child, or row of the table below
#   when      the start of a child that must be there
#   keys      rules for the children or cells
#   then      more rules for the same entry, below the same path
#   shows     fields that are empty if the text does not give them
#   inferred  its fields are a guess or incomplete, and do not count as shown
#   cell      the form of a whole cell, where "is" does not give that
#
# A form is a regular expression. A space is any gap, and {TYPE PATH,PATH PATTERN} is a value, whose paths and own pattern are optional.
# "~" marks a path as inferred. {set PATH VALUE} matches nothing and sets a constant. {key} names the "$" of later paths.
# In a path, "[]" is a new item of a list, "[last]" its last and "[type=Ready]" the one with that field.

parts:
  labelPairs: &labels {each: line, is: "{pairs metadata.labels}"}
  selector: &selector "{selector spec.selector}"
  terminating: &terminating 'Terminating \(lasts {age metadata.deletionTimestamp}\)|{word status.phase}'
  probe: &probe >-
    (http-get (https{set httpGet.scheme HTTPS}|http{set httpGet.scheme HTTP})://\[?{word httpGet.host [^\s/\]]*}\]?:{port httpGet.port}{path httpGet.path \S*}|tcp-socket
    {word tcpSocket.host \S*}:{port tcpSocket.port}|exec \[{words exec.command}\]|grpc <pod>:{int grpc.port}( {word grpc.service})??|unknown)
    delay={int initialDelaySeconds}s timeout={int timeoutSeconds}s period={int periodSeconds}s
    (#success|successThreshold)={int successThreshold} (#failure|failureThreshold)={int failureThreshold}
  # Only newer releases print a port's name.
  ports: &ports
    each: comma
    in: ports[]
    is: '{int containerPort}/{word protocol [A-Z]*}( \({word name}\))?'
    shows: [ports.containerPort, ports.protocol]
  container: &container
    Image: "{word image}"
    Port: *ports
    Ports: *ports
    Command: {each: line, is: "{text command[]}"}
    Args: {each: line, is: "{text args[]}"}
    Limits: {each: child, is: "{key}: {quantity resources.limits.$}"}
    Requests: {each: child, is: "{key}: {quantity resources.requests.$}"}
    Liveness: {in: livenessProbe, is: *probe}
    Readiness: {in: readinessProbe, is: *probe}
    Startup: {in: startupProbe, is: *probe}
    Environment Variables from:
      each: child
      in: envFrom[]
      is: >-
        {word configMapRef.name} ConfigMap( with prefix '{word prefix}')? Optional: {bool configMapRef.optional}|{word secretRef.name}
        Secret( with prefix '{word prefix}')? Optional: {bool secretRef.optional}
    Environment:
      each: child
      in: env[]
      shows: [env, envFrom, command, args, resources, livenessProbe, readinessProbe, startupProbe]
      is: >-
        {word name [^\s:]+}:( (<set to the key '{word valueFrom.secretKeyRef.key}' in secret '{word valueFrom.secretKeyRef.name}'>
        Optional: {bool valueFrom.secretKeyRef.optional}|<set to the key '{word valueFrom.configMapKeyRef.key}' of config map
        '{word valueFrom.configMapKeyRef.name}'> Optional: {bool valueFrom.configMapKeyRef.optional}|.*\({word valueFrom.fieldRef.apiVersion v1}:{word
        valueFrom.fieldRef.fieldPath}\)|.*\({word valueFrom.resourceFieldRef.resource (?:limits|requests)\.[\w-]+}\)|{text value}))?
    Mounts:
      each: child
      in: volumeMounts[]
      is: '{text mountPath} from {word name} \((ro{set readOnly true}|rw)(,path="{text subPath}")?\)'
  terminated: &terminated
    Reason: "{word reason}"
    Message: "{text message}"
    Exit Code: "{int exitCode}"
    Signal: "{int signal}"
    Started: "{time startedAt}"
    Finished: "{time finishedAt}"
  containerStatus: &containerStatus
    Container ID: "{word containerID}"
    Image: "{word image}"
    Image ID: "{word imageID}"
    State:
      - {is: Running, in: state.running, keys: {Started: "{time startedAt}"}}
      - {is: Waiting, in: state.waiting, keys: {Reason: "{word reason}"}}
      - {is: Terminated, in: state.terminated, keys: *terminated}
    Last State: {is: Terminated, in: lastState.terminated, keys: *terminated}
    Ready: "{bool ready}"
    Restart Count: {is: "{int restartCount}", shows: [lastState]}
  volumeSource: &volumeSource
    - {when: "Type: HostPath", in: hostPath, keys: {Path: "{text path}", HostPathType: "{word type}"}}
    - {when: "Type: LocalVolume", in: local, keys: {Path: "{text path}"}}
    - {when: "Type: NFS", in: nfs, keys: {Server: "{word server}", Path: "{text path}", ReadOnly: "{bool readOnly}"}}
    - {when: "Type: CSI", in: csi, keys: {Driver: "{word driver}", FSType: "{word fsType}", VolumeHandle: "{text volumeHandle}", ReadOnly: "{bool readOnly}"}}
  podSpec: &podSpec
    Service Account: "{word spec.serviceAccountName}"
    Priority Class Name: "{word spec.priorityClassName}"
    Init Containers: &initContainers {each: child, in: "spec.initContainers[]", is: "{word name}:", keys: *container}
    Containers: &containers {each: child, in: "spec.containers[]", is: "{word name}:", keys: *container}
    Volumes:
      each: child
      in: spec.volumes[]
      is: "{word name}:"
      shows: [spec.initContainers.name]
      then:
        - *volumeSource
        - {when: "Type: Secret", in: secret, keys: {SecretName: "{word secretName}", Optional: "{bool optional}"}}
        - {when: "Type: ConfigMap", in: configMap, keys: {Name: "{word name}", Optional: "{bool optional}"}}
        - {when: "Type: PersistentVolumeClaim", in: persistentVolumeClaim, keys: {ClaimName: "{word claimName}", ReadOnly: "{bool readOnly}"}}
        - {when: "Type: EmptyDir", in: emptyDir, keys: {Medium: "{word medium}", SizeLimit: "{quantity sizeLimit}"}}
        - {when: "Type: DownwardAPI", in: downwardAPI}
        - {when: "Type: EphemeralVolume", in: ephemeral}
        - when: "Type: Projected"
          in: projected
          keys:
            SecretName: "{word sources[].secret.name}"
            ConfigMapName: "{word sources[].configMap.name}"
            Optional: "{bool sources[last].*.optional}"
            TokenExpirationSeconds: "{int sources[].serviceAccountToken.expirationSeconds}"
    Node-Selectors: {each: line, is: "{pairs spec.nodeSelector}"}
    Tolerations:
      each: line
      in: spec.tolerations[]
      shows: [spec.tolerations, spec.topologySpreadConstraints]
      is: 'op={word operator Exists}|{word key [^\s=:]*}(={word value [^\s:]*})?(:{word effect [A-Za-z]+})?( op={word operator})?( for {int tolerationSeconds}s)?'
    Topology Spread Constraints:
      each: line
      in: spec.topologySpreadConstraints[]
      is: "{word topologyKey}:{word whenUnsatisfiable} when max skew {int maxSkew} is exceeded( for selector {selector labelSelector})?"
  podTemplate: &podTemplate
    in: spec.template
    keys: {<<: *podSpec, Labels: *labels}
  # Pods that run need not be ready, but the description says no more.
  podsStatus: &podsStatus "{int ~status.readyReplicas} Running .*"
  templateColumns: &templateColumns
    CONTAINERS: "{word}"
    IMAGES: "{word}"
    SELECTOR: *selector
  addresses: &addresses
    each: comma
    cell: '\S+( \+ \d+ more\.\.\.)?'
    in: subsets[]
    is: '\[?{word addresses[].ip [\d.]+|[\da-f:]+?}\]?(:{int ports[].port})?( \+ \d+ more\.\.\.)?'
  quotaCell: &quotaCell
    each: comma
    cell: '\S+: \S+/[^\s,]+(, \S+: \S+/[^\s,]+)*'
    is: "{key}: {quantity status.used.$}/{quantity status.hard.$,spec.hard.$}"
  csrCondition: &csrCondition
    shows: [status.conditions.type, status.certificate]
    is: >-
      (Pending|Approved{set status.conditions[type=Approved].status True}|Denied{set status.conditions[type=Denied].status
      True})(,Failed{set status.conditions[type=Failed].status True})?(,Issued{set ~status.certificate aXNzdWVk})?

common:
  columns:
    NAME: '\S+'
    NAMESPACE: '[\w<*][\w<>*-]*'
    AGE: "{age metadata.creationTimestamp}"
    CREATED AT: {is: '{time metadata.creationTimestamp \d\S+}'}
    LABELS: "{pairs metadata.labels}"
  labels:
    Labels: *labels
    CreationTimestamp: "{time metadata.creationTimestamp}"
    Controlled By: {in: "metadata.ownerReferences[]", is: "{word kind [A-Za-z]+}/{word name}{set controller true}"}
    Finalizers: '\[{words metadata.finalizers}\]'
    Conditions:
      each: row
      in: status.conditions[]
      keys:
        Type: "{word type}"
        Status: "{status status}"
        LastHeartbeatTime: '{time lastHeartbeatTime \w+, \d+ \w+ \d+ \S+ \S+}'
        LastProbeTime: '{time lastProbeTime \w+, \d+ \w+ \d+ \S+ \S+}'
        LastTransitionTime: '{time lastTransitionTime \w+, \d+ \w+ \d+ \S+ \S+}'
        Reason: "{word reason}"
        Message: "{text message}"

eventRow:
  Type: "{word type Normal|Warning}"
  Reason: "{word reason}"
  Age: '{age lastTimestamp} \(x{int count} over {age firstTimestamp}\)|{age lastTimestamp,firstTimestamp}'
  From: &source '{word source.component [^\s,]+}(, {word source.host})?'
  Message: '({word involvedObject.fieldPath spec\.\w*[cC]ontainers\x7b[\w-]+\x7d}: )?{text message}'

lists: [
  conditions, ownerReferences, versions, relatedObjects, history, availableUpdates, conditionalUpdates, risks, overrides, nodeStatuses, generations, addresses,
  taints, tolerations, containers, ports, matchExpressions, source, clusterNetwork, installModes, requirementStatus, bundleLookups, plan, catalogHealth,
  servers, upstreams, identityProviders, preDrain, preTerminate, webhooks, imageDigestMirrors, imageTagMirrors, repositoryDigestMirrors, certExpirys, vcenters,
  failureDomains, ingress, deployments, owned, required, rules, groups]
texts: [name, namespace, message, reason, resourceVersion, version, channel, value, uid, zone]

kinds:
  - kind: Pod
    apiVersion: v1
    decides: [status.phase]
    names: [pods, po]
    inAll: true
    bare: true
    header: [NAME, READY, STATUS, RESTARTS, AGE]
    wide: [IP, NODE, NOMINATED NODE, READINESS GATES]
    columns:
      READY: '\d+/\d+'
      STATUS: '[A-Z][\w:/]*'
      RESTARTS: '\d+( \({age} ago\))?'
      IP: "{word status.podIP}"
      NODE: "{word spec.nodeName}"
      NOMINATED NODE: "{word status.nominatedNodeName}"
    marks: [Node + Status]
    labels:
      <<: *podSpec
      Priority: "{int spec.priority}"
      Runtime Class Name: "{word spec.runtimeClassName}"
      Node: '{word spec.nodeName [^\s/]+}(/{word status.hostIP \S*})?'
      Start Time: "{time status.startTime,~metadata.creationTimestamp}"
      Status: {is: *terminating, shows: [metadata.deletionTimestamp]}
      Reason: "{word status.reason}"
      Message: "{text status.message}"
      IP: "{word status.podIP}"
      IPs: {each: child, is: "IP: {word status.podIPs[].ip}"}
      NominatedNodeName: "{word status.nominatedNodeName}"
      Init Containers:
        - *initContainers
        - {each: child, when: "State:", in: "status.initContainerStatuses[]", is: "{word name}:", keys: *containerStatus}
      Containers:
        - *containers
        - {each: child, when: "State:", in: "status.containerStatuses[]", is: "{word name}:", keys: *containerStatus}
      QoS Class:
        is: "{word status.qosClass}"
        shows: [metadata.ownerReferences, spec.volumes.name, status.conditions.type, status.containerStatuses.name, status.nominatedNodeName, status.reason, status.message]

  - kind: Node
    apiVersion: v1
    decides: [Ready]
    names: [nodes, "no"]
    clusterScoped: true
    bare: true
    header: [NAME, STATUS, ROLES, AGE, "VERSION?"]
    wide: [INTERNAL-IP, EXTERNAL-IP, OS-IMAGE, KERNEL-VERSION, CONTAINER-RUNTIME]
    columns:
      # NotReady is printed for False and for Unknown.
      STATUS:
        shows: [spec.unschedulable]
        is: >-
          (Ready{set ~status.conditions[type=Ready].status True}|NotReady{set ~status.conditions[type=Ready].status
          False}|Unknown)(,SchedulingDisabled{set spec.unschedulable true})?
      ROLES: {each: comma, inferred: true, is: "{key}{set metadata.labels.'node-role.kubernetes.io/$' \"\"}"}
      VERSION: '{word status.nodeInfo.kubeletVersion v\S+}'
      INTERNAL-IP: "{word status.addresses[type=InternalIP].address}"
      EXTERNAL-IP: "{word status.addresses[type=ExternalIP].address}"
      OS-IMAGE: "{text status.nodeInfo.osImage}"
      KERNEL-VERSION: '{word status.nodeInfo.kernelVersion \d+\.\d+\.\d\S*}( \({word status.nodeInfo.architecture}\))?'
      CONTAINER-RUNTIME: '{word status.nodeInfo.containerRuntimeVersion \S+://\S*}'
    marks: [Roles, Unschedulable]
    labels:
      Taints: {each: line, in: "spec.taints[]", shows: [spec.taints], is: '{word key [^\s=:]+}(={word value [^\s:]*})?(:{word effect})?'}
      Unschedulable: "{bool spec.unschedulable}"
      Lease: {keys: {RenewTime: "{clock}"}}
      Addresses: {each: child, in: "status.addresses[]", is: "{word type}: {word address}"}
      Capacity: {each: child, is: "{key}: {quantity status.capacity.$}"}
      Allocatable: {each: child, is: "{key}: {quantity status.allocatable.$}"}
      System Info:
        in: status.nodeInfo
        keys:
          Machine ID: "{word machineID}"
          System UUID: "{word systemUUID}"
          Boot ID: "{word bootID}"
          Kernel Version: "{word kernelVersion}"
          OS Image: "{text osImage}"
          Operating System: "{word operatingSystem}"
          Architecture: "{word architecture}"
          Container Runtime Version: "{word containerRuntimeVersion}"
          Kubelet Version: "{word kubeletVersion}"
      PodCIDR: "{word spec.podCIDR}"
      PodCIDRs: "{list spec.podCIDRs}"
      ProviderID: "{word spec.providerID}"
      # The API has no such field: kubectl adds up the node's pods.
      Non-terminated Pods: '\({quantity status.requested.pods} in total\)'
      Allocated resources: {each: line, is: "{key} {quantity status.requested.$} .*"}

  - kind: Event
    apiVersion: v1
    names: [events, ev]
    header: [LAST SEEN, TYPE, "REASON?", OBJECT, "MESSAGE?"]
    wide: [SUBOBJECT, SOURCE, FIRST SEEN, COUNT, NAME]
    columns:
      LAST SEEN: '{age lastTimestamp}( \(x{int count} over {age firstTimestamp}\))?'
      TYPE: "{word type Normal|Warning}"
      REASON: '{word reason [^\s/]+}'
      OBJECT: '{word involvedObject.kind [A-Za-z]+}(/{word involvedObject.name})?'
      SUBOBJECT: '{word involvedObject.fieldPath (?:spec|implicitly)[\w. ]*\S*}'
      SOURCE: *source
      MESSAGE: "{text message}"
      FIRST SEEN: "{age firstTimestamp}"
      COUNT: "{int count}"

  - kind: Namespace
    apiVersion: v1
    decides: [status.phase]
    names: [namespaces, ns]
    clusterScoped: true
    header: [NAME, STATUS, AGE]
    columns: {STATUS: "{word status.phase Active|Terminating}"}
    marks: [No resource quota., Resource Quotas]
    labels: {Status: "{word status.phase}"}

  - kind: Deployment
    apiVersion: apps/v1
    decides: [spec.replicas, status.readyReplicas]
    names: [deployments, deploy]
    inAll: true
    header: [NAME, READY, UP-TO-DATE, AVAILABLE, AGE]
    wide: [CONTAINERS, IMAGES, SELECTOR]
    columns:
      <<: *templateColumns
      READY: "{int status.readyReplicas}/{int spec.replicas}"
      UP-TO-DATE: "{int status.updatedReplicas}"
      AVAILABLE: "{int status.availableReplicas}"
    marks: [StrategyType]
    labels:
      Selector: *selector
      Replicas: >-
        {int spec.replicas} desired \| {int status.updatedReplicas} updated \| {int status.replicas} total \|
        {int status.availableReplicas,~status.readyReplicas} available \| {int status.unavailableReplicas} unavailable
      StrategyType: "{word spec.strategy.type}"
      MinReadySeconds: "{int spec.minReadySeconds}"
      RollingUpdateStrategy: {in: spec.strategy.rollingUpdate, is: '{port maxUnavailable \d+%?} max unavailable, {port maxSurge \d+%?} max surge'}
      Pod Template: *podTemplate

  - kind: ReplicaSet
    apiVersion: apps/v1
    names: [replicasets, rs]
    inAll: true
    header: [NAME, DESIRED, CURRENT, READY, AGE]
    wide: [CONTAINERS, IMAGES, SELECTOR]
    columns: &replicaColumns
      <<: *templateColumns
      DESIRED: "{int spec.replicas}"
      CURRENT: "{int status.replicas}"
      READY: "{int status.readyReplicas}"
    marks: [Replicas + Pods Status + Controlled By, Replicas + Pods Status + Conditions]
    labels:
      Selector: *selector
      Replicas: "{int status.replicas} current / {int spec.replicas} desired"
      Pods Status: *podsStatus
      Pod Template: *podTemplate

  - kind: StatefulSet
    apiVersion: apps/v1
    decides: [spec.replicas, status.readyReplicas]
    names: [statefulsets, sts]
    inAll: true
    header: [NAME, READY, AGE]
    wide: [CONTAINERS, IMAGES]
    columns: {READY: "{int status.readyReplicas}/{int spec.replicas}"}
    marks: [Update Strategy]
    labels:
      Selector: *selector
      Service Name: "{word spec.serviceName}"
      Pod Management Policy: "{word spec.podManagementPolicy}"
      Replicas: '{int spec.replicas} desired \| {int status.replicas} total'
      Update Strategy: {in: spec.updateStrategy, is: "{word type}", keys: {Partition: "{int rollingUpdate.partition}"}}
      Pods Status: *podsStatus
      Pod Template: *podTemplate
      Volume Claims:
        keys:
          Name: "{word spec.volumeClaimTemplates[].metadata.name}"
          StorageClass: "{word spec.volumeClaimTemplates[last].spec.storageClassName}"
          Capacity: "{quantity spec.volumeClaimTemplates[last].spec.resources.requests.storage}"
          Access Modes: '\[{words spec.volumeClaimTemplates[last].spec.accessModes}\]'

  - kind: DaemonSet
    apiVersion: apps/v1
    decides: [status.desiredNumberScheduled, status.numberReady]
    names: [daemonsets, ds]
    inAll: true
    header: [NAME, DESIRED, CURRENT, READY, UP-TO-DATE, AVAILABLE, NODE SELECTOR, AGE]
    wide: [CONTAINERS, IMAGES, SELECTOR]
    columns:
      <<: *templateColumns
      DESIRED: "{int status.desiredNumberScheduled}"
      CURRENT: "{int status.currentNumberScheduled}"
      READY: "{int status.numberReady}"
      UP-TO-DATE: "{int status.updatedNumberScheduled}"
      AVAILABLE: "{int status.numberAvailable}"
      NODE SELECTOR: "{pairs spec.template.spec.nodeSelector}"
    marks: [Desired Number of Nodes Scheduled]
    labels:
      Selector: *selector
      Node-Selector: "{pairs spec.template.spec.nodeSelector}"
      Desired Number of Nodes Scheduled: "{int status.desiredNumberScheduled}"
      Current Number of Nodes Scheduled: "{int status.currentNumberScheduled}"
      Number of Nodes Scheduled with Up-to-date Pods: "{int status.updatedNumberScheduled}"
      Number of Nodes Scheduled with Available Pods: "{int status.numberAvailable,~status.numberReady}"
      Number of Nodes Misscheduled: "{int status.numberMisscheduled}"
      Pod Template: *podTemplate

  - kind: Job
    apiVersion: batch/v1
    names: [jobs]
    inAll: true
    header: [NAME, "STATUS?", COMPLETIONS, "DURATION?", AGE]
    wide: [CONTAINERS, IMAGES, SELECTOR]
    columns:
      <<: *templateColumns
      STATUS: >-
        Complete{set ~status.conditions[type=Complete].status True}|Failed{set ~status.conditions[type=Failed].status
        True}|Suspended{set spec.suspend true}|[A-Z]\w+
      COMPLETIONS: '{int status.succeeded}/{int spec.completions}( of \d+)?'
      DURATION: "{age}"
    marks: [Pods Statuses]
    labels:
      Selector: *selector
      Parallelism: "{int spec.parallelism}"
      Completions: "{int spec.completions}"
      Suspend: "{bool spec.suspend}"
      Backoff Limit: "{int spec.backoffLimit}"
      Start Time: "{time status.startTime,~metadata.creationTimestamp}"
      Completed At: "{time status.completionTime}{set ~status.conditions[type=Complete].status True}"
      Active Deadline Seconds: "{int spec.activeDeadlineSeconds}s"
      Pods Statuses: '{int status.active} (Active|Running)( \({int status.ready} Ready\))? / {int status.succeeded} Succeeded / {int status.failed} Failed'
      Pod Template: *podTemplate

  - kind: CronJob
    apiVersion: batch/v1
    names: [cronjobs, cj]
    inAll: true
    header: [NAME, SCHEDULE, "TIMEZONE?", SUSPEND, ACTIVE, LAST SCHEDULE, AGE]
    wide: [CONTAINERS, IMAGES, SELECTOR]
    columns:
      SCHEDULE: "{text spec.schedule}"
      TIMEZONE: '{word spec.timeZone [A-Z]\S+}'
      SUSPEND: "{bool spec.suspend}"
      ACTIVE: "{int}"
      LAST SCHEDULE: "{age status.lastScheduleTime}"
    marks: [Schedule]
    labels:
      Schedule: "{text spec.schedule}"
      Concurrency Policy: "{word spec.concurrencyPolicy}"
      Suspend: "{bool spec.suspend}"
      Last Schedule Time: "{time status.lastScheduleTime}"
      Pod Template: {<<: *podTemplate, in: spec.jobTemplate.spec.template}

  - kind: ReplicationController
    apiVersion: v1
    names: [replicationcontrollers, rc]
    header: [NAME, DESIRED, CURRENT, READY, AGE]
    wide: [CONTAINERS, IMAGES, SELECTOR]
    columns: {<<: *replicaColumns, SELECTOR: "{pairs spec.selector}"}
    labels:
      Selector: "{pairs spec.selector}"
      Replicas: "{int status.replicas} current / {int spec.replicas} desired"
      Pods Status: *podsStatus
      Pod Template: *podTemplate

  - kind: HorizontalPodAutoscaler
    apiVersion: autoscaling/v2
    names: [horizontalpodautoscalers, hpa]
    inAll: true
    header: [NAME, REFERENCE, TARGETS, MINPODS, MAXPODS, REPLICAS, AGE]
    columns:
      REFERENCE: &scaleTarget "{word spec.scaleTargetRef.kind [A-Za-z]+}/{word spec.scaleTargetRef.name}"
      TARGETS: "{text}"
      MINPODS: "{int spec.minReplicas}"
      MAXPODS: "{int spec.maxReplicas}"
      REPLICAS: "{int status.currentReplicas}"
    marks: [Reference + Max replicas]
    labels:
      Reference: *scaleTarget
      Min replicas: "{int spec.minReplicas}"
      Max replicas: "{int spec.maxReplicas}"
      Deployment pods: &scaledPods "{int status.currentReplicas} current / {int status.desiredReplicas} desired"
      StatefulSet pods: *scaledPods

  - kind: Service
    apiVersion: v1
    names: [services, svc]
    inAll: true
    header: [NAME, TYPE, CLUSTER-IP, EXTERNAL-IP, PORT(S), AGE]
    wide: [SELECTOR]
    columns:
      TYPE: "{word spec.type}"
      CLUSTER-IP: "{word spec.clusterIP}"
      PORT(S): {each: comma, in: "spec.ports[]", is: "{int port}(:{int nodePort})?/{word protocol}"}
      SELECTOR: "{pairs spec.selector}"
    marks: [Selector + Type + IP]
    labels:
      Selector: "{pairs spec.selector}"
      Type: "{word spec.type}"
      IP: "{word spec.clusterIP}"
      IPs: "{list spec.clusterIPs}"
      IP Families: "{list spec.ipFamilies}"
      External Name: "{word spec.externalName}"
      LoadBalancer Ingress: {each: comma, in: "status.loadBalancer.ingress[]", is: '({word ip [\d.]+|[\da-f:]+}|{word hostname})( .*)?'}
      Port: {in: "spec.ports[]", is: "{word name} {int port}/{word protocol}"}
      TargetPort: '{port spec.ports[last].targetPort}/\w*'
      NodePort: '\S+ {int spec.ports[last].nodePort}/\w*'
      Session Affinity: {is: "{word spec.sessionAffinity}", shows: [spec.ports.port, spec.externalName, status.loadBalancer]}
      External Traffic Policy: "{word spec.externalTrafficPolicy}"
      Internal Traffic Policy: "{word spec.internalTrafficPolicy}"

  - kind: Endpoints
    apiVersion: v1
    names: [endpoints, ep]
    header: [NAME, "ENDPOINTS?", AGE]
    # The cell lists at most three addresses, and only those that are ready.
    columns: {ENDPOINTS: {<<: *addresses, shows: [subsets.addresses.ip]}}
    marks: [Subsets]
    labels:
      Subsets:
        shows: [subsets.addresses.ip, subsets.notReadyAddresses.ip]
        keys:
          Addresses: [{in: "subsets[]", is: '\S+'}, {each: comma, is: "{word subsets[last].addresses[].ip}"}]
          NotReadyAddresses: {each: comma, is: "{word subsets[last].notReadyAddresses[].ip}"}
          Ports: {each: row, in: "subsets[last].ports[]", keys: &endpointPort {Name: "{word name}", Port: "{int port}", Protocol: "{word protocol}"}}

  - kind: EndpointSlice
    apiVersion: discovery.k8s.io/v1
    names: [endpointslices]
    header: [NAME, ADDRESSTYPE, PORTS, ENDPOINTS, AGE]
    columns:
      NAME: {is: '{word ~metadata.labels.''kubernetes.io/service-name'' [\w-]+}-\w+|\S+'}
      ADDRESSTYPE: "{word addressType}"
      PORTS: {each: comma, cell: '\S+( \+ \d+ more\.\.\.)?', is: "{int ports[].port}( .*)?"}
      ENDPOINTS: {each: comma, cell: '\S+( \+ \d+ more\.\.\.)?', in: "endpoints[]", shows: [endpoints.addresses], is: "{word addresses[]}( .*)?"}
    marks: [AddressType]
    labels:
      AddressType: "{word addressType}"
      Ports: {each: row, in: "ports[]", keys: *endpointPort}
      Endpoints:
        each: child
        in: endpoints[]
        is: "- Addresses: {list addresses .+}"
        keys:
          Conditions: {keys: {Ready: "{bool conditions.ready}"}}
          TargetRef: "{word targetRef.kind [A-Za-z]+}/{word targetRef.name}"
          NodeName: "{word nodeName}"

  - kind: PersistentVolumeClaim
    apiVersion: v1
    decides: [status.phase]
    names: [persistentvolumeclaims, pvc]
    header: [NAME, STATUS, "VOLUME?", "CAPACITY?", "ACCESS MODES?", "STORAGECLASS?", "VOLUMEATTRIBUTESCLASS?", AGE]
    wide: [VOLUMEMODE]
    columns:
      STATUS: &volumeStatus "Terminating{set ~status.phase Terminating}|{word status.phase [A-Z][a-z]+}"
      # Without its column, a volume's name is known by the capacity that follows it.
      VOLUME: {is: "{word spec.volumeName}", cell: 'pv\S*|\S+-(pv|volume)\S*'}
      CAPACITY: "{quantity status.capacity.storage}"
      ACCESS MODES: "{modes status.accessModes R[A-Z,]+}"
      STORAGECLASS: "{word spec.storageClassName}"
      VOLUMEMODE: "{word spec.volumeMode}"
    marks: [StorageClass + Volume]
    labels:
      StorageClass: "{word spec.storageClassName}"
      Status: *terminating
      Volume: "{word spec.volumeName}"
      Capacity: "{quantity status.capacity.storage}"
      Access Modes: "{modes status.accessModes}"
      VolumeMode: "{word spec.volumeMode}"

  - kind: PersistentVolume
    apiVersion: v1
    decides: [status.phase]
    names: [persistentvolumes, pv]
    clusterScoped: true
    header: [NAME, CAPACITY, ACCESS MODES, RECLAIM POLICY, STATUS, "CLAIM?", "STORAGECLASS?", "VOLUMEATTRIBUTESCLASS?", "REASON?", AGE]
    wide: [VOLUMEMODE]
    columns:
      CAPACITY: "{quantity spec.capacity.storage}"
      ACCESS MODES: "{modes spec.accessModes}"
      RECLAIM POLICY: "{word spec.persistentVolumeReclaimPolicy}"
      STATUS: *volumeStatus
      CLAIM: &claimRef '{word spec.claimRef.namespace [^\s/]+}/{word spec.claimRef.name}'
      STORAGECLASS: "{word spec.storageClassName}"
      REASON: "{word status.reason}"
      VOLUMEMODE: "{word spec.volumeMode}"
    marks: [Claim + Reclaim Policy]
    labels:
      StorageClass: "{word spec.storageClassName}"
      Status: *terminating
      Claim: *claimRef
      Reclaim Policy: "{word spec.persistentVolumeReclaimPolicy}"
      Access Modes: "{modes spec.accessModes}"
      VolumeMode: "{word spec.volumeMode}"
      Capacity: "{quantity spec.capacity.storage}"
      Node Affinity:
        shows: [spec.nodeAffinity]
        keys:
          Required Terms:
            each: child
            in: spec.nodeAffinity.required.nodeSelectorTerms[]
            then:
              each: line
              in: matchExpressions[]
              is: >-
                (Term \d+: )?{word key} (in{set operator In}|notin{set operator NotIn}|exists{set operator Exists}|doesnotexist{set operator
                DoesNotExist}|gt{set operator Gt}|lt{set operator Lt})( \[{list values .*}\])?
      Message: "{text status.message}"
      Source: {in: spec, then: *volumeSource}

  - kind: StorageClass
    apiVersion: storage.k8s.io/v1
    names: [storageclasses, sc]
    clusterScoped: true
    header: [NAME, PROVISIONER, "RECLAIMPOLICY?", "VOLUMEBINDINGMODE?", "ALLOWVOLUMEEXPANSION?", AGE]
    columns:
      NAME:
        shows: ["metadata.annotations.'storageclass.kubernetes.io/is-default-class'"]
        is: '\S+( \(default\){set metadata.annotations.''storageclass.kubernetes.io/is-default-class'' "true"})?'
      PROVISIONER: "{word provisioner}"
      RECLAIMPOLICY: "{word reclaimPolicy}"
      VOLUMEBINDINGMODE: "{word volumeBindingMode}"
      ALLOWVOLUMEEXPANSION: "{bool allowVolumeExpansion}"
    marks: [IsDefaultClass]
    labels:
      IsDefaultClass:
        shows: ["metadata.annotations.'storageclass.kubernetes.io/is-default-class'"]
        is: 'Yes{set metadata.annotations.''storageclass.kubernetes.io/is-default-class'' "true"}|No'
      Provisioner: "{word provisioner}"
      Parameters: "{pairs parameters .+}"
      AllowVolumeExpansion: "{bool allowVolumeExpansion}"
      ReclaimPolicy: "{word reclaimPolicy}"
      VolumeBindingMode: "{word volumeBindingMode}"

  - kind: VolumeAttachment
    apiVersion: storage.k8s.io/v1
    names: [volumeattachments]
    clusterScoped: true
    header: [NAME, ATTACHER, "PV?", NODE, ATTACHED, AGE]
    columns: {ATTACHER: "{word spec.attacher}", PV: "{word spec.source.persistentVolumeName}", NODE: "{word spec.nodeName}", ATTACHED: "{bool status.attached}"}

  - kind: CSIDriver
    apiVersion: storage.k8s.io/v1
    names: [csidrivers]
    clusterScoped: true
    header: [NAME, ATTACHREQUIRED, PODINFOONMOUNT, "STORAGECAPACITY?", "TOKENREQUESTS?", "REQUIRESREPUBLISH?", MODES, AGE]
    columns: {ATTACHREQUIRED: "{bool spec.attachRequired}"}

  - kind: CSINode
    apiVersion: storage.k8s.io/v1
    names: [csinodes]
    clusterScoped: true
    header: [NAME, DRIVERS, AGE]
    labels: {Spec: {shows: [spec.drivers.name], keys: {Drivers: {each: child, is: "{word spec.drivers[].name}:"}}}}

  - kind: ResourceQuota
    apiVersion: v1
    names: [resourcequotas, quota]
    header: [NAME, "REQUEST?", "LIMIT?", AGE]
    columns: {REQUEST: *quotaCell, LIMIT: *quotaCell}
    marks: [Resource Used Hard]
    labels:
      Scopes: "{list spec.scopes .+}"
      "": "{key} {quantity status.used.$} {quantity status.hard.$,spec.hard.$}"

  - kind: LimitRange
    apiVersion: v1
    names: [limitranges, limits]
    header: [NAME, CREATED AT]
    marks: [Type Resource Min Max Default Request Default Limit Max Limit/Request Ratio]
    labels:
      "":
        in: spec.limits[]
        is: >-
          {word type [A-Z]\w+} {key} (-|{quantity min.$}) (-|{quantity max.$}) (-|{quantity defaultRequest.$}) (-|{quantity default.$})
          (-|{quantity maxLimitRequestRatio.$})

  - kind: PodDisruptionBudget
    apiVersion: policy/v1
    names: [poddisruptionbudgets, pdb]
    header: [NAME, MIN AVAILABLE, MAX UNAVAILABLE, ALLOWED DISRUPTIONS, AGE]
    columns:
      MIN AVAILABLE: &minAvailable 'N/A|{port spec.minAvailable \d+%?}'
      MAX UNAVAILABLE: &maxUnavailable 'N/A|{port spec.maxUnavailable \d+%?}'
      ALLOWED DISRUPTIONS: "{int status.disruptionsAllowed}"
    marks: [Min available, Max unavailable]
    labels:
      Min available: *minAvailable
      Max unavailable: *maxUnavailable
      Selector: *selector
      Status:
        in: status
        keys: {Allowed disruptions: "{int disruptionsAllowed}", Current: "{int currentHealthy}", Desired: "{int desiredHealthy}", Total: "{int expectedPods}"}

  - kind: Secret
    apiVersion: v1
    names: [secrets]
    header: [NAME, TYPE, DATA, AGE]
    columns: {TYPE: "{word type}", DATA: "{int}"}
    marks: [Type + Data]
    labels: {Type: "{word type}"}

  - kind: ConfigMap
    apiVersion: v1
    names: [configmaps, cm]
    header: [NAME, DATA, AGE]
    columns: {DATA: "{int}"}
    marks: [Data]

  - kind: ServiceAccount
    apiVersion: v1
    names: [serviceaccounts, sa]
    header: [NAME, "SECRETS?", AGE]
    marks: [Image pull secrets]
    labels: {Image pull secrets: {each: line, is: "{word imagePullSecrets[].name}( .*)?"}}

  - kind: NetworkPolicy
    apiVersion: networking.k8s.io/v1
    names: [networkpolicies, netpol]
    header: [NAME, POD-SELECTOR, AGE]
    columns: {POD-SELECTOR: "{selector spec.podSelector}"}
    marks: [Created on + Spec]
    labels:
      Created on: "{time metadata.creationTimestamp}"
      Spec: {keys: {PodSelector: "{word spec.podSelector <none>} .*|{selector spec.podSelector}", Policy Types: "{list spec.policyTypes .+}"}}

  - kind: Ingress
    apiVersion: networking.k8s.io/v1
    names: [ingresses, ing]
    header: [NAME, "CLASS?", HOSTS, "ADDRESS?", PORTS, AGE]
    columns: {CLASS: "{word spec.ingressClassName}", PORTS: "80(, 443)?"}
    marks: [Rules + Address]
    labels: {Ingress Class: "{word spec.ingressClassName}"}

  - kind: Route
    apiVersion: route.openshift.io/v1
    names: [routes]
    header: [NAME, HOST/PORT, "PATH?", SERVICES, "PORT?", "TERMINATION?", WILDCARD]
    columns:
      # In place of the host stands the reason why a router refused it.
      HOST/PORT: >-
        {word ~status.ingress[last].conditions[type=Admitted].reason [A-Z]\w+}{set ~status.ingress[last].conditions[type=Admitted].status
        False}|{word spec.host}( \.\.\. \d+ more| \+ \d+ more\.\.\.)?
      PATH: '{word spec.path /\S*}'
      SERVICES: '{word spec.to.name [\w-]+}\S*'
      PORT: "<all>|{port spec.port.targetPort}"
      TERMINATION: '{word spec.tls.termination edge|passthrough|reencrypt}\S*'
    marks: [Requested Host]
    labels:
      Requested Host:
        - "{word spec.host}"
        - each: child
          inferred: true
          in: status.ingress[]
          is: >-
            exposed on router {word routerName}{set conditions[type=Admitted].status True}( .*)?|rejected by router {word routerName [^\s:]+}:?\s*(\(host
            \S+?\):?\s*)?{word conditions[type=Admitted].reason [A-Z]\w+}{set conditions[type=Admitted].status False}.*
      Service: "{word spec.to.name}"
      Endpoint Port: "<all endpoint ports>|{port spec.port.targetPort}"

  - kind: Lease
    apiVersion: coordination.k8s.io/v1
    names: [leases]
    header: [NAME, "HOLDER?", AGE]
    columns: {HOLDER: "{word spec.holderIdentity}"}

  - kind: CertificateSigningRequest
    apiVersion: certificates.k8s.io/v1
    names: [certificatesigningrequests, csr]
    clusterScoped: true
    header: [NAME, AGE, "SIGNERNAME?", REQUESTOR, "REQUESTEDDURATION?", CONDITION]
    columns:
      SIGNERNAME: '{word spec.signerName \S+/\S+}'
      REQUESTOR: "{word spec.username}"
      REQUESTEDDURATION: "{age}"
      CONDITION: *csrCondition
    marks: [Requesting User]
    labels:
      Requesting User: "{word spec.username}"
      Signer: "{word spec.signerName}"
      Status: *csrCondition

  - kind: APIService
    apiVersion: apiregistration.k8s.io/v1
    names: [apiservices]
    clusterScoped: true
    header: [NAME, SERVICE, AVAILABLE, AGE]
    columns:
      SERVICE: 'Local|{word spec.service.namespace [^\s/]+}/{word spec.service.name}'
      AVAILABLE: {in: "status.conditions[type=Available]", is: '{status status}( \({word reason}\))?'}

  - kind: ValidatingWebhookConfiguration
    apiVersion: admissionregistration.k8s.io/v1
    names: [validatingwebhookconfigurations]
    clusterScoped: true

  - kind: MutatingWebhookConfiguration
    apiVersion: admissionregistration.k8s.io/v1
    names: [mutatingwebhookconfigurations]
    clusterScoped: true

  - kind: ClusterOperator
    apiVersion: config.openshift.io/v1
    decides: [Available, Degraded]
    names: [clusteroperators, co]
    clusterScoped: true
    bare: true
    header: [NAME, "VERSION?", "AVAILABLE?", "PROGRESSING?", "DEGRADED?", "SINCE?", "MESSAGE?"]
    columns:
      NAME: '(\S+/)?[a-z][a-z0-9-]*'
      VERSION: '{word status.versions[name=operator].version \d+\.\S*}'
      AVAILABLE: "{status status.conditions[type=Available].status}"
      PROGRESSING: "{status status.conditions[type=Progressing].status}"
      DEGRADED: "{status status.conditions[type=Degraded].status}"
      SINCE: "{age status.conditions[type=Available].lastTransitionTime}"
      MESSAGE: "{text}"

  - kind: ClusterVersion
    apiVersion: config.openshift.io/v1
    names: [clusterversions]
    clusterScoped: true
    header: [NAME, "VERSION?", AVAILABLE, PROGRESSING, SINCE, "STATUS?"]
    columns:
      VERSION: {inferred: true, is: '{word status.history[state=Completed].version,status.desired.version \d+\.\S*}'}
      AVAILABLE: "{status status.conditions[type=Available].status}"
      PROGRESSING: "{status status.conditions[type=Progressing].status}"
      SINCE: "{age status.conditions[type=Progressing].lastTransitionTime}"
      # The message of Progressing starts in these ways while Failing is true.
      STATUS:
        - "{text status.conditions[type=Progressing].message}"
        - '(Working towards|Unable to apply) {word ~status.desired.version \d[\w.+-]*\w}.*'
        - {in: "status.conditions[type=Failing]", inferred: true, is: "{text message (?:Unable to apply|Error while reconciling).*}{set status True}"}

  - kind: MachineConfigPool
    apiVersion: machineconfiguration.openshift.io/v1
    names: [machineconfigpools, mcp]
    clusterScoped: true
    header: [NAME, "CONFIG?", "UPDATED?", "UPDATING?", "DEGRADED?", "MACHINECOUNT?", "READYMACHINECOUNT?", "UPDATEDMACHINECOUNT?", "DEGRADEDMACHINECOUNT?", "AGE?"]
    columns:
      CONFIG: '{word status.configuration.name [a-z]\S+}'
      UPDATED: "{status status.conditions[type=Updated].status}"
      UPDATING: "{status status.conditions[type=Updating].status}"
      DEGRADED: "{status status.conditions[type=Degraded].status}"
      MACHINECOUNT: "{int status.machineCount}"
      READYMACHINECOUNT: "{int status.readyMachineCount}"
      UPDATEDMACHINECOUNT: "{int status.updatedMachineCount}"
      DEGRADEDMACHINECOUNT: "{int status.degradedMachineCount}"

  - kind: MachineConfig
    apiVersion: machineconfiguration.openshift.io/v1
    names: [machineconfigs, mc]
    clusterScoped: true
    header: [NAME, "GENERATEDBYCONTROLLER?", "IGNITIONVERSION?", AGE]

  - kind: Machine
    apiVersion: machine.openshift.io/v1beta1
    decides: [status.phase]
    names: [machines]
    header: [NAME, "PHASE?", "TYPE?", "REGION?", "ZONE?", AGE]
    wide: [NODE, PROVIDERID, STATE]
    columns:
      PHASE: "{word status.phase [A-Z][a-z]+}"
      NODE: '{word status.nodeRef.name [\w.-]+}'
      PROVIDERID: '{word spec.providerID \S+://\S+}'

  - kind: MachineSet
    apiVersion: machine.openshift.io/v1beta1
    names: [machinesets]
    header: [NAME, DESIRED, "CURRENT?", "READY?", "AVAILABLE?", AGE]
    columns: {<<: *replicaColumns, AVAILABLE: "{int status.availableReplicas}"}

  - kind: BareMetalHost
    apiVersion: metal3.io/v1alpha1
    names: [baremetalhosts, bmh, bmhost]
    header: [NAME, "STATE?", "CONSUMER?", ONLINE, "ERROR?", "AGE?"]
    wide: [STATUS, BMC, HARDWARE_PROFILE]
    columns:
      STATUS: "{word status.operationalStatus}"
      STATE: "{text status.provisioning.state externally provisioned|[a-z]+}"
      CONSUMER: "{word spec.consumerRef.name}"
      BMC: "{word spec.bmc.address}"
      ONLINE: "{bool spec.online}"
      ERROR: "{text status.errorType [a-z ]+error}"

  - kind: ClusterServiceVersion
    apiVersion: operators.coreos.com/v1alpha1
    decides: [status.phase]
    names: [clusterserviceversions, csv, csvs]
    header: [NAME, "DISPLAY?", VERSION, "RELEASE?", "REPLACES?", "PHASE?"]
    columns:
      DISPLAY: "{text spec.displayName}"
      VERSION: '{word spec.version \d+\.\S+}'
      RELEASE: '\d\S*'
      REPLACES: '{word spec.replaces [a-z]\S+}'
      PHASE: "{word status.phase [A-Z][A-Za-z]+}"

  - kind: Subscription
    apiVersion: operators.coreos.com/v1alpha1
    names: [subscriptions, sub, subs]
    header: [NAME, PACKAGE, SOURCE, "CHANNEL?"]
    columns: {PACKAGE: "{word spec.name}", SOURCE: "{word spec.source}", CHANNEL: "{word spec.channel}"}

  - kind: InstallPlan
    apiVersion: operators.coreos.com/v1alpha1
    names: [installplans, ip]
    header: [NAME, CSV, APPROVAL, APPROVED]
    columns: {CSV: "{word spec.clusterServiceVersionNames[]}", APPROVAL: "{word spec.approval}", APPROVED: "{bool spec.approved}"}

  - kind: CatalogSource
    apiVersion: operators.coreos.com/v1alpha1
    names: [catalogsources, catsrc]
    header: [NAME, "DISPLAY?", TYPE, "PUBLISHER?", AGE]
    columns: {DISPLAY: "{text spec.displayName}", TYPE: "{word spec.sourceType grpc|configmap|internal}", PUBLISHER: "{text spec.publisher}"}

  - kind: OperatorGroup
    apiVersion: operators.coreos.com/v1
    names: [operatorgroups, og]
    header: [NAME, AGE]
