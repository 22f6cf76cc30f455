package bundle_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

func TestOneHostUnderManyNames(t *testing.T) {
	b := open(t, `-- resources/nodes.json --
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
`)
	if len(b.Hosts) != 1 {
		t.Fatalf("got %d hosts", len(b.Hosts))
	}
	host := b.Hosts[0]
	if host.Role != bundle.Master || len(host.Logs) != 4 || len(host.Resolver.Nameservers) != 1 || host.Resolver.Nameservers[0].Evidence.Line != 2 {
		t.Errorf("got %+v", host)
	}
}

func TestARenamedHostIsOneHost(t *testing.T) {
	lines := func(from int, host, process string) string { return journal(from, from+9, host+" "+process+": x") }
	for want, text := range map[string]string{
		"[db.example.com]": lines(0, "localhost", "a[1]") + lines(10, "host-10-0-0-7", "a[1]") + lines(20, "db.example.com", "a[1]"),
		"[oak]":            lines(0, "unused", "a[70]") + lines(10, "oak", "a[70]") + "-- b.log --\n" + lines(0, "unused", "b[71]"),
		"[elm]":            lines(0, "elm", "a[70]") + "~~ Reboot ~~\n" + lines(10, "localhost", "a[71]"),
		"[elm oak]":        lines(0, "elm", "a[70]") + lines(10, "oak", "a[71]"),
		"[m0 m1]":          lines(0, "m0", "a[70]") + lines(10, "m1", "a[70]"),
		"[localhost oak]":  lines(0, "localhost", "a[70]") + lines(0, "oak", "a[70]"),
	} {
		var names []string
		for _, host := range open(t, "-- a.log --\n"+text).Hosts {
			names = append(names, host.Name)
		}
		if fmt.Sprint(names) != want {
			t.Errorf("got %s, want %s", names, want)
		}
	}
}

func TestListeners(t *testing.T) {
	for listing, want := range map[string]string{
		`State Recv-Q Send-Q Local Address:Port Peer Address:Port Process
LISTEN 0 4096 *:9443 *:* users:(("haproxy",pid=7,fd=5))
ESTAB 0 0 [::1]:9443 [::1]:4876`: "tcp invalid IP 9443 haproxy;",
		`tcp LISTEN 0 128 [::ffff:127.0.0.1]:80 *:*
udp UNCONN 0 0 127.0.0.53%lo:53 0.0.0.0:* users:(("resolved",pid=1,fd=1))`: "tcp 127.0.0.1 80 ;udp 127.0.0.53 53 resolved;",
		`Proto Recv-Q Send-Q Local Address Foreign Address State PID/Program name
tcp6 0 0 :::22 :::* LISTEN 7/sshd: /usr/sbin
tcp 0 0 10.0.0.1:22 10.0.0.2:500 ESTABLISHED -
udp 0 0 0.0.0.0:111 0.0.0.0:* -`: "tcp invalid IP 22 sshd;udp invalid IP 111 ;",
	} {
		got := ""
		for _, l := range open(t, "-- pasted.txt --\n"+listing).Hosts[0].Sockets.List {
			got += fmt.Sprintf("%s %s %d %s;", l.Protocol, l.Address, l.Port, l.Process)
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestContainers(t *testing.T) {
	for listing, want := range map[string]string{
		`$ sudo crictl ps -a
CONTAINER IMAGE CREATED STATE NAME ATTEMPT POD ID POD NAMESPACE
aaaaaaaaaaaa1 abc 2 minutes ago Running etcd 4 bbbbbbbbbbbbb etcd-m0 openshift-etcd
aaaaaaaaaaaa2 abc About a minute ago Exited etcd 3 bbbbbbbbbbbbb etcd-m0 openshift-etcd`: "openshift-etcd/etcd-m0/etcd#3 -1 false true;openshift-etcd/etcd-m0/etcd#4 -1 true false;",
		`CONTAINER ID  IMAGE  COMMAND  CREATED  STATUS  PORTS  NAMES
aaaaaaaaaaa1  x  "a b"  2 minutes ago  Exited (2) 1 minute ago    k8s_api_api-m0_kube-system_5f_13
aaaaaaaaaaa2  x  "pod"  2 minutes ago  Up 2 minutes    k8s_POD_api-m0_kube-system_5f_0`: "kube-system/api-m0/api#13 2 false false;",
		`time="x" level=warning msg="no endpoint set"
{"status": {"id": "aaaaaaaaaaaa1", "state": "CONTAINER_EXITED", "exitCode": 124, "metadata": {"name": "c", "attempt": 2},
 "labels": {"io.kubernetes.pod.name": "p", "io.kubernetes.pod.namespace": "n"}}}`: "n/p/c#2 124 false false;",
		`[{"Id": "aaaaaaaaaaaa1", "Name": "/render", "State": {"Status": "exited", "ExitCode": 1}}]`: "//render#0 1 false false;",
	} {
		got := ""
		for _, c := range open(t, "-- pasted.txt --\n"+listing).Hosts[0].Containers {
			got += fmt.Sprintf("%s/%s/%s#%d %d %t %t;", c.Namespace, c.Pod, c.Name, c.Attempt, c.ExitCode, c.Running, c.Superseded)
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheNewerLiveCopyOfAnObjectWins(t *testing.T) {
	infrastructure := func(version, platform string) string {
		return "apiVersion: config.openshift.io/v1\nkind: Infrastructure\nmetadata: {name: cluster, resourceVersion: '" + version + "'}\nstatus: {platform: " + platform + "}\n"
	}
	b := open(t, "-- a.yaml --\n"+infrastructure("9", "GCP")+"-- b.yaml --\n"+infrastructure("10", "AWS")+
		"-- rendered-assets/openshift/manifests/cluster-infrastructure-02-config.yml --\n"+infrastructure("99", "None")+
		"-- rendered-assets/openshift/manifests/pod.yaml --\napiVersion: v1\nkind: Pod\nmetadata: {name: p}\n")
	if b.Cluster.Platform != "AWS" || len(b.Pods()) != 0 {
		t.Errorf("platform %s, %d pods", b.Cluster.Platform, len(b.Pods()))
	}
}

func TestInstallConfig(t *testing.T) {
	cluster := open(t, `-- namespaces/kube-system/core/configmaps.yaml --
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
`).Cluster
	got := fmt.Sprintln(cluster.Platform, cluster.Domain, cluster.APIVIPs, cluster.UserManagedLB, cluster.Install.Masters, cluster.Install.Workers, cluster.Install.MachineNetworks)
	if want := "VSphere demo.example.com [10.0.0.2] true 3 0 [10.0.0.0/24]\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

func TestABadFileCostsOnlyItself(t *testing.T) {
	b, err := bundle.Open(t.Context(), unpack(t, readyNode+"-- namespaces/a/core/pods.yaml --\nitems:\n- {kind: Pod\n"+
		"-- bootstrap/services/a.json --\n[{\"phase\": \"service start\"}, {\"pha"), bundle.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for _, fault := range b.Unreadable {
		paths = append(paths, fault.Path)
	}
	if !slices.Equal(paths, []string{"bootstrap/services/a.json", "namespaces/a/core/pods.yaml"}) || len(b.Nodes()) != 1 ||
		b.Listed(bundle.KindPod) || len(b.Host("bootstrap").Services[0].Records) != 1 {
		t.Errorf("unreadable %v, %d nodes, pods listed: %t", b.Unreadable, len(b.Nodes()), b.Listed(bundle.KindPod))
	}
}

func TestInputWithNothingKnownIsRefused(t *testing.T) {
	for _, files := range []string{
		"-- notes.txt --\nBuy milk.\n", "-- a.log --\nhello\n", "-- a.json --\n{\"a\": 1}\n", atEleven,
		"-- manifest.json --\n{\"name\": \"a web app\"}\n", "-- compose.yaml --\nservices: {}\n",
	} {
		if _, err := bundle.Open(t.Context(), unpack(t, files), bundle.Options{}); !errors.Is(err, bundle.ErrUnrecognised) {
			t.Errorf("%q gave %v", files, err)
		}
	}
}

func TestAnObjectFileOverTheLimitIsRefused(t *testing.T) {
	_, err := bundle.Open(t.Context(), unpack(t, readyNode), bundle.Options{Limits: bundle.Limits{ObjectFileSize: 20}})
	if over, ok := errors.AsType[*bundle.LimitError](err); !ok || over.Limit != "object-file-size" || !strings.Contains(err.Error(), "node.yaml") {
		t.Errorf("got %v", err)
	}
}

func TestOfTwoCopiesOfOneVersionTheWorseCounts(t *testing.T) {
	named := func(name, degraded string) string {
		return strings.Replace(operator(degraded, "x"), "co.yaml", name, 1)
	}
	for _, files := range []string{named("a.yaml", "True") + named("b/c.yaml", "False"), named("a.yaml", "False") + named("b/c.yaml", "True")} {
		if !open(t, files).Objects(bundle.KindClusterOperator)[0].Unwell() {
			t.Errorf("the healthy copy won:\n%s", files)
		}
	}
}

func TestPlainKubernetesMustShow(t *testing.T) {
	const node = "---\n{apiVersion: v1, kind: Node, metadata: {name: %s}, status: {nodeInfo: {%s}}}\n"
	const coreOS, ubuntu = "containerRuntimeVersion: 'cri-o://1', osImage: Fedora CoreOS", "containerRuntimeVersion: 'containerd://1'"
	for objects, want := range map[string]string{
		fmt.Sprintf(node, "a", ubuntu): "true containerd",
		fmt.Sprintf(node, "a", "containerRuntimeVersion: 'cri-o://1', osImage: Debian"): "true cri-o",
		fmt.Sprintf(node, "a", ""): "false ",
		fmt.Sprintf(node+node, "a", coreOS, "b", ubuntu+", operatingSystem: windows"):                                              "false cri-o",
		fmt.Sprintf(node, "a", ubuntu) + "---\n{apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: dns}}": "false containerd",
	} {
		if c := open(t, "-- nodes.yaml --\n"+objects).Cluster; fmt.Sprint(c.PlainKubernetes, " ", c.Runtime) != want {
			t.Errorf("got %v %s, want %s for\n%s", c.PlainKubernetes, c.Runtime, want, objects)
		}
	}
}
