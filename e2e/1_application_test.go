//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"sigs.k8s.io/yaml"
)

// fields are those of any Kubernetes object.
type fields = map[string]any

// A way is one namespace of testdata/application.yaml, which explains its fields.
type way struct {
	Name, First, Later                                 string
	Says                                               []string
	Labels                                             map[string]string
	Deployment, Pod, Container, Service, Claim, Volume fields
	Objects                                            []fields
	Bare, Deleted                                      bool
}

func merged(base, over fields) fields {
	all := maps.Clone(base)
	maps.Copy(all, over)
	return all
}

// manifests returns what must exist before a pod is admitted, and then the application.
func (w way) manifests(base way) (surroundings, application []fields) {
	object := func(version, kind, name string, spec fields) fields {
		return fields{"apiVersion": version, "kind": kind, "metadata": fields{"name": name}, "spec": spec}
	}
	surroundings = slices.Concat([]fields{{"apiVersion": "v1", "kind": "Namespace", "metadata": fields{"name": w.Name, "labels": w.Labels}}}, w.Objects)
	storage := fields{"accessModes": []string{"ReadWriteOnce"}}
	if w.Volume != nil {
		storage["storageClassName"] = w.Name
		surroundings = append(surroundings, object("v1", "PersistentVolume", w.Name, merged(merged(storage, base.Volume), w.Volume)))
	}
	if w.Claim != nil {
		surroundings = append(surroundings, object("v1", "PersistentVolumeClaim", "data", merged(merged(storage, base.Claim), w.Claim)))
	}
	if !w.Bare {
		pod := merged(merged(base.Pod, w.Pod), fields{"containers": []fields{merged(base.Container, w.Container)}})
		template := fields{"template": fields{"metadata": fields{"labels": fields{"app": "web"}}, "spec": pod}}
		application = []fields{
			object("v1", "Service", "web", merged(base.Service, w.Service)),
			object("apps/v1", "Deployment", "web", merged(merged(base.Deployment, w.Deployment), template)),
		}
	}
	for _, o := range slices.Concat(surroundings, application) {
		o["metadata"].(fields)["namespace"] = w.Name // kubectl drops it from a kind that has none
	}
	return surroundings, application
}

// deploy creates the ways, which last until the test ends.
func deploy(t *testing.T, base way, ways ...way) {
	t.Helper()
	var surroundings, applications []fields
	for _, w := range ways {
		first, then := w.manifests(base)
		surroundings, applications = append(surroundings, first...), append(applications, then...)
	}
	list := func(items []fields) string {
		text, err := json.Marshal(fields{"apiVersion": "v1", "kind": "List", "items": items})
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	t.Cleanup(func() {
		for _, w := range ways {
			if w.Deleted {
				execute(t, "kubectl", "-n", w.Name, "patch", "configmap", "settings", "--type=merge", "-p", `{"metadata": {"finalizers": null}}`)
			}
		}
		outside := slices.DeleteFunc(surroundings, func(o fields) bool {
			return !slices.Contains([]any{"Namespace", "PersistentVolume", "StorageClass", "CSIDriver"}, o["kind"])
		})
		must(t, list(outside), "kubectl", "delete", "--ignore-not-found", "--timeout=5m", "-f", "-")
	})
	must(t, list(surroundings), "kubectl", "create", "-f", "-")
	eventually(t, "each namespace has its account and its quotas are counted", func() bool {
		accounts := kubectl(t, "get", "serviceaccounts", "-A", "-o", "jsonpath={.items[?(@.metadata.name=='default')].metadata.namespace}")
		return !slices.ContainsFunc(ways, func(w way) bool { return !slices.Contains(strings.Fields(accounts), w.Name) }) &&
			!strings.Contains(kubectl(t, "get", "quota", "-A", "-o", "custom-columns=HARD:.status.hard"), "<none>")
	})
	must(t, list(applications), "kubectl", "create", "-f", "-")
	for _, w := range ways {
		if w.Deleted {
			kubectl(t, "delete", "namespace", w.Name, "--wait=false")
		}
	}
}

func (r report) problems() []finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f finding) bool { return f.Severity == "info" })
}

func (w way) holds(f finding) bool {
	return slices.ContainsFunc(f.Subjects, func(s string) bool { return strings.Contains(s, "/"+w.Name+"/") || s == "namespace/"+w.Name })
}

// miss says how the first problem in the way's namespace differs from its cause, or returns "".
func (w way) miss(r report) string {
	problems := r.problems()
	i := slices.IndexFunc(problems, w.holds)
	switch {
	case i < 0 && w.First == "":
		return ""
	case i < 0:
		return w.Name + ": no problem"
	}
	f := problems[i]
	if f.Check != w.First || len(f.CausedBy) > 0 || slices.ContainsFunc(w.Says, func(text string) bool { return !strings.Contains(f.Summary, text) }) {
		return fmt.Sprintf("%s: want the root %s with %q, got %+v", w.Name, w.First, w.Says, f)
	}
	return ""
}

// misses collects all namespaces, and returns what is wrong with the report on them. It adds the ways that got their cause to named,
// and asks no more of those: among so many, some container's log is always being replaced.
func misses(t *testing.T, ways []way, named map[string]bool) (all []string) {
	t.Helper()
	// A container that is replaced while it is read leaves a gap, so the collection need not be complete.
	file := filepath.Join(t.TempDir(), "b.tar.gz")
	execute(t, program("bundlegather"), "--dest-file", file, "--all-namespaces", "--ssh", "never")
	now := lintBundle(t, file)
	for _, w := range ways {
		if named[w.Name] {
			continue
		}
		r := now
		if wait, err := time.ParseDuration(w.Later); err == nil {
			r = report{outcome: execute(t, program("bundlelint"), "-o", "json", "--now", time.Now().Add(wait).UTC().Format(time.RFC3339), file)}
			if err := json.Unmarshal([]byte(r.stdout), &r); err != nil {
				t.Fatal(err, r.outcome)
			}
		}
		miss := w.miss(r)
		all, named[w.Name] = append(all, miss), miss == "" && w.First != ""
	}
	for _, f := range now.problems() {
		if !slices.ContainsFunc(ways, func(w way) bool { return w.holds(f) }) {
			all = append(all, fmt.Sprintf("the cluster itself is blamed: %+v", f))
		}
	}
	if now.status != 1 {
		all = append(all, fmt.Sprint("applications are down, but the exit status is ", now.status))
	}
	return slices.DeleteFunc(all, func(miss string) bool { return miss == "" })
}

func wantFirst(t *testing.T, r report, check string, says ...string) {
	t.Helper()
	if problems := r.problems(); len(problems) == 0 || problems[0].Check != check || r.status != 1 {
		t.Fatalf("want %s first: %s", check, r.outcome)
	}
	r.want(t, check, says...)
}

// This runs before the tests whose faults stay in the lab's logs.
func TestApplication(t *testing.T) {
	var application struct {
		Base way
		Ways []way
	}
	if err := yaml.UnmarshalStrict([]byte(readFile(t, "testdata/application.yaml")), &application); err != nil {
		t.Fatal(err)
	}
	kubectl(t, "taint", "node", "master-0", "dedicated=infra:NoSchedule")
	t.Cleanup(func() { kubectl(t, "taint", "node", "master-0", "dedicated-") })
	shell(t, "worker-0", "mkdir -p /mnt/small; mount -t tmpfs -o size=64k tmpfs /mnt/small")
	t.Cleanup(func() { shell(t, "worker-0", "umount -l /mnt/small") })
	deploy(t, application.Base, application.Ways[0])
	kubectl(t, "-n", "healthy", "wait", "--timeout=5m", "--for=jsonpath={.status.readyReplicas}", "deployment/web", "deployment/registry", "statefulset/db")
	collect := func(t *testing.T, status int) report {
		return gather(t, status, withSSH("--include-namespace", "healthy", "--node", "worker-0")...).lint()
	}

	t.Run("healthy", func(t *testing.T) {
		if r := collect(t, 0); len(r.problems()) > 0 || r.status != 0 {
			t.Errorf("want no problem: %s", r.outcome)
		}
		if r := lintCapture(t, "-n healthy"); len(r.problems()) > 0 {
			t.Errorf("want no problem in a capture: %s", r.outcome)
		}
	})
	t.Run("kubelet stopped", func(t *testing.T) {
		fault(t, "kubelet", "worker-0")
		wantFirst(t, collect(t, 0), "node/unit-stopped", "kubelet", "worker-0")
	})
	t.Run("runtime stopped", func(t *testing.T) {
		fault(t, "runtime", "worker-0")
		wantFirst(t, collect(t, 3), "node/unit-stopped", "containerd", "worker-0")
		eventually(t, "the kubelet misses it", func() bool { return strings.Contains(kubectl(t, "get", "nodes", "-o", "wide"), "://Unknown") })
		if r := lintCapture(t, "-n healthy"); len(r.problems()) == 0 || r.problems()[0].Check != "node/unit-stopped" {
			t.Errorf("want the runtime first in a capture: %s", r.outcome)
		}
	})
	t.Run("scheduler removed", func(t *testing.T) {
		shell(t, "master-0", "mv /etc/kubernetes/manifests/kube-scheduler.yaml /root/")
		t.Cleanup(func() { shell(t, "master-0", "mv /root/kube-scheduler.yaml /etc/kubernetes/manifests/") })
		eventually(t, "its pod is gone", func() bool { return kubectl(t, "-n", "openshift-kube-scheduler", "get", "pods", "-o", "name") == "" })
		var r report
		eventually(t, "that is no mere replacement", func() bool { r = collect(t, 0); return len(r.problems()) > 0 })
		wantFirst(t, r, "controlplane/manifest-removed", "kube-scheduler", "master-0")
	})
	t.Run("broken", func(t *testing.T) {
		deploy(t, application.Base, application.Ways[1:]...)
		// Some faults get a minute to heal, and a busy kubelet sends its events minutes late.
		const patience, pause = 6 * time.Minute, 10 * time.Second
		named, pasteAt := map[string]bool{}, time.Now().Add(90*time.Second)
		compare := sync.OnceFunc(func() { compareWithCapture(t, application.Ways) })
		defer compare()
		left := misses(t, application.Ways, named)
		for end := time.Now().Add(patience); len(left) > 0 && time.Now().Before(end); left = misses(t, application.Ways, named) {
			if time.Sleep(pause); time.Now().After(pasteAt) {
				compare()
			}
		}
		if len(left) > 0 {
			t.Error(strings.Join(left, "\n"))
		}
	})
}
