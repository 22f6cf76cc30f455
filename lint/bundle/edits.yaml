# Types whose objects are state or bulk, and not settings. They are not kept for Settings and Edits.
state: [
  pods, events, endpoints, endpointslices, leases, jobs, builds, apirequestcounts, customresourcedefinitions,
  certificatesigningrequests, imagestreams, imagestreamtags, images, templates, packagemanifests, installplans, operatorconditions,
  podnetworkconnectivitychecks, storageversionmigrations, storagestates, volumeattachments, csinodes, csistoragecapacities, ipaddresses,
  clusteroperators, componentstatuses, machineconfignodes, profiles, prometheusrules, servicemonitors, rangeallocations, statuses,
]

# How the names of field managers begin when a person, or a tool that applies what a person wrote, is behind them.
people: [
  kubectl, oc-, Mozilla, helm, argocd, kustomize-controller, flux, Terraform, HashiCorp, pulumi, OpenAPI-Generator, Swagger-Codegen,
  ansible, python, curl, k9s, kapp, Lens, node-fetch, dashboard, rancher, config-policy-controller,
]

# Field managers that only keep house.
housekeepers: [
  kubelet, kube-controller-manager, kube-scheduler, kube-apiserver, k3s, cluster-policy-controller, openshift-controller-manager,
  openshift.io/image-registry-pull-secrets, api-priority-and-fairness, cluster-bootstrap, nodelink-controller, ancient-changes, before-first-apply,
]

# Objects that every namespace is given.
givens: [kube-root-ca.crt, openshift-service-ca.crt, default, builder, deployer, "system:image-pullers", "system:image-builders", "system:deployers"]

# Below /etc, what programs rewrite by themselves.
hostState: [
  /etc/kubernetes/static-pod-resources/, /etc/machine-config-daemon/, /etc/cni/multus/certs/, /etc/openvswitch/, /etc/ovn/, /etc/selinux/,
  /etc/lvm/, /etc/issue, /etc/motd, /etc/mtab, /etc/ld.so.cache, /etc/adjtime, /etc/.updated, /etc/.pwd.lock, /etc/pki/ca-trust/extracted/, /etc/docker/certs.d/,
]
