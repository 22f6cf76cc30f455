package probes

import (
	"slices"
	"strconv"

	"github.com/bundlelint/bundlelint/internal/probe"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func portBlocked() finder.Finder {
	return finder.Finder{
		ID: "probe/port-blocked", Captures: "target at number how", Find: eachHost(findBlockedPorts),
		Needs: need(func(r *probe.Results) int { return len(r.Connections) }),
	}
}

func findBlockedPorts(b *bundle.Bundle, host *bundle.Host) (matches []finder.Match) {
	for _, c := range host.Probes.Connections {
		target := b.Host(c.Host)
		switch {
		case c.Of != probe.Master && c.Of != probe.APIServer, target == host:
			continue
		case target != nil && target.Role == bundle.Bootstrap && !b.Change.Bootstrapping:
			continue // one that is left over may be fenced off
		case host.Role == bundle.Bootstrap && !b.Change.Bootstrapping && !reaches(host, c.Host):
			continue
		}
		witness, open := openFrom(b, c)
		blocked := c.Outcome == probe.Timeout || c.Outcome == probe.Unreachable
		if witness == nil || !blocked && (c.Outcome != probe.Refused || !listens(target, c.Port)) {
			continue
		}
		captures := finder.Captures{"target": nameOf(b, c.Host), "at": c.Host, "number": strconv.Itoa(c.Port), "how": string(c.Outcome)}
		m := proven(host, captures, cite(c.Place, c), cite(open.Place, open))
		if !blocked {
			m.Standing = bundle.Unproven // the server may have restarted between the two probes
		}
		if target != nil {
			m.Subjects = append(m.Subjects, lint.Host(target.Name))
		}
		matches = append(matches, m)
	}
	return matches
}

// openFrom returns a host that did connect to the same address and port, and its result.
func openFrom(b *bundle.Bundle, tried probe.Connection) (*bundle.Host, probe.Connection) {
	for _, host := range b.Hosts {
		for _, c := range host.Probes.Connections {
			if c.Host == tried.Host && c.Port == tried.Port && c.Outcome == probe.OK {
				return host, c
			}
		}
	}
	return nil, probe.Connection{}
}

func reaches(host *bundle.Host, address string) bool {
	return slices.ContainsFunc(host.Probes.Connections, func(c probe.Connection) bool { return c.Host == address && c.Outcome == probe.OK })
}

func listens(host *bundle.Host, port int) bool {
	return host != nil && host.Sockets != nil &&
		slices.ContainsFunc(host.Sockets.List, func(l bundle.Listener) bool { return l.Protocol == "tcp" && l.Port == port })
}
