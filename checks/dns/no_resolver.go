package dns

import (
	"cmp"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// dhcpPatience covers the wait for a lease at boot.
const dhcpPatience = 2 * time.Minute

const noServer = "no-server"

func noResolver() finder.Finder {
	return request.Finder("dns/no-resolver", findResolverFaults, "trouble nameserver")
}

func findResolverFaults(b *bundle.Bundle) (matches []finder.Match) {
	for _, f := range request.Ongoing(b, dhcpPatience, func(s request.Failure) bool { return resolverFault(b, s) != "" }) {
		m := f.Match(finder.Captures{"trouble": resolverFault(b, f)})
		if hasNoNameserver(f.Host) {
			m.Standing, m.Evidence = bundle.Lasting, []bundle.Evidence{{Path: f.Host.Resolver.Path, Text: "no nameserver line"}}
		} else if file := cmp.Or(f.Host, &bundle.Host{}).Resolver; file != nil && slices.ContainsFunc(file.Nameservers, isRemote) {
			m.Captures["nameserver"] = "remote"
		}
		matches = append(matches, m)
	}
	return matches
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
		return "silent"
	case pull && !neterr.IsService(e.Name):
		return "no-record"
	}
	return ""
}

// isClusterDNS recognises the DNS service by its address in the default service network.
func isClusterDNS(e neterr.Error) bool { return e.Resolver.String() == "172.30.0.10" }

func hasNoNameserver(host *bundle.Host) bool {
	return host != nil && host.Resolver != nil && len(host.Resolver.Nameservers) == 0
}

func isRemote(n bundle.Nameserver) bool { return !n.Address.IsLoopback() }
