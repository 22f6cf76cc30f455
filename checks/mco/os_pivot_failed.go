package mco

import (
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func osPivotFailed(settled *bundle.Pattern) finder.Finder {
	failed := &bundle.Pattern{
		Literals: []string{
			"ailed to update OS to ", "error running rpm-ostree rebase", "error running rpm-ostree update", "error running rpm-ostree override",
			"error running rpm-ostree status", "CPU does not support x86-64-v",
		},
		ClearedBy: &bundle.Pattern{Literals: append([]string{"Rebooting node", "initiating reboot"}, settled.Literals...), In: settled.In},
	}
	return finder.Finder{
		ID:       "mco/os-pivot-failed",
		Needs:    append(needs(), lint.NeedJournal("machine-config-daemon-firstboot")),
		Patterns: []*bundle.Pattern{failed},
		Captures: "node pool",
		Find: func(p *lint.Pass, report finder.Report) {
			complaints := sift.Where(standing(p.Bundle, failed, degradedPatience), func(c complaint) bool {
				_, failedRequest := neterr.Parse(c.text)
				return !failedRequest
			})
			report(finder.Each(complaints, complaint.match)...)
		},
	}
}
