- topic: one host under many names
  show: '{{range .Hosts}}{{.Role}} with {{len .Logs}} logs and a nameserver on line{{range .Resolver.Nameservers}} {{.Evidence.Line}}{{end}}{{end}}'
  cases:
  - files:
    - |
      -- resources/nodes.json --
      {"kind":"List","items":[{"apiVersion":"v1","kind":"Node","metadata":{"name":"m0.example.com","labels":{"node-role.kubernetes.io/master":""}},
       "status":{"addresses":[{"type":"InternalIP","address":"10.0.0.10"}]}},
       {"apiVersion":"config.openshift.io/v1","kind":"Node","metadata":{"name":"cluster"}}]}
      -- control-plane/10.0.0.10/network/resolv.conf --
      # nameserver 127.0.0.1
      nameserver fe80::1%eth0
      -- control-plane/192.0.2.7/network/hostname.txt --
      m0
      -- control-plane/192.0.2.7/journals/crio.log --
      May 01 10:00:00 localhost crio[1]: x
      -- control-plane/192.0.2.8/journals/crio.log --
      May 01 10:00:00 m0 crio[1]: x
      -- host_service_logs/masters/kubelet_service.log --
      May 01 10:00:00 m0 hyperkube[1]: x
      -- namespaces/a/pods/etcd-m0.example.com/etcd/etcd/logs/current.log --
      x
    want: master with 4 logs and a nameserver on line 2

- topic: a renamed host is one host
  show: '{{range .Hosts}}{{.Name}} {{end}}'
  cases:
  - want: db.example.com
    files:
    - -- a.log --
    - '{{journal 0 9 "localhost a[1]: x"}}'
    - '{{journal 10 19 "host-10-0-0-7 a[1]: x"}}'
    - '{{journal 20 29 "db.example.com a[1]: x"}}'
  - want: oak
    files:
    - -- a.log --
    - '{{journal 0 9 "unused a[70]: x"}}'
    - '{{journal 10 19 "oak a[70]: x"}}'
    - -- b.log --
    - '{{journal 0 9 "unused b[71]: x"}}'
  - want: elm
    files:
    - -- a.log --
    - '{{journal 0 9 "elm a[70]: x"}}'
    - ~~ Reboot ~~
    - '{{journal 10 19 "localhost a[71]: x"}}'
  - want: elm oak
    files:
    - -- a.log --
    - '{{journal 0 9 "elm a[70]: x"}}'
    - '{{journal 10 19 "oak a[71]: x"}}'
  - want: m0 m1
    files:
    - -- a.log --
    - '{{journal 0 9 "m0 a[70]: x"}}'
    - '{{journal 10 19 "m1 a[70]: x"}}'
  - want: localhost oak
    files:
    - -- a.log --
    - '{{journal 0 9 "localhost a[70]: x"}}'
    - '{{journal 0 9 "oak a[70]: x"}}'

- topic: listeners
  show: '{{range (index .Hosts 0).Sockets.List}}{{.Protocol}} {{.Address}} {{.Port}} {{.Process}};{{end}}'
  cases:
  - files:
    - |
      -- pasted.txt --
      State Recv-Q Send-Q Local Address:Port Peer Address:Port Process
      LISTEN 0 4096 *:9443 *:* users:(("haproxy",pid=7,fd=5))
      ESTAB 0 0 [::1]:9443 [::1]:4876
    want: 'tcp invalid IP 9443 haproxy;'
  - files:
    - |
      -- pasted.txt --
      tcp LISTEN 0 128 [::ffff:127.0.0.1]:80 *:*
      udp UNCONN 0 0 127.0.0.53%lo:53 0.0.0.0:* users:(("resolved",pid=1,fd=1))
    want: 'tcp 127.0.0.1 80 ;udp 127.0.0.53 53 resolved;'
  - files:
    - |
      -- pasted.txt --
      Proto Recv-Q Send-Q Local Address Foreign Address State PID/Program name
      tcp6 0 0 :::22 :::* LISTEN 7/sshd: /usr/sbin
      tcp 0 0 10.0.0.1:22 10.0.0.2:500 ESTABLISHED -
      udp 0 0 0.0.0.0:111 0.0.0.0:* -
    want: 'tcp invalid IP 22 sshd;udp invalid IP 111 ;'

- topic: containers
  show: '{{range (index .Hosts 0).Containers}}{{.Namespace}}/{{.Pod}}/{{.Name}}#{{.Attempt}} {{.ExitCode}} {{.Running}} {{.Superseded}};{{end}}'
  cases:
  - files:
    - |
      -- pasted.txt --
      $ sudo crictl ps -a
      CONTAINER IMAGE CREATED STATE NAME ATTEMPT POD ID POD NAMESPACE
      aaaaaaaaaaaa1 abc 2 minutes ago Running etcd 4 bbbbbbbbbbbbb etcd-m0 openshift-etcd
      aaaaaaaaaaaa2 abc About a minute ago Exited etcd 3 bbbbbbbbbbbbb etcd-m0 openshift-etcd
    want: 'openshift-etcd/etcd-m0/etcd#3 -1 false true;openshift-etcd/etcd-m0/etcd#4 -1 true false;'
  - files:
    - |
      -- pasted.txt --
      CONTAINER ID  IMAGE  COMMAND  CREATED  STATUS  PORTS  NAMES
      aaaaaaaaaaa1  x  "a b"  2 minutes ago  Exited (2) 1 minute ago    k8s_api_api-m0_kube-system_5f_13
      aaaaaaaaaaa2  x  "pod"  2 minutes ago  Up 2 minutes    k8s_POD_api-m0_kube-system_5f_0
    want: 'kube-system/api-m0/api#13 2 false false;'
  - files:
    - |
      -- pasted.txt --
      time="x" level=warning msg="no endpoint set"
      {"status": {"id": "aaaaaaaaaaaa1", "state": "CONTAINER_EXITED", "exitCode": 124, "metadata": {"name": "c", "attempt": 2},
       "labels": {"io.kubernetes.pod.name": "p", "io.kubernetes.pod.namespace": "n"}}}
    want: 'n/p/c#2 124 false false;'
  - files:
    - |
      -- pasted.txt --
      [{"Id": "aaaaaaaaaaaa1", "Name": "/render", "State": {"Status": "exited", "ExitCode": 1}}]
    want: '//render#0 1 false false;'

- topic: the newer live copy of an object wins
  show: '{{.Cluster.Platform}} with {{len .Pods}} pods'
  cases:
  - files:
    - |
      -- a.yaml --
      apiVersion: config.openshift.io/v1
      kind: Infrastructure
      metadata: {name: cluster, resourceVersion: '9'}
      status: {platform: GCP}
      -- b.yaml --
      apiVersion: config.openshift.io/v1
      kind: Infrastructure
      metadata: {name: cluster, resourceVersion: '10'}
      status: {platform: AWS}
      -- rendered-assets/openshift/manifests/cluster-infrastructure-02-config.yml --
      apiVersion: config.openshift.io/v1
      kind: Infrastructure
      metadata: {name: cluster, resourceVersion: '99'}
      status: {platform: None}
      -- rendered-assets/openshift/manifests/pod.yaml --
      apiVersion: v1
      kind: Pod
      metadata: {name: p}
    want: AWS with 0 pods

- topic: of two copies of one version the worse counts
  show: 'unwell: {{(index (.Objects (kind "config.openshift.io" "ClusterOperator")) 0).Unwell}}'
  cases:
  - name: when it comes first
    files:
    - -- a.yaml --
    - &degraded |
      apiVersion: config.openshift.io/v1
      kind: ClusterOperator
      metadata: {name: dns}
      status:
        conditions: [{type: Degraded, status: 'True', message: x}]
    - -- b/c.yaml --
    - &well |
      apiVersion: config.openshift.io/v1
      kind: ClusterOperator
      metadata: {name: dns}
      status:
        conditions: [{type: Degraded, status: 'False', message: x}]
    want: 'unwell: true'
  - name: when it comes last
    files: [-- a.yaml --, *well, -- b/c.yaml --, *degraded]
    want: 'unwell: true'

- topic: the install config
  show: |
    {{with .Cluster}}{{.Platform}} {{.Domain}} {{.APIVIPs}} {{.UserManagedLB}}
    {{.Install.Masters}} {{.Install.Workers}} {{.Install.MachineNetworks}}{{end}}
  cases:
  - files:
    - |
      -- namespaces/kube-system/core/configmaps.yaml --
      apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: kube-system, name: cluster-config-v1}
      data:
        install-config: |
          baseDomain: example.com
          metadata: {name: demo}
          controlPlane: {replicas: 3}
          compute: [{replicas: 0}]
          networking: {machineNetwork: [{cidr: 10.0.0.0/24}]}
          platform: {vsphere: {apiVIPs: [10.0.0.2], loadBalancer: {type: UserManaged}}}
    want: VSphere demo.example.com [10.0.0.2] true 3 0 [10.0.0.0/24]

- topic: plain Kubernetes must show
  show: '{{.Cluster.PlainKubernetes}} {{.Cluster.Runtime}}'
  cases:
  - want: 'true containerd'
    files:
    - -- nodes.yaml --
    - "---\n{apiVersion: v1, kind: Node, metadata: {name: a}, status: {nodeInfo: {containerRuntimeVersion: 'containerd://1'}}}"
  - want: 'true cri-o'
    files:
    - -- nodes.yaml --
    - "---\n{apiVersion: v1, kind: Node, metadata: {name: a}, status: {nodeInfo: {containerRuntimeVersion: 'cri-o://1', osImage: Debian}}}"
  - want: 'false'
    files:
    - -- nodes.yaml --
    - "---\n{apiVersion: v1, kind: Node, metadata: {name: a}, status: {nodeInfo: {}}}"
  - want: 'false cri-o'
    files:
    - -- nodes.yaml --
    - "---\n{apiVersion: v1, kind: Node, metadata: {name: a}, status: {nodeInfo: {containerRuntimeVersion: 'cri-o://1', osImage: Fedora CoreOS}}}"
    - "---\n{apiVersion: v1, kind: Node, metadata: {name: b}, status: {nodeInfo: {containerRuntimeVersion: 'containerd://1', operatingSystem: windows}}}"
  - want: 'false containerd'
    files:
    - -- nodes.yaml --
    - "---\n{apiVersion: v1, kind: Node, metadata: {name: a}, status: {nodeInfo: {containerRuntimeVersion: 'containerd://1'}}}"
    - "---\n{apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: dns}}"

- topic: a left-over installer's log shows no install
  show: 'change: {{.Change.Kind}}'
  cases:
  - name: with a node of today
    files:
    - |
      -- .openshift_install.log --
      INFO API v1.30.4 up
      -- node.yaml --
      apiVersion: v1
      kind: Node
      metadata: {name: elm, creationTimestamp: "2024-05-01T09:00:00Z"}
      status: {conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2024-05-01T09:10:00Z"}]}
    want: 'change: install'
  - name: with a node of two months ago
    files:
    - |
      -- .openshift_install.log --
      INFO API v1.30.4 up
      -- node.yaml --
      apiVersion: v1
      kind: Node
      metadata: {name: elm, creationTimestamp: "2024-03-01T09:00:00Z"}
      status: {conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2024-05-01T09:10:00Z"}]}
    want: 'change:'
