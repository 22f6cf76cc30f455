//go:build e2e

package e2e

import (
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const (
	fixtures  = "openshift-e2e"
	etcdLog   = "namespaces/openshift-etcd/pods/etcd-master-0/etcd/etcd/logs/current.log"
	masterLog = "namespaces/" + fixtures + "/pods/quiet-master-0/main/main/logs/current.log"
	workerLog = "namespaces/" + fixtures + "/pods/quiet-worker-0/main/main/logs/current.log"

	masterDir     = "control-plane/master-0/"
	masterJournal = masterDir + "journals/kubelet.log"
)

// quietScript writes lines that the runtime splits, one of them across a change of second, and then falls silent.
const quietScript = `echo first; echo; sleep 0.2; echo to stderr >&2; sleep 0.2; printf 'caf\303\251 \377 \r\n'
head -c 30000 /dev/zero | tr '\0' a; sleep 2; head -c 40000 /dev/zero | tr '\0' b; echo
echo second half; printf 'unfinished'; head -c 30000 /dev/zero | tr '\0' c; exec sleep infinity`

func podJSON(namespace, name, node, script, moreOfContainer string) string {
	return fmt.Sprintf(`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": %q, "namespace": %q}, "spec": {
"nodeName": %q, "terminationGracePeriodSeconds": 0, "automountServiceAccountToken": false, "tolerations": [{"operator": "Exists"}],
"containers": [{"name": "main", "image": "localhost/busybox:lab", "command": ["sh", "-c", %q]%s}]}}
`, name, namespace, node, script, moreOfContainer)
}

// namespace creates one that stays, since removing it takes long.
func namespace(t testing.TB, name string) {
	t.Helper()
	must(t, fmt.Sprintf(`{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": %q}}`, name), "kubectl", "apply", "-f", "-")
	eventually(t, name+" has its service account", func() bool {
		return execute(t, "kubectl", "-n", name, "get", "serviceaccount", "default").status == 0
	})
}

func logHolds(t testing.TB, pod, text string) func() bool {
	return func() bool { return strings.Contains(execute(t, "kubectl", "-n", fixtures, "logs", pod).stdout, text) }
}

// quietPods makes sure that each node runs a pod with a known log, and that the API knows it. They stay for later tests.
func quietPods(t testing.TB) {
	t.Helper()
	pods := podJSON(fixtures, "quiet-master-0", "master-0", quietScript, "") + podJSON(fixtures, "quiet-worker-0", "worker-0", quietScript, "")
	if strings.Count(kubectl(t, "get", "pods", "-n", fixtures, "-o", "name"), "pod/quiet-") == 2 {
		return
	}
	namespace(t, fixtures)
	must(t, pods, "kubectl", "apply", "-f", "-")
	for _, pod := range []string{"quiet-master-0", "quiet-worker-0"} {
		eventually(t, pod+" has written its log", logHolds(t, pod, "unfinished"))
	}
	kubectl(t, "-n", fixtures, "wait", "--for=condition=Ready", "--timeout=5m", "pod/quiet-master-0", "pod/quiet-worker-0")
}

// podmanContainer leaves an exited container on the bootstrap host until the test ends, and returns its ID.
func podmanContainer(t *testing.T, name, script string, flags ...string) string {
	t.Helper()
	must(t, readFile(t, labFile("../cache/images/busybox.tar")), labScript, "on", "bootstrap", "podman", "load", "--quiet")
	t.Cleanup(func() { lab(t, "on", "bootstrap", "podman", "rm", "--force", "--ignore", name) })
	run := []string{"on", "bootstrap", "podman", "run", "--detach", "--name", name, "--network=none", "--ulimit=host"}
	id := lab(t, slices.Concat(run, flags, []string{"localhost/busybox:lab", "sh", "-c", script})...)
	lab(t, "on", "bootstrap", "podman", "wait", name)
	return strings.TrimSpace(id)
}

// readOnlyUser returns a kubeconfig with the role "view" everywhere: no nodes, node proxy or Secrets.
func readOnlyUser(t testing.TB) string {
	t.Helper()
	apply(t, `{"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "viewer", "namespace": "default"}}
{"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRoleBinding", "metadata": {"name": "e2e-viewer"},
 "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "view"},
 "subjects": [{"kind": "ServiceAccount", "name": "viewer", "namespace": "default"}]}`)
	kubeconfig := kubeconfigWithToken(t, strings.TrimSpace(kubectl(t, "create", "token", "viewer")))
	eventually(t, "the binding is in force", func() bool {
		return execute(t, "kubectl", "--kubeconfig", kubeconfig, "get", "pods").status == 0
	})
	return kubeconfig
}

// A tripwire relays connections to the API server, and holds them once the server has sent a number of bytes.
// It gives a test a moment that is certain to be in the middle of a collection.
type tripwire struct {
	listener net.Listener
	left     atomic.Int64
	tripped  chan struct{}
	trip     func()
	broken   chan struct{}
	// snap ends the connections and refuses new ones.
	snap func()
}

func newTripwire(t testing.TB, after int64) *tripwire {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	w := &tripwire{listener: listener, tripped: make(chan struct{}), broken: make(chan struct{})}
	w.left.Store(after)
	w.trip = sync.OnceFunc(func() { close(w.tripped) })
	w.snap = sync.OnceFunc(func() { _ = listener.Close(); close(w.broken) })
	t.Cleanup(w.snap)
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go w.relay(client)
		}
	}()
	return w
}

func (w *tripwire) flags() []string {
	return []string{"--server", "https://" + w.listener.Addr().String(), "--tls-server-name", "kubernetes"}
}

func (w *tripwire) relay(client net.Conn) {
	defer client.Close()
	server, err := net.Dial("tcp", masterIP+":6443")
	if err != nil {
		return
	}
	defer server.Close()
	go func() { _, _ = io.Copy(server, client) }()
	for buf := make([]byte, 4096); ; {
		n, err := server.Read(buf)
		if w.left.Add(-int64(n)) < 0 {
			w.trip()
			<-w.broken
			return
		}
		if _, writeErr := client.Write(buf[:n]); err != nil || writeErr != nil {
			return
		}
	}
}

func (w *tripwire) wait(t testing.TB) {
	t.Helper()
	select {
	case <-w.tripped:
	case <-time.After(3 * time.Minute):
		t.Fatalf("the collection ended or hangs %d bytes before the tripwire", w.left.Load())
	}
}
