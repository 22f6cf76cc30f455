# Kinds that act on every pod of their namespace.
namespaceWide: [
  NetworkPolicy, EgressFirewall, EgressNetworkPolicy, ResourceQuota, LimitRange, Role, RoleBinding, NetworkAttachmentDefinition,
  ClusterServiceVersion, Subscription, OperatorGroup, PodDisruptionBudget,
]

# Kinds that change how hosts are set up.
hostWide: [
  KubeletConfig, ContainerRuntimeConfig, Tuned, PerformanceProfile, NodeNetworkConfigurationPolicy, SriovNetworkNodePolicy,
  ImageContentSourcePolicy, ImageDigestMirrorSet, ImageTagMirrorSet, Image, Proxy, Network, MachineHealthCheck,
]

# Kinds that can act on any pod.
clusterWide: [
  ClusterVersion, ValidatingWebhookConfiguration, MutatingWebhookConfiguration, ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding,
  SecurityContextConstraints, AdminNetworkPolicy, BaselineAdminNetworkPolicy, ClusterResourceQuota, FeatureGate, Network, DNS, Proxy, Scheduler,
]

# The settings that operators read, beyond those that they list as related: a kind, or KIND/NAME.
readBy:
  APIServer: [kube-apiserver, openshift-apiserver, authentication, etcd, kube-controller-manager, kube-scheduler]
  Authentication: [authentication, kube-apiserver, console]
  OAuth: [authentication, console]
  Ingress: [ingress, authentication, console]
  IngressController: [ingress, authentication, console]
  DNS: [dns, ingress]
  Network: [network]
  Proxy: [network, authentication, machine-config, insights, image-registry]
  Image: [image-registry, machine-config, openshift-apiserver, openshift-samples]
  Scheduler: [kube-scheduler]
  Console: [console]
  Build: [openshift-controller-manager]
  Project: [openshift-apiserver]
  OperatorHub: [marketplace]
  Infrastructure: [machine-api, cloud-controller-manager, storage]
  MachineConfig: [machine-config]
  MachineConfigPool: [machine-config]
  KubeletConfig: [machine-config]
  ContainerRuntimeConfig: [machine-config]
  StorageClass: [storage]
  ConfigMap/cluster-monitoring-config: [monitoring]
  ConfigMap/user-workload-monitoring-config: [monitoring]
  ConfigMap/cloud-provider-config: [cloud-controller-manager, kube-controller-manager, machine-api, storage]
  ConfigMap/env-overrides: [network]
  Secret/image-registry-private-configuration-user: [image-registry]
  Secret/support: [insights]
