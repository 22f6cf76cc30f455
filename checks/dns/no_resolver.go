package dns

import (
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// dhcpPatience covers the wait for a lease at boot.
const dhcpPatience = 2 * time.Minute

// The ways in which a host lacks a name server that works.
const (
	noServer     = "no-server"
	silentServer = "silent"
	noAnswer     = "no-record"
)

func noResolver() *lint.Check {
	return &lint.Check{
		ID:    "dns/no-resolver",
		Title: "A host has no name server that works",
		Doc: "A host without a name server sends its lookups to loopback, where they are refused. This also reports a name server " +
			"that a host cannot reach, and one that cannot resolve the registry or proxy of a needed image. It passes over the first " +
			"two minutes of a boot, errors followed by success, and pods' lookups through the cluster's DNS service.",
		Layer:    lint.LayerDNS,
		Needs:    request.Inputs(),
		Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Run:      runNoResolver,
	}
}

func runNoResolver(p *lint.Pass) error {
	failures := request.Ongoing(p.Bundle, dhcpPatience, func(s request.Failure) bool { return resolverFault(p.Bundle, s) != "" })
	for _, group := range sift.Group(failures, func(f request.Failure) string { return resolverFault(p.Bundle, f) }) {
		p.Report(resolverFinding(p.Bundle, group))
	}
	return nil
}

// resolverFault says what a signal shows about its host's name server, or "".
func resolverFault(b *bundle.Bundle, s request.Failure) string {
	e := s.Err
	if e.Layer != neterr.Lookup {
		return ""
	}
	// A pull is made by the host, whichever pod's status tells of it.
	pull := b.NeededPull(s.Signal)
	onLoopback := e.Resolver.IsLoopback() && !isResolvedStub(e.Resolver)
	fellBack := onLoopback && !answered(e) && e.Fault != neterr.Timeout
	notTheHosts := e.Registry || neterr.IsService(e.Name) || isClusterDNS(e)
	switch {
	case !pull && notTheHosts:
		return ""
	case fellBack && s.OfPlatform() && s.Medium != bundle.InCollection: // a pod on the host's network has the host's file
		return noServer
	case !pull && !s.OfHost():
		return ""
	case hasNoNameserver(s.Host):
		return noServer
	case e.Fault == neterr.NetworkUnreachable:
		return "" // the host has no route, which is no fault of the name server's
	case !answered(e) && (pull || isOwnAPI(b, s, e.Name)):
		return silentServer
	case pull && !neterr.IsService(e.Name):
		return noAnswer
	}
	return ""
}

// isClusterDNS recognises the DNS service by its address in the default service network.
func isClusterDNS(e neterr.Error) bool { return e.Resolver.String() == "172.30.0.10" }

func hasNoNameserver(host *bundle.Host) bool {
	return host != nil && host.Resolver != nil && len(host.Resolver.Nameservers) == 0
}

func resolverFinding(b *bundle.Bundle, failures request.Failures) lint.Finding {
	f := failures.Finding()
	f.Variant = resolverFault(b, failures[0])
	var names lint.Subject // any, unless the server answers
	if f.Variant == noAnswer {
		names = lint.Registries
	}
	f.Breaks = slices.Concat(f.Breaks, failures.Needs(lint.Resolve, names), failures.Needs(lint.Pull, lint.Registries))
	f.Stops(request.Stranded(failures.Hosts())...)
	e, host := failures[0].Err, failures.Host()
	server := "the name server"
	if e.Resolver.IsValid() {
		server += " " + e.Resolver.String()
	}
	var what, fix string
	switch f.Variant {
	case noServer:
		what = "no nameserver is set in /etc/resolv.conf, so lookups go to loopback"
		fix = "Give the host a name server: nameserver= beside a static ip= on the kernel command line, DHCP's DNS option, " +
			"or ipv4.dns in its NetworkManager profile. Restore /etc/resolv.conf if it is gone."
		if hasNoNameserver(host) {
			f.Confidence = lint.Confirmed
			f.Evidence = append(f.Evidence, bundle.Evidence{Path: host.Resolver.Path, Text: "no nameserver line"})
		} else if host != nil && host.Resolver != nil && slices.ContainsFunc(host.Resolver.Nameservers, isRemote) {
			f.Confidence = lint.Likely
			what = "lookups go to loopback, as if /etc/resolv.conf had no nameserver, though it has one now"
			fix = "Restart the failing service, which may have read the file before it was written."
		}
	case silentServer:
		what = server + " does not answer"
		fix = "Start that server, open port 53 (UDP and TCP) to it, or give the host a resolver that it can reach."
	default:
		what = server + " has no address for it, so no image can be pulled from there"
		fix = "Add the record, let the name server forward outside names, or give the host a resolver that does."
	}
	f.Summary = fmt.Sprintf("%s cannot resolve %s: %s %s", failures.Who(), e.Name, what, failures.Quote())
	f.Steps = []lint.Step{
		{Text: "See which servers the host has.", Command: lint.OnHost(host, "cat /etc/resolv.conf; nmcli -f IP4.DNS,IP6.DNS device show")},
		{Text: fix},
		{Text: "Confirm that the name resolves.", Command: lint.OnHost(host, lint.Shell("getent hosts %s", e.Name))},
	}
	if failures[0].Unit == "ignition" {
		f.Steps[0] = lint.Step{
			Text:    "The host is still in its initramfs, without SSH: read ip= and nameserver= on its console, and try the name from a host beside it.",
			Command: lint.Shell("getent hosts %s", e.Name),
		}
		f.Steps[2] = lint.Step{Text: "Boot it again, and look for 'GET result: OK' on its console."}
	}
	return f
}

func isRemote(n bundle.Nameserver) bool { return !n.Address.IsLoopback() }
