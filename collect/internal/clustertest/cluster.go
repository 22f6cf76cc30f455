// Package clustertest stands in, on loopback, for more nodes than the lab has: their API server, kubelets and sshd.
package clustertest

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// A Spec says what a cluster is like. The first three nodes are masters.
type Spec struct {
	Nodes, PodsPerNode int
	// Lines is the length of most logs. Each tenth is 16 times as long.
	Lines int
	// Dropping nodes never answer, and Refusing ones do so at once. Every other one of them still looks ready.
	Dropping, Refusing int
	// Delay is the round trip of each link: to the API server, from there to a kubelet, and to sshd.
	Delay time.Duration
	// NoProxy denies the user nodes/proxy. With NoCertificates, no kubelet has one to serve with.
	NoProxy, NoCertificates bool

	// Refuses, if set, picks the requests that get a 429.
	Refuses func(*http.Request) bool
	// Hang, if set, decides when a dropping node's "kubelet" or "sshd" is given up on. Else the client has to.
	Hang func(ctx context.Context, service string)
	// Served, if set, is called each time that a log, or a part of one, has been sent.
	Served func()
}

const masters, platformNamespaces, userNamespaces = 3, 20, 200

// firstDead is early in the order of names, but after the workers that are logged in to in any case.
const firstDead = masters + 4

// A Cluster runs until the test ends.
type Cluster struct {
	Spec
	Kubeconfig, SSHConfig string

	// Short and long logs, as files and as the pod log API gives them.
	files, printed [2][]byte

	mu       sync.Mutex
	counts   Counts
	inFlight int
}

// Counts is what the cluster has been asked.
type Counts struct {
	// Requests and MostAtOnce are of the API server.
	Requests, MostAtOnce int
	// Kubelets and Logins count the attempts at each node.
	Kubelets, Logins []int
}

// Start starts a cluster.
func Start(t testing.TB, spec Spec) *Cluster {
	t.Helper()
	dir := t.TempDir()
	c := &Cluster{Spec: spec, Kubeconfig: filepath.Join(dir, "kubeconfig"), SSHConfig: filepath.Join(dir, "ssh_config")}
	c.counts.Kubelets, c.counts.Logins = make([]int, spec.Nodes), make([]int, spec.Nodes)
	for i, lines := range []int{spec.Lines, 16 * spec.Lines} {
		for n := range lines {
			stamp := time.Unix(1_700_000_000, int64(n)*1_234_567).UTC().Format("2006-01-02T15:04:05.000000000Z")
			text := fmt.Sprintf("I1114 22:13:20.%06d 1 sync.go:%d] synced object %d of the queue in %d ms\n", n, n%400, n*7919, n%97)
			c.files[i], c.printed[i] = fmt.Append(c.files[i], stamp, " stdout F ", text), fmt.Append(c.printed[i], stamp, " ", text)
		}
	}
	server := httptest.NewUnstartedServer(c.api())
	server.Listener, server.EnableHTTP2 = delayed{server.Listener, spec.Delay}, true
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	kubeconfig := `{"apiVersion": "v1", "kind": "Config", "current-context": "c", "contexts": [{"name": "c", "context": {"cluster": "c", "user": "u"}}],
"users": [{"name": "u", "user": {"token": "t"}}], "clusters": [{"name": "c", "cluster": {"server": %q, "insecure-skip-tls-verify": true}}]}`
	for file, text := range map[string]string{c.Kubeconfig: fmt.Sprintf(kubeconfig, server.URL), c.SSHConfig: c.startSSH(t)} {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return c
}

// Counts may be called once the collection has ended.
func (c *Cluster) Counts() Counts {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.counts
}

func (c *Cluster) count(n *int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	*n++
}

func (c *Cluster) enter() (leave func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.inFlight++
	c.counts.Requests, c.counts.MostAtOnce = c.counts.Requests+1, max(c.counts.MostAtOnce, c.inFlight)
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.inFlight--
	}
}

// IsDead reports whether the node of this number drops or refuses.
func (s Spec) IsDead(node int) bool {
	return node >= firstDead && node < firstDead+s.Dropping+s.Refusing
}

func (s Spec) drops(node int) bool { return node >= firstDead && node < firstDead+s.Dropping }

// LivePods is the number of logs that can be had.
func (s Spec) LivePods() int { return (s.Nodes - s.Dropping - s.Refusing) * s.PodsPerNode }

func (s Spec) hang(ctx context.Context, service string) {
	if s.Hang != nil {
		s.Hang(ctx, service)
	} else {
		<-ctx.Done()
	}
}

func (s Spec) served() {
	if s.Served != nil {
		s.Served()
	}
}

func nodeName(node int) string   { return fmt.Sprintf("node-%04d", node) }
func namespaceOf(pod int) string { return fmt.Sprint("openshift-", pod%platformNamespaces) }

// numberIn returns the number after the first "node-" or "pod-" in a path.
func numberIn(text, prefix string) (n int) {
	_, rest, _ := strings.Cut(text, prefix)
	_, _ = fmt.Sscanf(strings.ReplaceAll(rest, "_", " "), "%d", &n) // the cluster's own names have one
	return n
}

func lengthOf(pod int) int {
	if pod%10 == 9 {
		return 1
	}
	return 0
}

// CheckLogs demands that a bundle has the log of every pod on a live node, byte for byte. It returns their size.
func (c *Cluster) CheckLogs(t testing.TB, bundle string) (size int) {
	t.Helper()
	whole := 0
	_, err := archive.Walk(t.Context(), bundle, archive.Options{}, func(e archive.Entry) error {
		if path.Base(e.Path) != layout.CurrentLogFile {
			return nil
		}
		text, err := io.ReadAll(e.Body)
		if bytes.Equal(text, c.printed[lengthOf(numberIn(e.Path, "/pod-"))]) {
			whole, size = whole+1, size+len(text)
		}
		return err
	})
	if err != nil || whole != c.LivePods() {
		t.Errorf("%d of %d logs are whole: %v", whole, c.LivePods(), err)
	}
	return size
}
