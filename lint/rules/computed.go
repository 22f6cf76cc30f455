package rules

import (
	"cmp"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// runFinder takes the matches as they are: a finder has judged and grouped them.
func (r *rule) runFinder(p *lint.Pass) error {
	r.finder.Find(p, func(found ...finder.Match) {
		var matches []*match
		for _, f := range found {
			m := matchOf(p.Bundle, cmp.Or(f.Signal, &bundle.Signal{Origin: bundle.Origin{Host: f.Host}}))
			m.computed, m.text, m.standing, m.proof = &f, f.Text, f.Standing, f.Evidence
			m.capture = func(name string) string { return f.Captures[name] }
			matches = append(matches, m)
		}
		if len(matches) > 0 {
			p.Report(r.finding(r.choose(matches)))
		}
	})
	return nil
}

func observeComputed(f *lint.Finding, m *finder.Match) {
	if m.Signal != nil {
		f.Observe(m.Signal)
	}
	f.Subjects = append(f.Subjects, m.Subjects...)
	if m.Severity.AtLeast(f.Severity) {
		f.Severity = m.Severity
	}
}
