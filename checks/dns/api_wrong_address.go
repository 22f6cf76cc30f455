package dns

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	apiPort      = 6443
	ignitionPort = 22623
)

func apiWrongAddress() *lint.Check {
	return &lint.Check{
		ID:    "dns/api-wrong-address",
		Title: "The API name resolves to an address that is not the cluster's",
		Doc: "Requests to the API or the machine-config server fail for five minutes and to the end, at an address that is not the VIP, " +
			"is public while the cluster's networks are not, or is the asking node's own. A public wildcard on the base domain is the usual cause. " +
			"Clouds, whose API address is public, and round-robin records are passed over.",
		Layer:    lint.LayerDNS,
		Needs:    request.Inputs(),
		Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Run:      runAPIWrongAddress,
	}
}

func runAPIWrongAddress(p *lint.Pass) error {
	if p.Cluster.OnCloud() {
		return nil
	}
	dials := request.Ongoing(p.Bundle, recordPatience, func(s request.Failure) bool { return dialsAPIByName(p.Bundle, s) })
	foreign := slices.DeleteFunc(slices.Clone(dials), func(f request.Failure) bool {
		why, _ := whyForeign(p.Bundle, f, dials)
		return why == ""
	})
	if len(foreign) == 0 {
		return nil
	}
	f, first := foreign.Finding(), foreign[0]
	why, certain := whyForeign(p.Bundle, first, dials)
	if certain {
		f.Evidence = append(f.Evidence, p.Cluster.PlatformEvidence)
	} else {
		f.Confidence = lint.Likely
	}
	f.Breaks = slices.Concat(f.Breaks, foreign.Needs(lint.Reach, lint.API), foreign.Needs(lint.Reach, lint.Ignition))
	f.Lacks = foreign.Needs(lint.Resolve, lint.API)
	f.Stops(foreign.Stranded()...)
	name, called := first.Err.Host, first.Err.Host
	if !first.Err.ForAPI() {
		name, called = internalName(p.Bundle, nil), "the API's name"
	}
	f.Summary = fmt.Sprintf("on %s, %s resolves to %s, %s %s", foreign.Who(), called, first.Err.Dialled.Addr(), why, foreign.Quote())
	f.Steps = []lint.Step{
		{Text: "Compare the answer with the address of the API load balancer or VIP.", Command: askHost(foreign.Host(), name)},
		{Text: "Correct the DNS records of api and api-int. If a wildcard on a domain that is not yours answers, " +
			"use a name server that has the cluster's zone, or install under a base domain that you control."},
		{Text: "Confirm that the API answers.", Command: lint.OnHost(foreign.Host(), lint.Shell("curl -k %s", "https://"+name+":6443/readyz"))},
	}
	p.Report(f)
	return nil
}

func dialsAPIByName(b *bundle.Bundle, s request.Failure) bool {
	e := s.Err
	port := e.Dialled.Port()
	if e.Layer != neterr.Connect || e.Proxy || port != apiPort && port != ignitionPort || !s.OfHost() {
		return false
	}
	// oc leaves the URL out, and on the bootstrap host its kubeconfig has the name.
	return isOwnAPI(b, s, e.Host) || e.Path == "" && !e.Loopback() && strings.Contains(s.Last.Text, "Unable to connect to the server")
}

// whyForeign says why the dialled address cannot be the API's, or "".
func whyForeign(b *bundle.Bundle, f request.Failure, all request.Failures) (why string, certain bool) {
	c, address := b.Cluster, f.Err.Dialled.Addr()
	if slices.Contains(c.APIVIPs, address) {
		return "", false
	}
	if slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return owns(h, address) }) || address.IsLoopback() {
		roundRobin := slices.ContainsFunc(all, func(other request.Failure) bool {
			return other.Host == f.Host && other.Err.Host == f.Err.Host && other.Err.Dialled.Addr() != address
		})
		if f.Unit == "ignition" && !roundRobin && !c.SingleNode && (address.IsLoopback() || f.Host != nil && owns(f.Host, address)) {
			return "the host itself, which cannot serve its own config", false
		}
		return "", false
	}
	// The outer name may lead to a floating address or a balancer in front of the VIP.
	if len(c.APIVIPs) > 0 && !c.UserManagedLB && strings.HasPrefix(f.Err.Host, "api-int.") {
		return "not to the API VIP " + c.APIVIPs[0].String(), true
	}
	if !isPublic(address) || nearCluster(b, address) || f.Err.Fault != neterr.Timeout || c.Platform == "OpenStack" || hasCloudName(f) {
		return "", false
	}
	return "a public address that does not answer and is probably not the cluster's load balancer", false
}

func isPublic(address netip.Addr) bool {
	sharedSpace := netip.PrefixFrom(netip.AddrFrom4([4]byte{100, 64, 0, 0}), 10)
	return address.IsGlobalUnicast() && !address.IsPrivate() && !sharedSpace.Contains(address)
}

// nearCluster reports whether the site itself uses addresses like this one.
func nearCluster(b *bundle.Bundle, address netip.Addr) bool {
	const siteBits4, siteBits6 = 16, 48
	site := netip.PrefixFrom(address.WithZone(""), siteBits6)
	if address.Is4() {
		site = netip.PrefixFrom(address, siteBits4)
	}
	if install := b.Cluster.Install; install != nil && slices.ContainsFunc(install.MachineNetworks, site.Overlaps) {
		return true
	}
	return slices.ContainsFunc(b.Cluster.APIVIPs, site.Contains) ||
		slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return slices.ContainsFunc(h.Addresses, site.Contains) })
}

// hasCloudName recognises the host names that clouds give, for bundles that do not name their platform.
func hasCloudName(f request.Failure) bool {
	return f.Log != nil && (strings.HasPrefix(f.Log.LoggedAs, "ip-") || strings.HasSuffix(f.Log.LoggedAs, ".internal"))
}
