//go:build e2e

package e2e

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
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

func TestManyDeadNodesAndCSRs(t *testing.T) {
	const nodes, csrs = 250, 20_000
	quietPods(t)
	now := time.Now().UTC().Format(time.RFC3339)
	meta := func(i int, more string) string {
		return fmt.Sprintf(`"metadata": {"name": "dead-%d", "uid": "00000000-0000-0000-0000-%012d", "creationTimestamp": %q%s}`, i, i, now, more)
	}
	store(t, "/registry/minions/dead-", nodes, func(i int) string {
		return fmt.Sprintf(`{"apiVersion": "v1", "kind": "Node", %s, "status": {"addresses": [{"type": "InternalIP", "address": "127.1.0.%d"}],
"daemonEndpoints": {"kubeletEndpoint": {"Port": 1}}, "conditions": [{"type": "Ready", "status": "Unknown", "reason": "NodeStatusUnknown"}]}}`, meta(i, ""), i+1)
	})
	store(t, "/registry/pods/"+fixtures+"/dead-", nodes, func(i int) string {
		return fmt.Sprintf(`{"apiVersion": "v1", "kind": "Pod", %s, "spec": {"nodeName": "dead-%d", "tolerations": [{"operator": "Exists"}], "containers": [{"name": "main", "image": "x"}]},
"status": {"phase": "Running", "containerStatuses": [{"name": "main", "state": {"running": {}}}]}}`, meta(i, `, "namespace": "`+fixtures+`"`), i)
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
