package bundle

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

// settleRoots applies what a whole bundle says about its single files, which arrive in any order.
func (l *loader) settleRoots() {
	// The logs in a dump share a path, and keep their order.
	slices.SortStableFunc(l.logs, func(a, b *logFile) int { return cmp.Compare(a.path, b.path) })
	slices.SortStableFunc(l.facts, func(a, b fact) int { return cmp.Compare(a.path, b.path) })
	roots := l.families.OneHostRoots()
	for _, root := range roots {
		l.settleHost(root, len(roots) == 1)
	}
	l.retireBootstrapPhase()
}

// settleHost gives the files of a sosreport or agent-gather to their host.
func (l *loader) settleHost(root string, alone bool) {
	foreign := func(path string) bool {
		below, ok := strings.CutPrefix(path, root)
		return ok && layout.IsSystemCopy(below)
	}
	l.facts = slices.DeleteFunc(l.facts, func(f fact) bool { return foreign(f.path) })
	l.logs = slices.DeleteFunc(l.logs, func(f *logFile) bool { return foreign(f.path) })
	l.unreadable = slices.DeleteFunc(l.unreadable, func(f Fault) bool { return foreign(f.Path) })
	l.losses = slices.DeleteFunc(l.losses, func(f loss) bool { return foreign(f.Path) })
	l.events.removeFiles(foreign)
	for o := range l.objects.all() {
		if foreign(o.Path) {
			l.objects.remove(o)
		}
	}

	name := l.hostnameAt(root)
	if name == "" {
		if name = strings.TrimRight(root, "/!"); alone || name == "" {
			name = UnknownHost
		}
	}
	for i, f := range l.facts {
		if below, ok := strings.CutPrefix(f.path, root); ok && f.meaning.Host == "" && (f.meaning.Root == root || strings.HasPrefix(below, "etc/")) {
			l.facts[i].meaning.Host = name
		}
	}
	for _, f := range l.logs {
		if m := &f.meaning; m.Root == root && (m.Family.OneHost() || m.Family == "" && m.Pod != "") {
			m.Host = name
		}
	}
}

// hostnameAt returns what the host calls itself, or else what its journal last called it. "localhost" is no name.
func (l *loader) hostnameAt(root string) string {
	for _, f := range l.facts {
		if f.meaning.Root == root && f.meaning.Content == layout.Hostname {
			var named Host
			if f.ofHost(&named); !scan.IsLocalhost(named.Hostname) {
				return named.Hostname
			}
		}
	}
	last := &scan.Stream{Host: &scan.Host{}}
	for _, f := range l.logs {
		for _, s := range f.Streams {
			if f.meaning.Root == root && f.meaning.Family.OneHost() && s.Host.Name != "" && !s.End.Time.Before(last.End.Time) {
				last = s
			}
		}
	}
	if scan.IsLocalhost(last.Host.Name) {
		return ""
	}
	return last.Host.Name
}

// retireBootstrapPhase handles a single node that bootstrapped itself and then rebooted. Its bundle
// holds the one from before the reboot, whose state is gone and whose errors are history.
func (l *loader) retireBootstrapPhase() {
	rebooted := slices.ContainsFunc(l.logs, func(f *logFile) bool {
		return f.meaning.Family == layout.LogBundle && f.meaning.Role == layout.RoleMaster && !layout.BeforeReboot(f.path)
	})
	if !rebooted {
		return
	}
	l.facts = slices.DeleteFunc(l.facts, func(f fact) bool {
		return layout.BeforeReboot(f.path) && f.meaning.Content != layout.ServiceRecords
	})
	l.logs = slices.DeleteFunc(l.logs, func(f *logFile) bool { return layout.BeforeReboot(f.path) && f.medium != InJournal })
	for _, f := range l.logs {
		f.meaning.Previous = f.meaning.Previous || layout.BeforeReboot(f.path)
	}
}

// markEarlierRuns tells the logs of a container's earlier runs among the kubelet's files 0.log, 1.log and so on.
func markEarlierRuns(files []*logFile) {
	run := func(f *logFile) (dir string, number int, ok bool) {
		cut := strings.LastIndexByte(f.path, '/') + 1
		number, err := strconv.Atoi(strings.TrimSuffix(f.path[cut:], ".log"))
		return f.path[:cut], number, err == nil && f.meaning.Content == layout.ContainerLog && f.meaning.Family == ""
	}
	last := map[string]int{}
	for _, f := range files {
		if dir, number, ok := run(f); ok {
			last[dir] = max(last[dir], number)
		}
	}
	for _, f := range files {
		if dir, number, ok := run(f); ok {
			f.meaning.Previous = number < last[dir]
		}
	}
}

// requireManifests keeps one of our own bundles that lost its manifest, which is written last, from passing for whole.
func (a *assembly) requireManifests(ownRoots []string, facts []fact) {
	if a.Collection == nil && layout.IsOwnName(a.Name) {
		ownRoots = append(ownRoots, "")
	}
	for _, root := range ownRoots {
		found := slices.ContainsFunc(facts, func(f fact) bool { return f.meaning.Content == layout.BundleManifest && f.meaning.Root == root })
		if !found && a.Files > 0 {
			a.Collection = cmp.Or(a.Collection, &Collection{Path: root + layout.ManifestFile})
			a.Collection.Complete = false
			a.Collection.Interrupted = cmp.Or(a.Collection.Interrupted, "its manifest is missing, so the bundle may be cut short")
		}
	}
}
