# The table that the API server prints for each resource, and the fields by which it can select.
#
#   name  The column's head. Name comes first unless it is listed.
#   cell  Text with {JSONPATH} or {JSONPATH|FORMAT} in it; formats.go has the formats. Several values are joined
#         with commas. For a field, the default is its name as a path.
#   else  The cell where all its paths give nothing.
#   wide  Shown only with -o wide.
#
# Rows are in the order of their names, or of the numbers in the column that orderBy names.

default:
  columns:
    - &age {name: Age, cell: '{.metadata.creationTimestamp|since}', else: <unknown>}

# Core.
pods:
  columns:
    - {name: Ready, cell: '{.status.containerStatuses|podReady}'}
    - {name: Status, cell: '{.status|podStatus}'}
    - {name: Restarts, cell: '{.status.containerStatuses|podRestarts}'}
    - *age
    - {name: IP, cell: '{.status.podIP}', else: <none>, wide: true}
    - {name: Node, cell: '{.spec.nodeName}', else: <none>, wide: true}
    - {name: Nominated Node, cell: '{.status.nominatedNodeName}', else: <none>, wide: true}
    - {name: Readiness Gates, cell: '{.spec.readinessGates|readinessGates}', wide: true}
  fields:
    - {name: spec.nodeName}
    - {name: spec.restartPolicy}
    - {name: spec.schedulerName}
    - {name: spec.serviceAccountName}
    - {name: spec.hostNetwork, cell: '{.spec.hostNetwork|flag}'}
    - {name: status.phase}
    - {name: status.podIP}
    - {name: status.nominatedNodeName}
nodes:
  columns:
    - {name: Status, cell: '{.status.conditions|nodeStatus}'}
    - {name: Roles, cell: '{.metadata.labels|nodeRoles}', else: <none>}
    - *age
    - {name: Version, cell: '{.status.nodeInfo.kubeletVersion}'}
    - {name: Internal-IP, cell: '{.status.addresses[?(@.type=="InternalIP")].address|first}', else: <none>, wide: true}
    - {name: External-IP, cell: '{.status.addresses[?(@.type=="ExternalIP")].address|first}', else: <none>, wide: true}
    - {name: OS-Image, cell: '{.status.nodeInfo.osImage}', else: <unknown>, wide: true}
    - {name: Kernel-Version, cell: '{.status.nodeInfo.kernelVersion}', else: <unknown>, wide: true}
    - {name: Container-Runtime, cell: '{.status.nodeInfo.containerRuntimeVersion}', else: <unknown>, wide: true}
  fields:
    - {name: spec.unschedulable, cell: '{.spec.unschedulable|flag}'}
events:
  columns:
    - {name: Last Seen, cell: '{.metadata.name|lastSeen}'}
    - {name: Type, cell: '{.type}'}
    - {name: Reason, cell: '{.reason}'}
    - {name: Object, cell: '{.involvedObject|eventObject}'}
    - {name: Subobject, cell: '{.involvedObject.fieldPath}', wide: true}
    - {name: Source, cell: '{.source|eventSource}', wide: true}
    - {name: Message, cell: '{.message|trimmed}'}
    - {name: First Seen, cell: '{.metadata.name|firstSeen}', wide: true}
    - {name: Count, cell: '{.count|eventCount}', wide: true}
    - {name: Name, cell: '{.metadata.name}', wide: true}
  fields:
    - {name: involvedObject.kind}
    - {name: involvedObject.namespace}
    - {name: involvedObject.name}
    - {name: involvedObject.uid}
    - {name: involvedObject.apiVersion}
    - {name: involvedObject.resourceVersion}
    - {name: involvedObject.fieldPath}
    - {name: reason}
    - {name: reportingComponent}
    - {name: source, cell: '{.source|eventComponent}'}
    - {name: type}
namespaces:
  columns:
    - {name: Status, cell: '{.status.phase}'}
    - *age
  fields:
    - {name: status.phase}
services:
  columns:
    - {name: Type, cell: '{.spec.type}'}
    - {name: Cluster-IP, cell: '{.spec.clusterIP}', else: <none>}
    - {name: External-IP, cell: '{.spec.type|externalIP}'}
    - {name: Port(s), cell: '{.spec.ports|servicePorts}', else: <none>}
    - *age
    - {name: Selector, cell: '{.spec.selector|labels}', wide: true}
  fields:
    - {name: spec.clusterIP}
    - {name: spec.type}
endpoints:
  columns:
    - {name: Endpoints, cell: '{.subsets|endpoints}'}
    - *age
configmaps:
  columns:
    - {name: Data, cell: '{.data|dataCount}'}
    - *age
secrets:
  columns:
    - {name: Type, cell: '{.type}'}
    - {name: Data, cell: '{.data.*|count}'}
    - *age
  fields:
    - {name: type}
serviceaccounts:
  columns:
    - {name: Secrets, cell: '{.secrets[*]|count}'}
    - *age
resourcequotas:
  columns:
    - {name: Request, cell: '{.status|quotaRequests}'}
    - {name: Limit, cell: '{.status|quotaLimits}'}
    - *age
limitranges:
  columns:
    - &created {name: Created At, cell: '{.metadata.creationTimestamp}'}
podtemplates:
  columns:
    - {name: Containers, cell: '{.template.spec.containers[*].name}'}
    - {name: Images, cell: '{.template.spec.containers[*].image}'}
    - {name: Pod Labels, cell: '{.template.metadata.labels|labels}'}
persistentvolumes:
  columns:
    - {name: Capacity, cell: '{.spec.capacity.storage}'}
    - {name: Access Modes, cell: '{.spec.accessModes|accessModes}'}
    - {name: Reclaim Policy, cell: '{.spec.persistentVolumeReclaimPolicy}'}
    - {name: Status, cell: '{.status.phase|volumePhase}'}
    - {name: Claim, cell: '{.spec.claimRef.namespace}/{.spec.claimRef.name}'}
    - &class {name: StorageClass, cell: '{.spec.storageClassName|storageClass}'}
    - &attr {name: VolumeAttributesClass, cell: '{.spec.volumeAttributesClassName}', else: <unset>}
    - {name: Reason, cell: '{.status.reason}'}
    - *age
    - &mode {name: VolumeMode, cell: '{.spec.volumeMode}', else: <unset>, wide: true}
persistentvolumeclaims:
  columns:
    - {name: Status, cell: '{.status.phase|volumePhase}'}
    - {name: Volume, cell: '{.spec.volumeName}'}
    - {name: Capacity, cell: '{.status.capacity.storage}'}
    - {name: Access Modes, cell: '{.status.accessModes|accessModes}'}
    - *class
    - *attr
    - *age
    - *mode
replicationcontrollers:
  columns:
    - &desired {name: Desired, cell: '{.spec.replicas|number}'}
    - &current {name: Current, cell: '{.status.replicas|number}'}
    - &ready {name: Ready, cell: '{.status.readyReplicas|number}'}
    - *age
    - &containers {name: Containers, cell: '{.spec.template.spec.containers[*].name}', wide: true}
    - &images {name: Images, cell: '{.spec.template.spec.containers[*].image}', wide: true}
    - {name: Selector, cell: '{.spec.selector|labels}', wide: true}
  fields:
    - {name: status.replicas, cell: '{.status.replicas|number}'}

# Workloads.
replicasets.apps:
  columns:
    - *desired
    - *current
    - *ready
    - *age
    - *containers
    - *images
    - &selector {name: Selector, cell: '{.spec.selector|selector}', wide: true}
  fields:
    - {name: status.replicas, cell: '{.status.replicas|number}'}
deployments.apps:
  columns:
    - &share {name: Ready, cell: '{.status.readyReplicas|number}/{.spec.replicas|number}'}
    - {name: Up-to-date, cell: '{.status.updatedReplicas|number}'}
    - {name: Available, cell: '{.status.availableReplicas|number}'}
    - *age
    - *containers
    - *images
    - *selector
statefulsets.apps:
  columns:
    - *share
    - *age
    - *containers
    - *images
daemonsets.apps:
  columns:
    - {name: Desired, cell: '{.status.desiredNumberScheduled|number}'}
    - {name: Current, cell: '{.status.currentNumberScheduled|number}'}
    - {name: Ready, cell: '{.status.numberReady|number}'}
    - {name: Up-to-date, cell: '{.status.updatedNumberScheduled|number}'}
    - {name: Available, cell: '{.status.numberAvailable|number}'}
    - {name: Node Selector, cell: '{.spec.template.spec.nodeSelector|labels}'}
    - *age
    - *containers
    - *images
    - *selector
controllerrevisions.apps:
  columns:
    - {name: Controller, cell: '{.metadata.ownerReferences|controller}', else: <none>}
    - {name: Revision, cell: '{.revision|number}'}
    - *age
jobs.batch:
  columns:
    - {name: Status, cell: '{.status.conditions|jobStatus}'}
    - {name: Completions, cell: '{.status.succeeded|completions}'}
    - {name: Duration, cell: '{.status.startTime|jobDuration}'}
    - *age
    - *containers
    - *images
    - *selector
  fields:
    - {name: status.successful, cell: '{.status.succeeded|number}'}
cronjobs.batch:
  columns:
    - {name: Schedule, cell: '{.spec.schedule}'}
    - {name: Timezone, cell: '{.spec.timeZone}', else: <none>}
    - {name: Suspend, cell: '{.spec.suspend|capitalised}', else: <unset>}
    - {name: Active, cell: '{.status.active[*]|count}'}
    - {name: Last Schedule, cell: '{.status.lastScheduleTime|since}', else: <none>}
    - *age
    - {name: Containers, cell: '{.spec.jobTemplate.spec.template.spec.containers[*].name}', wide: true}
    - {name: Images, cell: '{.spec.jobTemplate.spec.template.spec.containers[*].image}', wide: true}
    - {name: Selector, cell: '{.spec.jobTemplate.spec.selector|selector}', wide: true}
horizontalpodautoscalers.autoscaling:
  columns:
    - {name: Reference, cell: '{.spec.scaleTargetRef.kind}/{.spec.scaleTargetRef.name}'}
    - {name: Targets, cell: '{.spec.metrics|targets}', else: <none>}
    - {name: MinPods, cell: '{.spec.minReplicas}', else: <unset>}
    - {name: MaxPods, cell: '{.spec.maxReplicas|number}'}
    - {name: Replicas, cell: '{.status.currentReplicas|number}'}
    - *age
poddisruptionbudgets.policy:
  columns:
    - {name: Min Available, cell: '{.spec.minAvailable}', else: N/A}
    - {name: Max Unavailable, cell: '{.spec.maxUnavailable}', else: N/A}
    - {name: Allowed Disruptions, cell: '{.status.disruptionsAllowed|number}'}
    - *age
priorityclasses.scheduling.k8s.io:
  columns:
    - {name: Value, cell: '{.value|number}'}
    - {name: Global-Default, cell: '{.globalDefault|flag}'}
    - *age
    - {name: PreemptionPolicy, cell: '{.preemptionPolicy}'}
runtimeclasses.node.k8s.io:
  columns:
    - {name: Handler, cell: '{.handler}'}
    - *age
resourceclaims.resource.k8s.io:
  columns:
    - {name: State, cell: '{.status|claimState}'}
    - *age
resourceslices.resource.k8s.io:
  columns:
    - {name: Node, cell: '{.spec.nodeName}'}
    - {name: Driver, cell: '{.spec.driver}'}
    - {name: Pool, cell: '{.spec.pool.name}'}
    - *age

# Network.
endpointslices.discovery.k8s.io:
  columns:
    - {name: AddressType, cell: '{.addressType}'}
    - {name: Ports, cell: '{.ports[*].port|few}', else: <unset>}
    - {name: Endpoints, cell: '{.endpoints[*].addresses[*]|few}', else: <unset>}
    - *age
ingresses.networking.k8s.io:
  columns:
    - {name: Class, cell: '{.spec.ingressClassName}', else: <none>}
    - {name: Hosts, cell: '{.spec.rules[*].host|few}', else: '*'}
    - {name: Address, cell: '{.status.loadBalancer|addresses}'}
    - {name: Ports, cell: '{.spec.tls[*]|ingressPorts}'}
    - *age
ingressclasses.networking.k8s.io:
  columns:
    - {name: Controller, cell: '{.spec.controller}'}
    - {name: Parameters, cell: '{.spec.parameters|classParameters}', else: <none>}
    - *age
networkpolicies.networking.k8s.io:
  columns:
    - {name: Pod-Selector, cell: '{.spec.podSelector|selector}'}
    - *age
servicecidrs.networking.k8s.io:
  columns:
    - {name: CIDRs, cell: '{.spec.cidrs[*]}'}
    - *age
ipaddresses.networking.k8s.io:
  columns:
    - {name: ParentRef, cell: '{.spec.parentRef|parentRef}', else: <none>}

# Storage.
storageclasses.storage.k8s.io:
  columns:
    - {name: Name, cell: '{.metadata.name|className}'}
    - {name: Provisioner, cell: '{.provisioner}'}
    - {name: ReclaimPolicy, cell: '{.reclaimPolicy}', else: Delete}
    - {name: VolumeBindingMode, cell: '{.volumeBindingMode}', else: Immediate}
    - {name: AllowVolumeExpansion, cell: '{.allowVolumeExpansion|flag}'}
    - *age
volumeattributesclasses.storage.k8s.io:
  columns:
    - {name: DriverName, cell: '{.driverName}'}
    - *age
volumeattachments.storage.k8s.io:
  columns:
    - {name: Attacher, cell: '{.spec.attacher}'}
    - {name: PV, cell: '{.spec.source.persistentVolumeName}'}
    - {name: Node, cell: '{.spec.nodeName}'}
    - {name: Attached, cell: '{.status.attached|flag}'}
    - *age
csinodes.storage.k8s.io:
  columns:
    - {name: Drivers, cell: '{.spec.drivers[*]|count}'}
    - *age
csidrivers.storage.k8s.io:
  columns:
    - {name: AttachRequired, cell: '{.spec.attachRequired}', else: 'true'}
    - {name: PodInfoOnMount, cell: '{.spec.podInfoOnMount|flag}'}
    - {name: StorageCapacity, cell: '{.spec.storageCapacity|flag}'}
    - {name: TokenRequests, cell: '{.spec.tokenRequests[*].audience}', else: <unset>}
    - {name: RequiresRepublish, cell: '{.spec.requiresRepublish|flag}'}
    - {name: Modes, cell: '{.spec.volumeLifecycleModes[*]}', else: <none>}
    - *age
csistoragecapacities.storage.k8s.io:
  columns:
    - *created

# The API server's own.
roles.rbac.authorization.k8s.io:
  columns:
    - *created
clusterroles.rbac.authorization.k8s.io:
  columns:
    - *created
rolebindings.rbac.authorization.k8s.io: &binding
  columns:
    - {name: Role, cell: '{.roleRef.kind}/{.roleRef.name}'}
    - *age
    - {name: Users, cell: '{.subjects[?(@.kind=="User")].name|spaced}', wide: true}
    - {name: Groups, cell: '{.subjects[?(@.kind=="Group")].name|spaced}', wide: true}
    - {name: ServiceAccounts, cell: '{.subjects|serviceAccounts}', wide: true}
clusterrolebindings.rbac.authorization.k8s.io: *binding
certificatesigningrequests.certificates.k8s.io:
  columns:
    - *age
    - {name: SignerName, cell: '{.spec.signerName}', else: <none>}
    - {name: Requestor, cell: '{.spec.username}'}
    - {name: RequestedDuration, cell: '{.spec.expirationSeconds|seconds}', else: <none>}
    - {name: Condition, cell: '{.status.conditions|requestState}'}
  fields:
    - {name: spec.signerName}
leases.coordination.k8s.io:
  columns:
    - {name: Holder, cell: '{.spec.holderIdentity}'}
    - *age
customresourcedefinitions.apiextensions.k8s.io:
  columns:
    - *created
apiservices.apiregistration.k8s.io:
  columns:
    - {name: Service, cell: '{.spec.service.namespace}/{.spec.service.name}', else: Local}
    - {name: Available, cell: '{.status.conditions|availability}'}
    - *age
mutatingwebhookconfigurations.admissionregistration.k8s.io: &webhooks
  columns:
    - {name: Webhooks, cell: '{.webhooks[*]|count}'}
    - *age
validatingwebhookconfigurations.admissionregistration.k8s.io: *webhooks
validatingadmissionpolicies.admissionregistration.k8s.io:
  columns:
    - {name: Validations, cell: '{.spec.validations[*]|count}'}
    - {name: ParamKind, cell: '{.spec.paramKind.apiVersion}/{.spec.paramKind.kind}', else: <unset>}
    - *age
validatingadmissionpolicybindings.admissionregistration.k8s.io:
  columns:
    - {name: PolicyName, cell: '{.spec.policyName}'}
    - {name: ParamRef, cell: '{.spec.paramRef|paramRef}', else: <unset>}
    - *age
flowschemas.flowcontrol.apiserver.k8s.io:
  orderBy: MatchingPrecedence
  columns:
    - {name: PriorityLevel, cell: '{.spec.priorityLevelConfiguration.name}'}
    - {name: MatchingPrecedence, cell: '{.spec.matchingPrecedence|number}'}
    - {name: DistinguisherMethod, cell: '{.spec.distinguisherMethod.type}', else: <none>}
    - *age
    - {name: MissingPL, cell: '{.status.conditions[?(@.type=="Dangling")].status}', else: '?'}
prioritylevelconfigurations.flowcontrol.apiserver.k8s.io:
  columns:
    - {name: Type, cell: '{.spec.type}'}
    - {name: NominalConcurrencyShares, cell: '{.spec.limited.nominalConcurrencyShares}', else: <none>}
    - {name: Queues, cell: '{.spec.limited.limitResponse.queuing.queues}', else: <none>}
    - {name: HandSize, cell: '{.spec.limited.limitResponse.queuing.handSize}', else: <none>}
    - {name: QueueLengthLimit, cell: '{.spec.limited.limitResponse.queuing.queueLengthLimit}', else: <none>}
    - *age

# OpenShift's aggregated APIs, which have no CRD.
routes.route.openshift.io:
  columns:
    - {name: Host/Port, cell: '{.spec.host|routeHost}'}
    - {name: Path, cell: '{.spec.path}'}
    - {name: Services, cell: '{.spec.to|routeServices}'}
    - {name: Port, cell: '{.spec.port.targetPort}', else: <all>}
    - {name: Termination, cell: '{.spec.tls|routeTermination}'}
    - {name: Wildcard, cell: '{.spec.wildcardPolicy}'}
  fields:
    - {name: spec.host}
    - {name: spec.path}
    - {name: spec.to.name}
projects.project.openshift.io:
  columns:
    - {name: Display Name, cell: "{.metadata.annotations['openshift.io/display-name']}"}
    - {name: Status, cell: '{.status.phase}'}
  fields:
    - {name: status.phase}
deploymentconfigs.apps.openshift.io:
  columns:
    - {name: Revision, cell: '{.status.latestVersion|number}'}
    - *desired
    - {name: Current, cell: '{.status.updatedReplicas|number}'}
    - {name: Triggered By, cell: '{.spec.triggers|triggers}'}
imagestreams.image.openshift.io:
  columns:
    - {name: Image Repository, cell: '{.status|repository}'}
    - {name: Tags, cell: '{.status.tags|tags}'}
    - {name: Updated, cell: '{.status.tags|tagsUpdated}'}
images.image.openshift.io:
  columns:
    - {name: Image Reference, cell: '{.dockerImageReference}'}
buildconfigs.build.openshift.io:
  columns:
    - &strategy {name: Type, cell: '{.spec.strategy.type}'}
    - &from {name: From, cell: '{.spec.source|buildSource}'}
    - {name: Latest, cell: '{.status.lastVersion|number}'}
builds.build.openshift.io:
  columns:
    - *strategy
    - *from
    - {name: Status, cell: '{.status.phase|buildStatus}'}
    - {name: Started, cell: '{.status.startTimestamp|buildStarted}'}
    - {name: Duration, cell: '{.status.duration|buildDuration}'}

# OpenShift's custom resources, for a bundle that lacks their CRDs.
clusteroperators.config.openshift.io:
  columns:
    - {name: Version, cell: '{.status.versions[?(@.name=="operator")].version}'}
    - &available {name: Available, cell: '{.status.conditions[?(@.type=="Available")].status}'}
    - &progressing {name: Progressing, cell: '{.status.conditions[?(@.type=="Progressing")].status}'}
    - &degraded {name: Degraded, cell: '{.status.conditions[?(@.type=="Degraded")].status}'}
    - {name: Since, cell: '{.status.conditions[?(@.type=="Available")].lastTransitionTime|since}'}
    - {name: Message, cell: '{.status.conditions|operatorMessage}'}
clusterversions.config.openshift.io:
  columns:
    - {name: Version, cell: '{.status.history[?(@.state=="Completed")].version|first}'}
    - *available
    - *progressing
    - {name: Since, cell: '{.status.conditions[?(@.type=="Progressing")].lastTransitionTime|since}'}
    - {name: Status, cell: '{.status.conditions[?(@.type=="Progressing")].message}'}
machineconfigpools.machineconfiguration.openshift.io:
  columns:
    - {name: Config, cell: '{.status.configuration.name}'}
    - {name: Updated, cell: '{.status.conditions[?(@.type=="Updated")].status}'}
    - {name: Updating, cell: '{.status.conditions[?(@.type=="Updating")].status}'}
    - *degraded
    - {name: MachineCount, cell: '{.status.machineCount}'}
    - {name: ReadyMachineCount, cell: '{.status.readyMachineCount}'}
    - {name: UpdatedMachineCount, cell: '{.status.updatedMachineCount}'}
    - {name: DegradedMachineCount, cell: '{.status.degradedMachineCount}'}
    - *age
machineconfigs.machineconfiguration.openshift.io:
  columns:
    - {name: GeneratedByController, cell: "{.metadata.annotations['machineconfiguration.openshift.io/generated-by-controller-version']}"}
    - {name: IgnitionVersion, cell: '{.spec.config.ignition.version}'}
    - *age
machines.machine.openshift.io:
  columns:
    - {name: Phase, cell: '{.status.phase}'}
    - {name: Type, cell: "{.metadata.labels['machine.openshift.io/instance-type']}"}
    - {name: Region, cell: "{.metadata.labels['machine.openshift.io/region']}"}
    - {name: Zone, cell: "{.metadata.labels['machine.openshift.io/zone']}"}
    - *age
    - {name: Node, cell: '{.status.nodeRef.name}', wide: true}
    - {name: ProviderID, cell: '{.spec.providerID}', wide: true}
    - {name: State, cell: "{.metadata.annotations['machine.openshift.io/instance-state']}", wide: true}
machinesets.machine.openshift.io:
  columns:
    - {name: Desired, cell: '{.spec.replicas}'}
    - {name: Current, cell: '{.status.replicas}'}
    - {name: Ready, cell: '{.status.readyReplicas}'}
    - {name: Available, cell: '{.status.availableReplicas}'}
    - *age
clusterserviceversions.operators.coreos.com:
  columns:
    - {name: Display, cell: '{.spec.displayName}'}
    - {name: Version, cell: '{.spec.version}'}
    - {name: Replaces, cell: '{.spec.replaces}'}
    - {name: Phase, cell: '{.status.phase}'}
subscriptions.operators.coreos.com:
  columns:
    - {name: Package, cell: '{.spec.name}'}
    - {name: Source, cell: '{.spec.source}'}
    - {name: Channel, cell: '{.spec.channel}'}
installplans.operators.coreos.com:
  columns:
    - {name: CSV, cell: '{.spec.clusterServiceVersionNames[0]}'}
    - {name: Approval, cell: '{.spec.approval}'}
    - {name: Approved, cell: '{.spec.approved}'}
catalogsources.operators.coreos.com:
  columns:
    - {name: Display, cell: '{.spec.displayName}'}
    - {name: Type, cell: '{.spec.sourceType}'}
    - {name: Publisher, cell: '{.spec.publisher}'}
    - *age
