package runtime

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/signs"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var (
	plegSilence = sift.Finder(`last seen active ((?:\d+h)?(?:\d+m)?\d+)[.s]`)
	// quotedNode reads the node out of an operator's message about it.
	quotedNode = sift.Finder(`node \\*"([^"\\]+)\\*" not ready since [^"]*PLEG`)
)

func plegUnhealthy() *lint.Check {
	// Old kubelets print the largest duration that there is until their first relist.
	const neverRan = "2562047h"
	stale := &bundle.Pattern{Literals: []string{"pleg was last seen active"}, Key: func(text string) (string, bool) {
		return quotedNode(text), !strings.Contains(text, neverRan)
	}}
	return &lint.Check{
		ID:    "runtime/pleg-unhealthy",
		Title: "The container runtime is too slow or hung to list its containers",
		Doc: "The kubelet says that its pod lifecycle event generator (PLEG) has been inactive for minutes. On a node that is ready again, " +
			"it must have said so repeatedly and lately. The message that every kubelet prints while it starts is passed over.",
		Layer:    lint.LayerRuntime,
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindNode), lint.NeedJournal("kubelet")},
		Patterns: []*bundle.Pattern{stale},
		Run:      func(p *lint.Pass) error { reportPLEG(p, p.Signals(stale)); return nil },
	}
}

func reportPLEG(p *lint.Pass, signals []*bundle.Signal) {
	finding, hung := lint.Finding{Confidence: lint.Likely, Severity: lint.Warning}, victims{}
	var longest time.Duration
	for _, s := range signals {
		host := s.Host
		if s.Key != "" {
			host = cmp.Or(p.Host(s.Key), &bundle.Host{Name: s.Key})
		}
		ready := host != nil && host.Node != nil && host.Node.Ready()
		if !signs.Repeats(s, 5*time.Minute) && (ready || !signs.GoesOn(s, 0)) || s.Medium == bundle.InContainerLog {
			continue
		}
		if !ready {
			finding.Severity = lint.Error
		}
		if s.Medium == bundle.InCondition || s.Count >= 3 {
			finding.Confidence = lint.Confirmed
		}
		silence, _ := time.ParseDuration(plegSilence(s.Last.Text) + "s") // zero when the wording is unknown
		longest = max(longest, silence)
		finding.Observe(s)
		hung.addHost(&finding, host)
	}
	if len(finding.Evidence) == 0 {
		return
	}
	for _, host := range hung.subjects() {
		finding.Awaits(host)
		finding.Lacks = append(finding.Lacks, lint.Need{Capability: lint.Memory, Of: host})
		if finding.Severity == lint.Error {
			finding.Stops(host)
		}
	}
	finding.Summary = fmt.Sprintf("the container runtime%s did not list its containers%s (PLEG is not healthy), so the kubelet stops managing pods",
		hung.where(), phrase.For(longest, true))
	finding.Steps = []lint.Step{
		{Text: "See whether the runtime answers, and how loaded the host is.", Command: lint.OnHost(hung.host(), "uptime; sudo timeout 30 crictl ps")},
		restartRuntime(hung.host()),
		{Text: "Confirm that the node stays ready. If it does not, look for overload, a slow disk or a hung mount.", Command: "oc get nodes -w"},
	}
	p.Report(finding)
}
