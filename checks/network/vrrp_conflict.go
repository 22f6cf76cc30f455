package network

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var foreignAdvert = &bundle.Pattern{
	Literals: []string{
		"received an invalid passwd", "receive an invalid passwd", "bogus VRRP packet", "not present in MASTER advert",
		"associated with VRID", "invalid ip number count", "unexpected ip number count", "VIP mismatch with received advert", "received a 0 auth, expecting",
	},
	Regexp: `VRID (?P<id>\d+)|passwd|bogus|ip number|mismatch|auth`,
}

func vrrpConflict() *lint.Check {
	return &lint.Check{
		ID:    "network/vrrp-conflict",
		Title: "Another keepalived uses the cluster's router ID, or two hosts hold one VIP",
		Doc: "Reports keepalived rejecting adverts for its own router ID again and again, and a VIP that is on the interfaces of " +
			"several hosts. It passes over changes between MASTER and BACKUP, and gratuitous ARP.",
		Layer: lint.LayerRouting,
		Needs: []lint.Input{
			lint.NeedLog("keepalived logs", func(log *bundle.Log) bool {
				return strings.HasPrefix(strings.ToLower(log.Container+log.Unit), "keepalived")
			}),
			{Name: "VIPs and interface lists", Present: func(b *bundle.Bundle) bool {
				return len(b.Cluster.APIVIPs) > 0 && slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return h.Interfaces != nil })
			}},
		},
		Patterns: []*bundle.Pattern{foreignAdvert},
		Run: func(pass *lint.Pass) error {
			reportForeignAdverts(pass)
			reportSharedVIPs(pass)
			return nil
		},
	}
}

func reportForeignAdverts(pass *lint.Pass) {
	f := lint.Finding{Confidence: lint.Likely}
	var hosts []*bundle.Host
	id := "the same router ID"
	for _, s := range ongoing.Signals(pass.Bundle, foreignAdvert, 2*time.Minute) {
		f.Observe(s)
		if hosts = append(hosts, s.Host); s.Count >= 3 {
			f.Confidence = lint.Confirmed
		}
		if number := s.Capture("id"); number != "" {
			id = "router ID " + number
		}
	}
	if len(hosts) == 0 {
		return
	}
	f.Breaks = slices.Concat(needs(lint.API, "", lint.Reach), needs(lint.Ignition, "", lint.Reach, lint.Trust), needs(lint.Routes, "", lint.Reach))
	f.Summary = fmt.Sprintf("another keepalived on the network uses VRRP with %s, so keepalived on %s rejects its adverts and the VIP is not held reliably", id, phrase.Hosts(hosts))
	f.Steps = []lint.Step{
		{Text: "Find the sender of the adverts that is not a host of this cluster.", Command: "sudo tcpdump -nn -c 20 -i any vrrp"},
		{Text: "Move one of the two to another network segment, or reinstall under another cluster name, from which the router ID derives."},
		{Text: "Confirm that keepalived has stopped complaining.", Command: lint.OnHost(hosts[0], "sudo crictl logs --tail 20 $(sudo crictl ps -q --name ^keepalived$)")},
	}
	pass.Report(f)
}

func reportSharedVIPs(pass *lint.Pass) {
	for _, vip := range slices.Concat(pass.Cluster.APIVIPs, pass.Cluster.IngressVIPs) {
		// The hosts were not asked at the same instant, so the VIP could have moved between them.
		f := lint.Finding{Confidence: lint.Likely}
		var hosts []*bundle.Host
		for _, host := range pass.Hosts {
			if i := slices.IndexFunc(host.Interfaces, func(line bundle.Evidence) bool { return strings.Contains(line.Text, " "+vip.String()+"/") }); i >= 0 {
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
