package operator

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/cascade"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	// acceptPatience covers the download of a release.
	acceptPatience = 5 * time.Minute
	// updatePatience is about twice what the control plane's update takes.
	updatePatience = 3 * time.Hour
)

func updateBlocked() *lint.Check {
	return &lint.Check{
		ID:    "operator/update-blocked",
		Title: "The cluster version is failing, or its release is not accepted",
		Doc: "The ClusterVersion has been Failing for twenty minutes (ten outside an install or update), has refused the requested release, or has been progressing for three hours. " +
			"Upgradeable=False and a failure to fetch the list of updates are passed over, since they stop nothing that was asked for.",
		Layer:   lint.LayerOperator,
		General: true,
		Needs:   []lint.Input{lint.NeedObjects(bundle.KindClusterVersion)},
		Run: func(p *lint.Pass) error {
			for _, version := range p.Objects(bundle.KindClusterVersion) {
				if c, state := blockage(p.Bundle, version); state != "" {
					p.Report(blockageFinding(p.Bundle, version, c, state))
				}
			}
			return nil
		},
	}
}

func versionFails(b *bundle.Bundle) bool {
	return slices.ContainsFunc(b.Objects(bundle.KindClusterVersion), func(version *bundle.Object) bool {
		_, state := blockage(b, version)
		return state != ""
	})
}

// blockage returns the condition that blocks the version, and words for it; they are empty if none does.
func blockage(b *bundle.Bundle, version *bundle.Object) (bundle.Condition, string) {
	for _, rule := range []struct {
		condition, status, state string
		patience                 time.Duration
	}{
		{"ReleaseAccepted", "False", "has refused the requested release", acceptPatience},
		{"Invalid", "True", "has been invalid", acceptPatience},
		{"Failing", "True", "has been failing", cascade.OperatorPatience(b)},
	} {
		if c := version.Condition(rule.condition); c.Status == rule.status && b.Lasted(c.Since, rule.patience) {
			return c, rule.state
		}
	}
	// Progressing is no fault of itself, so an unknown age does not count.
	c := version.Condition("Progressing")
	if age, _ := b.Age(c.Since); c.Status == "True" && age >= updatePatience {
		return c, "has been progressing"
	}
	return c, ""
}

func blockageFinding(b *bundle.Bundle, version *bundle.Object, c bundle.Condition, state string) lint.Finding {
	subject := lint.SubjectOf(version)
	why := cmp.Or(errtext.Clue(cmp.Or(c.Message, c.Reason)), lint.CauseUnknown)
	f := lint.Finding{
		Summary:  fmt.Sprintf("the cluster version %s%s: %s", state, phrase.For(b.Age(c.Since)), why),
		Subjects: []lint.Subject{subject},
		Evidence: []bundle.Evidence{version.CiteCondition(c)},
		Steps: []lint.Step{
			{Text: "See what it waits for. Do not force the update: that skips the checks and mends nothing.", Command: "oc adm upgrade"},
			{Text: "Read the cluster-version operator's log.", Command: "oc -n openshift-cluster-version logs deployment/cluster-version-operator --tail=100"},
		},
	}
	f.Fails(subject, cmp.Or(c.Message, c.Reason))
	if !c.Since.IsZero() {
		f.Periods = []lint.Period{{Subject: subject, From: c.Since, To: b.Now.Time}}
	}
	if c.Type == "Progressing" {
		f.Severity, f.Confidence = lint.Warning, lint.Likely
	} else if progressing := version.Condition("Progressing"); progressing.Status == "True" && progressing.Message != "" {
		f.Evidence = append(f.Evidence, version.CiteCondition(progressing))
		f.Quotes(subject, progressing.Message)
	}
	return f
}
