package operator

import (
	"fmt"
	"regexp"
	"sync"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var revisionCount = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\d+)(?: of \d+)? nodes? (?:are|is) at revision (\d+)`)
})

func contradictoryConditions() *lint.Check {
	return &lint.Check{
		ID:    "operator/contradictory-conditions",
		Title: "An operator's conditions cannot all be true",
		Doc: "Two conditions of one ClusterOperator give different numbers of nodes for the same revision, or one condition is listed twice with different statuses. " +
			"Automation that waits on them cannot trust them. Counts for different revisions are passed over.",
		Layer: lint.LayerOperator,
		Needs: needOperators(),
		Run: func(p *lint.Pass) error {
			for _, operator := range p.Objects(bundle.KindClusterOperator) {
				reportContradiction(p, operator)
			}
			return nil
		},
	}
}

func reportContradiction(p *lint.Pass, operator *bundle.Object) {
	for i, a := range operator.Conditions {
		for _, b := range operator.Conditions[i+1:] {
			if clash := contradiction(a, b); clash != "" {
				f := lint.Finding{
					Severity: lint.Warning,
					Summary:  fmt.Sprintf("operator %s contradicts itself, so its status cannot be trusted: %s", operator.Name, clash),
					Subjects: []lint.Subject{lint.Operator(operator.Name)},
					Evidence: []bundle.Evidence{operator.CiteCondition(a), operator.CiteCondition(b)},
					Steps: []lint.Step{
						{Text: "See which revision the static pods really run.", Command: "oc get pods -A -l revision -L revision"},
						restartStep(p.Bundle, operator.Name),
						describeStep("Confirm that the conditions agree.", operator.Name),
					},
				}
				f.Quotes(lint.Operator(operator.Name), a.Message+"\n"+b.Message)
				p.Report(f)
				return
			}
		}
	}
}

// contradiction says why two conditions cannot both hold, or returns "".
func contradiction(a, b bundle.Condition) string {
	if a.Type == b.Type && a.Status != b.Status {
		return fmt.Sprintf("%s is both %s and %s", a.Type, a.Status, b.Status)
	}
	for _, x := range revisionCount().FindAllStringSubmatch(a.Message, -1) {
		for _, y := range revisionCount().FindAllStringSubmatch(b.Message, -1) {
			if x[2] == y[2] && x[1] != y[1] {
				return fmt.Sprintf("%s says %q and %s says %q", a.Type, x[0], b.Type, y[0])
			}
		}
	}
	return ""
}
