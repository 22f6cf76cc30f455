package node

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// workerPatience is how long after the masters the first worker of an install may join.
const workerPatience = 20 * time.Minute

func noWorkers() finder.Finder {
	return finder.Finder{ID: "node/no-workers", Captures: "worker", Review: func(p *lint.Pass, found []finder.Match, report finder.Report) {
		if signals := current(found); len(signals) > 0 && lacksWorkers(p.Bundle, signals) {
			report(append(whyNoWorkers(p.Bundle), signsOfNoWorkers(p.Bundle, signals)...)...)
		}
	}}
}

func takesPods(node *bundle.Node) bool {
	return !node.Condition("Ready").Bad() && !node.Spec.Unschedulable &&
		!slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Effect != corev1.TaintEffectPreferNoSchedule })
}

func lacksWorkers(b *bundle.Bundle, signals []*bundle.Signal) bool {
	nodes := b.Nodes()
	if len(nodes) == 0 {
		return slices.ContainsFunc(signals, func(s *bundle.Signal) bool {
			return isInstallerError(s) || b.Judge(s, bundle.Persistence{For: workerPatience}).Counts()
		})
	}
	// The routers select the worker role, which a schedulable master has as well.
	hostsRouters := func(node *bundle.Node) bool {
		_, worker := node.Labels["node-role.kubernetes.io/worker"]
		return takesPods(node) && (worker || !node.Master())
	}
	settled := func(node *bundle.Node) bool {
		return !node.Condition("Ready").Bad() && b.JudgeState(nil, node.Created, workerPatience).Counts()
	}
	inTransit := func(node *bundle.Node) bool { return b.InTransit(b.Host(node.Name), time.Time{}) }
	if slices.ContainsFunc(nodes, hostsRouters) || slices.ContainsFunc(nodes, inTransit) {
		return false
	}
	return slices.ContainsFunc(nodes, settled) || !slices.ContainsFunc(nodes, (*bundle.Node).Master)
}

func signsOfNoWorkers(b *bundle.Bundle, signals []*bundle.Signal) []finder.Match {
	standing := bundle.Lasting
	if b.Change.Kind == bundle.Install && b.Change.Moving {
		standing = bundle.Planned
	} else if len(b.Nodes()) == 0 {
		standing = bundle.Unproven
	}
	return finder.Each(signals, func(s *bundle.Signal) finder.Match {
		return finder.Match{Signal: finder.Times(bundle.Origin{}, s), Standing: standing, Evidence: []bundle.Evidence{s.Last}}
	})
}

// whyNoWorkers returns the workers, which are all unfit, or else the error of a Machine.
func whyNoWorkers(b *bundle.Bundle) []finder.Match {
	if workers := sift.Where(b.Nodes(), func(node *bundle.Node) bool { return !node.Master() }); len(workers) > 0 {
		return finder.Each(workers, func(node *bundle.Node) finder.Match {
			return finder.Match{Subjects: []lint.Subject{lint.Host(node.Name)}, Captures: finder.Captures{"worker": node.Name}}
		})
	}
	if failure, found := machineFailure(b); found {
		return []finder.Match{{Text: failure.Text, Evidence: []bundle.Evidence{failure}}}
	}
	return nil
}
