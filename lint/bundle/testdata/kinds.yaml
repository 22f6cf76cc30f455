- topic: each kind gives its logs to their writers
  show: '{{.Kind}}: {{sightings}}'
  cases:
  - name: an archive of Insights, in a folder named as a must-gather's
    files:
    - -- insights-data/config/pod/n/p.json --
    - &barePod '{"metadata":{"name":"p","namespace":"n"},"spec":{"containers":[{"name":"c"}]},"status":{"phase":"Running"}}'
    - -- insights-data/config/pod/n/logs/p/c_previous.log --
    - boom
    want: 'insights: n/p/c/previous x1 insights-data/config/pod/n/logs/p/c_previous.log:1'
  - name: a support bundle whose links became files
    files:
    - &podList |
      -- cluster-resources/pods/n.json --
      [{"metadata":{"name":"p","namespace":"n"},"spec":{"containers":[{"name":"c"}]},"status":{"phase":"Running"}}]
    - |
      -- cluster-resources/pods-errors.json --
      ["forbidden"]
      -- cluster-resources/pods/logs/n/p/c.log --
      boom
      -- app/p/c.log --
      boom
    want: 'support-bundle: n/p/c x1 cluster-resources/pods/logs/n/p/c.log:1'
  - name: an old support bundle
    files: [*podList, -- app/p.log --, boom]
    want: 'support-bundle: n/p/c x1 app/p.log:1'
  - name: a dump as a directory
    files:
    - |
      -- n/p/logs.txt --
      ==== START logs for container a of pod n/p ====
      boom==== END logs for container a of pod n/p ====
      ==== START logs for container b of pod n/p ====
      Request log error: boom
      ==== END logs for container b of pod n/p ====
      ==== START logs for container c of pod n/p ====
      boom
      boom
    want: 'cluster-info-dump: n/p/a x1 n/p/logs.txt:2; n/p/c x2 n/p/logs.txt:8'
  - name: a must-gather with two images
    files:
    - -- quay-io-a-sha256-1/namespaces/n/pods/p/c/c/logs/current.log --
    - '{{podLog 1 2 "boom"}}'
    - -- quay-io-b-sha256-2/namespaces/n/pods/p/c/c/logs/current.log --
    - '{{podLog 1 3 "boom"}}'
    want: 'must-gather: n/p/c x3 quay-io-b-sha256-2/namespaces/n/pods/p/c/c/logs/current.log:3'
  - name: a log beside an earlier report
    files: [-- a.log --, boom, -- a.report.txt --, bundlelint, '2024-05-01T10:00:00Z boom']
    want: 'files: x1 a.log:1'
  - name: oc adm inspect
    files: [-- inspect.local.1/namespaces/n/pods/p/c/c/logs/current.log --, boom]
    want: 'inspect: n/p/c x1 inspect.local.1/namespaces/n/pods/p/c/c/logs/current.log:1'
  - name: CI artifacts without their suffix
    files: [-- pods/n_p_c.log --, boom, -- nodes/m0/journal --, '{{journal 1 1 "m0 crio[1]: boom"}}']
    want: 'ci-artifacts: m0/crio x1 nodes/m0/journal:1; n/p/c x1 pods/n_p_c.log:1'
  - name: a log bundle nested twice
    files: [-- log-bundle-1/log-bundle-1/bootstrap/journals/crio.log --, '{{journal 1 1 "b crio[1]: boom"}}']
    want: 'log-bundle: bootstrap/crio x1 log-bundle-1/log-bundle-1/bootstrap/journals/crio.log:1'
  - name: bootstrap in place, after the reboot
    files:
    - -- log-bundle-bootstrap/bootstrap/journals/crio.log --
    - '{{journal 1 1 "b crio[1]: boom"}}'
    - -- control-plane/master/journals/crio.log --
    - '{{journal 5 5 "b crio[1]: boom"}}'
    want: |
      log-bundle: bootstrap/crio/previous x1 log-bundle-bootstrap/bootstrap/journals/crio.log:1;
      master/crio x1 control-plane/master/journals/crio.log:1
  - name: our own, with the copy for omc
    files:
    - -- manifest.json --
    - '{"schemaVersion": 1, "complete": true}'
    - -- host_service_logs/masters/crio_service.log --
    - '{{journal 1 2 "m0 crio[1]: boom"}}'
    - -- control-plane/m0/journals/crio.log --
    - '{{journal 1 2 "m0 crio[1]: boom"}}'
    want: 'bundlegather: m0/crio x2 control-plane/m0/journals/crio.log:2'

- topic: Insights holds a selection
  show: |
    filtered: pods {{.Filtered (kind "" "Pod")}}, nodes {{.Filtered (kind "" "Node")}},
    {{$csr := kind "certificates.k8s.io" "CertificateSigningRequest"}}requests {{.Filtered $csr}};
    {{((.Object $csr "" "c").Condition "Approved").Type}};
    events in{{range .Events}} {{.About.Namespace}}{{end}}; {{.Cluster.Platform}};
    {{range .Signals pattern}}{{state .State}}{{end}}
  cases:
  - name: and an old line is not a last word for being the last that was kept
    files:
    - |
      -- config/pod/openshift-x/p.json --
      {"metadata":{"name":"p","namespace":"openshift-x"}}
      -- config/pod/openshift-x/logs/q/errors.log --
      2024-05-01T01:00:00Z boom
      -- config/node/m0.json --
      {"metadata":{"name":"m0"}}
      -- config/certificatesigningrequests/c.json --
      {"TypeMeta":{},"ObjectMeta":{"name":"c"},"Spec":{"Username":"u"},"Status":{"Conditions":[{"type":"Approved"}],"Cert":null}}
      -- config/configmaps/kube-system/cluster-config-v1/install-config --
      platform: {vsphere: {apiVIP: 192.0.2.5}}
      -- events/openshift-x.json --
      {"items":[{"lastTimestamp":"2024-05-01T10:00:00Z","message":"one"},{"lastTimestamp":"2024-05-01T10:00:00Z","message":"two"}]}
    want: 'filtered: pods true, nodes false, requests true; Approved; events in openshift-x openshift-x; VSphere; history'

- topic: stored Insights archives count only alone
  show: '{{range .Nodes}}{{.Name}} {{end}}'
  cases:
  - files:
    - &stored |
      -- insights-data/insights-2024-05-01-080000/config/node/old.json --
      {"metadata":{"name":"old"}}
      -- insights-data/insights-2024-05-01-100000/config/node/new.json --
      {"metadata":{"name":"new"}}
    want: new
  - files: [*stored, -- z/cluster-scoped-resources/core/nodes/live.yaml --, 'metadata: {name: live}']
    want: live

- topic: a sosreport
  show: |
    {{.Kind}} with {{len .Pods}} pods;
    {{range .Hosts}}{{range .Sockets.List}}{{.Process}}{{end}} {{.Resolver.Path}};{{end}} {{sightings}}
  cases:
  - &sosreport
    name: unpacked in place
    files:
    - |
      -- {{.Root}}sos_commands/host/hostname --
      m0.example.com
      -- {{.Root}}etc/resolv.conf --
      nameserver 192.0.2.1
      -- {{.Root}}run/NetworkManager/resolv.conf --
      nameserver 192.0.2.2
      -- {{.Root}}etc/kubernetes/manifests/p.yaml --
      {"apiVersion":"v1","kind":"Pod","metadata":{"name":"p"}}
      -- {{.Root}}sos_commands/networking/netstat_-W_-neopa --
      tcp6 0 0 :::9443 :::* LISTEN 0 31337 7/haproxy off (0.00/0/0)
      -- {{.Root}}sos_commands/networking/namespaces/x/ip_netns_exec_x_netstat_-W_-neopa --
      tcp6 0 0 :::8080 :::* LISTEN 0 31338 8/app off (0.00/0/0)
      -- {{.Root}}sos_commands/logs/journalctl_--no-pager --
      {{journal 1 3 "m0 crio[1]: boom"}}{{journal 4 4 "m0 kubenswrapper[1]: boom" -}}
      -- {{.Root}}sos_commands/logs/journalctl_--no-pager_--boot --
      {{journal 2 3 "m0 crio[1]: boom" -}}
      -- {{.Root}}sos_commands/openshift/journalctl_--no-pager_--unit_kubelet --
      {{journal 3 4 "m0 kubenswrapper[1]: boom" -}}
      -- {{.Root}}var/log/pods/n_p_1/c/9.log --
      2024-05-01T10:00:00Z stderr F boom
      -- {{.Root}}var/log/pods/n_p_1/c/10.log --
      2024-05-01T10:01:00Z stderr F boom
    want: |
      sosreport with 0 pods; haproxy {{.Root}}etc/resolv.conf;
      m0.example.com/crio x3 {{.Root}}sos_commands/logs/journalctl_--no-pager:3;
      m0.example.com/kubelet x2 {{.Root}}sos_commands/openshift/journalctl_--no-pager_--unit_kubelet:2;
      m0.example.com/n/p/c x1 {{.Root}}var/log/pods/n_p_1/c/10.log:1;
      m0.example.com/n/p/c/previous x1 {{.Root}}var/log/pods/n_p_1/c/9.log:1
  - {<<: *sosreport, name: renamed, root: renamed/}
  - {<<: *sosreport, name: as it comes, root: sosreport-m0-2024-05-01-abcdefg/}

- topic: agent-gathers
  show: |
    {{.Kind}}: {{range .Hosts}}{{.Name}} {{.Addresses}} {{range .Resolver.Nameservers}}{{.Address}}{{end}} {{range .Routes}}{{.Text}}{{end}}; {{end}}
  cases:
  - name: of two hosts stay apart
    files:
    - |
      {{range $i := 2 -}}
      -- {{$i}}/agent-gather/journal.export --
      __REALTIME_TIMESTAMP=1714557600000000
      _HOSTNAME=localhost
      MESSAGE=starting

      __REALTIME_TIMESTAMP=1714557601000000
      _HOSTNAME=m{{$i}}
      MESSAGE=named
      -- {{$i}}/agent-gather/resolv.conf --
      nameserver 192.0.2.{{$i}}
      -- {{$i}}/agent-gather/ipaddr --
      [ {"ifindex": 2, "ifname": "ens3", "mtu": 1500, "addr_info": [{"family": "inet", "local": "192.0.2.1{{$i}}", "prefixlen": 24}]} ]
      -- {{$i}}/agent-gather/iproute --
      [ {"dst": "default", "gateway": "192.0.2.1", "dev": "ens3"} ]
      {{end}}
    want: |
      agent-gather: m0 [192.0.2.10] 192.0.2.0 default via 192.0.2.1 dev ens3;
      m1 [192.0.2.11] 192.0.2.1 default via 192.0.2.1 dev ens3;

- topic: our bundle without its manifest is incomplete
  show: '{{.Kind}} {{.Collection.Complete}}: {{.Collection.Interrupted}}'
  cases:
  - name: known by its name
    files: [-- bundle-prod-20240501T100000Z/cluster-scoped-resources/core/nodes/m0.yaml --, 'metadata: {name: m0}']
    want: &incomplete 'bundlegather false: its manifest is missing, so the bundle may be cut short'
  - name: known by its version file
    files: [-- renamed/version --, bundlegather, 1.0.0, -- renamed/cluster-scoped-resources/core/nodes/m0.yaml --, 'metadata: {name: m0}']
    want: *incomplete

- topic: a table of operators
  show: |
    {{range .Objects (kind "config.openshift.io" "ClusterOperator")}}
    {{.Name}}:{{(.Cite "").Line}}{{range .Conditions}} {{.Type}}={{.Status}} {{.Message}}{{end}}
    {{end}} {{sightings}}
  cases:
  - name: with blank cells, and a log after it
    files:
    - |
      -- pasted.txt --
      $ oc get co
      NAME             VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE   MESSAGE
      authentication   4.14.1    False       False         True       3h2m    the route is False: 5m ago
      console                    Unknown     True          False      12m     waiting
      dns              4.14.1    True        False         False      2d
      etcd
      ingress                                              True               
      $ oc logs x
      boom
      done
    want: |
      authentication:3 Available=False the route is False: 5m ago Progressing=False Degraded=True
      console:4 Available=Unknown Progressing=True waiting Degraded=False
      dns:5 Available=True Progressing=False Degraded=False
      etcd:6
      ingress:7 Degraded=True
      NAMESPACE/x x1 pasted.txt:9

- topic: loose objects without a kind
  show: '{{len .Pods}} pod and {{len .Nodes}} node'
  cases:
  - files: [-- a.json --, '{"items":[', *barePod, ',{"metadata":{"name":"m0"},"status":{"nodeInfo":{}}},{"metadata":{"name":"x"}}]}']
    want: 1 pod and 1 node
