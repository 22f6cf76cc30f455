package collect

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/host"
	"github.com/bundlelint/bundlelint/collect/internal/parallel"
	"github.com/bundlelint/bundlelint/collect/internal/podlog"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// A route is one way to a node's logs. It settles the pieces that it can, and leaves the others to the next.
type route interface {
	Journals(context.Context, []host.Journal)
	PodLogs(ctx context.Context, all []*podlog.Logs, atOnce int)
	LogFiles(context.Context, []host.LogFile)
}

// routesTo lists a node's routes in the order in which they are tried.
func (r *run) routesTo(n *node) []route {
	switch {
	case n.Windows():
		return []route{byKubelet{r, n}}
	case r.opts.SSH.Mode == sshOnly:
		return []route{bySSH{r, n}}
	case r.api.Stale() != nil: // the API server looks a kubelet up in etcd
		return []route{bySSH{r, n}, byKubelet{r, n}}
	}
	return []route{byKubelet{r, n}, bySSH{r, n}}
}

func sshFirst(routes []route) []route {
	if _, last := routes[len(routes)-1].(bySSH); last {
		slices.Reverse(routes)
	}
	return routes
}

type byKubelet struct {
	run  *run
	node *node
}

func (k byKubelet) Journals(ctx context.Context, journals []host.Journal) {
	parallel.Each(journalsPerNode, journals, func(j host.Journal) {
		k.node.kubelet.Journal(ctx, j.Piece, j.Unit, cmp.Or(k.run.opts.Since, k.run.started.Add(-cmp.Or(j.Period, host.JournalPeriod))))
	})
}

func (k byKubelet) LogFiles(ctx context.Context, files []host.LogFile) {
	for _, f := range files {
		k.node.kubelet.File(ctx, f.Piece, f.Name)
	}
}

// PodLogs takes no slot until the kubelet has answered.
func (k byKubelet) PodLogs(ctx context.Context, all []*podlog.Logs, atOnce int) {
	k.greet(ctx, all)
	parallel.Each(atOnce, all, func(logs *podlog.Logs) {
		if k.node.kubelet.Unreachable() == nil {
			defer k.run.containerSlots.Take()()
		}
		k.node.kubelet.Logs(ctx, logs)
	})
}

// greet starts the login on an unhealthy node that is silent, so that the two waits for a dead one overlap.
func (k byKubelet) greet(ctx context.Context, all []*podlog.Logs) {
	if k.node.Trouble != "" && !k.node.Windows() {
		wait := min(headStart, k.node.kubelet.Patience/2)
		defer time.AfterFunc(wait, func() { _, _ = k.run.fleet.reach(ctx, k.node.candidate()) }).Stop() // the next route gets the outcome
	}
	k.node.kubelet.Greet(ctx, all)
}

type bySSH struct {
	run  *run
	node *node
}

func (s bySSH) Journals(ctx context.Context, journals []host.Journal) {
	if m := reachFor(ctx, s, journals); m != nil {
		m.Journals(ctx, journals)
	}
}

func (s bySSH) LogFiles(ctx context.Context, files []host.LogFile) {
	if m := reachFor(ctx, s, files); m != nil {
		m.LogFiles(ctx, files)
	}
}

// PodLogs logs in for rotated logs alone, which the pod log API lacks, only on a node that is visited anyway.
func (s bySSH) PodLogs(ctx context.Context, all []*podlog.Logs, _ int) {
	if !s.node.chosen.Load() && !slices.ContainsFunc(all, func(l *podlog.Logs) bool { return len(l.Sought()) > 0 }) {
		return
	}
	if m := reachFor(ctx, s, all); m != nil {
		if s.node.Role != layout.RoleMaster {
			defer s.run.fallbackSlots.Take()()
		}
		m.PodLogs(ctx, all)
	}
}

// A want is something that is sought by one route after another.
type want interface {
	Done() bool
	Miss(layout.Source, error)
}

// fetch tries each route for what those before it have left.
func fetch[W want](ctx context.Context, routes []route, wants []W, take func(route, context.Context, []W)) {
	for _, route := range routes {
		if left := slices.DeleteFunc(slices.Clone(wants), W.Done); len(left) > 0 {
			take(route, ctx, left)
		}
	}
}

// reachFor logs in to the node, or notes for each want why it cannot.
func reachFor[W want](ctx context.Context, s bySSH, wants []W) *machine {
	m, err := s.run.fallBack(ctx, s.node)
	if err != nil {
		for _, w := range wants {
			w.Miss(layout.SourceSSH, err)
		}
	}
	return m
}
