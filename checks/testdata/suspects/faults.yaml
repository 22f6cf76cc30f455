# Changes
- name: an operator's image
  cause: ["rollout | openshift-ingress-operator | ingress-operator | 7b85cd998b | ingress-operator-* | 21m | {containers: [{name: ingress-operator, image: 'example.com/ingress:dev'}]}"]
  symptoms: ["crash | openshift-ingress-operator | ingress-operator-* | ingress-operator | 20m | panic: shard map has no owner for slot 7"]
  want: Deployment openshift-ingress-operator/ingress-operator got a new revision
- name: a new revision beside the old
  cause: ["rollout | openshift-ingress | router-default | 6dd4c95495 | ${openshift-ingress/router-*@worker1} | 20m | {containers: [{name: router, env: [{name: ROUTER_THREADS, value: '0'}]}]}"]
  symptoms: ["crash | openshift-ingress | ${openshift-ingress/router-*@worker1} | router | 20m | panic: the wheel has no spokes"]
  want: env[ROUTER_THREADS].value from 4 to 0
- name: a DaemonSet's revision without its ControllerRevisions
  cause: ["set | Pod | openshift-dns/${openshift-dns/dns-default-*@worker0} | {metadata: {labels: {controller-revision-hash: 5c8f7b9d6}}, spec: {containers: [{name: dns, args: [-dns.port, '0']}]}}"]
  symptoms: ["crash | openshift-dns | ${openshift-dns/dns-default-*@worker0} | dns | 30m | panic: plugin chain is knotted"]
  want: containers[dns].args
- name: a ConfigMap that pods mount
  cause: ["edit | ConfigMap | openshift-dns/dns-default | kubectl-edit | 24m | {data: {Corefile: '.:5353 { loop loop }'}}"]
  symptoms: ["crash | openshift-dns | dns-default-* | dns | 20m | panic: plugin chain is knotted"]
  want: ConfigMap openshift-dns/dns-default was changed by kubectl-edit 4 minutes before
- name: a Secret that pods mount
  cause: ["edit | Secret | openshift-console/console-oauth-config | kubectl-patch | 33m | {data: {clientSecret: bm90LXRoZS1yaWdodC1vbmU=}}"]
  symptoms: ["crash | openshift-console | console-* | console | 30m | panic: handshake ledger is out of step"]
  want: Secret openshift-console/console-oauth-config was changed
- name: a ConfigMap that is not as it was applied
  cause:
  - >-
    set | ConfigMap | openshift-console/console-config | {data: {theme: plaid}, metadata: {annotations:
    {kubectl.kubernetes.io/last-applied-configuration: '{"data":{"theme":"dark"}}'}}}
  symptoms: ["crash | openshift-console | console-* | console | 20m | panic: cannot paint the masthead"]
  want: data.theme from dark to plaid
- name: a MachineConfig with a file
  cause:
  - >-
    create | machineconfiguration.openshift.io/v1 | MachineConfig | name: 99-chrony, labels: {machineconfiguration.openshift.io/role: worker} | oc | 34m |
    spec: {config: {storage: {files: [{path: /etc/chrony.conf, contents: {source: 'data:,server%20nowhere'}}]}}}
  symptoms: ["down | ${worker0} | 30m"]
  want: MachineConfig 99-chrony was created by oc 4 minutes before; it sets file /etc/chrony.conf
- name: a MachineConfig with a kernel argument and no author
  cause: ["appear | machineconfiguration.openshift.io/v1 | MachineConfig | name: 05-hugepages, labels: {machineconfiguration.openshift.io/role: master} | 33m | spec: {kernelArguments: [hugepages=9000]}"]
  symptoms: ["down | ${master1} | 20m"]
  want: MachineConfig 05-hugepages was created
- name: a rendered MachineConfig
  cause:
  - "appear | machineconfiguration.openshift.io/v1 | MachineConfig | name: rendered-worker-99c838ef | 52m | spec: {config: {systemd: {units: [{name: crio.service, enabled: true}]}}}"
  - "appear | machineconfiguration.openshift.io/v1 | MachineConfig | name: rendered-worker-0badc0de | 26m | spec: {config: {systemd: {units: [{name: crio.service, enabled: false}]}}}"
  symptoms: ["down | ${worker2} | 20m"]
  want: unit crio.service
- name: a KubeletConfig
  cause: ["create | machineconfiguration.openshift.io/v1 | KubeletConfig | name: reserve | kubectl-client-side-apply | 35m | spec: {kubeletConfig: {systemReserved: {memory: 64Gi}}}"]
  symptoms: ["down | ${worker1} | 20m"]
  want: KubeletConfig reserve
- name: a NetworkPolicy
  cause: ["appear | networking.k8s.io/v1 | NetworkPolicy | namespace: openshift-image-registry, name: deny-all | 32m | spec: {podSelector: {}, policyTypes: [Egress]}"]
  symptoms: ["crash | openshift-image-registry | image-registry-* | registry | 30m | panic: the bucket never answered"]
  want: NetworkPolicy openshift-image-registry/deny-all
- name: a LimitRange
  cause: ["create | v1 | LimitRange | namespace: openshift-monitoring, name: thrift | argocd-controller | 40m | spec: {limits: [{type: Container, default: {cpu: 1m}}]}"]
  symptoms: ["crash | openshift-monitoring | kube-state-metrics-* | kube-state-metrics | 20m | panic: the start took longer than the hourglass"]
  want: LimitRange openshift-monitoring/thrift
- name: the OAuth settings
  cause: ["edit | OAuth.config.openshift.io | cluster | Mozilla | 26m | {spec: {tokenConfig: {accessTokenMaxAgeSeconds: 1}}}"]
  symptoms: ["degraded | authentication | 20m | TokenLedgerDegraded: the ledger has more debits than credits"]
  want: OAuth cluster was changed
- name: the API server's settings
  cause: ["edit | APIServer.config.openshift.io | cluster | kubectl-patch | 38m | {spec: {audit: {profile: AllRequestBodies}}}"]
  symptoms: ["degraded | kube-apiserver | 30m | FrobnicatorDegraded: the widget table has an unknown column"]
  want: APIServer cluster was changed
- name: an operator's own settings
  cause: ["edit | DNS.operator.openshift.io | default | kubectl-edit | 23m | {spec: {servers: [{name: corp, zones: [corp.example]}]}}"]
  symptoms: ["degraded | dns | 20m | the zones do not tile"]
  want: DNS default was changed
- name: an IngressController
  cause: ["edit | IngressController.operator.openshift.io | openshift-ingress-operator/default | oc | 22m | {spec: {tuningOptions: {headerBufferBytes: 1}}}"]
  symptoms: ["crash | openshift-ingress | router-* | router | 20m | panic: the wheel has no spokes"]
  want: IngressController openshift-ingress-operator/default
- name: a webhook that the error names
  cause: ["create | admissionregistration.k8s.io/v1 | MutatingWebhookConfiguration | name: side-car | helm | 50m | webhooks: [{name: inject.mesh.example.com}]"]
  symptoms: ["crash | openshift-monitoring | thanos-querier-* | thanos-query | 20m | panic: inject.mesh.example.com left a gap in the roster"]
  want: MutatingWebhookConfiguration side-car
- name: an update of the cluster
  cause:
  - "set | ClusterVersion.config.openshift.io | version | {status: {history: null}}"
  - >-
    set | ClusterVersion.config.openshift.io | version | {status: {history: [{version: 4.8.2, state: Completed, startedTime: '${27m}', completionTime: '${21m}'},
    {version: 4.8.0, state: Completed, startedTime: '${58m}', completionTime: '${28m}'}]}}
  symptoms: ["crash | openshift-marketplace | marketplace-operator-* | marketplace-operator | 20m | panic: the catalogue is written in a later hand"]
  want: version from 4.8.0 to 4.8.2
- name: an update of an add-on
  cause: ["appear | operators.coreos.com/v1alpha1 | ClusterServiceVersion | namespace: openshift-marketplace, name: broker.v2 | 22m | spec: {replaces: broker.v1}"]
  symptoms: ["crash | openshift-marketplace | marketplace-operator-* | marketplace-operator | 20m | panic: the catalogue is written in a later hand"]
  want: from broker.v1 to broker.v2
- name: a static pod's revision
  cause:
  - "set | ConfigMap | openshift-etcd/etcd-pod-3 | {metadata: {name: etcd-pod-4, creationTimestamp: '${22m}'}, data: {forceRedeploymentReason: defrag-everything}}"
  - "set | Pod | openshift-etcd/etcd-${master0} | {metadata: {labels: {revision: '4'}}}"
  symptoms: ["crash | openshift-etcd | etcd-${master0} | etcd | 20m | panic: the ring has two heads"]
  want: defrag-everything
- name: a new certificate
  cause: ["set | Secret | openshift-ingress/router-certs-default | {metadata: {annotations: {auth.openshift.io/certificate-not-before: '${23m}'}}}"]
  symptoms: ["crash | openshift-ingress | router-* | router | 20m | panic: the seal does not fit the wax"]
  want: Secret openshift-ingress/router-certs-default got a new certificate
- name: a reboot into another kernel
  cause:
  - |-
    file | workers/${worker1}/journals/journal.log | Aug 03 09:20:00 ${worker1} kernel: Linux version 4.18.0-305.10.2 (builder)
    Aug 03 09:51:00 ${worker1} kernel: Linux version 4.18.0-348.1.1 (builder)
  symptoms: ["crash | openshift-multus | ${openshift-multus/multus-?????@worker1} | kube-multus | 20m | panic: the bridge has no keystone"]
  want: kernel from 4.18.0-305.10.2 to 4.18.0-348.1.1
- name: a file edited on a host
  cause: ["file | workers/${worker0}/etc-times.txt | 1627984200.5 /etc/sysctl.d/99-tuning.conf"]
  symptoms: ["down | ${worker0} | 20m"]
  want: /etc/sysctl.d/99-tuning.conf

# Differences
- name: the kernel of two nodes
  cause: ["set | Node | ${worker0} | {status: {nodeInfo: {kernelVersion: 4.18.0-305.rt7}}}", "set | Node | ${worker2} | {status: {nodeInfo: {kernelVersion: 4.18.0-305.rt7}}}"]
  symptoms: ["down | ${worker0} | 30m", "down | ${worker2} | 29m"]
  want: kernel is 4.18.0-305.rt7
- name: one node's MachineConfig
  cause: ["set | Node | ${worker1} | {metadata: {annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-01d, machineconfiguration.openshift.io/desiredConfig: rendered-worker-01d}}}"]
  symptoms: ["crash | openshift-cluster-node-tuning-operator | ${openshift-cluster-node-tuning-operator/tuned-*@worker1} | tuned | 30m | panic: the fork is out of tune"]
  want: MachineConfig is rendered-worker-01d
- name: an image digest
  cause: ["set | Pod | openshift-image-registry/${openshift-image-registry/node-ca-*@master1} | {status: {containerStatuses: [{name: node-ca, imageID: 'example.com/ca@sha256:feedfacecafe0123'}]}}"]
  symptoms: ["crash | openshift-image-registry | ${openshift-image-registry/node-ca-*@master1} | node-ca | 20m | panic: the drawer is stuck"]
  want: feedfacecafe
- name: the MTU
  cause: ["host | workers/${worker2} | 6 | 1400 | 10.0.0.2 |  |  | "]
  symptoms: ["crash | openshift-monitoring | ${openshift-monitoring/node-exporter-*@worker2} | node-exporter | 20m | panic: half of the parcel arrived"]
  want: the MTU of ens5 is 1400
- name: the resolver
  cause: ["host | control-plane/${master2} | 3 | 9001 | 192.0.2.53 |  |  | "]
  symptoms: ["crash | openshift-authentication | ${openshift-authentication/oauth-*@master2} | oauth-openshift | 30m | panic: the guest list is empty"]
  want: the resolver is 192.0.2.53
- name: a route
  cause: ["host | control-plane/${master1} | 2 | 9001 | 10.0.0.2 | blackhole 10.0.192.0/20 |  | "]
  symptoms: ["crash | openshift-etcd | etcd-${master1} | etcd | 20m | panic: the ring has two heads"]
  want: blackhole 10.0.192.0/20
- name: a listener
  cause: ["host | workers/${worker0} | 4 | 9001 | 10.0.0.2 |  | tcp LISTEN 0 128 *:7472 *:* users:((\"agentd\",pid=9,fd=3)) | "]
  symptoms: ["crash | openshift-multus | ${openshift-multus/multus-?????@worker0} | kube-multus | 20m | panic: somebody sits in my chair"]
  want: port 7472 is agentd
- name: a zone
  cause: ["set | Node | ${worker0} | {metadata: {labels: {topology.kubernetes.io/zone: us-east-1f}}}", "set | Node | ${master2} | {metadata: {labels: {topology.kubernetes.io/zone: us-east-1f}}}"]
  symptoms:
  - "crash | openshift-dns | ${openshift-dns/node-resolver-*@worker0} | dns-node-resolver | 20m | panic: the echo never came back"
  - "crash | openshift-dns | ${openshift-dns/node-resolver-*@master2} | dns-node-resolver | 20m | panic: the echo never came back"
  want: zone is us-east-1f
- name: a kind of line in a journal
  cause: ["journal | NetworkManager | ${master0} | <warn>  [1627984200.1] device (ens5): carrier check failed, lease 7f3a91bc22 is withdrawn"]
  symptoms: ["crash | openshift-kube-scheduler | openshift-kube-scheduler-${master0} | kube-scheduler | 20m | panic: the baton was dropped"]
  want: carrier check failed
