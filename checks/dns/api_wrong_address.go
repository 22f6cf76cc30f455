package dns

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const (
	apiPort      = 6443
	ignitionPort = 22623
	notTheVIP    = "not-the-vip"
)

func apiWrongAddress() finder.Finder {
	return request.Finder("dns/api-wrong-address", findStrayDials, "stray api called vip")
}

func findStrayDials(b *bundle.Bundle) (matches []finder.Match) {
	if b.Cluster.OnCloud() {
		return nil
	}
	dials := request.Ongoing(b, recordPatience, func(s request.Failure) bool { return dialsAPIByName(b, s) })
	for _, dial := range dials {
		m := dial.Match(finder.Captures{"stray": strayOf(b, dial, dials), "api": internalName(b, nil)})
		if dial.Err.ForAPI() {
			m.Captures["api"], m.Captures["called"] = dial.Err.Host, dial.Err.Host
		}
		if m.Captures["stray"] == notTheVIP {
			m.Captures["vip"], m.Evidence = b.Cluster.APIVIPs[0].String(), []bundle.Evidence{b.Cluster.PlatformEvidence}
		}
		matches = append(matches, m)
	}
	return matches
}

func dialsAPIByName(b *bundle.Bundle, s request.Failure) bool {
	e := s.Err
	toAPIPort := e.Dialled.Port() == apiPort || e.Dialled.Port() == ignitionPort
	direct := e.Layer == neterr.Connect && !e.Proxy
	if !direct || !toAPIPort || !s.OfHost() {
		return false
	}
	// oc leaves the URL out, and on the bootstrap host its kubeconfig has the name.
	byOC := e.Path == "" && !e.Loopback() && strings.Contains(s.Last.Text, "Unable to connect to the server")
	return byOC || isOwnAPI(b, s, e.Host)
}

// strayOf says why a dialled address cannot be the API's, or "" if it may be right.
func strayOf(b *bundle.Bundle, f request.Failure, all request.Failures) string {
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
		return "itself"
	case own, slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return owns(h, address) }):
		return ""
	// The outer name may lead to a floating address or a balancer in front of the VIP.
	case len(c.APIVIPs) > 0 && !c.UserManagedLB && strings.HasPrefix(f.Err.Host, "api-int."):
		return notTheVIP
	case !isPublic(address), nearCluster(b, address), f.Err.Fault != neterr.Timeout, c.Platform == "OpenStack", hasCloudName(f):
		return ""
	}
	return "public"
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
