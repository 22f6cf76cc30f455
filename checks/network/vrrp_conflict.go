package network

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed vrrp_conflict.yaml
var foreignAdverts string

// vrrpConflict adds to the rule what only a comparison of hosts can show.
func vrrpConflict() *lint.Check {
	check := rules.MustParse(foreignAdverts)
	check.Needs = append(check.Needs, lint.Input{Name: "VIPs and interface lists", Present: func(b *bundle.Bundle) bool {
		return len(b.Cluster.APIVIPs) > 0 && slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return h.Interfaces != nil })
	}})
	runRule := check.Run
	check.Run = func(pass *lint.Pass) error {
		reportSharedVIPs(pass)
		return runRule(pass)
	}
	return check
}

func reportSharedVIPs(pass *lint.Pass) {
	for _, vip := range slices.Concat(pass.Cluster.APIVIPs, pass.Cluster.IngressVIPs) {
		// The hosts were not asked at the same instant, so the VIP could have moved between them.
		f := lint.Finding{Variant: "two-holders", Confidence: lint.Likely}
		hasVIP := func(line bundle.Evidence) bool { return strings.Contains(line.Text, " "+vip.String()+"/") }
		var hosts []*bundle.Host
		for _, host := range pass.Hosts {
			if i := slices.IndexFunc(host.Interfaces, hasVIP); i >= 0 {
				hosts, f.Subjects, f.Evidence = append(hosts, host), append(f.Subjects, lint.Host(host.Name)), append(f.Evidence, host.Interfaces[i])
			}
		}
		if len(hosts) < 2 {
			continue
		}
		if f.Breaks = needs(lint.Routes, "", lint.Reach); slices.Contains(pass.Cluster.APIVIPs, vip) {
			f.Breaks = append(needs(lint.API, "", lint.Reach), needs(lint.Ignition, "", lint.Reach)...)
		}
		f.Summary = fmt.Sprintf("%s hold the VIP %s at once, so their keepalived instances do not hear each other", phrase.Hosts(hosts), vip)
		f.Steps = []lint.Step{
			{Text: "Check on each of them that it still has the address.", Command: lint.OnHost(hosts[0], lint.Shell("ip addr show to %s", vip.String()))},
			{Text: "Let VRRP (IP protocol 112) pass between the hosts, in firewalls and in the hypervisor's port security."},
			{Text: "Confirm that only one host keeps it.", Command: lint.OnHost(hosts[1], lint.Shell("ip addr show to %s", vip.String()))},
		}
		pass.Report(f)
	}
}
