package lint

import (
	"fmt"
	"slices"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// fail records that the check itself broke, so that its silence is not taken for health.
func (p *Pass) fail(err error) {
	p.failure = err
	p.NotChecked("the check failed: %v", err)
}

// incompleteness says why finding nothing would not mean that the cluster is well.
func incompleteness(b *bundle.Bundle, checks []*Check, passes []*Pass) []string {
	var reasons, files, failures []string
	for _, fault := range b.Damage {
		reasons = append(reasons, fmt.Sprintf("%s is damaged and was read only as far as it goes: %s", fault.Path, fault.Error))
	}
	for _, fault := range b.DamagedObjects {
		files = append(files, fmt.Sprintf("%s did not give all its objects: %s", fault.Path, fault.Error))
	}
	for _, fault := range b.Obscured {
		reasons = append(reasons, fmt.Sprintf("%s was not understood in full: %s", fault.Path, fault.Error))
	}
	if c := b.Collection; c != nil && c.Interrupted != "" {
		reasons = append(reasons, "the collection ended early: "+c.Interrupted)
	} else if c != nil && !c.Complete {
		reasons = append(reasons, "the collector could not fetch everything")
	}
	// A check that needs nothing runs on anything, and so says nothing about the cluster.
	ran, needy := false, false
	for i, check := range checks {
		if err := passes[i].failure; err != nil {
			failures = append(failures, fmt.Sprintf("the check %s failed: %v", check.ID, err))
		} else if len(check.Needs) > 0 {
			needy, ran = true, ran || passes[i].skipped == ""
		}
	}
	if needy && !ran {
		reasons = append(reasons, "it holds nothing that a check could read")
	}
	return slices.Concat(reasons, firstFew(files, "%d more files did not give all their objects"), firstFew(failures, "%d more checks failed"))
}

// firstFew keeps a long list of reasons from burying the findings. The count of the rest is never 1.
func firstFew(reasons []string, restFormat string) []string {
	const shown = 3
	if len(reasons) <= shown+1 {
		return reasons
	}
	return append(reasons[:shown], fmt.Sprintf(restFormat, len(reasons)-shown))
}
