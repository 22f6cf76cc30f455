package runtime

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/signs"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const reservedPatience = 5 * time.Minute

var stuckStage = sift.Finder(`[Cc]urrently at stage ([a-zA-Z ]+)`)

func reservedPattern() *bundle.Pattern {
	return &bundle.Pattern{
		Literals: []string{
			"name is reserved", "Kubelet may be retrying requests that are timing out", "failed to reserve container name", "failed to reserve sandbox name",
		},
		In:  aboutNodes(),
		Key: func(text string) (string, bool) { return podKey(text), true },
	}
}

func nameReserved(reserved *bundle.Pattern) *lint.Check {
	return &lint.Check{
		ID:    "runtime/name-reserved",
		Title: "Creating a container outlasts the kubelet's timeout, and the retries collide with the first attempt",
		Doc: "The runtime refuses a pod or container because its name is still reserved. Newer releases name the stage that is slow. " +
			"A few such errors are passed over when the pod then starts, or is less than five minutes old.",
		Layer:    lint.LayerRuntime,
		Needs:    nodeVoices(),
		Patterns: []*bundle.Pattern{reserved},
		Run:      func(p *lint.Pass) error { reportReserved(p, p.Signals(reserved)); return nil },
	}
}

func reportReserved(p *lint.Pass, signals []*bundle.Signal) {
	finding, stuck, stage := lint.Finding{Confidence: lint.Likely}, victims{}, ""
	for _, s := range signals {
		pod := podNamed(p.Bundle, podOf(s))
		if !signs.GoesOn(s, reservedPatience) || started(p.Bundle, s) || pod != nil && !p.Lasted(pod.Condition("Ready").Since, reservedPatience) {
			continue
		}
		if pod != nil || signs.Repeats(s, reservedPatience) {
			finding.Confidence = lint.Confirmed
		}
		stage = cmp.Or(stage, stuckStage(s.Last.Text))
		stuck.add(&finding, s)
	}
	if len(finding.Evidence) == 0 {
		return
	}
	finding.Awaits(stuck.subjects()...)
	finding.Summary = fmt.Sprintf(`the container runtime%s takes longer to create %s than the kubelet waits, so each retry fails with "name is reserved"`,
		stuck.where(), stuck.who())
	if stage != "" {
		finding.Summary += "; it is stuck at " + errtext.Quote(stage)
	}
	finding.Steps = []lint.Step{
		{Text: "See which stage is slow, and how loaded the host is.", Command: lint.OnHost(stuck.host(), "uptime; sudo journalctl -u crio -n 100")},
		{Text: slowStageAdvice(stage)},
		stuck.confirm(),
	}
	p.Report(finding)
}

func slowStageAdvice(stage string) string {
	const relabel = "For a volume with very many files, set fsGroupChangePolicy: OnRootMismatch and avoid SELinux relabelling."
	switch {
	case strings.Contains(stage, "volume"):
		return relabel
	case strings.Contains(stage, "network"):
		return "Network set-up is slow: look at the network plugin's pod on that host."
	}
	return "Relieve the host's disk or CPU. " + relabel
}
