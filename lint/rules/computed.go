package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// runFinder takes the matches as they are: a finder has judged them.
func (r *rule) runFinder(p *lint.Pass, sourced []*match, whole func() *rule) {
	report := func(found ...finder.Match) {
		if len(found) > 0 {
			whole().report(p, r.matchesOf(p, found))
		}
	}
	if r.finder.Review == nil {
		r.finder.Find(p, report)
		return
	}
	slices.SortStableFunc(sourced, byRank)
	r.finder.Review(p, finder.Each(sourced, func(m *match) finder.Match {
		captures := finder.Captures{}
		for name := range strings.FieldsSeq(r.finder.Captures) {
			captures[name] = m.value(name)
		}
		return finder.Match{Signal: m.Signal, Text: m.text, Standing: m.standing, Captures: captures}
	}), report)
}

func (r *rule) matchesOf(p *lint.Pass, found []finder.Match) (matches []*match) {
	ofRequests := len(r.Request) > 0 || slices.Contains(r.finder.Patterns, bundle.FailedRequests)
	for _, f := range found {
		m := matchOf(p.Bundle, cmp.Or(f.Signal, &bundle.Signal{Origin: bundle.Origin{Host: f.Host}}))
		m.computed, m.text, m.standing, m.proof = &f, f.Text, f.Standing, f.Evidence
		m.capture = func(name string) string { return f.Captures[name] }
		if ofRequests {
			m.request = neterr.ParseAfter(m.Last.Before, m.Last.Text)
		}
		matches = append(matches, m)
	}
	return matches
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
