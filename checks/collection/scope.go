package collection

import (
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// shortLogs is less than most checks need to tell a lasting error, and to see how it began.
const shortLogs = time.Hour

func narrowScope() finder.Finder {
	return finder.Finder{ID: "bundle/narrow-scope", Captures: "left", Find: func(p *lint.Pass, report finder.Report) {
		if p.Collection == nil {
			return
		}
		if period := p.Collection.LogPeriod; period > 0 && period < shortLogs {
			p.Caution("The logs cover only the last %s (--since), so an earlier cause, or an error that repeats slowly, does not show.", phrase.Duration(period))
		}
		unhealthy := sift.Where(p.Collection.LeftOut, func(ns bundle.LeftOutNamespace) bool { return ns.UnhealthyPods > 0 })
		slices.SortStableFunc(unhealthy, func(a, b bundle.LeftOutNamespace) int { return b.UnhealthyPods - a.UnhealthyPods })
		var names []string
		report(finder.Each(unhealthy, func(ns bundle.LeftOutNamespace) finder.Match {
			names = append(names, fmt.Sprintf("%s (%d)", ns.Name, ns.UnhealthyPods))
			return finder.Match{
				Standing: bundle.Lasting, Subjects: []lint.Subject{lint.Namespace(ns.Name)}, Evidence: []bundle.Evidence{ns.Evidence},
				Captures: finder.Captures{"left": ns.Name},
			}
		})...)
		if len(names) > 0 {
			p.Caution("Unhealthy pods were not checked, since their namespaces were not collected: %s. To check them, collect with bundlegather --unhealthy-namespaces.", phrase.List(names))
		}
	}}
}
