package image

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// reportSlowRebase reports pulls that failed only now and then on new hosts that still fetch their OS image: a slow way logs few errors.
func reportSlowRebase(p *lint.Pass) {
	if len(rebasing(p.Bundle, "")) == 0 {
		return
	}
	failures := request.Seen(p.Bundle, bundle.History, func(f request.Failure) bool {
		isNew := f.Host != nil && f.Host.Role != bundle.Bootstrap && f.Host.Node == nil
		return isNew && gotNoImage(f.Err) && p.NeededPull(f.Signal)
	})
	for _, group := range sift.Group(failures, func(f request.Failure) string { return f.Err.Host }) {
		// The rule reports those that go on.
		goesOn := slices.ContainsFunc(group, func(f request.Failure) bool { return p.Judge(f.Signal, bundle.Lasts(5*time.Minute)).Counts() })
		if stuck := rebasing(p.Bundle, group[0].Err.Host); len(stuck) > 0 && !goesOn && group[0].Err.Host != "" {
			p.Report(slowRebase(group, stuck))
		}
	}
}

func gotNoImage(e neterr.Error) bool {
	unanswered := []neterr.Fault{neterr.HandshakeTimeout, neterr.Timeout, neterr.Status, neterr.RateLimited}
	return e.Layer == neterr.Connect || e.Layer != neterr.Lookup && slices.Contains(unanswered, e.Fault)
}

// rebasing returns the hosts that have not joined and still fetch their OS from a registry.
func rebasing(b *bundle.Bundle, registry string) []*bundle.Host {
	return sift.Where(b.Hosts, func(host *bundle.Host) bool {
		return host.Node == nil && len(statusLines(host, "State: busy", "")) > 0 && len(statusLines(host, "Transaction: rebase", registry)) > 0
	})
}

func statusLines(host *bundle.Host, start, part string) []bundle.Evidence {
	return sift.Where(host.OSTreeStatus, func(line bundle.Evidence) bool {
		return strings.HasPrefix(line.Text, start) && strings.Contains(line.Text, part)
	})
}

func slowRebase(failures request.Failures, stuck []*bundle.Host) lint.Finding {
	f, registry := failures.Finding(), failures[0].Err.Host
	if len(failures.Hosts()) > 1 {
		f.Confidence = lint.Confirmed
	}
	for _, host := range stuck {
		subject := lint.Host(host.Name)
		f.Subjects, f.Evidence = append(f.Subjects, subject), append(f.Evidence, statusLines(host, "Transaction: rebase", registry)...)
		f.Breaks = append(f.Breaks, lint.Need{Capability: lint.Pull, Of: lint.Registries, From: subject})
		f.Stops(subject)
	}
	v := slowRebaseVariant(registry, failures.Who()+" "+failures.Quote(), phrase.Hosts(stuck), stuck[0])
	f.Variant, f.Summary, f.Steps = v.Name, v.Summary, v.Steps
	return f
}

func slowRebaseVariant(registry, failed, waiting string, host *bundle.Host) lint.Variant {
	return lint.Variant{
		Name:    "slow-rebase",
		Summary: fmt.Sprintf("the way to %s is slow or broken: pulls failed on %s, and the OS image is still being fetched on %s", registry, failed, waiting),
		Steps: []lint.Step{
			{Text: "Try the registry from the host.", Command: lint.OnHost(host, lint.Shell("curl -sSI -m 20 %s", "https://"+registry+"/v2/"))},
			{Text: "Repair the way to the registry and its content hosts (bandwidth, firewall, NAT, MTU), or install from a mirror nearby."},
			{Text: "Confirm that the fetch ends.", Command: lint.OnHost(host, "rpm-ostree status")},
		},
	}
}
