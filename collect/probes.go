package collect

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/host"
	"github.com/bundlelint/bundlelint/collect/internal/prober"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// probesAhead is the longest that other work on a host is held back for its probes.
const probesAhead = time.Second / 2

var errProbesOff = errors.New("turned off by --no-probes")

// startProbes gives them a short head start over the host's other work, since they mostly wait.
func (r *run) startProbes(ctx context.Context, work *sync.WaitGroup, h *host.Host, self string) {
	ahead, stop := context.WithTimeout(ctx, probesAhead)
	defer stop()
	work.Go(func() {
		defer stop()
		r.probe(ctx, h, self, stop)
	})
	select {
	case <-r.surveyed:
		<-ahead.Done()
	default: // they wait for the API, and the rest need not
	}
}

// probe runs the probes from a host, once. self is its address in the cluster.
func (r *run) probe(ctx context.Context, h *host.Host, self string, planned func()) {
	if !r.first("probes of " + layout.HostPath(h.Role, h.Name)) {
		return
	}
	if r.opts.NoProbes {
		r.sink.Record(layout.ProbesPath(h.Role, h.Name), h.Name, h.Source, sink.Optional(errProbesOff))
		return
	}
	<-r.surveyed
	cluster := r.probeTargets()
	cluster.Self = self
	if n := r.nodes[h.Name]; n != nil && len(n.Addresses) > 0 {
		cluster.Self = n.Addresses[0]
	}
	defer r.await("the probes on " + h.Name)()
	prober.Run(ctx, h, cluster, planned)
}

// probeTargets takes the masters from the Nodes, and else from the hosts that have been reached.
func (r *run) probeTargets() prober.Cluster {
	c := prober.Cluster{API: r.cluster.InternalAPI, AppsDomain: r.cluster.AppsDomain}
	for _, n := range r.nodes {
		if len(n.Addresses) > 0 && n.Role == layout.RoleMaster {
			c.Masters = append(c.Masters, n.Addresses[0])
		}
		if len(n.Addresses) > 0 && n.Trouble != "" && n.chosen.Load() {
			c.Suspects = append(c.Suspects, n.Addresses[0])
		}
	}
	for _, m := range r.fleet.reached() {
		switch {
		case m.Role == layout.RoleBootstrap:
			c.Bootstrap = m.identity.Primary
		case m.Role == layout.RoleMaster && r.nodes[m.Name] == nil:
			masters := slices.Clone(m.identity.Peers)
			if !slices.ContainsFunc(masters, func(peer string) bool { return slices.Contains(m.identity.Addresses, peer) }) {
				masters = append(masters, m.identity.Primary)
			}
			c.Masters, c.Suspects = append(c.Masters, masters...), append(c.Suspects, masters...)
		}
	}
	return c
}

// soundWorkers picks the healthy workers to compare: those where most pods fail, and some where the fewest do.
// The first is probed, which shows how things look from outside the control plane.
func (r *run) soundWorkers() []*node {
	const suspect, plain = 4, 2
	failing := map[string]int{}
	for _, p := range r.cluster.Pods {
		if p.Failing {
			failing[p.Node]++
		}
	}
	workers := sift.Where(r.sortedNodes(), func(n *node) bool { return n.Role == layout.RoleWorker && n.Trouble == "" && !n.Windows() })
	slices.SortStableFunc(workers, func(a, b *node) int { return failing[b.Name] - failing[a.Name] })
	if len(workers) > suspect+plain {
		workers = slices.Delete(workers, suspect, len(workers)-plain)
	}
	return workers
}

// sampleWorker takes only its small facts, and does not wait long for a login.
func (r *run) sampleWorker(ctx context.Context, n *node) {
	limited, cancel := context.WithTimeoutCause(ctx, prober.Limit, fmt.Errorf("the host's time of %s was up", prober.Limit))
	defer cancel()
	type shell struct {
		host *host.Host
		err  error
	}
	opened := make(chan shell, 1)
	go func() {
		// Not with the limit, since other work may share the login.
		h, err := r.shellOn(ctx, n)
		opened <- shell{h, err}
	}()
	var s shell
	select {
	case s = <-opened:
	case <-limited.Done():
		s.err = context.Cause(limited)
	}
	if s.err != nil {
		r.sink.Record(path.Join(layout.HostPath(n.Role, n.Name), layout.ResolvConfFile), n.Name, layout.SourceSSH, sink.Optional(s.err))
		return
	}
	var work sync.WaitGroup
	defer work.Wait()
	if n == r.sampled[0] {
		r.startProbes(limited, &work, s.host, "")
	}
	s.host.Glance(limited)
}
