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
	sourceOf := map[*bundle.Signal]*match{}
	for _, m := range sourced {
		sourceOf[m.Signal] = m
	}
	report := func(found ...finder.Match) {
		if len(found) > 0 {
			whole().report(p, r.matchesOf(p, found, sourceOf))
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

// matchesOf lets a match that a review has kept stay about the same subject, and stay a mere support.
func (r *rule) matchesOf(p *lint.Pass, found []finder.Match, sourceOf map[*bundle.Signal]*match) (matches []*match) {
	ofRequests := len(r.Request) > 0 || slices.Contains(r.finder.Patterns, bundle.FailedRequests)
	for _, f := range found {
		m := matchOf(p.Bundle, cmp.Or(f.Signal, &bundle.Signal{Origin: bundle.Origin{Host: f.Host}}))
		m.computed, m.text, m.standing, m.proof = &f, f.Text, f.Standing, f.Evidence
		m.capture = func(name string) string { return f.Captures[name] }
		if source := sourceOf[f.Signal]; source != nil {
			m.about, m.supports = source.about, source.supports
		}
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
