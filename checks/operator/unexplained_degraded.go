package operator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func unexplainedDegraded() finder.Finder {
	// The installer prints the operators' conditions when it gives up.
	printed := &bundle.Pattern{
		Literals:  []string{" Degraded is True with ", " Available is False with "},
		Regexp:    `Cluster operator (?P<operator>[a-z0-9-]+) (?P<type>Degraded|Available) is (?P<status>True|False) with `,
		In:        []bundle.Medium{bundle.InInstallerLog, bundle.InOtherLog},
		ClearedBy: &bundle.Pattern{Literals: []string{"Install complete!"}},
	}
	return finder.Finder{
		ID:       "operator/unexplained-degraded",
		Needs:    needOperators(),
		Patterns: []*bundle.Pattern{printed},
		Captures: "deployment state operators",
		Find: func(p *lint.Pass, report finder.Report) {
			ailments := ailmentsOf(p.Bundle)
			if len(p.Objects(bundle.KindClusterOperator)) == 0 {
				ailments = printedAilments(p.Failing(printed))
			}
			for _, group := range sift.GroupInTime(ailments, ailment.fault) {
				report(ailmentMatches(p.Bundle, group)...)
			}
		},
	}
}

// ailment is an operator and its bad conditions.
type ailment struct {
	operator   string
	conditions []bundle.Condition
	evidence   []bundle.Evidence
	standing   bundle.Standing
	// since is when the first of the conditions turned bad, or zero.
	since time.Time
}

// adjective returns what a bad condition makes its operator, and "" for any other.
func adjective(c bundle.Condition) string {
	switch c.Type + "=" + c.Status {
	case "Available=False":
		return "unavailable"
	case "Degraded=True":
		return "degraded"
	case "Failing=True":
		return "failing"
	}
	return ""
}

func ailmentsOf(b *bundle.Bundle) []ailment {
	var ailments []ailment
	for _, operator := range b.Objects(bundle.KindClusterOperator) {
		a := ailment{operator: operator.Name}
		for _, c := range operator.Conditions {
			if adjective(c) != "" && operator.Condition("Disabled").Status != "True" {
				a.conditions, a.evidence = append(a.conditions, c), append(a.evidence, operator.CiteCondition(c))
				a.standing = max(a.standing, b.JudgeState(nil, c.Since, patience))
				if bundle.IsDated(c.Since) && (a.since.IsZero() || c.Since.Before(a.since)) {
					a.since = c.Since
				}
			}
		}
		if b.AwaitsInstall(operator) {
			a.standing = bundle.Planned
		}
		if len(a.conditions) > 0 {
			ailments = append(ailments, a)
		}
	}
	return ailments
}

func printedAilments(signals []*bundle.Signal) []ailment {
	var ailments []ailment
	for _, group := range sift.Group(signals, func(s *bundle.Signal) string { return s.Capture("operator") }) {
		a := ailment{operator: group[0].Capture("operator"), standing: bundle.Lasting}
		for _, s := range group {
			_, rest, _ := strings.Cut(errtext.Text(s.Last.Text), " with ")
			reason, message, _ := strings.Cut(rest, ": ")
			a.conditions = append(a.conditions, bundle.Condition{Type: s.Capture("type"), Status: s.Capture("status"), Reason: reason, Message: message})
			a.evidence = append(a.evidence, s.Last)
		}
		ailments = append(ailments, a)
	}
	return ailments
}

// message joins its conditions. Degraded goes first, since it says why and Available only what.
func (a ailment) message() string {
	var messages []string
	for _, c := range a.conditions {
		if message := cmp.Or(c.Message, c.Reason); c.Type == "Available" {
			messages = append(messages, message)
		} else {
			messages = slices.Insert(messages, 0, message)
		}
	}
	return strings.Join(messages, "\n")
}

// gravest returns the condition that names its state.
func (a ailment) gravest() bundle.Condition {
	return a.conditions[max(slices.IndexFunc(a.conditions, func(c bundle.Condition) bool { return c.Type == "Available" }), 0)]
}

// fault is equal for operators that report one.
func (a ailment) fault() (string, time.Time) {
	return fmt.Sprint(a.standing, a.gravest().Type, errtext.KeyIn(a.operator, a.message())), a.since
}

func ailmentMatches(b *bundle.Bundle, group []ailment) []finder.Match {
	var names []string
	matches := finder.Each(group, func(a ailment) finder.Match {
		m, state := matchOn(b, a.operator), a.gravest()
		m.Signal = finder.Since(b, bundle.Origin{Object: b.Object(bundle.KindClusterOperator, "", a.operator), Condition: state}, a.since)
		m.Text, m.Evidence, m.Standing = a.message(), a.evidence, a.standing
		m.Captures["state"] = adjective(state) + phrase.For(b.Age(state.Since))
		if a.standing == bundle.Recent {
			m.Captures["state"] += ", which may still pass"
		}
		names = append(names, a.operator)
		return m
	})
	matches[0].Captures["operators"] = "operator " + names[0] + " has"
	if len(names) > 1 {
		matches[0].Captures["operators"] = "operators " + phrase.List(names) + " have"
	}
	return matches
}
