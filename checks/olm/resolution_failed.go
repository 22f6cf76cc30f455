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

var (
	blamedSubscription = sift.Finder(`referenced by subscription ([\w.-]*\w)|subscription ([\w.-]+) (?:requires|exists)`)
	loggedNamespace    = sift.Finder(`Kind:"Namespace", Namespace:"", Name:"([\w-]+)"| namespace=([\w-]+)`)
)

func resolutionFailed() finder.Finder {
	return finder.Finder{
		ID:       "olm/resolution-failed",
		Kinds:    []bundle.Kind{kindCatalog, kindCSV},
		Captures: subscriptionCaptures + "catalogs",
		Review: func(p *lint.Pass, logged []finder.Match, report finder.Report) {
			failed := sift.Where(subscriptions(p.Bundle), func(s subscription) bool {
				c := s.Condition("ResolutionFailed")
				return c.Status == "True" && strings.Contains(c.Message, "constraints not satisfiable")
			})
			for _, neighbours := range sift.Group(failed, func(s subscription) string { return s.Namespace }) {
				report(unresolved(p.Bundle, neighbours)...)
			}
			// Old releases say it only in events and in their log.
			for _, m := range logged {
				m.Captures["sub"], m.Captures["package"] = blamedSubscription(m.Text), blamedSubscription(m.Text)
				if m.Captures["ns"] = loggedNamespace(m.Text); m.Signal.Event != nil && m.Signal.Event.About.Kind == bundle.KindNamespace.Name {
					m.Captures["ns"] = m.Signal.Event.About.Name
				}
			}
			if len(failed) == 0 {
				report(logged...)
			}
		},
	}
}

// unresolved picks, of a namespace's subscriptions, which all repeat one message, the one that it names.
func unresolved(b *bundle.Bundle, neighbours []subscription) []finder.Match {
	name := blamedSubscription(neighbours[0].Condition("ResolutionFailed").Message)
	s := neighbours[max(0, slices.IndexFunc(neighbours, func(s subscription) bool { return s.Name == name }))]
	c := s.Condition("ResolutionFailed")
	m := s.matchCondition(b, c)
	var catalogs []string
	for _, typed := range bundle.All[catalogFields](b, kindCatalog) {
		if typed.Name == s.Fields.Spec.Source && typed.Namespace == s.Fields.Spec.SourceNamespace && !catalog(typed).serves() {
			return nil
		}
		catalogs = append(catalogs, typed.Namespace+"/"+typed.Name)
	}
	m.Captures["catalogs"] = cmp.Or(sift.Nearest(s.Fields.Spec.SourceNamespace+"/"+s.Fields.Spec.Source, catalogs), phrase.List(catalogs))
	// Versions conflict for some minutes in an update, but a name that no catalog has stays wrong.
	if !strings.Contains(c.Message, "no operators found") {
		m.Standing = b.JudgeState(nil, cmp.Or(c.Since, s.Created), patience)
	}
	return []finder.Match{m}
}
