package operator

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func updateBlocked() *lint.Check {
	return &lint.Check{
		ID:    "operator/update-blocked",
		Title: "The cluster version is failing, or its release is not accepted",
		Doc: "The ClusterVersion has been Failing for ten minutes (twenty during an install or update), has refused the requested release, " +
			"or has been progressing for three hours. " +
			"Upgradeable=False and a failure to fetch the list of updates are passed over, since they stop nothing that was asked for.",
		Layer:   lint.LayerOperator,
		General: true,
		Needs:   []lint.Input{lint.NeedObjects(bundle.KindClusterVersion)},
		Run: func(p *lint.Pass) error {
			for _, version := range p.Objects(bundle.KindClusterVersion) {
				if block, standing := blockageOf(p.Bundle, version); standing.Counts() {
					p.Report(block.finding(p.Bundle, version, standing))
				}
			}
			return nil
		},
	}
}

// blockage is a state of one of the cluster version's conditions that must not last.
type blockage struct {
	variant, condition, status string
	// state is worded to follow "the cluster version".
	state    string
	patience time.Duration
}

func blockageOf(b *bundle.Bundle, version *bundle.Object) (blockage, bundle.Standing) {
	// The first covers the download of a release, and the second is about twice what the control plane's update takes.
	const acceptPatience, updatePatience = 5 * time.Minute, 3 * time.Hour
	for _, block := range []blockage{
		{"release-refused", "ReleaseAccepted", "False", "has refused the requested release", acceptPatience},
		{"invalid", "Invalid", "True", "has been invalid", acceptPatience},
		{"failing", "Failing", "True", "has been failing", patience},
	} {
		c := version.Condition(block.condition)
		if standing := b.JudgeState(nil, c.Since, block.patience); c.Status == block.status && standing.Counts() {
			return block, standing
		}
	}
	// Progressing is no fault of itself, so an unknown age does not count.
	if age, _ := b.Age(b.Change.Since); age >= updatePatience {
		return blockage{variant: "endless", condition: "Progressing", state: "has been progressing"}, bundle.Unproven
	}
	return blockage{}, bundle.Over
}

// changingSoundly reports whether an install or update is under way, and nothing blocks it.
func changingSoundly(b *bundle.Bundle) bool {
	return b.Change.Kind != "" && !slices.ContainsFunc(b.Objects(bundle.KindClusterVersion), func(version *bundle.Object) bool {
		_, standing := blockageOf(b, version)
		return standing.Counts()
	})
}

func (block blockage) finding(b *bundle.Bundle, version *bundle.Object, standing bundle.Standing) lint.Finding {
	subject, c, progressing := lint.SubjectOf(version), version.Condition(block.condition), version.Condition("Progressing")
	message := cmp.Or(c.Message, c.Reason)
	f := lint.Finding{
		Summary:  fmt.Sprintf("the cluster version %s%s: %s", block.state, phrase.For(b.Age(c.Since)), cmp.Or(errtext.Clue(message), lint.CauseUnknown)),
		Variant:  block.variant,
		Subjects: []lint.Subject{subject},
		Evidence: []bundle.Evidence{version.CiteCondition(c)},
		Steps: []lint.Step{
			{Text: "See what it waits for. Do not force the update: that skips the checks and mends nothing.", Command: "oc adm upgrade"},
			{Text: "Read the cluster-version operator's log.", Command: "oc -n openshift-cluster-version logs deployment/cluster-version-operator --tail=100"},
		},
	}
	f.Weigh(standing)
	f.Fails(subject, message)
	if c == progressing {
		// It began with the update, and may have got stuck at any time since.
		f.Severity = lint.Warning
		return f
	}
	addOnset(&f, b, subject, c.Since)
	if progressing.Status == "True" && progressing.Message != "" {
		f.Evidence = append(f.Evidence, version.CiteCondition(progressing))
		f.Quotes(subject, progressing.Message)
	}
	return f
}
