package lint

import (
	"context"
	"slices"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Effect is a kind of symptom that a check's findings explain.
type Effect struct {
	// Check is an id, or a pattern such as "workload/*" or "*".
	Check string
	Scope Scope
	// When, if set, must agree as well.
	When func(cause, symptom *Finding) bool
}

// Scope says how closely a symptom must be related to its cause.
type Scope int

// The scopes.
const (
	// SameComponent: they share a subject, or one's subject belongs to the
	// other's, as a pod does to its Deployment and its operator. Sharing only a host is not enough.
	SameComponent Scope = iota
	// SameHost: that, or the symptom is on a host that is a subject of the cause.
	SameHost
	// WholeCluster: any finding of that check.
	WholeCluster
)

// Effects returns one Effect for each of the checks.
func Effects(scope Scope, checks ...string) []Effect {
	effects := make([]Effect, len(checks))
	for i, check := range checks {
		effects[i] = Effect{Check: check, Scope: scope}
	}
	return effects
}

// declaredEdges returns the edges that checks declare as effects. They pass the same test of time as any other.
func (l *linker) declaredEdges(ctx context.Context, nodes []*node) ([]edge, error) {
	var edges []edge
	places := map[*node]place{}
	consider := func(cause, symptom *node, effects []Effect, named string) {
		for _, effect := range effects {
			// A pattern never makes a check explain itself; naming its id does.
			if cause == symptom || !MatchID(effect.Check, named) || cause.check == symptom.check && effect.Check != named {
				continue
			}
			e := edge{cause: cause, symptom: symptom}
			if related(places[cause], places[symptom], effect.Scope) && !e.olderThanCause() && agrees(effect, &cause.Finding, &symptom.Finding) {
				edges = append(edges, e)
			}
		}
	}
	for _, n := range nodes {
		if len(n.check.Causes)+len(n.check.SymptomOf) == 0 {
			continue
		}
		for _, other := range nodes[len(places):] {
			places[other] = l.placeOf(other)
		}
		for _, other := range nodes {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			consider(n, other, n.check.Causes, other.Check)
			consider(other, n, n.check.SymptomOf, other.Check)
		}
	}
	return edges, nil
}

// agrees keeps a fault in a check's own test from costing the whole report.
func agrees(effect Effect, cause, symptom *Finding) (agreed bool) {
	defer func() {
		if recover() != nil {
			agreed = false
		}
	}()
	return effect.When == nil || effect.When(cause, symptom)
}

// place is where a finding is.
type place struct {
	// own are its subjects less hosts, and hosts the hosts among them.
	own, hosts []Subject
	// above is what its subjects belong to, and runsOn where its pods and units run.
	above, runsOn []Subject
	affects       []Subject
}

func (w *world) placeOf(n *node) place {
	p := place{affects: n.Affects}
	for _, subject := range n.Subjects {
		if subject.kind() == "host" {
			p.hosts = append(p.hosts, subject)
		} else if subject != Cluster {
			p.own, p.runsOn = append(p.own, subject), append(p.runsOn, w.follow(subject, bundle.RunsOn)...)
			p.above = append(p.above, w.follow(subject, bundle.OwnedBy, bundle.In, bundle.ManagedBy)...)
		}
	}
	return p
}

func related(cause, symptom place, scope Scope) bool {
	meets := func(some []Subject, others ...[]Subject) bool {
		return slices.ContainsFunc(slices.Concat(others...), func(s Subject) bool { return slices.Contains(some, s) })
	}
	switch {
	case scope == WholeCluster, meets(cause.own, symptom.own, symptom.above), meets(cause.above, symptom.own):
		return true
	case scope == SameHost && meets(cause.hosts, symptom.hosts, symptom.runsOn):
		return true
	}
	return meets(cause.affects, symptom.own, symptom.above, symptom.hosts, symptom.runsOn)
}
