package workload

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const (
	reasonOOM = "OOMKilled"
	// repeatedKills tells a shortage from an accident.
	repeatedKills = 3
)

func oomKilled() finder.Finder {
	// "Memory cgroup out of memory", in lower case, is a container at its own limit.
	nodeKill := &bundle.Pattern{
		Literals: []string{"System OOM encountered", "Out of memory: Kill"},
		In:       []bundle.Medium{bundle.InEvent, bundle.InJournal, bundle.InSerialLog, bundle.InOtherLog},
	}
	return finder.Finder{
		ID:       "workload/oom-killed",
		Needs:    needContainerStates(),
		Patterns: []*bundle.Pattern{nodeKill},
		Captures: "which pods limit restarts",
		Find: func(p *lint.Pass, report finder.Report) {
			crashes := crashesInPods(p.Bundle, func(status corev1.ContainerStatus, r bundle.Restarts) bool { return killedAgain(p.Bundle, status, r) })
			crashes = append(crashes, sift.Where(crashesInRuntimes(p.Bundle), crash.outOfMemory)...)
			for _, group := range sift.Group(crashes, crash.replicas) {
				pods.Report(report, finder.Each(group, func(c crash) finder.Match { return c.killMatch(p.Bundle) }))
			}
			report(killsOnNodes(p.Signals(nodeKill))...)
		},
	}
}

// killedAgain allows for a leak, which takes longer over each round than a crash does.
func killedAgain(b *bundle.Bundle, status corev1.ContainerStatus, r bundle.Restarts) bool {
	switch {
	case r.Last.Reason != reasonOOM:
		return false
	case status.State.Running == nil:
		return r.Standing.Counts() || r.Count > 0
	case !status.Ready:
		return r.Count > 1
	}
	// A container that has been killed very often is due again while its present run is no longer than its last.
	const habit = 10
	due := r.Count >= habit && !r.Last.Started.IsZero() && !b.Lasted(r.Last.Finished, min(r.Last.Finished.Sub(r.Last.Started), 24*time.Hour))
	return r.Count >= repeatedKills && b.Lately(r.Last.Finished) || due
}

func (c crash) killMatch(b *bundle.Bundle) finder.Match {
	m, limit := c.match(b), memoryLimit(b.Pod(c.pod.namespace, c.pod.name), c.container)
	if m.Standing, m.Captures["limit"] = bundle.Lasting, limit; limit == "" { // its node may be what lacks the memory
		m.Text = reasonOOM
	}
	return m
}

func memoryLimit(pod *bundle.Pod, container string) string {
	if pod == nil {
		return ""
	}
	for _, c := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		if limit := c.Resources.Limits.Memory(); c.Name == container && !limit.IsZero() {
			return limit.String()
		}
	}
	return ""
}

// killsOnNodes returns the kills on hosts that are unwell, or that have had several.
func killsOnNodes(kills []*bundle.Signal) []finder.Match {
	kills = sift.Where(kills, func(s *bundle.Signal) bool { return s.State != bundle.History })
	var matches []finder.Match
	for _, onHost := range sift.Group(kills, func(s *bundle.Signal) *bundle.Host { return s.Host }) {
		count, severity := 0, lint.Warning
		for _, s := range onHost {
			if count += s.Count; s.State == bundle.Failing {
				severity = lint.Error
			}
		}
		for _, s := range onHost {
			if count >= repeatedKills || severity == lint.Error {
				matches = append(matches, finder.Match{Signal: s, Standing: bundle.Lasting, Severity: severity})
			}
		}
	}
	return matches
}
