package probes

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/probe"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func duplicateAddress() finder.Finder {
	return finder.Finder{
		ID: "probe/duplicate-address", Captures: "at owner holder mac nic serves", Find: eachHost(findSecondHolders),
		Needs: need(func(r *probe.Results) int { return len(r.Claims) }),
	}
}

func findSecondHolders(b *bundle.Bundle, host *bundle.Host) (matches []finder.Match) {
	if b.Cluster.OnCloud() {
		return nil // there the network itself answers ARP
	}
	for _, c := range host.Probes.Claims {
		macs := sift.Where(c.Others, func(mac string) bool { return mac != c.GatewayMAC && !answersForMany(b, mac) })
		if c.OwnMAC != "" {
			macs = slices.Insert(macs, 0, c.OwnMAC)
		}
		holders := sift.Group(macs, func(mac string) string { return holderOf(b, mac) })
		if len(holders) < 2 {
			continue
		}
		known := false
		for _, of := range holders {
			captures := finder.Captures{"at": c.Address, "holder": holderOf(b, of[0]), "mac": of[0], "nic": c.Interface, "serves": servedAt(b, c.Address)}
			m := proven(host, captures, cite(c.Place, c))
			if m.Subjects = nil; b.Host(c.Address) != nil {
				captures["owner"], m.Subjects = nameOf(b, c.Address), []lint.Subject{lint.Host(nameOf(b, c.Address))}
			}
			known, matches = known || hostWith(b, of[0]) != nil, append(matches, m)
		}
		// Two strangers may be two interfaces of one machine.
		for i := len(matches) - len(holders); !known && i < len(matches); i++ {
			matches[i].Standing = bundle.Unproven
		}
	}
	return matches
}

func hostWith(b *bundle.Bundle, mac string) *bundle.Host {
	for _, host := range b.Hosts {
		if slices.ContainsFunc(host.Probes.Claims, func(c probe.Claim) bool { return c.OwnMAC == mac }) ||
			slices.ContainsFunc(host.Interfaces, func(line bundle.Evidence) bool { return strings.Contains(line.Text, "link/ether "+mac) }) {
			return host
		}
	}
	return nil
}

func holderOf(b *bundle.Bundle, mac string) string {
	if host := hostWith(b, mac); host != nil {
		return host.Label()
	}
	return "a machine with the MAC address " + mac
}

// answersForMany tells a proxy for ARP, which contests the addresses of several hosts.
func answersForMany(b *bundle.Bundle, mac string) bool {
	contested := sift.Where(b.Hosts, func(host *bundle.Host) bool {
		return slices.ContainsFunc(host.Probes.Claims, func(c probe.Claim) bool { return c.OwnMAC != "" && slices.Contains(c.Others, mac) })
	})
	return len(contested) > 1 && hostWith(b, mac) == nil
}

func servedAt(b *bundle.Bundle, address string) string {
	switch ip, _ := netip.ParseAddr(address); { // a bad one is no VIP
	case slices.Contains(b.Cluster.APIVIPs, ip):
		return "api"
	case slices.Contains(b.Cluster.IngressVIPs, ip):
		return "routes"
	}
	return ""
}
