// Package operator checks the conditions of ClusterOperators and of the ClusterVersion.
package operator

import (
	_ "embed"
	"time"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed generation-mismatch.yaml
var generationMismatch string

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return []*lint.Check{contradictoryConditions(), flapping(), rules.MustParse(generationMismatch), unexplainedDegraded(), updateBlocked()}
}

// patience is how long an operator or the cluster version may be unwell while nothing is installed or updated.
const patience = 10 * time.Minute

func needOperators() []lint.Input { return []lint.Input{lint.NeedObjects(bundle.KindClusterOperator)} }

func describeStep(text, operator string) lint.Step {
	return lint.Step{Text: text, Command: lint.Shell("oc describe clusteroperator %s", operator)}
}

func inspectStep(operator string) lint.Step {
	return lint.Step{Text: "Collect its pods, events and logs, and lint them.", Command: lint.Shell("oc adm inspect %s", "clusteroperator/"+operator)}
}

// addOnset says that a condition of the subject has been bad since a time, which may be zero.
func addOnset(f *lint.Finding, b *bundle.Bundle, subject lint.Subject, since time.Time) {
	if !since.IsZero() {
		f.Periods = append(f.Periods, lint.Period{Subject: subject, From: since, To: b.Now.Time})
		f.Onsets = append(f.Onsets, lint.Onset{Subject: subject, At: since, Exact: true})
	}
}
