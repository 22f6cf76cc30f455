# Every layout. The first place whose path matches the end of a file's path wins.
# An element of a path holds at most one {field} or *, and a closing /** matches everything below.
# The fields are those of Meaning and place.
places:

# A sosreport copies much of a host's file system, so all that is not named here is ignored:
# the rest holds other network namespaces' sockets, containers' resolv.conf and manifests that are no live state.
- {path: "sos_commands/*/journalctl_--no-pager{unit}", content: Journal, family: sosreport, then: journalOptions}
- {path: "sos_strings/*/journalctl_--no-pager{unit}.tailed", content: Journal, family: sosreport, then: journalOptions}
- {path: "sos_commands/logs/journalctl_--all_--this-boot_--no-pager", content: Journal, family: sosreport}
- {path: "sos_commands/host/hostname", content: Hostname, family: sosreport}
- {path: "sos_commands/general/hostname", content: Hostname, family: sosreport}
- {path: "sos_commands/networking/netstat_-W_-neopa", content: Sockets, family: sosreport}
- {path: "sos_commands/networking/ss_-p*", content: Sockets, family: sosreport}
- {path: "sos_commands/networking/ip_-d_address", content: Interfaces, family: sosreport}
- {path: "sos_commands/networking/ip_route_show_table_all", content: Routes, family: sosreport}
- {path: "sos_commands/systemd/systemctl_list-units_--failed", content: FailedUnits, family: sosreport}
- {path: "sos_commands/rpmostree/rpm-ostree_status*", content: OSTreeStatus, family: sosreport}
- {path: "sos_commands/crio/crictl_ps_-a", content: ContainerList, family: sosreport}
- {path: "var/log/pods/{pod}/{container}/{unit}", content: ContainerLog, then: splitPodDirectory}
- {path: "sosreport-*/etc/resolv.conf", content: ResolvConf, family: sosreport, inside: 1}
- {path: "sosreport-*/etc/haproxy/haproxy.cfg", content: HAProxyConfig, family: sosreport, inside: 1}
- {path: "sos_commands/crio/crictl_logs_-t_{container}", content: ContainerLog, family: sosreport, then: splitContainerID}
- {path: "sos_commands/crio/crictl_inspect_*", content: ContainerInspection, family: sosreport}
- {path: "sos_commands/crio/containers/crictl_logs_-t_{container}", content: ContainerLog, family: sosreport, then: splitContainerID}
- {path: "sos_commands/crio/containers/crictl_inspect_*", content: ContainerInspection, family: sosreport}
- {path: "sos_commands/crio/containers/logs/crictl_logs_-t_{container}", content: ContainerLog, family: sosreport, then: splitContainerID}
- {path: "sos_commands/crio/containers/logs/crictl_inspect_*", content: ContainerInspection, family: sosreport}
- {path: "sos_commands/**", content: Ignored, family: sosreport}
- {path: "sos_logs/**", content: Ignored, family: sosreport}
- {path: "sos_reports/**", content: Ignored, family: sosreport}
- {path: "sos_strings/**", content: Ignored, family: sosreport}
- {path: "sosreport-*/boot/**", content: Ignored}
- {path: "sosreport-*/dev/**", content: Ignored}
- {path: "sosreport-*/etc/**", content: Ignored}
- {path: "sosreport-*/lib/**", content: Ignored}
- {path: "sosreport-*/proc/**", content: Ignored}
- {path: "sosreport-*/root/**", content: Ignored}
- {path: "sosreport-*/run/**", content: Ignored}
- {path: "sosreport-*/sys/**", content: Ignored}
- {path: "sosreport-*/usr/**", content: Ignored}
- {path: "sosreport-*/var/**", content: Ignored}

# troubleshoot.sh's bundle. Old ones hold bare arrays of objects without a kind.
- {path: "cluster-resources/pods/logs/{namespace}/{pod}/*-logs-errors.log", content: Ignored, family: support-bundle}
- {path: "cluster-resources/pods/logs/{namespace}/{pod}/{container}-previous.log", content: ContainerLog, family: support-bundle, previous: true}
- {path: "cluster-resources/pods/logs/{namespace}/{pod}/{container}.log", content: ContainerLog, family: support-bundle}
- {path: "cluster-resources/custom-resources/*-errors.json", content: Ignored, family: support-bundle}
- {path: "cluster-resources/custom-resources/{resource}/{namespace}.json", content: Objects, family: support-bundle, then: splitResourceGroup}
- {path: "cluster-resources/custom-resources/{resource}/{namespace}.yaml", content: Objects, family: support-bundle, then: splitResourceGroup}
- {path: "cluster-resources/custom-resources/{resource}.json", content: Objects, family: support-bundle, then: splitResourceGroup}
- {path: "cluster-resources/custom-resources/{resource}.yaml", content: Objects, family: support-bundle, then: splitResourceGroup}
- {path: "cluster-resources/{resource}/{namespace}.json", content: Objects, family: support-bundle, then: supportBundleResource}
- {path: "cluster-resources/{resource}.json", content: Objects, family: support-bundle, then: supportBundleResource}
- {path: "cluster-resources/image-pull-secrets/**", content: Ignored, family: support-bundle}
- {path: "cluster-info/cluster_version.json", content: Ignored, family: support-bundle}
- {path: "execution-data/summary.txt", content: Ignored, family: support-bundle}
- {path: "host-collectors/journald/*.txt", content: Journal, family: support-bundle}
- {path: "host-collectors/dns/*/resolv.conf", content: ResolvConf, family: support-bundle}
- {path: "host-collectors/system/*", content: Ignored, family: support-bundle}

# The Insights Operator's archive. Most of its objects have no kind, so the path must give it. Early archives have no suffixes.
- {path: "config/pod/{namespace}/logs/{pod}/{container}_current.log", content: ContainerLog, family: insights}
- {path: "config/pod/{namespace}/logs/{pod}/{container}_previous.log", content: ContainerLog, family: insights, previous: true}
- {path: "config/pod/{namespace}/logs/{pod}/*.log", content: ContainerLog, family: insights, filtered: true}
- {path: "conditional/namespaces/{namespace}/pods/{pod}/containers/{container}/logs/*.log", content: ContainerLog, family: insights}
- {path: "conditional/namespaces/{namespace}/pods/{pod}/containers/{container}/logs-previous/*.log", content: ContainerLog, family: insights, previous: true}
- {path: "namespaces/{namespace}/pods/{pod}/{container}/current.log", content: ContainerLog, family: insights, filtered: true}
- {path: "namespaces/{namespace}/pods/{pod}/{container}/previous.log", content: ContainerLog, family: insights, previous: true, filtered: true}
- {path: "config/node/logs/{host}.log", content: Journal, family: insights, filtered: true}
- {path: "config/clusteroperator/*", content: Objects, family: insights, group: config.openshift.io, resource: clusteroperators}
- {path: "config/version.json", content: Objects, family: insights, group: config.openshift.io, resource: clusterversions}
- {path: "config/infrastructure.json", content: Objects, family: insights, group: config.openshift.io, resource: infrastructures}
- {path: "config/version", content: Objects, family: insights, group: config.openshift.io, resource: clusterversions}
- {path: "config/infrastructure", content: Objects, family: insights, group: config.openshift.io, resource: infrastructures}
- {path: "config/network.json", content: Objects, family: insights, group: config.openshift.io, resource: networks}
- {path: "config/proxy.json", content: Objects, family: insights, group: config.openshift.io, resource: proxies}
- {path: "config/ingress.json", content: Objects, family: insights, group: config.openshift.io, resource: ingresses}
- {path: "config/image.json", content: Objects, family: insights, group: config.openshift.io, resource: images}
- {path: "config/apiserver.json", content: Objects, family: insights, group: config.openshift.io, resource: apiservers}
- {path: "config/authentication.json", content: Objects, family: insights, group: config.openshift.io, resource: authentications}
- {path: "config/featuregate.json", content: Objects, family: insights, group: config.openshift.io, resource: featuregates}
- {path: "config/oauth.json", content: Objects, family: insights, group: config.openshift.io, resource: oauths}
- {path: "config/node/*", content: Objects, family: insights, resource: nodes}
- {path: "config/pod/{namespace}/*", content: Objects, family: insights, filtered: true, resource: pods}
- {path: "conditional/namespaces/{namespace}/pods/*/*.json", content: Objects, family: insights, filtered: true, resource: pods}
- {path: "config/certificatesigningrequests/*.json", content: Objects, family: insights, filtered: true, group: certificates.k8s.io, resource: certificatesigningrequests}
- {path: "config/persistentvolumes/*.json", content: Objects, family: insights, filtered: true, resource: persistentvolumes}
- {path: "config/pdbs/{namespace}/*.json", content: Objects, family: insights, filtered: true, group: policy, resource: poddisruptionbudgets}
- {path: "config/storage/storageclasses/*.json", content: Objects, family: insights, group: storage.k8s.io, resource: storageclasses}
- {path: "config/machines/{namespace}/*.json", content: Objects, family: insights, group: machine.openshift.io, resource: machines}
- {path: "machinesets/openshift-machine-api/*.json", content: Objects, family: insights, group: machine.openshift.io, resource: machinesets}
- {path: "config/machineconfigpools/*.json", content: Objects, family: insights, group: machineconfiguration.openshift.io, resource: machineconfigpools}
- {path: "config/machineconfigs/*.json", content: Objects, family: insights, filtered: true, group: machineconfiguration.openshift.io, resource: machineconfigs}
- {path: "config/mutatingwebhookconfigurations/*.json", content: Objects, family: insights, group: admissionregistration.k8s.io, resource: mutatingwebhookconfigurations}
- {path: "config/validatingwebhookconfigurations/*.json", content: Objects, family: insights, group: admissionregistration.k8s.io, resource: validatingwebhookconfigurations}
- {path: "events/{namespace}.json", content: Objects, family: insights, filtered: true, resource: events, then: isPlatformEvents}
- {path: "config/configmaps/kube-system/cluster-config-v1/install-config", content: InstallConfig, family: insights}
- {path: "config/configmaps/*/*/*", content: Ignored}
- {path: "config/metrics", content: Alerts}
- {path: "config/alerts.json", content: Alerts, family: insights}
- {path: "config/silenced_alerts.json", content: Alerts, family: insights}
- {path: "conditional/alerts/*/api_request_counts.json", content: APIUsage, family: insights}
- {path: "insights-operator/gathers.json", content: Ignored, family: insights}

# must-gather and inspect.
- {path: "namespaces/{namespace}/pods/{pod}/{container}/*/logs/current*", content: ContainerLog, family: inspect}
- {path: "namespaces/{namespace}/pods/{pod}/{container}/*/logs/previous*", content: ContainerLog, family: inspect, previous: true}
- {path: "namespaces/{namespace}/pods/{pod}/{container}/*/logs/rotated/*", content: ContainerLog, family: inspect, previous: true}
- {path: "namespaces/{namespace}/pods/{pod}/*.yaml", content: Objects, family: inspect, resource: pods}
- {path: "namespaces/{namespace}/pods/*/*/*/**", content: Ignored}
- {path: "namespaces/{namespace}/{group}/{resource}/*.yaml", content: Objects, family: inspect, then: apiGroup}
- {path: "namespaces/{namespace}/{group}/{resource}.yaml", content: Objects, family: inspect, then: apiGroup}
- {path: "namespaces/{namespace}/{resource}.yaml", content: Objects, family: inspect, then: namespaceObject}
- {path: "cluster-scoped-resources/{group}/{resource}/*.yaml", content: Objects, family: inspect, then: apiGroup}
- {path: "cluster-scoped-resources/{group}/{resource}.yaml", content: Objects, family: inspect, then: apiGroup}
- {path: "host_service_logs/masters/{unit}_service.log", content: Journal, family: must-gather, role: master}
- {path: "host_service_logs/*/{unit}_service.log", content: Journal, family: must-gather}
- {path: "nodes/{host}/*_logs_kubelet", content: Journal, family: must-gather, unit: kubelet}
- {path: "nodes/*/sysinfo*", content: Ignored, family: must-gather}
- {path: "etcd_info/endpoint_health.json", content: EtcdHealth, family: must-gather}
- {path: "etcd_info/member_list.json", content: EtcdMembers, family: must-gather}
- {path: "etcd_info/alarm_list.json", content: EtcdAlarms, family: must-gather}
- {path: "static-pods/kube-apiserver/*", content: Ignored, family: must-gather}
- {path: "ingress_controllers/**", content: Ignored, family: must-gather}
- {path: "monitoring/prometheus/rules.json", content: Alerts, family: must-gather}
- {path: "monitoring/prometheus/alerts.json", content: Alerts, family: must-gather}
- {path: "monitoring/alerts.json", content: Alerts, family: must-gather}
- {path: "monitoring/prometheus/**", content: Ignored, family: must-gather}
- {path: "monitoring/alertmanager/**", content: Ignored, family: must-gather}
- {path: "network_logs/**", content: Ignored, family: must-gather}
- {path: "machine_config_ondisk/**", content: Ignored, family: must-gather}
- {path: "machine_config_termination_logs/**", content: Ignored, family: must-gather}
- {path: "audit_logs/**", content: Ignored}
- {path: "gather.logs", content: Ignored, family: must-gather}
- {path: "must-gather.logs", content: Ignored, family: must-gather}
- {path: "event-filter.html", content: Ignored}
- {path: "aggregated-discovery-*", content: Ignored}

# One host's directory, as the installer and our collector write it.
- {path: "journals/journal.log", content: Journal, family: log-bundle, perHost: true}
- {path: "journals/{unit}.log", content: Journal, family: log-bundle, perHost: true}
- {path: "containers/{container}.log", content: ContainerLog, family: log-bundle, perHost: true, then: splitContainerID}
- {path: "containers/*.inspect", content: ContainerInspection, family: log-bundle, perHost: true}
- {path: "containers/bootstrap-control-plane/*", content: Ignored, family: log-bundle, perHost: true}
- {path: "pods/{container}.log", content: ContainerLog, family: log-bundle, perHost: true, then: splitContainerID}
- {path: "pods/*.inspect", content: ContainerInspection, family: log-bundle, perHost: true}
- {path: "services/{unit}.json", content: ServiceRecords, family: log-bundle, perHost: true}
- {path: "unit-status/{unit}.log", content: Journal, family: log-bundle, perHost: true}
- {path: "unit-status/*", content: Ignored, family: log-bundle, perHost: true}
- {path: "network/dispatcher.d/**", content: Ignored, family: log-bundle, perHost: true}
- {path: "network/resolv.conf", content: ResolvConf, family: log-bundle, perHost: true}
- {path: "network/ss.txt", content: Sockets, family: log-bundle, perHost: true}
- {path: "network/netstat.txt", content: Sockets, family: log-bundle, perHost: true}
- {path: "network/haproxy.cfg", content: HAProxyConfig, family: log-bundle, perHost: true}
- {path: "network/ip-addr.txt", content: Interfaces, family: log-bundle, perHost: true}
- {path: "network/ip-route.txt", content: Routes, family: log-bundle, perHost: true}
- {path: "network/hostname.txt", content: Hostname, family: log-bundle, perHost: true}
- {path: "failed-units.txt", content: FailedUnits, family: log-bundle, perHost: true}
- {path: "etc-times.txt", content: FileTimes, family: log-bundle, perHost: true}
- {path: "containers.json", content: ContainerList, family: log-bundle, perHost: true}
- {path: "certificates.json", content: Certificates, family: log-bundle, perHost: true}
- {path: "rpm-ostree/status", content: OSTreeStatus, family: log-bundle, perHost: true}
- {path: "rpm-ostree/history", content: Ignored, family: log-bundle, perHost: true}
- {path: "mcs/*", content: Ignored, family: log-bundle, perHost: true}
- {path: "probes/{unit}.json", content: Probes, family: log-bundle, perHost: true}
- {path: "static-pod-manifests/**", content: Ignored, family: log-bundle, perHost: true}
- {path: "static-pod-manifests.txt", content: Ignored, family: log-bundle, perHost: true}
- {path: "units.txt", content: Ignored, family: log-bundle, perHost: true}
- {path: "workers/*/windows/**", content: Ignored, family: log-bundle} # a copy is under host_service_logs

# The rest of the installer's log bundle.
- {path: "rendered-assets/openshift/manifests/cluster-*-config.yml", content: RenderedObjects, family: log-bundle}
- {path: "rendered-assets/openshift/manifests/cluster-*-config.yaml", content: RenderedObjects, family: log-bundle}
- {path: "rendered-assets/openshift/manifests/cluster-config.yaml", content: RenderedObjects, family: log-bundle}
- {path: "rendered-assets/openshift/tls/*.crt", content: RenderedCertificate, family: log-bundle, host: bootstrap, role: bootstrap}
- {path: "rendered-assets/**", content: Ignored, family: log-bundle}
- {path: "clusterapi/*.yaml", content: Objects, family: log-bundle}
- {path: "clusterapi/*", content: Ignored, family: log-bundle}
- {path: "resources/openapi.json", content: Ignored, family: log-bundle}
- {path: "resources/*.json", content: Objects}
- {path: "serial/{host}.log", content: SerialLog, family: log-bundle, then: serialHost}
- {path: "log-bundle-*/failed-units.txt", content: FailedUnits, family: log-bundle, host: bootstrap, role: bootstrap}
- {path: "log-bundle-*/unit-status/{unit}.log", content: Journal, family: log-bundle, host: bootstrap, role: bootstrap}
- {path: "log-bundle-*/unit-status/*", content: Ignored, family: log-bundle, host: bootstrap, role: bootstrap}
- {path: "log-bundle-*/gather.log", content: Ignored, family: log-bundle}

# OpenShift CI's gather-extra.
- {path: "pods/{pod}.log", content: ContainerLog, family: ci-artifacts, then: splitCIPodLog}
- {path: "nodes/masters-journal", content: Journal, family: ci-artifacts, role: master}
- {path: "nodes/workers-journal", content: Journal, family: ci-artifacts, role: worker}
- {path: "nodes/*-journal-previous", content: Journal, family: ci-artifacts, previous: true}
- {path: "nodes/{host}/journal", content: Journal, family: ci-artifacts}
- {path: "nodes/{host}/journal-previous", content: Journal, family: ci-artifacts, previous: true}
- {path: "nodes/*/audit", content: Ignored}
- {path: "nodes/*/heap", content: Ignored}
- {path: "nodes/*/dmesg", content: Ignored}
- {path: "network/ss-{pod}", content: Sockets, family: ci-artifacts}
- {path: "network/iptables-save-*", content: Ignored}
- {path: "openapi.json", content: Ignored}
- {path: "config-resources.json", family: ci-artifacts}
- {path: "gather-extra/artifacts/*.json", family: ci-artifacts}
- {path: "oc_cmds/*", content: Ignored, family: ci-artifacts}
- {path: "metrics/prometheus*", content: Ignored}

# What agent-gather saves on one host of an agent-based installation.
- {path: "journal.export", content: Journal, family: agent-gather}
- {path: "ipaddr", content: Interfaces, family: agent-gather}
- {path: "iproute", content: Routes, family: agent-gather}
- {path: "iplink", content: Ignored, family: agent-gather}
- {path: "container-status", content: ContainerList, family: agent-gather}
- {path: "postgresql/hosts-status", content: Ignored, family: agent-gather}
- {path: "postgresql/clusters-status", content: Ignored, family: agent-gather}

# Our collector's descriptions only repeat its objects.
- {path: "describe/pods/*/*.txt", content: Ignored}
- {path: "describe/nodes/*.txt", content: Ignored}

# Files known by their name alone.
- {path: "manifest.json", content: BundleManifest}
- {path: "timestamp", content: Timestamp}
- {path: ".openshift_install*.log", content: InstallerLog}
- {path: ".openshift_install_state.json", content: Ignored}
- {path: "resolv.conf", content: ResolvConf}
- {path: "replication-controllers.*", family: cluster-info-dump}
- {path: ".git/**", content: Ignored}
- {path: "failed-units.txt", content: FailedUnits}

# troubleshoot.sh's own names for types, and the API's RESOURCE.GROUP.
supportBundleTypes:
  certificatesigningrequests: certificatesigningrequests.certificates.k8s.io
  configmaps: configmaps
  cronjobs: cronjobs.batch
  daemonsets: daemonsets.apps
  deployments: deployments.apps
  endpoints: endpoints
  endpointslices: endpointslices.discovery.k8s.io
  events: events
  jobs: jobs.batch
  leases: leases.coordination.k8s.io
  namespaces: namespaces
  network-policy: networkpolicies.networking.k8s.io
  nodes: nodes
  pod-disruption-budgets: poddisruptionbudgets.policy
  pods: pods
  pvcs: persistentvolumeclaims
  pvs: persistentvolumes
  replicasets: replicasets.apps
  resource-quota: resourcequotas
  services: services
  statefulsets: statefulsets.apps
  storage-classes: storageclasses.storage.k8s.io
  volumeattachments: volumeattachments.storage.k8s.io
