//go:build e2e

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/bundlelint/bundlelint/internal/layout"
)

func TestSameLogByEveryRoute(t *testing.T) {
	quietPods(t)
	viewer := readOnlyUser(t)
	kubectlLogs := func(more ...string) string {
		return kubectl(t, append([]string{"-n", fixtures, "logs", "--timestamps", "quiet-worker-0"}, more...)...)
	}
	// A second after its start, the long line is half written.
	whole := kubectlLogs()
	stamp := whole[strings.Index(whole, " aaa")-len("2006-01-02T15:04:05.000000000Z"):][:len("2006-01-02T15:04:05")]
	begun, err := time.Parse(time.RFC3339, stamp+"Z")
	if err != nil {
		t.Fatal(err)
	}
	for _, since := range [][]string{nil, {"--since-time", begun.Add(time.Second).Format(time.RFC3339)}} {
		want := kubectlLogs(since...)
		if strings.Contains(want, "first") != (since == nil) || !strings.Contains(want, "second half") {
			t.Fatalf("the fixture is not cut as planned by %v: %.200q", since, want)
		}
		for route, args := range map[string][]string{
			"node proxy":  {"--ssh", "never"},
			"pod log API": {"--ssh", "never", "--kubeconfig", viewer},
			"SSH":         withSSH("--ssh", "only"),
		} {
			b := gather(t, 0, append(args, since...)...)
			item := b.item(workerLog)
			if (item.Source == layout.SourceSSH) != (route == "SSH") || strings.Contains(item.Reason, "forbidden") != (route == "pod log API") {
				t.Errorf("%s: came by another route: %+v", route, item)
			}
			if got := string(b.files[workerLog]); got != want {
				t.Errorf("%s %v: differs from kubectl logs: %.1000s", route, since, cmp.Diff(want, got))
			}
		}
	}
}

// objectsIn names the objects in a YAML file that holds one object or a list.
func objectsIn(t *testing.T, name string, data []byte) []string {
	t.Helper()
	type object struct {
		Kind     string
		Metadata struct{ Namespace, Name string }
	}
	var doc struct {
		object
		Items []object
	}
	if err := yaml.Unmarshal(data, &doc); err != nil {
		t.Errorf("%s: %v", name, err)
	}
	if doc.Metadata.Name != "" {
		doc.Items = []object{doc.object}
	}
	var names []string
	for _, o := range doc.Items {
		names = append(names, o.Kind+" "+o.Metadata.Namespace+"/"+o.Metadata.Name)
	}
	return names
}

func TestHasAllThatOcInspectWrites(t *testing.T) {
	quietPods(t)
	lab(t, "crd", "config.openshift.io", "ClusterOperator", "clusteroperators")
	namespace(t, "related")
	namespace(t, "unrelated")
	apply(t, `{"apiVersion": "config.openshift.io/v1", "kind": "ClusterOperator", "metadata": {"name": "e2e"}, "spec": {}, "status": {"relatedObjects": [
  {"group": "", "resource": "namespaces", "name": "related"}, {"group": "", "resource": "configmaps", "namespace": "unrelated", "name": "pointed-to"}]}}
{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "pointed-to", "namespace": "unrelated"}, "data": {"a": "multi\n\nline\n", "b": "010"}}
{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "svc", "namespace": "related"}, "spec": {"selector": {"a": "b"}, "ports": [{"port": 80}]}}`+
		podJSON("related", "restarted", "worker-0", "echo run; [ -e /dev/shm/ran ] && exec sleep infinity; touch /dev/shm/ran; exit 1", ""))
	kubectl(t, "-n", "related", "wait", "pod/restarted", "--timeout=5m", "--for=jsonpath={.status.containerStatuses[0].restartCount}=1")
	kubectl(t, "-n", "related", "wait", "pod/restarted", "--timeout=5m", "--for=condition=Ready")
	uid := kubectl(t, "-n", "related", "get", "pod/restarted", "-o", "jsonpath={.metadata.uid}")
	plant(t, "worker-0", "/var/log/pods/related_restarted_"+uid+"/main/1.log.20240501-100000", "2024-05-01T09:00:00.000000001Z stdout F rotated\n")

	kubectl(t, "-n", "unrelated", "annotate", "configmap/pointed-to", "kubectl.kubernetes.io/last-applied-configuration-")

	theirs := t.TempDir()
	// oc fails for each OpenShift kind that the lab lacks, and writes the rest.
	o := execute(t, "oc", "adm", "inspect", "--rotated-pod-logs", "--dest-dir", theirs, "clusteroperator/e2e", "ns/"+fixtures, "ns/openshift-etcd", "ns/kube-system", "ns/default")
	b := gather(t, 0, "--ssh", "never")

	compared := 0
	err := fs.WalkDir(os.DirFS(theirs), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() || !strings.Contains(name, "/") {
			return err
		}
		want := []byte(readFile(t, filepath.Join(theirs, name)))
		got, ok := b.files[name]
		switch {
		case len(want) == 0: // oc creates log files before it knows whether there is a log
		case strings.Contains(name, "/config.openshift.io/") && len(objectsIn(t, name, want)) == 0: // omc cannot take these
		case !ok:
			t.Errorf("oc wrote %s, which the bundle lacks", name)
		case strings.HasSuffix(name, ".yaml"):
			wantText(t, name, strings.Join(objectsIn(t, name, got), "\n"), objectsIn(t, name, want)...)
		case strings.Contains(name, "/related/") && !bytes.Equal(got, want), len(got) < len(want):
			t.Errorf("%s: got %.300q, want %.300q", name, got, want)
		}
		compared++
		return nil
	})
	if err != nil || compared < 80 {
		t.Fatalf("compared only %d files: %v, %s", compared, err, o)
	}
	const logs = "namespaces/related/pods/restarted/main/main/logs/"
	b.want(logs+"previous.log", layout.SourceAPI, "run")
	b.want(logs+"rotated/1.log.20240501-100000", layout.SourceAPI, "rotated")
	const pointedTo = "namespaces/unrelated/core/configmaps/pointed-to.yaml"
	if diff := cmp.Diff(must(t, "", "oc", "-n", "unrelated", "get", "configmap/pointed-to", "--show-managed-fields", "-o", "yaml"), string(b.files[pointedTo])); diff != "" {
		t.Errorf("not in the style of oc get -o yaml: %s", diff)
	}
	if _, ok := b.files["namespaces/unrelated/core/configmaps.yaml"]; ok {
		t.Error("a namespace that nothing points to was collected")
	}
}

func TestOnlyReads(t *testing.T) {
	quietPods(t)
	apply(t, podJSON(fixtures, "unready", "worker-0", "exec sleep infinity", `, "readinessProbe": {"exec": {"command": ["false"]}}`))
	before := len(auditLog(t))
	gather(t, 0, withSSH()...).want("describe/pods/"+fixtures+"/unready.txt", layout.SourceAPI, "Readiness:")
	gather(t, 0, withSSH("--ssh", "only", "--all-namespaces")...)
	verbs := map[string]int{}
	for _, e := range auditLog(t)[before:] {
		if strings.HasPrefix(e.UserAgent, "bundlegather/") {
			verbs[e.Verb]++
		} else if !strings.HasPrefix(e.UserAgent, "kube") {
			t.Errorf("a request from an unknown client: %+v", e)
		}
	}
	if len(verbs) != 2 || verbs["get"] == 0 || verbs["list"] == 0 {
		t.Errorf("verbs: %v", verbs)
	}
}

type auditEvent struct {
	AuditID, Verb, UserAgent, RequestURI string
	ResponseStatus                       struct{ Code int }
}

func auditLog(t testing.TB) []auditEvent {
	t.Helper()
	var events []auditEvent
	for line := range strings.Lines(shell(t, "master-0", "cat /etc/kubernetes/audit.log")) {
		var e auditEvent
		if json.Unmarshal([]byte(line), &e) == nil {
			events = append(events, e)
		}
	}
	return events
}

func TestSizeLimits(t *testing.T) {
	quietPods(t)
	apply(t, podJSON(fixtures, "noisy", "worker-0", "head -c 1500000 /dev/urandom | od -x; echo the end; exec sleep infinity", ""))
	eventually(t, "the log is written", logHolds(t, "noisy", "the end"))
	kubectl(t, "-n", fixtures, "wait", "pod/noisy", "--timeout=5m", "--for=condition=Ready")
	const log = "namespaces/" + fixtures + "/pods/noisy/main/main/logs/current.log"
	for flag, limit := range map[string]int{"--max-log-size": 300_000, "--max-size": 800_000} {
		b := gather(t, 0, withSSH(flag, fmt.Sprint(limit))...)
		b.wantStatus(log, layout.StatusTruncated, flag)
		size := len(b.files[log])
		if flag == "--max-size" {
			size = len(readFile(t, b.path))
		}
		if size > limit || size < limit/4 || !bytes.HasSuffix(b.files[log], []byte(" the end\n")) || !bytes.HasPrefix(b.files[log], []byte("20")) {
			t.Errorf("%s %d: got %d bytes, want the newest whole lines", flag, limit, size)
		}
	}
}

const alerts = `{"status":"success","data":{"alerts":[{"labels":{"alertname":"Watchdog"},"state":"firing"}]}}`

// serveAlerts starts a stand-in for Prometheus. As on OpenShift, it listens only on localhost.
func serveAlerts(t *testing.T) {
	t.Helper()
	quietPods(t)
	serve := "mkdir -p /tmp/api/v1; echo '" + alerts + "' | tee /tmp/api/v1/alerts >/tmp/api/v1/rules; httpd -p 127.0.0.1:9090 -h /tmp; echo serving; exec sleep infinity"
	apply(t, strings.NewReplacer(`"main"`, `"prometheus"`, "busybox:", "tools:").Replace(podJSON(fixtures, "prometheus", "worker-0", serve, "")))
	eventually(t, "the alerts are served", logHolds(t, "prometheus", "serving"))
	kubectl(t, "-n", fixtures, "wait", "pod/prometheus", "--timeout=5m", "--for=condition=Ready")
}

func TestAlertsAndEtcdHealth(t *testing.T) {
	serveAlerts(t)
	apply(t, `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "etcdctl", "namespace": "openshift-etcd"}, "spec": {
"nodeName": "master-0", "hostNetwork": true, "terminationGracePeriodSeconds": 0, "volumes": [{"name": "v", "hostPath": {"path": "/opt/kube"}}],
"containers": [{"name": "etcdctl", "image": "localhost/tools:lab", "command": ["sleep", "infinity"],
 "env": [{"name": "PATH", "value": "/opt/kube/bin:/bin"}], "volumeMounts": [{"name": "v", "mountPath": "/opt/kube"}]}]}}`)
	kubectl(t, "-n", "openshift-etcd", "wait", "pod/etcdctl", "--timeout=5m", "--for=condition=Ready")
	b := gather(t, 0, withSSH("--with", "etcd-count")...)
	b.want(layout.AlertsFile, layout.SourceSSH, alerts)
	b.want("monitoring/prometheus/rules.json", layout.SourceSSH, alerts)
	b.want(layout.EtcdObjectCountFile, layout.SourceSSH, `"minions":"2"`)
	b.want("etcd_info/endpoint_health.json", layout.SourceSSH, `"health":true`)
	b.want("etcd_info/member_list.json", layout.SourceSSH, "peerURLs")
}
