package operator

import (
	"cmp"
	"fmt"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func generationMismatch() *lint.Check {
	mismatch := &bundle.Pattern{
		Literals: []string{"eneration: expected"},
		Regexp:   `(?:[Cc]luster operator (?P<operator>[a-z0-9-]+) .*)?[Gg]eneration: expected:? (?P<expected>\d+), actual:? (?P<actual>\d+)`,
	}
	return &lint.Check{
		ID:    "operator/generation-mismatch",
		Title: "An operator keeps failing on a generation that it does not expect",
		Doc: "An operator's Failing or Degraded condition has said `Generation: expected: A, actual: B` for more than ten minutes, though the operator may be available. " +
			"The cluster-version operator waits for it and does not deploy later operators, such as the one that approves certificate requests.",
		Layer:    lint.LayerOperator,
		Needs:    needOperators(),
		Patterns: []*bundle.Pattern{mismatch},
		Run: func(p *lint.Pass) error {
			signals := sift.Where(p.Ongoing(mismatch, bundle.Persistence{For: patience}), func(s *bundle.Signal) bool {
				// An operator's own object overrules what others say about it.
				own := p.Object(bundle.KindClusterOperator, "", mismatched(s))
				return mismatched(s) != "" && (own == nil || own == s.Object)
			})
			for _, group := range sift.Group(signals, mismatched) {
				p.Report(mismatchFinding(p.Bundle, group))
			}
			return nil
		},
	}
}

// mismatched returns the operator that a signal is about, or "".
func mismatched(s *bundle.Signal) string {
	if s.Object != nil && s.Object.Kind == bundle.KindClusterOperator {
		return s.Object.Name
	}
	return s.Capture("operator")
}

func mismatchFinding(b *bundle.Bundle, signals []*bundle.Signal) lint.Finding {
	first := signals[0]
	name := mismatched(first)
	f := lint.Finding{
		Summary: fmt.Sprintf("operator %s has been %s%s because it expects generation %s and finds %s, and the cluster-version operator waits for it",
			name, cmp.Or(adjective(first.Condition), "failing"), phrase.For(first.Span()), first.Capture("expected"), first.Capture("actual")),
		Subjects: []lint.Subject{lint.Operator(name)},
		Steps: []lint.Step{
			describeStep("Check that the condition still stands.", name),
			restartStep(b, name),
			{Text: "Confirm that the cluster version moves on, and see whether certificate requests wait.", Command: "oc get clusterversion,csr"},
		},
	}
	f.Stops(lint.Operator(name), lint.Named(bundle.KindClusterVersion.Name, "", "version"))
	if approver := "machine-approver"; b.Object(bundle.KindClusterOperator, "", approver) == nil {
		f.Stops(lint.Operator(approver))
	}
	for _, s := range signals {
		f.Observe(s)
	}
	return f
}
