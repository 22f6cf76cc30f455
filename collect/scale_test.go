package collect

import (
	"context"
	"net/http"
	"path/filepath"
	"regexp"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/clustertest"
)

// collectFrom gives up on no node by itself, so that a run in which one waits for another does not end in time.
func collectFrom(t *testing.T, c *clustertest.Cluster) *Result {
	t.Helper()
	result, err := Run(t.Context(), Options{
		Kubeconfig: c.Kubeconfig, SSH: SSHOptions{ConfigFile: c.SSHConfig}, DestFile: filepath.Join(t.TempDir(), "b.tar.gz"),
		StallTimeout: time.Hour, Timeout: 3 * time.Minute,
	})
	if err != nil {
		t.Fatal(err)
	}
	if result.manifest.Interrupted != "" {
		t.Fatal(result.Summary())
	}
	c.CheckLogs(t, result.Path)
	return result
}

// A barrier opens when so many have arrived.
type barrier struct {
	missing atomic.Int32
	open    chan struct{}
}

func newBarrier(count int) *barrier {
	b := &barrier{open: make(chan struct{})}
	b.missing.Store(int32(count))
	return b
}

func (b *barrier) arrive() {
	if b.missing.Add(-1) == 0 {
		close(b.open)
	}
}

func (b *barrier) wait(ctx context.Context) {
	select {
	case <-b.open:
	case <-ctx.Done():
	}
}

// The silent nodes outnumber every usual bound. None fails until all of them are being asked, and all live logs are in.
func TestDeadNodesHoldUpNeitherTheLivingNorEachOther(t *testing.T) {
	t.Parallel()
	for name, spec := range map[string]clustertest.Spec{"node proxy": {}, "pod log API": {NoProxy: true}, "SSH": {NoCertificates: true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			spec.Nodes, spec.PodsPerNode, spec.Lines, spec.Dropping, spec.Refusing = 120, 3, 2, 70, 10
			logs := newBarrier(spec.LivePods())
			asked := map[string]*barrier{"kubelet": newBarrier(spec.Dropping), "sshd": newBarrier(spec.Dropping)}
			spec.Served = logs.arrive
			spec.Hang = func(ctx context.Context, service string) {
				asked[service].arrive()
				asked[service].wait(ctx)
				logs.wait(ctx)
			}
			c := clustertest.Start(t, spec)
			if collectFrom(t, c).Complete() {
				t.Error("the bundle is called complete")
			}
			counts := c.Counts()
			for node := range spec.Nodes {
				if spec.IsDead(node) && (counts.Kubelets[node] != 1 || counts.Logins[node] != 1) {
					t.Errorf("node %d: its kubelet was asked %d times and its sshd %d times", node, counts.Kubelets[node], counts.Logins[node])
				}
			}
		})
	}
}

func TestRequestsDoNotGrowWithNamespacesTimesKinds(t *testing.T) {
	t.Parallel()
	c := clustertest.Start(t, clustertest.Spec{Nodes: 3, PodsPerNode: 1, Lines: 1})
	collectFrom(t, c)
	// A list for each of 60 kinds in each of 20 namespaces would be 1,200.
	if got := c.Counts().Requests; got > 300 {
		t.Errorf("%d requests", got)
	}
}

func TestNothingIsLostToA429(t *testing.T) {
	t.Parallel()
	kinds := []string{`^/apis$`, `^/api/v1/nodes$`, `/logs/pods/$`, `/journal$`, `/main/$`, `/0\.log$`, `/log$`}
	for name, noProxy := range map[string]bool{"node proxy": false, "pod log API": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var refused sync.Map
			c := clustertest.Start(t, clustertest.Spec{Nodes: 10, PodsPerNode: 4, Lines: 100, NoProxy: noProxy, Refuses: func(r *http.Request) bool {
				for _, kind := range kinds {
					if regexp.MustCompile(kind).MatchString(r.URL.Path) {
						_, again := refused.LoadOrStore(kind, true)
						return !again
					}
				}
				return false
			}})
			result := collectFrom(t, c)
			for _, item := range result.manifest.Items {
				if item.Lost() || regexp.MustCompile(`\b429 Too`).MatchString(item.Reason) {
					t.Errorf("%+v", item)
				}
			}
			if _, ok := refused.Load(map[bool]string{false: `/0\.log$`, true: `/log$`}[noProxy]); !ok {
				t.Error("no log was refused")
			}
		})
	}
}
