package dns

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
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
	foreign := sift.Where(dials, func(f request.Failure) bool { return strayOf(p.Bundle, f, dials) != "" })
	if len(foreign) == 0 {
		return nil
	}
	f, first := foreign.Finding(), foreign[0]
	stray := strayOf(p.Bundle, first, dials)
	why, fix := stray.words(p.Cluster)
	if f.Variant = string(stray); stray == notTheVIP {
		f.Evidence = append(f.Evidence, p.Cluster.PlatformEvidence)
	} else {
		f.Confidence = lint.Likely
	}
	f.Breaks = slices.Concat(f.Breaks, foreign.Needs(lint.Reach, lint.API), foreign.Needs(lint.Reach, lint.Ignition))
	f.Lacks = foreign.Needs(lint.Resolve, lint.API)
	f.Stops(request.Stranded(foreign.Hosts())...)
	name, called := first.Err.Host, first.Err.Host
	if !first.Err.ForAPI() {
		name, called = internalName(p.Bundle, nil), "the API's name"
	}
	f.Summary = fmt.Sprintf("on %s, %s resolves to %s, %s %s", foreign.Who(), called, first.Err.Dialled.Addr(), why, foreign.Quote())
	f.Steps = []lint.Step{
		{Text: "Compare the answer with the address of the API load balancer or VIP.", Command: askHost(foreign.Host(), name)},
		{Text: fix},
		{Text: "Confirm that the API answers.", Command: lint.OnHost(foreign.Host(), askAPI(name))},
	}
	p.Report(f)
	return nil
}

func dialsAPIByName(b *bundle.Bundle, s request.Failure) bool {
	e := s.Err
	toAPIPort := e.Dialled.Port() == apiPort || e.Dialled.Port() == ignitionPort
	if direct := e.Layer == neterr.Connect && !e.Proxy; !direct || !toAPIPort || !s.OfHost() {
		return false
	}
	// oc leaves the URL out, and on the bootstrap host its kubeconfig has the name.
	byOC := e.Path == "" && !e.Loopback() && strings.Contains(s.Last.Text, "Unable to connect to the server")
	return byOC || isOwnAPI(b, s, e.Host)
}

// stray is a reason why a dialled address cannot be the API's.
type stray string

const (
	itself        stray = "itself"
	notTheVIP     stray = "not-the-vip"
	publicAddress stray = "public"
)

func (s stray) words(c bundle.Cluster) (why, fix string) {
	switch s {
	case itself:
		return "the host itself, which cannot serve its own config", "Point the DNS record of api-int at the API load balancer, not at this host."
	case notTheVIP:
		return "not to the API VIP " + c.APIVIPs[0].String(), "Point the DNS record of api-int at the API VIP, or ask a name server that does."
	}
	return "a public address that does not answer and is probably not the cluster's load balancer",
		"Correct the DNS records of api and api-int. If a wildcard on a domain that is not yours answers, " +
			"use a name server that has the cluster's zone, or install under a base domain that you control."
}

// strayOf returns "" for an address that may be right.
func strayOf(b *bundle.Bundle, f request.Failure, all request.Failures) stray {
	c, address := b.Cluster, f.Err.Dialled.Addr()
	roundRobin := slices.ContainsFunc(all, func(other request.Failure) bool {
		return other.Host == f.Host && other.Err.Host == f.Err.Host && other.Err.Dialled.Addr() != address
	})
	own := address.IsLoopback() || f.Host != nil && owns(f.Host, address)
	needsAnother := f.Unit == "ignition" && !c.SingleNode
	switch {
	case slices.Contains(c.APIVIPs, address):
		return ""
	case own && needsAnother && !roundRobin:
		return itself
	case own, slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return owns(h, address) }):
		return ""
	// The outer name may lead to a floating address or a balancer in front of the VIP.
	case len(c.APIVIPs) > 0 && !c.UserManagedLB && strings.HasPrefix(f.Err.Host, "api-int."):
		return notTheVIP
	case !isPublic(address), nearCluster(b, address), f.Err.Fault != neterr.Timeout, c.Platform == "OpenStack", hasCloudName(f):
		return ""
	}
	return publicAddress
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
