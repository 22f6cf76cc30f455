package probes

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/probe"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var kindNetwork = bundle.Kind{Group: "config.openshift.io", Name: "Network"}

func pathMTU() finder.Finder {
	return finder.Finder{
		ID: "probe/path-mtu", Captures: "target at have lost passed reported payload", Kinds: []bundle.Kind{kindNetwork}, Find: eachHost(findNarrowPaths),
		Needs: need(func(r *probe.Results) int { return len(r.Paths) }),
	}
}

// tunnelled returns the size of the pod network's largest packet on the wire, or 0.
func tunnelled(b *bundle.Bundle) int {
	type network struct {
		Status struct {
			NetworkType       string
			ClusterNetworkMTU int
		}
	}
	for _, n := range bundle.All[network](b, kindNetwork) {
		if header, known := map[string]int{"OVNKubernetes": 58, "OpenShiftSDN": 50}[n.Fields.Status.NetworkType]; known && n.Fields.Status.ClusterNetworkMTU > 0 {
			return n.Fields.Status.ClusterNetworkMTU + header
		}
	}
	return 0
}

func findNarrowPaths(b *bundle.Bundle, host *bundle.Host) (matches []finder.Match) {
	for _, p := range host.Probes.Paths {
		if p.SmallAnswered < probe.Pings || p.Lost == 0 {
			continue
		}
		// TCP adapts to a router that reports its MTU. A tunnel does not.
		needed := tunnelled(b)
		fits := needed > 0 && needed <= cmp.Or(p.Reported, p.Passed)
		if p.Reported > 0 && fits {
			continue
		}
		m := proven(host, finder.Captures{
			"target": nameOf(b, p.Address), "at": p.Address, "have": size(p.MTU), "lost": size(p.Lost), "passed": size(p.Passed),
			"reported": size(p.Reported), "payload": size(p.MTU - headers(p.Address)),
		}, cite(p.Place, p))
		switch {
		case p.Reported == 0 && p.Passed == 0:
			m.Standing = bundle.Unproven
		case !fits && (p.Reported == 0 || needed > 0):
			m.Severity = lint.Error
		}
		matches = append(matches, m)
	}
	return matches
}

func size(bytes int) string {
	if bytes == 0 {
		return ""
	}
	return strconv.Itoa(bytes)
}

func headers(address string) int {
	if strings.Contains(address, ":") {
		return 48
	}
	return 28
}
