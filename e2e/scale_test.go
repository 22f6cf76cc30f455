//go:build e2e

package e2e

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/internal/layout"
)

// store writes objects straight into etcd until the test ends. Through the API that would take minutes.
func store(t *testing.T, prefix string, count int, object func(i int) string) {
	t.Helper()
	t.Cleanup(func() { lab(t, "on", "master-0", "etcdctl", "--command-timeout=2m", "del", "--prefix", prefix) })
	var puts []string
	for i := range count {
		puts = append(puts, fmt.Sprintf("put %s%d %q\n", prefix, i, object(i)))
	}
	for batch := range slices.Chunk(puts, 1000) {
		must(t, "\n"+strings.Join(batch, "")+"\n\n", labScript, "on", "master-0", "etcdctl", "--command-timeout=2m", "txn")
	}
}

var toDeadNode = regexp.MustCompile(`/(dead-\d+)/(proxy|log)`)

func TestManyDeadNodesAndCSRs(t *testing.T) {
	const nodes, csrs = 250, 20_000
	quietPods(t)
	now := time.Now().UTC().Format(time.RFC3339)
	meta := func(i int, more string) string {
		return fmt.Sprintf(`"metadata": {"name": "dead-%d", "uid": "00000000-0000-0000-0000-%012d", "creationTimestamp": %q%s}`, i, i, now, more)
	}
	store(t, "/registry/minions/dead-", nodes, func(i int) string {
		network := "127.1.0"
		if i%10 == 0 {
			network = "10.77.1" // the hosts send it to the lab's gateway, which drops it
		}
		return fmt.Sprintf(`{"apiVersion": "v1", "kind": "Node", %s, "status": {"addresses": [{"type": "InternalIP", "address": "%s.%d"}],
"daemonEndpoints": {"kubeletEndpoint": {"Port": 1}}, "conditions": [{"type": "Ready", "status": "Unknown", "reason": "NodeStatusUnknown"}]}}`, meta(i, ""), network, i+1)
	})
	store(t, "/registry/pods/"+fixtures+"/dead-", nodes, func(i int) string {
		return fmt.Sprintf(`{"apiVersion": "v1", "kind": "Pod", %s, "spec": {"nodeName": "dead-%d", "tolerations": [{"operator": "Exists"}],
"containers": [{"name": "main", "image": "x"}, {"name": "side", "image": "x"}]},
"status": {"phase": "Running", "containerStatuses": [{"name": "main", "state": {"running": {}}}, {"name": "side", "state": {"running": {}}}]}}`, meta(i, `, "namespace": "`+fixtures+`"`), i)
	})
	_, key, _ := ed25519.GenerateKey(nil)
	der, err := x509.CreateCertificateRequest(rand.Reader, &x509.CertificateRequest{Subject: pkix.Name{CommonName: "system:node:dead-0"}}, key)
	if err != nil {
		t.Fatal(err)
	}
	request := b64(string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: der})))
	store(t, "/registry/certificatesigningrequests/dead-", csrs, func(i int) string {
		return fmt.Sprintf(`{"apiVersion": "certificates.k8s.io/v1", "kind": "CertificateSigningRequest", %s, "spec": {"request": %q,
"signerName": "kubernetes.io/kubelet-serving", "username": "system:node:dead-%d", "usages": ["digital signature", "server auth"]}}`, meta(i, ""), request, i%nodes)
	})

	before := len(auditLog(t))
	b := gather(t, 3, withSSH("--timeout", "10m")...)
	if b.manifest.Interrupted != "" {
		t.Errorf("did not end by itself: %s", b.manifest.Interrupted)
	}
	for _, item := range b.manifest.Items {
		if item.Lost() && !strings.HasPrefix(item.Host, "dead-") {
			t.Errorf("lost because of the dead nodes: %+v", item)
		}
	}
	b.want(etcdLog, layout.SourceAPI)
	b.want(masterJournal, layout.SourceAPI)
	b.want(masterDir+layout.SocketsFile, layout.SourceSSH)
	b.want(workerLog, layout.SourceAPI)
	b.wantStatus("namespaces/"+fixtures+"/pods/dead-249/main/main/logs/current.log", layout.StatusFailed, "connection refused")
	b.wantStatus("namespaces/"+fixtures+"/pods/dead-240/main/main/logs/current.log", layout.StatusFailed, "timed out")
	asked := map[string]string{}
	for _, e := range auditLog(t)[before:] {
		// The server itself refuses to proxy to a loopback address, so there the pod log API has to find out.
		if m := toDeadNode.FindStringSubmatch(e.RequestURI); m != nil && e.ResponseStatus.Code != http.StatusBadRequest {
			if first, again := asked[m[1]]; again && first != e.AuditID {
				t.Errorf("%s was asked again: %s", m[1], e.RequestURI)
			}
			asked[m[1]] = e.AuditID
		}
	}
	if len(asked) < nodes*9/10 { // the server may not have logged the silent ones yet
		t.Errorf("only %d nodes were asked", len(asked))
	}
	got := 0
	for name := range b.files {
		if strings.Contains(name, "/certificatesigningrequests/dead-") {
			got++
		}
	}
	if got != csrs || len(b.manifest.Hosts) > 12 || strings.Count(b.stdout, "\n") > 25 {
		t.Errorf("want %d CSRs, a sample of hosts and a short summary; got %d, %v and:\n%s", csrs, got, b.manifest.Hosts, b.stdout)
	}
}

func TestPriorityAndFairnessCostsNothing(t *testing.T) {
	quietPods(t)
	apply(t, readFile(t, "testdata/throttled.yaml"))
	kubeconfig := kubeconfigWithToken(t, strings.TrimSpace(kubectl(t, "create", "token", "throttled")))
	eventually(t, "the binding is in force", func() bool {
		return execute(t, "kubectl", "--kubeconfig", kubeconfig, "get", "nodes").status == 0
	})
	free := gather(t, 0, "--ssh", "never")
	var b *bundle
	eventually(t, "the server has refused a request", func() bool {
		before := len(auditLog(t))
		b = gather(t, 0, "--ssh", "never", "--kubeconfig", kubeconfig)
		return slices.ContainsFunc(auditLog(t)[before:], func(e auditEvent) bool {
			return e.ResponseStatus.Code == http.StatusTooManyRequests && strings.HasPrefix(e.UserAgent, "bundlegather/")
		})
	})
	for _, item := range b.manifest.Items {
		if strings.Contains(item.Reason, http.StatusText(http.StatusTooManyRequests)) {
			t.Errorf("%+v", item)
		}
	}
	// Other namespaces may still be going away after other tests.
	for name := range free.files {
		if strings.HasPrefix(name, "namespaces/openshift-etcd/") && b.files[name] == nil {
			t.Errorf("%s is missing", name)
		}
	}
	b.want(workerLog, layout.SourceAPI)
	b.want(masterJournal, layout.SourceAPI)
}
