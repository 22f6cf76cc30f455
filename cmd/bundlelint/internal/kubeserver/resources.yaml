# The kinds that a cluster has without a CRD to describe them, or that a bundle may hold without its CRD. A client takes
# an ambiguous name, such as "ingress", for the first group that has it.
#
#   openshift  A plain Kubernetes cluster lacks the group.
#   recent     Offered only if the bundle has the kind, since older clusters do not.
#   related    Tools save single objects of the kind that others point to, so these show nothing about the rest.

- groupVersion: v1
  resources:
    - {name: pods, kind: Pod, namespaced: true, shortNames: [po], categories: [all]}
    - {name: nodes, kind: Node, shortNames: ["no"]}
    - {name: namespaces, kind: Namespace, shortNames: [ns], related: true}
    - {name: events, kind: Event, namespaced: true, shortNames: [ev]}
    - {name: services, kind: Service, namespaced: true, shortNames: [svc], categories: [all]}
    - {name: endpoints, kind: Endpoints, namespaced: true, shortNames: [ep]}
    - {name: configmaps, kind: ConfigMap, namespaced: true, shortNames: [cm]}
    - {name: secrets, kind: Secret, namespaced: true}
    - {name: serviceaccounts, kind: ServiceAccount, namespaced: true, shortNames: [sa], related: true}
    - {name: persistentvolumes, kind: PersistentVolume, shortNames: [pv]}
    - {name: persistentvolumeclaims, kind: PersistentVolumeClaim, namespaced: true, shortNames: [pvc]}
    - {name: replicationcontrollers, kind: ReplicationController, namespaced: true, shortNames: [rc], categories: [all]}
    - {name: resourcequotas, kind: ResourceQuota, namespaced: true, shortNames: [quota], related: true}
    - {name: limitranges, kind: LimitRange, namespaced: true, shortNames: [limits]}
    - {name: podtemplates, kind: PodTemplate, namespaced: true}
    - {name: componentstatuses, kind: ComponentStatus, shortNames: [cs]}
- groupVersion: apiregistration.k8s.io/v1
  resources:
    - {name: apiservices, kind: APIService}
- groupVersion: apps/v1
  resources:
    - {name: daemonsets, kind: DaemonSet, namespaced: true, shortNames: [ds], categories: [all]}
    - {name: deployments, kind: Deployment, namespaced: true, shortNames: [deploy], categories: [all]}
    - {name: replicasets, kind: ReplicaSet, namespaced: true, shortNames: [rs], categories: [all]}
    - {name: statefulsets, kind: StatefulSet, namespaced: true, shortNames: [sts], categories: [all]}
    - {name: controllerrevisions, kind: ControllerRevision, namespaced: true}
- groupVersion: autoscaling/v2
  resources:
    - {name: horizontalpodautoscalers, kind: HorizontalPodAutoscaler, namespaced: true, shortNames: [hpa], categories: [all]}
- groupVersion: batch/v1
  resources:
    - {name: cronjobs, kind: CronJob, namespaced: true, shortNames: [cj], categories: [all]}
    - {name: jobs, kind: Job, namespaced: true, categories: [all]}
- groupVersion: certificates.k8s.io/v1
  resources:
    - {name: certificatesigningrequests, kind: CertificateSigningRequest, shortNames: [csr]}
- groupVersion: networking.k8s.io/v1
  resources:
    - {name: ingresses, kind: Ingress, namespaced: true, shortNames: [ing]}
    - {name: ingressclasses, kind: IngressClass}
    - {name: networkpolicies, kind: NetworkPolicy, namespaced: true, shortNames: [netpol]}
    - {name: ipaddresses, kind: IPAddress, shortNames: [ip], recent: true}
    - {name: servicecidrs, kind: ServiceCIDR, recent: true}
- groupVersion: policy/v1
  resources:
    - {name: poddisruptionbudgets, kind: PodDisruptionBudget, namespaced: true, shortNames: [pdb]}
- groupVersion: rbac.authorization.k8s.io/v1
  resources:
    - {name: clusterroles, kind: ClusterRole, related: true}
    - {name: clusterrolebindings, kind: ClusterRoleBinding, related: true}
    - {name: roles, kind: Role, namespaced: true, related: true}
    - {name: rolebindings, kind: RoleBinding, namespaced: true, related: true}
- groupVersion: storage.k8s.io/v1
  resources:
    - {name: csidrivers, kind: CSIDriver}
    - {name: csinodes, kind: CSINode}
    - {name: csistoragecapacities, kind: CSIStorageCapacity, namespaced: true}
    - {name: storageclasses, kind: StorageClass, shortNames: [sc]}
    - {name: volumeattachments, kind: VolumeAttachment}
    - {name: volumeattributesclasses, kind: VolumeAttributesClass, shortNames: [vac], recent: true}
- groupVersion: admissionregistration.k8s.io/v1
  resources:
    - {name: mutatingwebhookconfigurations, kind: MutatingWebhookConfiguration}
    - {name: validatingwebhookconfigurations, kind: ValidatingWebhookConfiguration}
    - {name: validatingadmissionpolicies, kind: ValidatingAdmissionPolicy}
    - {name: validatingadmissionpolicybindings, kind: ValidatingAdmissionPolicyBinding}
- groupVersion: apiextensions.k8s.io/v1
  resources:
    - {name: customresourcedefinitions, kind: CustomResourceDefinition, shortNames: [crd, crds]}
- groupVersion: scheduling.k8s.io/v1
  resources:
    - {name: priorityclasses, kind: PriorityClass, shortNames: [pc]}
- groupVersion: coordination.k8s.io/v1
  resources:
    - {name: leases, kind: Lease, namespaced: true}
- groupVersion: node.k8s.io/v1
  resources:
    - {name: runtimeclasses, kind: RuntimeClass}
- groupVersion: discovery.k8s.io/v1
  resources:
    - {name: endpointslices, kind: EndpointSlice, namespaced: true}
- groupVersion: resource.k8s.io/v1
  resources:
    - {name: deviceclasses, kind: DeviceClass, recent: true}
    - {name: resourceclaims, kind: ResourceClaim, namespaced: true, recent: true}
    - {name: resourceclaimtemplates, kind: ResourceClaimTemplate, namespaced: true, recent: true}
    - {name: resourceslices, kind: ResourceSlice, recent: true}
- groupVersion: flowcontrol.apiserver.k8s.io/v1
  resources:
    - {name: flowschemas, kind: FlowSchema}
    - {name: prioritylevelconfigurations, kind: PriorityLevelConfiguration}
- groupVersion: apps.openshift.io/v1
  openshift: true
  resources:
    - {name: deploymentconfigs, kind: DeploymentConfig, namespaced: true, shortNames: [dc], categories: [all]}
- groupVersion: build.openshift.io/v1
  openshift: true
  resources:
    - {name: builds, kind: Build, namespaced: true, categories: [all]}
    - {name: buildconfigs, kind: BuildConfig, namespaced: true, shortNames: [bc], categories: [all]}
- groupVersion: image.openshift.io/v1
  openshift: true
  resources:
    - {name: images, kind: Image}
    - {name: imagestreams, kind: ImageStream, namespaced: true, shortNames: [is], categories: [all]}
- groupVersion: route.openshift.io/v1
  openshift: true
  resources:
    - {name: routes, kind: Route, namespaced: true, categories: [all]}
- groupVersion: security.openshift.io/v1
  openshift: true
  resources:
    - {name: securitycontextconstraints, kind: SecurityContextConstraints, shortNames: [scc]}
- groupVersion: config.openshift.io/v1
  openshift: true
  resources:
    - {name: clusteroperators, kind: ClusterOperator, shortNames: [co]}
    - {name: clusterversions, kind: ClusterVersion}
    - {name: apiservers, kind: APIServer}
    - {name: authentications, kind: Authentication}
    - {name: consoles, kind: Console}
    - {name: dnses, kind: DNS}
    - {name: featuregates, kind: FeatureGate}
    - {name: images, kind: Image}
    - {name: imagedigestmirrorsets, kind: ImageDigestMirrorSet, shortNames: [idms]}
    - {name: imagetagmirrorsets, kind: ImageTagMirrorSet, shortNames: [itms]}
    - {name: infrastructures, kind: Infrastructure}
    - {name: ingresses, kind: Ingress}
    - {name: networks, kind: Network}
    - {name: oauths, kind: OAuth}
    - {name: proxies, kind: Proxy}
    - {name: schedulers, kind: Scheduler}
- groupVersion: imageregistry.operator.openshift.io/v1
  openshift: true
  resources:
    - {name: configs, kind: Config}
- groupVersion: apiserver.openshift.io/v1
  openshift: true
  resources:
    - {name: apirequestcounts, kind: APIRequestCount}
- groupVersion: ingress.operator.openshift.io/v1
  openshift: true
  resources:
    - {name: dnsrecords, kind: DNSRecord, namespaced: true}
- groupVersion: machine.openshift.io/v1beta1
  openshift: true
  resources:
    - {name: machines, kind: Machine, namespaced: true}
    - {name: machinesets, kind: MachineSet, namespaced: true}
    - {name: machinehealthchecks, kind: MachineHealthCheck, namespaced: true, shortNames: [mhc]}
- groupVersion: machineconfiguration.openshift.io/v1
  openshift: true
  resources:
    - {name: machineconfigpools, kind: MachineConfigPool, shortNames: [mcp]}
    - {name: machineconfigs, kind: MachineConfig, shortNames: [mc]}
    - {name: kubeletconfigs, kind: KubeletConfig}
    - {name: containerruntimeconfigs, kind: ContainerRuntimeConfig, shortNames: [ctrcfg]}
- groupVersion: metal3.io/v1alpha1
  openshift: true
  resources:
    - {name: baremetalhosts, kind: BareMetalHost, namespaced: true, shortNames: [bmh]}
- groupVersion: operator.openshift.io/v1
  openshift: true
  resources:
    - {name: cloudcredentials, kind: CloudCredential}
    - {name: dnses, kind: DNS}
    - {name: etcds, kind: Etcd}
    - {name: ingresscontrollers, kind: IngressController, namespaced: true}
    - {name: kubeapiservers, kind: KubeAPIServer}
    - {name: kubecontrollermanagers, kind: KubeControllerManager}
    - {name: kubeschedulers, kind: KubeScheduler}
    - {name: networks, kind: Network}
- groupVersion: operators.coreos.com/v1alpha1
  openshift: true
  resources:
    - {name: catalogsources, kind: CatalogSource, namespaced: true, shortNames: [catsrc]}
    - {name: clusterserviceversions, kind: ClusterServiceVersion, namespaced: true, shortNames: [csv, csvs]}
    - {name: installplans, kind: InstallPlan, namespaced: true, shortNames: [ip]}
    - {name: subscriptions, kind: Subscription, namespaced: true, shortNames: [sub, subs]}
- groupVersion: operators.coreos.com/v1
  openshift: true
  resources:
    - {name: operatorgroups, kind: OperatorGroup, namespaced: true, shortNames: [og]}
