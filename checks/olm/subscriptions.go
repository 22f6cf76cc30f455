package olm

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const apiGroup = "operators.coreos.com"

var (
	kindSubscription = bundle.Kind{Group: apiGroup, Name: "Subscription"}
	kindCatalog      = bundle.Kind{Group: apiGroup, Name: "CatalogSource"}
	kindPlan         = bundle.Kind{Group: apiGroup, Name: "InstallPlan"}
	kindGroup        = bundle.Kind{Group: apiGroup, Name: "OperatorGroup"}
	kindCSV          = bundle.Kind{Group: apiGroup, Name: "ClusterServiceVersion"}
)

// patience is what OLM itself allows for unpacking a bundle, and twice what it allows for a rollout.
const patience = 10 * time.Minute

type subscriptionFields struct {
	Spec   struct{ Name, Channel, Source, SourceNamespace string }
	Status struct {
		InstalledCSV, CurrentCSV string
		InstallPlanRef           struct{ Name string }
	}
}

type subscription bundle.Typed[subscriptionFields]

// subscriptionCaptures are those that every match of a subscription has.
const subscriptionCaptures = "sub ns package channel catalog catalogNamespace plan csv goal "

func subscriptions(b *bundle.Bundle) (all []subscription) {
	for _, typed := range bundle.All[subscriptionFields](b, kindSubscription) {
		if !typed.Rendered && typed.Deleted.IsZero() {
			all = append(all, subscription(typed))
		}
	}
	return all
}

// planOwners returns the subscriptions. Where only plans were saved, it makes up one for each.
func planOwners(b *bundle.Bundle) []subscription {
	owners := subscriptions(b)
	if b.Listed(kindSubscription) {
		return owners
	}
	for _, plan := range bundle.All[struct {
		Spec struct{ ClusterServiceVersionNames []string }
	}](b, kindPlan) {
		s := subscription{Object: plan.Object}
		s.Fields.Spec.Name, s.Fields.Status.InstallPlanRef.Name = cmp.Or(phrase.List(plan.Fields.Spec.ClusterServiceVersionNames), "an operator"), plan.Name
		owners = append(owners, s)
	}
	return owners
}

// match is an error for an operator that was never installed, and a warning for one that runs but cannot be updated.
func (s subscription) match(b *bundle.Bundle, since time.Time, text string, proof bundle.Evidence) finder.Match {
	spec, status := s.Fields.Spec, s.Fields.Status
	severity, goal := lint.Error, "installed"
	if status.InstalledCSV != "" && status.InstalledCSV != status.CurrentCSV || s.upToDate(b) {
		severity, goal = lint.Warning, "updated"
	}
	m := matchOf(b, s.Object, since, text, proof)
	m.Severity, m.Captures = severity, finder.Captures{
		"sub": s.Name, "ns": s.Namespace, "package": cmp.Or(spec.Name, s.Name), "channel": spec.Channel, "catalog": spec.Source,
		"catalogNamespace": spec.SourceNamespace, "plan": status.InstallPlanRef.Name, "csv": status.CurrentCSV, "goal": goal,
	}
	return m
}

func (s subscription) matchCondition(b *bundle.Bundle, c bundle.Condition) finder.Match {
	return s.match(b, c.Since, c.Message, s.CiteCondition(c))
}

// plan returns the InstallPlan that the subscription waits for, or nil. Earlier ones say nothing of today.
func (s subscription) plan(b *bundle.Bundle) *bundle.Object {
	return b.Object(kindPlan, s.Namespace, s.Fields.Status.InstallPlanRef.Name)
}

// upToDate reports whether the version that it wants runs, as it may although the plan failed on a late step.
// A version that is still coming up gets the same time as any other.
func (s subscription) upToDate(b *bundle.Bundle) bool {
	status := s.Fields.Status
	return status.InstalledCSV != "" && status.InstalledCSV == status.CurrentCSV && !slices.ContainsFunc(unsettledCSVs(b), func(c csv) bool {
		return c.Namespace == s.Namespace && c.Name == status.InstalledCSV && c.match(b).Standing.Counts()
	})
}

// planFailure prefers the plan's own word, since not every release copies its message to the subscription.
func (s subscription) planFailure(b *bundle.Bundle) (finder.Match, bool) {
	if s.upToDate(b) {
		return finder.Match{}, false
	}
	if plan := s.plan(b); plan != nil {
		if c := plan.Condition("Installed"); c.Status == "False" && strings.HasSuffix(c.Reason, "Failed") {
			return s.match(b, c.Since, c.Message, plan.CiteCondition(c)), true
		}
	}
	c := s.Condition("InstallPlanFailed")
	return s.matchCondition(b, c), c.Status == "True"
}

func matchOf(b *bundle.Bundle, o *bundle.Object, since time.Time, text string, proof bundle.Evidence) finder.Match {
	return finder.Match{
		Signal: finder.Since(b, bundle.Origin{Object: o, Namespace: o.Namespace}, since),
		Text:   text, Evidence: []bundle.Evidence{proof}, Standing: bundle.Lasting,
	}
}
