package runtime

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/signs"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// A sandbox call times out after about four minutes, and the kubelet cleans up within seconds.
const (
	leftoverPatience = 5 * time.Minute
	retryPatience    = 10 * time.Minute
)

type sandboxPatterns struct{ timeout, leftover, reserved *bundle.Pattern }

func sandboxStuck(reserved *bundle.Pattern) *lint.Check {
	c := sandboxPatterns{
		timeout: &bundle.Pattern{Literals: []string{"code = DeadlineExceeded"}, In: aboutNodes(), Key: func(text string) (string, bool) {
			return podKey(text), sift.ContainsAny(text, "CreatePodSandbox", "create pod sandbox", "create sandbox for pod")
		}},
		leftover: &bundle.Pattern{
			Literals: []string{"container with ID starting with", "is terminated, but some containers are still running", "KillPodSandboxError"},
			In:       aboutNodes(),
			Key: func(text string) (string, bool) {
				if !sift.ContainsAny(text, "pod", "Pod") {
					return "", false
				}
				key := podKey(text)
				return key, key != "" || strings.Contains(text, "KillPodSandboxError")
			},
		},
		reserved: reserved,
	}
	return &lint.Check{
		ID:    "runtime/sandbox-stuck",
		Title: "Setting up a pod's sandbox hangs, so the pod can neither start nor be removed",
		Doc: "The kubelet's call to create a sandbox timed out, and to the end it either fails to clean that pod up or times out again. " +
			"A sandbox that fails once and then starts is passed over, as are errors that the network plugin returns in time.",
		Layer:    lint.LayerRuntime,
		Needs:    nodeVoices(),
		Patterns: []*bundle.Pattern{c.timeout, c.leftover, reserved},
		Run:      c.run,
	}
}

func (c sandboxPatterns) run(p *lint.Pass) error {
	finding, stuck := lint.Finding{Confidence: lint.Likely}, victims{}
	outcome := "cannot start"
	for _, timeout := range p.Signals(c.timeout) {
		if started(p.Bundle, timeout) {
			continue
		}
		if leftover := c.leftovers(p, timeout); len(leftover) > 0 {
			finding.Confidence, outcome = lint.Confirmed, "can neither start nor be removed"
			stuck.add(&finding, timeout)
			for _, s := range leftover {
				stuck.add(&finding, s)
			}
		} else if c.keepsTimingOut(p, timeout) {
			stuck.add(&finding, timeout)
		}
	}
	if len(finding.Evidence) == 0 {
		return nil
	}
	finding.Awaits(stuck.subjects()...)
	finding.Summary = fmt.Sprintf("sandbox set-up hangs in the container runtime or its network plugin%s, so %s %s", stuck.where(), stuck.who(), outcome)
	finding.Steps = []lint.Step{
		{Text: "See which sandboxes the runtime has not finished.", Command: lint.OnHost(stuck.host(), "sudo crictl pods --state NotReady")},
		restartRuntime(stuck.host()),
		stuck.confirm(),
	}
	p.Report(finding)
	return nil
}

// leftovers returns the kubelet's failures to clean the pod up that go on long after its sandbox timed out.
func (c sandboxPatterns) leftovers(p *lint.Pass, timeout *bundle.Signal) []*bundle.Signal {
	return slices.DeleteFunc(slices.Clone(p.Signals(c.leftover)), func(s *bundle.Signal) bool {
		timed := !s.Last.Time.IsZero() && !timeout.First.Time.IsZero()
		return s.State == bundle.History || podOf(s) == "" || podOf(s) != podOf(timeout) ||
			timed && s.Last.Time.Sub(timeout.First.Time) < leftoverPatience
	})
}

// keepsTimingOut leaves retries that collide with the first attempt to runtime/name-reserved.
func (c sandboxPatterns) keepsTimingOut(p *lint.Pass, timeout *bundle.Signal) bool {
	collides := slices.ContainsFunc(p.Signals(c.reserved), func(s *bundle.Signal) bool {
		return s.State != bundle.History && podOf(s) == podOf(timeout)
	})
	return signs.Repeats(timeout, retryPatience) && !collides
}
