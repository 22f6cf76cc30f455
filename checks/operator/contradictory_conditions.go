package operator

import (
	"fmt"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var revisionCount = sift.Lazy(`(\d+)(?: of \d+)? nodes? (?:are|is) at revision (\d+)`)

func contradictoryConditions() finder.Finder {
	return finder.Finder{
		ID:       "operator/contradictory-conditions",
		Needs:    needOperators(),
		Captures: "deployment clash",
		Find: func(p *lint.Pass, report finder.Report) {
			for _, operator := range p.Objects(bundle.KindClusterOperator) {
				report(firstContradiction(p.Bundle, operator)...)
			}
		},
	}
}

func firstContradiction(b *bundle.Bundle, operator *bundle.Object) []finder.Match {
	for i, one := range operator.Conditions {
		for _, other := range operator.Conditions[i+1:] {
			if clash := contradiction(one, other); clash != "" {
				m := matchOn(b, operator.Name)
				m.Captures["clash"], m.Text = clash, one.Message+"\n"+other.Message
				m.Evidence = []bundle.Evidence{operator.CiteCondition(one), operator.CiteCondition(other)}
				return []finder.Match{m}
			}
		}
	}
	return nil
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
