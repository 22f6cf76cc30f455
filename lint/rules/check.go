package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// check takes the rule with its variants from whole, when it needs them.
func (r *rule) check(whole func() *rule) *lint.Check {
	title := cmp.Or(r.Title, string(r.Summary))
	check := &lint.Check{
		ID: r.ID, Title: title, Doc: strings.TrimSpace(cmp.Or(r.Doc, title)), Layer: layers[cmp.Or(r.Layer, "workload")], General: r.General,
		Alerts: r.Alerts,
	}
	for _, c := range r.Causes {
		check.Causes = append(check.Causes, lint.Effect{Check: c.Check, Scope: scopes[cmp.Or(c.Scope, "component")]})
	}
	for _, s := range r.sources {
		s.declare(check)
	}
	for _, kind := range r.Kinds {
		check.Kinds, check.Needs = append(check.Kinds, kindOf(kind)), append(check.Needs, lint.NeedObjects(kindOf(kind)))
	}
	if len(r.Needs) > 0 {
		check.Needs = nil
	}
	for _, need := range r.Needs {
		check.Needs = append(check.Needs, need.compile())
		// Events are always read, and naming their kind would keep each one whole.
		if kind := kindOf(need.Kind); need.Kind != "" && kind != bundle.KindEvent {
			check.Kinds = append(check.Kinds, kind)
		}
	}
	check.Variants = func() []lint.Variant { return whole().describe() }
	for _, subject := range r.Affects {
		if doubt := doubtAboutSubject(subject); doubt != "" {
			check.Mistakes = append(check.Mistakes, "affects: "+doubt)
		}
	}
	if slices.ContainsFunc(check.Kinds, func(kind bundle.Kind) bool { return doubtAbout(kind) != "" }) {
		check.Needs = nil // the bundle is not to blame, and the run says what is
	}
	kinds := check.Kinds
	check.Run = func(p *lint.Pass) error { return r.run(p, kinds, whole) }
	if f := r.finder; f != nil {
		check.Needs, check.Kinds = append(check.Needs, f.Needs...), append(check.Kinds, f.Kinds...)
		check.Patterns = append(check.Patterns, f.Patterns...)
	}
	return check
}

func (r *rule) run(p *lint.Pass, kinds []bundle.Kind, whole func() *rule) (failure error) {
	r.tellDoubts(p, kinds)
	var matches []*match
	search := func(supporting bool) {
		for _, s := range r.sources {
			if s.shared().Supports != supporting {
				continue
			}
			found, err := s.find(p, func(m *match) bool {
				m.kinds = kinds
				return s.shared().keeps(m)
			})
			matches, failure = append(matches, found...), cmp.Or(failure, err)
		}
	}
	if search(false); len(matches) > 0 || r.finder != nil {
		search(true)
	}
	switch {
	case r.finder != nil:
		r.runFinder(p, matches, whole)
	case len(matches) > 0:
		whole().report(p, matches)
	}
	return failure
}

// report groups the matches that pass the rule's tests, unless a finder has grouped them and the rule does not say how.
func (r *rule) report(p *lint.Pass, matches []*match) {
	switch matches = sift.Where(matches, r.passes); {
	case r.finder == nil || r.Per != nil:
		for _, g := range r.groups(matches) {
			p.Report(r.finding(g))
		}
	case len(matches) > 0:
		p.Report(r.finding(r.choose(matches)))
	}
}

// tellDoubts cautions of the mistakes that only a bundle can confirm, since it may hold a kind or field that we do not know.
func (r *rule) tellDoubts(p *lint.Pass, kinds []bundle.Kind) {
	var doubts []string
	for _, kind := range kinds {
		if doubt := doubtAbout(kind); doubt != "" && !p.Listed(kind) {
			doubts = append(doubts, doubt)
			p.NotChecked("%s", doubt)
		}
	}
	for i := range r.Object {
		if !r.builtIn { // it is tested with its program
			doubts = append(doubts, r.Object[i].doubts(p.Bundle)...)
		}
	}
	for _, doubt := range slices.Compact(slices.Sorted(slices.Values(doubts))) {
		p.Caution("%s has a mistake: %s", r.ID, doubt)
	}
}
