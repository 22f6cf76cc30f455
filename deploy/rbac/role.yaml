# Reads objects and pod logs, but no Secrets, and reaches no kubelet.
# Guard it all the same: MachineConfigs hold the pull secret, and Routes may hold TLS keys.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: bundlegather
rules:
  - apiGroups: [""]
    resources:
      - configmaps
      - endpoints
      - events
      - limitranges
      - namespaces
      - nodes
      - persistentvolumeclaims
      - persistentvolumes
      - pods
      - replicationcontrollers
      - resourcequotas
      - serviceaccounts
      - services
    verbs: [get, list]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  # Groups are named, since "*" would take in Secrets and whatever an application defines.
  - apiGroups:
      - admissionregistration.k8s.io
      - apiextensions.k8s.io
      - apiregistration.k8s.io
      - apiserver.openshift.io
      - apps
      - autoscaling
      - autoscaling.openshift.io
      - batch
      - certificates.k8s.io
      - cloud.network.openshift.io
      - cloudcredential.openshift.io
      - cluster.x-k8s.io
      - cns.vmware.com
      - config.openshift.io
      - console.openshift.io
      - controlplane.operator.openshift.io
      - coordination.k8s.io
      - discovery.k8s.io
      - flowcontrol.apiserver.k8s.io
      - frrk8s.metallb.io
      - gateway.networking.k8s.io
      - imageregistry.operator.openshift.io
      - ingress.operator.openshift.io
      - k8s.cni.cncf.io
      - k8s.ovn.org
      - machine.openshift.io
      - machineconfiguration.openshift.io
      - metal3.io
      - metallb.io
      - metrics.k8s.io
      - migration.k8s.io
      - monitoring.coreos.com
      - network.openshift.io
      - network.operator.openshift.io
      - networking.istio.io
      - networking.k8s.io
      - nfd.k8s-sigs.io
      - nfd.openshift.io
      - nmstate.io
      - node.k8s.io
      - operator.openshift.io
      - operators.coreos.com
      - performance.openshift.io
      - policy
      - quota.openshift.io
      - rbac.authorization.k8s.io
      - resource.k8s.io
      - route.openshift.io
      - samples.operator.openshift.io
      - scheduling.k8s.io
      - security.istio.io
      - security.openshift.io
      - snapshot.storage.k8s.io
      - sriovnetwork.openshift.io
      - storage.k8s.io
      - telemetry.istio.io
      - tuned.openshift.io
      - updateservice.operator.openshift.io
      - whereabouts.cni.cncf.io
    resources: ["*"]
    verbs: [get, list]
  # Resources are named here, since "*" would take in imagestreams/secrets and the logs of builds.
  - apiGroups: [apps.openshift.io, build.openshift.io, image.openshift.io]
    resources: [buildconfigs, builds, deploymentconfigs, imagestreams]
    verbs: [get, list]
  - nonResourceURLs: [/readyz, /debug/api_priority_and_fairness/*]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: bundlegather
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: bundlegather}
subjects:
  - {kind: ServiceAccount, name: bundlegather, namespace: bundlegather}
