# Which kinds are collected, and how. A name is PLURAL.GROUP, or *.GROUP for a whole group.

# Listed before all others, since they decide what else to fetch.
surveyed:
  - nodes
  - clusteroperators.config.openshift.io
  - infrastructures.config.openshift.io
  - ingresses.config.openshift.io
  - validatingwebhookconfigurations.admissionregistration.k8s.io
  - mutatingwebhookconfigurations.admissionregistration.k8s.io

# Of the rest, these explain most and go first, in case time runs out.
first:
  - "*.config.openshift.io"
  - events
  - certificatesigningrequests.certificates.k8s.io
second:
  - "*.apps"
  - "*.operator.openshift.io"
  - "*.machineconfiguration.openshift.io"

# `oc adm inspect` writes these and the category "all" for every namespace, even if they are empty.
inspected:
  - pods
  - configmaps
  - secrets
  - events
  - endpoints
  - persistentvolumeclaims
  - endpointslices.discovery.k8s.io
  - poddisruptionbudgets.policy
  - networkpolicies.networking.k8s.io
  - ingresses.networking.k8s.io

# Also taken from each namespace. Unknown kinds there are applications' data, and are left alone.
namespaced:
  - routes.route.openshift.io
  - serviceaccounts
  - resourcequotas
  - limitranges
  - controllerrevisions.apps
  - "*.config.openshift.io"
  - "*.operator.openshift.io"
  - "*.ingress.operator.openshift.io"
  - "*.network.operator.openshift.io"
  - "*.controlplane.operator.openshift.io"
  - "*.machine.openshift.io"
  - "*.autoscaling.openshift.io"
  - "*.cloudcredential.openshift.io"
  - "*.tuned.openshift.io"
  - "*.metal3.io"
  - "*.cluster.x-k8s.io"
  - "*.monitoring.coreos.com"
  - "*.k8s.ovn.org"
  - "*.coordination.k8s.io"
  - "*.rbac.authorization.k8s.io"
  - "*.storage.k8s.io"
  - "*.metallb.io"
  - "*.frrk8s.metallb.io"
  - "*.nfd.openshift.io"
  - "*.nfd.k8s-sigs.io"
  - "*.updateservice.operator.openshift.io"
  - "*.cns.vmware.com"

# Taken from all namespaces, collected or not: as by must-gather, and the budgets that can block an update.
everywhere:
  - "*.operators.coreos.com"
  - leases.coordination.k8s.io
  - csistoragecapacities.storage.k8s.io
  - poddisruptionbudgets.policy
  - "*.k8s.cni.cncf.io"
  - "*.whereabouts.cni.cncf.io"
  - "*.sriovnetwork.openshift.io"
  - "*.networking.istio.io"
  - "*.security.istio.io"
  - "*.telemetry.istio.io"
  - "*.gateway.networking.k8s.io"

# The namespace of a Subscription to one of these is collected, whatever its name.
operators: [metallb-operator, nfd, kubernetes-nmstate-operator, cincinnati-operator, sriov-network-operator, servicemeshoperator3, kubevirt-hyperconverged]

tallies:
  - path: network_logs/cluster_scale
    lines:
      - {of: services, label: services}
      - {of: endpoints, label: endpoints}
      - {of: pods, label: pods}
      - {of: networkpolicies.networking.k8s.io, label: network policies}
      - {of: egressfirewalls.k8s.ovn.org, label: egress firewalls}
  - path: virt_info/counts
    lines:
      - {of: virtualmachines.kubevirt.io, label: virtualmachines}
      - {of: virtualmachineinstances.kubevirt.io, label: virtualmachineinstances}
      - {of: virtualmachineinstancemigrations.kubevirt.io, label: virtualmachineinstancemigrations}

# Every cluster-scoped kind is taken but these, which are about people, are bulk, or repeat other objects.
unwanted:
  - componentstatuses
  - "*.oauth.openshift.io"
  - "*.user.openshift.io"
  - "*.image.openshift.io"
  - "*.project.openshift.io"
  - "*.authorization.openshift.io"
  - "*.template.openshift.io"
  - "*.packages.operators.coreos.com"
  - "*.metrics.k8s.io"
  - "*.custom.metrics.k8s.io"
  - "*.external.metrics.k8s.io"

# A kind is one list file, except where must-gather, and so omc and people, expect a file for each object.
filesAndList:
  - pods
  - "*.config.openshift.io"
filesOnly:
  - servicemonitors.monitoring.coreos.com
  - "*.machine.openshift.io"
clusterFilesOnly:
  - "*.operator.openshift.io"
  - "*.machineconfiguration.openshift.io"
  - namespaces
  - nodes
  - persistentvolumes
  - storageclasses.storage.k8s.io
  - apiservices.apiregistration.k8s.io
  - certificatesigningrequests.certificates.k8s.io
  - customresourcedefinitions.apiextensions.k8s.io
