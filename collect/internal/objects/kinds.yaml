# Which kinds are collected, and how. A name is PLURAL.GROUP, or *.GROUP for a whole group.

# Listed before all others, since they decide what else to fetch.
surveyed:
  - nodes
  - clusteroperators.config.openshift.io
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
  - "*.operators.coreos.com"
  - "*.monitoring.coreos.com"
  - "*.k8s.ovn.org"
  - "*.k8s.cni.cncf.io"
  - "*.coordination.k8s.io"
  - "*.rbac.authorization.k8s.io"
  - "*.storage.k8s.io"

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
