package probes

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/bundlelint/bundlelint/internal/probe"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func balancerDown() finder.Finder {
	return finder.Finder{
		ID: "probe/balancer-down", Captures: "front at ready how partly isVIP", Find: eachHost(findDeadFront),
		Needs: need(func(r *probe.Results) int { return len(r.Connections) }),
	}
}

func connections(host *bundle.Host, of probe.Target) []probe.Connection {
	return sift.Where(host.Probes.Connections, func(c probe.Connection) bool { return c.Of == of })
}

func getsThrough(host *bundle.Host) bool {
	return slices.ContainsFunc(connections(host, probe.API), func(c probe.Connection) bool { return c.Outcome == probe.OK })
}

func findDeadFront(b *bundle.Bundle, host *bundle.Host) (matches []finder.Match) {
	tries, servers := connections(host, probe.API), connections(host, probe.APIServer)
	unproven := func(c probe.Connection) bool { return !c.Outcome.Failed() || c.Outcome == probe.Unresolved }
	if len(tries) == 0 || slices.ContainsFunc(tries, unproven) {
		return nil
	}
	front, partly := tries[0], slices.ContainsFunc(b.Hosts, getsThrough)
	at := cmp.Or(front.Address, front.Host)
	// Many cloud balancers do not serve their own targets.
	hairpin := front.Outcome == probe.Timeout && (b.Cluster.OnCloud() || b.Cluster.Platform == "" && partly) &&
		(host.Role == bundle.Bootstrap || host.Role == bundle.Master && partly)
	if hairpin || slices.ContainsFunc(servers, func(c probe.Connection) bool { return c.Host == at && c.Port == front.Port }) {
		return nil
	}
	for _, server := range sift.Where(servers, func(c probe.Connection) bool { return c.Status == 200 }) {
		matches = append(matches, proven(host, finder.Captures{
			"front": front.Endpoint(), "at": at, "ready": nameOf(b, server.Host), "how": string(front.Outcome), "partly": strconv.FormatBool(partly),
			"isVIP": strconv.FormatBool(servedAt(b, at) == "api" && !b.Cluster.UserManagedLB),
		}, cite(front.Place, front), cite(server.Place, server)))
	}
	return matches
}
