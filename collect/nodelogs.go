package collect

import (
	"context"
	"errors"
	"path"
	"slices"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/host"
	"github.com/bundlelint/bundlelint/collect/internal/objects"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

const (
	// recentPeriod is must-gather's for the kubelet of every node. In a cluster of over manyNodes, that is heavy.
	recentPeriod = 8 * time.Hour
	manyNodes    = 50
)

// nodeLogs takes what is wanted of every node.
func (r *run) nodeLogs(ctx context.Context, n *node, atOnce int) {
	defer r.await("the logs of " + n.Name)()
	r.podLogs(ctx, n, n.containers, atOnce)
	files := r.seekFiles(n.Node)
	defer closeFiles(files)
	fetch(ctx, r.routesTo(n), files, route.LogFiles)
	if !n.Windows() {
		r.recentKubeletLog(ctx, n)
	}
}

// recentKubeletLog is not worth a login on a node that is not visited anyway.
func (r *run) recentKubeletLog(ctx context.Context, n *node) {
	if err := r.opts.off(withAllNodes); err != nil && len(r.nodes) > manyNodes {
		r.sink.Record(layout.AnyNode+"/*_logs_kubelet.gz", "", r.apiSource, err)
		return
	}
	piece := r.sink.Piece(layout.RecentKubeletLogPath(n.Name), n.Name)
	piece.Optional = true
	defer piece.Close()
	routes := r.routesTo(n)
	if !n.chosen.Load() {
		routes = slices.DeleteFunc(routes, func(way route) bool { return way == bySSH{r, n} || r.api.Stale() != nil })
	}
	if len(routes) == 0 {
		piece.Miss(r.apiSource, sink.Skip(errors.New("the kubelet was not asked; --node adds a login")))
	}
	fetch(ctx, routes, []host.Journal{{Unit: "kubelet", Period: recentPeriod, Piece: piece}}, route.Journals)
}

func (r *run) nodeJournals(ctx context.Context, n *node) {
	n.journals.Do(func() {
		defer r.await("the journals of " + n.Name)()
		journals := r.seekJournals(n.Role, n.Name)
		defer closeJournals(journals)
		routes := r.routesTo(n)
		if n.TwoBoots {
			routes = sshFirst(routes)
		}
		const foremost = 2 // the kubelet's and the runtime's wait for nothing
		var first sync.WaitGroup
		defer first.Wait()
		first.Go(func() { fetch(ctx, routes, journals[:foremost], route.Journals) })
		r.ruleOut(ctx, n, journals[foremost:])
		fetch(ctx, routes, journals[foremost:], route.Journals)
	})
}

// ruleOut asks the node itself which units have no journal, if that is quickly done.
func (r *run) ruleOut(ctx context.Context, n *node, journals []host.Journal) {
	limit := r.opts.StallTimeout / 6
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if m := r.loginSoon(ctx, n, limit); m != nil && m.identity.Root { // others see only a part of the journal
		m.RuleOut(limited, journals)
	}
}

func (r *run) seekJournals(role layout.Role, name string) []host.Journal {
	var journals []host.Journal
	for _, unit := range host.Units(role) {
		piece := r.sink.Piece(layout.JournalPath(role, name, unit), name)
		if role == layout.RoleMaster && host.IsServiceLog(unit) {
			piece.MergeInto = layout.ServiceLogPath(unit)
		}
		journals = append(journals, host.Journal{Unit: unit, Piece: piece})
	}
	return journals
}

func closeJournals(journals []host.Journal) {
	for _, j := range journals {
		j.Close()
	}
}

// seekFiles starts the search for the logs that a node keeps outside its journal and its pods.
func (r *run) seekFiles(n objects.Node) (files []host.LogFile) {
	seek := func(name, to string) *sink.Piece {
		piece := r.sink.Piece(to, n.Name)
		piece.Optional, files = true, append(files, host.LogFile{Name: name, Piece: piece})
		return piece
	}
	switch {
	case n.Windows():
		for _, name := range host.WindowsLogs() {
			seek(name, path.Join(layout.HostPath(n.Role, n.Name), layout.WindowsLogsDir, name)).MergeInto = layout.WindowsLogPath(name)
		}
	case n.Role == layout.RoleMaster:
		for _, name := range []string{"termination.log", "startup.log"} {
			seek("kube-apiserver/"+name, layout.APIServerLogPath(n.Name, name))
		}
	}
	return files
}

func closeFiles(files []host.LogFile) {
	for _, f := range files {
		f.Close()
	}
}
