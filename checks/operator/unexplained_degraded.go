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
)

func unexplainedDegraded() *lint.Check {
	// The installer prints the operators' conditions when it gives up.
	printed := &bundle.Pattern{
		Literals:  []string{" Degraded is True with ", " Available is False with "},
		Regexp:    `Cluster operator (?P<operator>[a-z0-9-]+) (?P<type>Degraded|Available) is (?P<status>True|False) with `,
		In:        []bundle.Medium{bundle.InInstallerLog, bundle.InOtherLog},
		ClearedBy: &bundle.Pattern{Literals: []string{"Install complete!"}},
	}
	return &lint.Check{
		ID:    "operator/unexplained-degraded",
		Title: "An operator is unavailable or degraded",
		Doc: "A ClusterOperator has been unavailable or degraded for ten minutes, or for twenty during an install or update, by its object or by the installer's log. " +
			"The finding quotes the innermost error of its conditions. It stands beneath any finding that explains it, including an operator that it depends on. " +
			"A more recent change is only noted, and Progressing alone is passed over.",
		Layer:    lint.LayerOperator,
		General:  true,
		Needs:    needOperators(),
		Patterns: []*bundle.Pattern{printed},
		Run: func(p *lint.Pass) error {
			ailments := ailmentsOf(p.Bundle)
			if len(p.Objects(bundle.KindClusterOperator)) == 0 {
				ailments = printedAilments(p.Failing(printed))
			}
			for _, group := range sift.GroupInTime(ailments, ailment.fault) {
				p.Report(ailmentFinding(p.Bundle, group))
			}
			return nil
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

func ailmentFinding(b *bundle.Bundle, group []ailment) lint.Finding {
	first := group[0]
	f := lint.Finding{Steps: []lint.Step{describeStep("Read all of its conditions.", first.operator), logStep(b, first.operator)}}
	var names []string
	for _, a := range group {
		operator := lint.Operator(a.operator)
		names, f.Subjects, f.Evidence = append(names, a.operator), append(f.Subjects, operator), append(f.Evidence, a.evidence...)
		f.Fails(operator, a.message())
		addOnset(&f, b, operator, a.since)
	}
	who, note := "operator "+first.operator+" has", ""
	if len(group) > 1 {
		who = "operators " + phrase.List(names) + " have"
	}
	if f.Weigh(first.standing); f.Course == lint.TooRecent {
		note = ", which may still pass"
	}
	state := first.gravest()
	why := cmp.Or(errtext.Clue(first.message()), "it gives no reason; "+lint.CauseUnknown)
	f.Summary = fmt.Sprintf("%s been %s%s%s: %s", who, adjective(state), phrase.For(b.Age(state.Since)), note, why)
	return f
}
