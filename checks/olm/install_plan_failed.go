package olm

import (
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func installPlanFailed() finder.Finder {
	return finder.Finder{
		ID:       "olm/install-plan-failed",
		Kinds:    []bundle.Kind{kindSubscription, kindPlan, kindCSV},
		Needs:    []lint.Input{lint.NeedObjects(kindSubscription), lint.NeedObjects(kindPlan)},
		Captures: subscriptionCaptures + "waits",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, s := range planOwners(p.Bundle) {
				pending := s.Condition("InstallPlanPending")
				switch m, failed := s.planFailure(p.Bundle); {
				case failed && !aboutUnpacking(m.Text) && !aboutGroups(m.Text):
					matches = append(matches, m)
				case pending.Status == "True" && pending.Reason == "RequiresApproval":
					m = s.matchCondition(p.Bundle, pending)
					m.Severity, m.Captures["waits"] = "", "true"
					matches = append(matches, m)
				}
			}
			for _, group := range sift.Group(matches, func(m finder.Match) string { return m.Captures["ns"] + "/" + m.Captures["plan"] }) {
				report(group...)
			}
		},
	}
}
