package dns

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func missingLocalNameserver() *lint.Check {
	return &lint.Check{
		ID:    "dns/missing-local-nameserver",
		Title: "The local CoreDNS that serves api-int is not a host's first name server",
		Doc: "On platforms with API VIPs, and on clouds with cluster-hosted DNS, each host runs a CoreDNS that alone knows api-int. " +
			"It must come first in /etc/resolv.conf: as 127.0.0.1 on the bootstrap host, and as the node's own address elsewhere. " +
			"Without a resolv.conf, the server named in a failed lookup stands in, and the finding is likely. " +
			"Other platforms, hosts with systemd-resolved, and the bootstrap of assisted and single-node installs are passed over.",
		Layer:    lint.LayerDNS,
		Needs:    []lint.Input{lint.NeedHost("resolv.conf", func(h *bundle.Host) bool { return h.Resolver != nil })},
		Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Run:      runMissingLocalNameserver,
	}
}

// misdirected is a host that asks another server first.
type misdirected struct {
	host  *bundle.Host
	asked netip.Addr
	// line is nil where only the failed lookups tell.
	line    *bundle.Evidence
	lookups request.Failures
}

func runMissingLocalNameserver(p *lint.Pass) error {
	if p.Cluster.Platform == "" {
		if slices.ContainsFunc(p.Hosts, func(h *bundle.Host) bool { return h.Resolver != nil }) {
			p.NotChecked("the bundle does not name its platform")
		}
		return nil
	}
	lookups := apiLookups(p.Bundle)
	var bootstrap, nodes []misdirected
	for _, host := range p.Hosts {
		switch m, wrong := misdirection(p.Bundle, host, lookups); {
		case wrong && host.Role == bundle.Bootstrap:
			bootstrap = append(bootstrap, m)
		case wrong:
			nodes = append(nodes, m)
		}
	}
	for _, hosts := range [][]misdirected{bootstrap, nodes} {
		if len(hosts) > 0 {
			p.Report(misdirectionFinding(p.Bundle, hosts))
		}
	}
	return nil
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

func misdirectionFinding(b *bundle.Bundle, all []misdirected) lint.Finding {
	f := lint.Finding{Severity: lint.Warning, Confidence: lint.Likely}
	var hosts []*bundle.Host
	var asked []string
	for _, m := range all {
		hosts, asked = append(hosts, m.host), append(asked, m.asked.String())
		f.Subjects = append(f.Subjects, lint.Host(m.host.Name))
		f.Breaks = append(f.Breaks, lint.Need{Capability: lint.Resolve, Of: lint.API, From: lint.Host(m.host.Name)})
		if m.line != nil {
			f.Confidence, f.Evidence = lint.Confirmed, append(f.Evidence, *m.line)
		}
		if len(m.lookups) > 0 {
			f.Observe(m.lookups[0].Signal)
		}
		// A node gets by where the site's DNS has api-int too, and has a plain file until its first image is pulled.
		if len(m.lookups) > 0 || m.host.Role == bundle.Bootstrap {
			f.Severity = lint.Error
		}
	}
	f.Evidence = append(f.Evidence, b.Cluster.PlatformEvidence)
	// The script that writes the entry comes from an image.
	for _, host := range hosts {
		f.Lacks = append(f.Lacks, lint.Need{Capability: lint.Resolve, Of: lint.Registries, From: lint.Host(host.Name)})
		if f.Confidence == lint.Likely || f.Severity == lint.Warning {
			f.Lacks = append(f.Lacks, lint.Need{Capability: lint.Pull, Of: lint.Registries, From: lint.Host(host.Name)})
		}
	}
	host, want, script := hosts[0], "the node's own address", "resolv-prepender"
	if host.Role == bundle.Bootstrap {
		want, script = "127.0.0.1", "local-dns-prepender"
	}
	f.Summary = fmt.Sprintf("the first nameserver on %s is %s, not %s, so the local CoreDNS that serves api-int on %s is not asked",
		phrase.Hosts(hosts), phrase.List(asked), want, b.Cluster.Platform)
	if f.Confidence == lint.Likely {
		f.Summary = fmt.Sprintf("lookups of api-int on %s go to %s, so /etc/resolv.conf probably lacks %s, where the local CoreDNS serves that name on %s",
			phrase.Hosts(hosts), phrase.List(asked), want, b.Cluster.Platform)
	}
	f.Steps = []lint.Step{
		{
			Text:    "See the file, and why NetworkManager's dispatcher script did not add the entry (it needs a '# Generated by' line).",
			Command: lint.OnHost(host, lint.Shell("cat /etc/resolv.conf; sudo journalctl -b -g %s", script)),
		},
		prependStep(host),
		{Text: "Confirm that api-int resolves.", Command: lint.OnHost(host, lint.Shell("getent hosts %s", internalName(b, all[0].lookups)))},
	}
	return f
}

func prependStep(host *bundle.Host) lint.Step {
	address := "NODE_ADDRESS"
	if host.Role == bundle.Bootstrap {
		address = "127.0.0.1"
	} else if len(host.Addresses) > 0 {
		address = host.Addresses[0].String()
	}
	return lint.Step{
		Text:    "Put the entry first. NetworkManager may rewrite the file, so repair the script as well.",
		Command: lint.OnHost(host, lint.Shell("sudo sed -i %s /etc/resolv.conf", "1i nameserver "+address)),
	}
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
