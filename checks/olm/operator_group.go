package olm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var groupFaults = map[string]string{
	"NoOperatorGroup": "none", "TooManyOperatorGroups": "several", "UnsupportedOperatorGroup": "unsupported", "InterOperatorGroupOwnerConflict": "conflict",
}

func aboutGroups(message string) bool { return strings.Contains(message, "operator group") }

func operatorGroup() finder.Finder {
	return finder.Finder{
		ID:       "olm/operator-group",
		Kinds:    []bundle.Kind{kindSubscription, kindPlan, kindGroup, kindCSV},
		Needs:    []lint.Input{lint.NeedObjects(kindSubscription), lint.NeedObjects(kindCSV)},
		Captures: subscriptionCaptures + "problem groups modes",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, c := range unsettledCSVs(p.Bundle) {
				if problem := groupFaults[c.Fields.Status.Reason]; problem != "" {
					m := c.match(p.Bundle)
					m.Standing, m.Captures["problem"], m.Captures["modes"] = bundle.Lasting, problem, c.installModes()
					matches = append(matches, m)
				}
			}
			for _, s := range subscriptions(p.Bundle) {
				if m, found := s.groupFault(p.Bundle); found {
					matches = append(matches, m)
				}
			}
			for _, group := range sift.Group(matches, func(m finder.Match) string { return m.Captures["ns"] + "/" + m.Captures["problem"] }) {
				group[0].Captures["groups"] = phrase.List(groupsIn(p.Bundle, group[0].Captures["ns"]))
				report(group...)
			}
		},
	}
}

func groupsIn(b *bundle.Bundle, namespace string) (names []string) {
	for _, group := range b.Objects(kindGroup) {
		if group.Namespace == namespace {
			names = append(names, group.Name)
		}
	}
	return names
}

// groupFault counts the groups where nothing says why a subscription stays without an operator.
func (s subscription) groupFault(b *bundle.Bundle) (finder.Match, bool) {
	if s.Fields.Status.InstalledCSV != "" || !s.Shows("status.installedCSV") {
		return finder.Match{}, false
	}
	m := s.match(b, s.Created, "", s.Cite("Subscription "+s.Name+" has installed nothing", "metadata", s.Name))
	for _, o := range []*bundle.Object{cmp.Or(s.plan(b), s.Object), s.Object} {
		if i := slices.IndexFunc(o.Conditions, func(c bundle.Condition) bool { return aboutGroups(c.Message) }); i >= 0 {
			m.Text, m.Evidence = o.Conditions[i].Message, []bundle.Evidence{o.CiteCondition(o.Conditions[i])}
		}
	}
	// A must-gather has the groups of every namespace, and no file for one that has none.
	whole := b.Whole(kindGroup, s.Namespace) || b.Kind == "must-gather" && b.Listed(kindGroup)
	switch groups := len(groupsIn(b, s.Namespace)); {
	case groups > 1, !whole && strings.Contains(m.Text, "more than one"):
		m.Captures["problem"] = "several"
	case groups == 0 && (whole || strings.Contains(m.Text, "no operator group")):
		m.Captures["problem"] = "none"
	}
	return m, m.Captures["problem"] != ""
}
