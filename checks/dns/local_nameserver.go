package dns

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func missingLocalNameserver() finder.Finder {
	return finder.Finder{
		ID: "dns/missing-local-nameserver", Captures: "asked want entry script api harmed", Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Needs: []lint.Input{lint.NeedHost("resolv.conf", hasResolver)}, Find: findMisdirected,
	}
}

func hasResolver(h *bundle.Host) bool { return h.Resolver != nil }

// misdirected is a host that asks another server first.
type misdirected struct {
	host  *bundle.Host
	asked netip.Addr
	// line is nil where only the failed lookups tell.
	line    *bundle.Evidence
	lookups request.Failures
}

func findMisdirected(p *lint.Pass, report finder.Report) {
	if p.Cluster.Platform == "" {
		if slices.ContainsFunc(p.Hosts, hasResolver) {
			p.NotChecked("the bundle does not name its platform")
		}
		return
	}
	lookups := apiLookups(p.Bundle)
	for _, hosts := range sift.Group(p.Hosts, func(h *bundle.Host) bool { return h.Role == bundle.Bootstrap }) {
		var matches []finder.Match
		for _, host := range hosts {
			if m, wrong := misdirection(p.Bundle, host, lookups); wrong {
				matches = append(matches, m.matches(p.Bundle)...)
			}
		}
		report(matches...)
	}
}

// hasLocalDNS reports whether a host of this role is meant to ask a CoreDNS of its own.
func hasLocalDNS(b *bundle.Bundle, role bundle.Role) bool {
	c := b.Cluster
	onPremises := slices.Contains([]string{"BareMetal", "OpenStack", "oVirt", "Nutanix", "VSphere"}, c.Platform)
	switch {
	case role == "" || !onPremises:
		return role != "" && c.HostedDNS
	case role != bundle.Bootstrap:
		return len(c.APIVIPs) > 0
	case c.Platform == "VSphere":
		return len(c.APIVIPs) > 0 && !c.UserManagedLB
	}
	return true
}

// bootstrapsInPlace reports whether a future node plays the bootstrap host, which has a set-up of its own.
func bootstrapsInPlace(b *bundle.Bundle, host *bundle.Host) bool {
	return b.Cluster.SingleNode || host.Node != nil || slices.ContainsFunc(host.Logs, func(log *bundle.Log) bool {
		return log.Unit == "agent" || strings.HasPrefix(log.Unit, "assisted-")
	})
}

func misdirection(b *bundle.Bundle, host *bundle.Host, lookups request.Failures) (misdirected, bool) {
	m := misdirected{host: host}
	if !hasLocalDNS(b, host.Role) || host.Role == bundle.Bootstrap && bootstrapsInPlace(b, host) {
		return m, false
	}
	for _, f := range lookups {
		// Ignition runs before any CoreDNS can.
		if f.Host == host && f.OfHost() && f.Unit != "ignition" {
			m.lookups = append(m.lookups, f)
		}
	}
	switch resolver := host.Resolver; {
	case resolver == nil && len(m.lookups) > 0:
		m.asked = m.lookups[0].Err.Resolver
	case resolver != nil && len(resolver.Nameservers) > 0 && !mentions(resolver, "systemd-resolved"):
		m.asked, m.line = resolver.Nameservers[0].Address, &resolver.Nameservers[0].Evidence
	}
	switch {
	case !m.asked.IsValid() || isResolvedStub(m.asked):
		return m, false
	case host.Role == bundle.Bootstrap:
		return m, !m.asked.IsLoopback()
	case owns(host, m.asked):
		return m, false
	}
	prepended := host.Resolver != nil && mentions(host.Resolver, "resolv prepender")
	addressesKnown := host.Node != nil && len(host.Addresses) > 0 || len(host.Interfaces) > 0
	// Otherwise the address may be a second one of the host's, or the DNS VIP of releases before 4.6.
	plainFile := !prepended && len(host.Addresses) > 0
	certain := !hasDNSVIP(b.Cluster.Version) && (addressesKnown || plainFile)
	return m, certain || len(m.lookups) > 0 && !prepended
}

func mentions(resolver *bundle.Resolver, program string) bool {
	return slices.ContainsFunc(resolver.Comments, func(comment string) bool { return strings.Contains(comment, program) })
}

func owns(host *bundle.Host, address netip.Addr) bool {
	address = address.WithZone("")
	return slices.Contains(host.Addresses, address) || slices.ContainsFunc(host.Interfaces, func(line bundle.Evidence) bool {
		return strings.Contains(line.Text, " "+address.String()+"/")
	})
}

func hasDNSVIP(version string) bool {
	var minor int
	_, err := fmt.Sscanf(version, "4.%d", &minor)
	return err == nil && minor < 6
}

func (m misdirected) matches(b *bundle.Bundle) []finder.Match {
	file := finder.Match{Host: m.host, Subjects: []lint.Subject{lint.Host(m.host.Name)}, Standing: bundle.Unproven}
	file.Captures = finder.Captures{"asked": m.asked.String(), "api": internalName(b, m.lookups)}
	if m.line != nil {
		file.Standing, file.Evidence = bundle.Lasting, []bundle.Evidence{*m.line}
	}
	if m.host.Role == bundle.Bootstrap {
		file.Captures["want"], file.Captures["entry"], file.Captures["script"] = "127.0.0.1", "1i nameserver 127.0.0.1", "local-dns-prepender"
	} else if len(m.host.Addresses) > 0 {
		file.Captures["entry"] = "1i nameserver " + m.host.Addresses[0].String()
	}
	// A node gets by where the site's DNS has api-int too, and has a plain file until its first image is pulled.
	if len(m.lookups) > 0 || m.host.Role == bundle.Bootstrap {
		file.Severity, file.Captures["harmed"] = lint.Error, "true"
	}
	context := finder.Match{Evidence: []bundle.Evidence{b.Cluster.PlatformEvidence}}
	if len(m.lookups) > 0 {
		context.Signal = m.lookups[0].Signal
	}
	return []finder.Match{file, context}
}

func internalName(b *bundle.Bundle, lookups request.Failures) string {
	switch {
	case len(lookups) > 0:
		return lookups[0].Err.Name
	case b.Cluster.Domain != "":
		return "api-int." + b.Cluster.Domain
	}
	return "api-int.CLUSTER_DOMAIN"
}
