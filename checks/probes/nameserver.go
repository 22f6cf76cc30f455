package probes

import (
	"slices"

	"github.com/bundlelint/bundlelint/internal/probe"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func nameserverLacksName() finder.Finder {
	return finder.Finder{
		ID: "probe/nameserver-lacks-name", Captures: "wanted bad good how", Find: eachHost(findBadNameservers),
		Needs: need(func(r *probe.Results) int { return len(r.Lookups) }),
	}
}

func findBadNameservers(b *bundle.Bundle, host *bundle.Host) (matches []finder.Match) {
	lookups := sift.Where(host.Probes.Lookups, func(l probe.Lookup) bool { return l.Of == probe.API })
	// Where the hosts serve the name themselves, the site's servers are not meant to know it.
	if len(lookups) == 0 || lookups[0].ServedLocally || len(b.Cluster.APIVIPs) > 0 && !b.Cluster.UserManagedLB || b.Cluster.HostedDNS {
		return nil
	}
	servers := sift.Where(lookups, func(l probe.Lookup) bool { return l.Server != "" })
	having := slices.IndexFunc(servers, func(l probe.Lookup) bool { return l.Outcome == probe.OK })
	failing := slices.IndexFunc(lookups, func(l probe.Lookup) bool { return l.Server == "" && l.Outcome.Failed() })
	missing := failing >= 0 && !slices.ContainsFunc(servers, func(l probe.Lookup) bool { return l.Outcome != probe.NoRecord })
	if having < 0 && !missing {
		return nil
	}
	for _, l := range sift.Where(servers, func(l probe.Lookup) bool { return l.Outcome.Failed() }) {
		m := proven(host, finder.Captures{"wanted": l.Name, "bad": l.Server, "how": string(l.Outcome)}, cite(l.Place, l))
		if having >= 0 {
			m.Captures["good"], m.Evidence = servers[having].Server, append(m.Evidence, cite(servers[having].Place, servers[having]))
		}
		if failing >= 0 {
			m.Severity, m.Evidence = lint.Error, append(m.Evidence, cite(lookups[failing].Place, lookups[failing]))
		}
		matches = append(matches, m)
	}
	return matches
}
