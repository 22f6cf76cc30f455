# These were written after the ranking, to try it on faults that it was not built from.
- name: the proxy's trust bundle
  cause:
  - "set | Proxy.config.openshift.io | cluster | {spec: {trustedCA: {name: etcd-serving-ca}}}"
  - "edit | ConfigMap | openshift-config/etcd-serving-ca | kubectl-replace | 27m | {data: {ca-bundle.crt: truncated}}"
  symptoms: ["degraded | authentication | 20m | PoolDegraded: the pool of anchors is drained"]
  want: ConfigMap openshift-config/etcd-serving-ca
- name: the monitoring stack's settings
  cause: ["create | v1 | ConfigMap | namespace: openshift-monitoring, name: cluster-monitoring-config | oc | 25m | data: {config.yaml: 'prometheusK8s: {retention: 0s}'}"]
  symptoms: ["crash | openshift-monitoring | prometheus-k8s-* | prometheus | 20m | panic: the hourglass has no sand"]
  want: cluster-monitoring-config
- name: the selector of a Service that another pod calls
  cause: ["edit | Service | openshift-monitoring/thanos-querier | kubectl-edit | 24m | {spec: {selector: {tier: nobody}}}"]
  symptoms: ["crash | openshift-console | console-* | console | 20m | panic: thanos-querier.openshift-monitoring.svc gave an empty ledger"]
  want: Service openshift-monitoring/thanos-querier
- name: a label on the namespace
  cause: ["edit | Namespace | openshift-ingress-canary | kubectl-label | 45m | {metadata: {labels: {pod-security.kubernetes.io/enforce: restricted}}}"]
  symptoms: ["crash | openshift-ingress-canary | ingress-canary-* | serve-healthcheck-canary | 20m | panic: the cage is too small"]
  want: Namespace openshift-ingress-canary
- name: a cluster role
  cause: ["create | rbac.authorization.k8s.io/v1 | ClusterRoleBinding | name: trimmed-metrics | ansible | 23m | subjects: [{kind: ServiceAccount, name: kube-state-metrics, namespace: openshift-monitoring}]"]
  symptoms: ["crash | openshift-monitoring | kube-state-metrics-* | kube-state-metrics | 20m | panic: the census came back blank"]
  want: ClusterRoleBinding trimmed-metrics
- name: a mirror for all hosts
  cause: ["create | operator.openshift.io/v1alpha1 | ImageContentSourcePolicy | name: mirror | oc | 48m | spec: {repositoryDigestMirrors: [{source: quay.io/a, mirrors: [mirror.example.com/a]}]}"]
  symptoms: ["down | ${worker2} | 20m"]
  want: ImageContentSourcePolicy mirror
- name: a Deployment edited in place
  cause: ["edit | Deployment.apps | openshift-console/downloads | kubectl-edit | 22m | {spec: {template: {spec: {dnsPolicy: None}}}}"]
  symptoms: ["crash | openshift-console | downloads-* | download-server | 20m | panic: the shelves are bare"]
  want: Deployment openshift-console/downloads
- name: a failed unit
  cause: ["host | workers/${worker1} | 5 | 9001 | 10.0.0.2 |  |  | rpc-statd.service loaded failed failed NFS status monitor"]
  symptoms: ["crash | openshift-monitoring | prometheus-k8s-0 | prometheus | 20m | panic: the latch does not hold"]
  want: rpc-statd
- name: the one node of two replicas
  cause: ["set | Pod | openshift-monitoring/alertmanager-main-1 | {spec: {nodeName: '${worker0}'}}"]
  symptoms: ["crash | openshift-monitoring | alertmanager-main-[02] | alertmanager | 20m | panic: the bell has no clapper"]
  want: node is ${worker1}
- name: the runtime of one master
  cause: ["set | Node | ${master2} | {status: {nodeInfo: {containerRuntimeVersion: 'cri-o://1.22.0-dev'}}}"]
  symptoms: ["degraded | kube-controller-manager | 20m | GuardDegraded: the sentry on ${master2} does not salute"]
  want: cri-o://1.22.0-dev
