// This is a user's program, written against the first release. It must pass as it stands: add to it, and change nothing.
package released_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/rules"
)

// Users write these types without field names, which stops compiling when one gains a field. go vet allows that only for local types.
type (
	period     lint.Period
	step       lint.Step
	effect     lint.Effect
	input      lint.Input
	notChecked lint.NotChecked
	kind       bundle.Kind
	owner      bundle.Owner
	reference  bundle.Reference
)

// They compare them too.
var _ = []bool{
	period{} == period(lint.Period{}), step{} == step(lint.Step{}), kind{"", "Pod"} == kind(bundle.KindPod),
	owner{"Job", "a"} == owner{}, reference{"Pod", "a", "b"} == reference{},
}

func reporting(id string, finding lint.Finding, causes ...lint.Effect) *lint.Check {
	finding.Summary, finding.Steps = "it is broken", []lint.Step{lint.Step(step{"Mend it.", "true", ""})}
	return &lint.Check{ID: id, Causes: causes, Run: func(p *lint.Pass) error { p.Report(finding); return nil }}
}

func stalledQueue() *lint.Check {
	stalled := &bundle.Pattern{Literals: []string{"queue is stalled"}}
	usesBroker := func(cause, symptom *lint.Finding) bool {
		return cause.Summary == "it is broken" && slices.Contains(symptom.Subjects, lint.Pod("mill", "queue-b"))
	}
	return &lint.Check{
		ID: "workload/stalled-queue", Layer: lint.LayerWorkload, General: true, Patterns: []*bundle.Pattern{stalled},
		SymptomOf: []lint.Effect{lint.Effect(effect{"site/broker", lint.WholeCluster, usesBroker})},
		Run: func(p *lint.Pass) error {
			for _, signal := range p.Signals(stalled) {
				finding := lint.Finding{Summary: "a queue stalls; " + lint.CauseUnknown}
				finding.Observe(signal)
				p.Report(finding)
			}
			return nil
		},
	}
}

func ownChecks() []*lint.Check {
	birch, noon := lint.Host("birch"), time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC)
	fan := lint.Finding{Subjects: []lint.Subject{birch}, Periods: []lint.Period{lint.Period(period{birch, noon.Add(-2 * time.Hour), noon})}}
	licence := lint.Finding{Subjects: []lint.Subject{lint.Pod("mill", "kiln")}, Affects: []lint.Subject{"configmap/mill/settings"}}
	tapes := reporting("site/tapes", lint.Finding{})
	tapes.Needs = []lint.Input{lint.Input(input{"tapes", func(*bundle.Bundle) bool { return false }})}
	return []*lint.Check{
		stalledQueue(), tapes, reporting("site/broker", lint.Finding{}),
		reporting("site/fan", fan, lint.Effects(lint.SameHost, "workload/crash-loop")...),
		reporting("site/licence", licence, lint.Effects(lint.SameComponent, "site/*")...),
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestOwnChecksAndRulesLinkAsReleased(t *testing.T) {
	fixture, dir := must(txtar.ParseFile("testdata/mill.txtar")), t.TempDir()
	if err := txtar.Write(fixture, dir); err != nil {
		t.Fatal(err)
	}
	report := must(lint.Run(t.Context(), dir, lint.Options{
		Checks: slices.Concat(checks.All(), ownChecks(), must(rules.Load("testdata/rules.yaml"))),
		Only:   []string{"site/*", "workload/stalled-queue", "workload/crash-loop", "node/memory-pressure", "log/persistent-error"},
	}))
	var got []string
	for _, f := range report.Findings {
		line := fmt.Sprint(f.Check, " ", f.Subjects[0])
		if own := strings.HasPrefix(f.Check, "site/") || f.Check == "workload/stalled-queue"; own {
			line += ": " + f.Summary
			for _, p := range f.Periods {
				line += fmt.Sprintf(" (%s %s-%s)", p.Subject, p.From.Format("15:04"), p.To.Format("15:04"))
			}
		}
		for _, cause := range report.Findings {
			if slices.Contains(f.CausedBy, cause.ID) {
				line += " <- " + cause.Check
			}
		}
		got = append(got, line+"\n")
	}
	slices.Sort(got)
	if diff := cmp.Diff(slices.Collect(strings.Lines(string(fixture.Comment))), got); diff != "" {
		t.Errorf("findings and their causes (-want +got):\n%s", diff)
	}
	if !slices.Contains(report.NotChecked, lint.NotChecked(notChecked{"site/tapes", "the bundle has no tapes"})) {
		t.Errorf("not checked: %v", report.NotChecked)
	}
}
