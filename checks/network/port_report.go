package network

import (
	"maps"
	"slices"
	"strconv"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// holder returns the first holder that has a name, or a zero claim.
func (c clash) holder() claim {
	for _, h := range c.holders {
		if h.program != "" {
			return h
		}
	}
	return claim{}
}

func (c clash) confirmed() bool {
	seen := slices.ContainsFunc(c.holders, func(h claim) bool { return h.basis != fromHabit })
	if c.latent() {
		return c.holders[0].basis == fromSocket || c.holders[0].basis == fromHAProxy
	}
	return c.certain || seen
}

func (t portTable) matches(group []clash) []finder.Match {
	lead := group[max(0, slices.IndexFunc(group, func(c clash) bool { return c.holder().program != "" }))]
	matches := finder.Each(slices.Insert(slices.Clone(group), 0, lead), t.match)
	maps.Copy(matches[0].Captures, namesIn(lead, group))
	if slices.ContainsFunc(group, func(c clash) bool { return c.program == "network-operator" && !c.survived }) {
		// Nodes that have their plugin keep it.
		for _, host := range slices.DeleteFunc(slices.Clone(t.Hosts), isReady) {
			matches = append(matches, finder.Match{Host: host, Captures: finder.Captures{"unconfigured": "true"}})
		}
	}
	return matches
}

func (t portTable) match(c clash) finder.Match {
	_, routers := routerPods(t.Bundle)
	m := finder.Match{Signal: finder.Times(c.Origin, c.seen), Standing: bundle.Unproven, Evidence: c.story(), Captures: finder.Captures{
		"loser": c.program, "holder": c.holder().program, "wanted": c.String(), "socket": ":" + strconv.Itoa(c.port),
		"namespace": c.Namespace, "pod": c.Pod, "unit": c.Unit, "routerless": strconv.FormatBool(len(routers) == 0), "remedy": t.remedy(c),
	}}
	if c.Host != nil {
		// The fault is the host's, so that is the first subject.
		m.Signal.Origin, m.Subjects = bundle.Origin{Host: c.Host}, lint.SubjectsOf(c.Origin)
		m.Part = m.Subjects[len(m.Subjects)-1]
	}
	if c.confirmed() {
		m.Standing = bundle.Lasting
	}
	if c.udp {
		m.Captures["flags"] = "u"
	}
	if !c.survived {
		m.Captures["stopped"] = "true"
	}
	if !c.survived && c.OfPlatform() {
		m.Severity = lint.Error
	}
	return m
}

// story puts who has the port before who failed to get it, and then what backs up each.
func (c clash) story() []bundle.Evidence {
	var held []bundle.Evidence
	for i, h := range c.holders {
		if i == 0 || h.basis != c.holders[i-1].basis {
			held = append(held, h.evidence)
		}
	}
	failed := slices.Concat(c.proof[:min(1, len(c.proof))], []bundle.Evidence{c.evidence}, c.proof[min(1, len(c.proof)):])
	if len(held) == 0 || c.holders[0].basis == fromHabit {
		return append(failed, held...)
	}
	return slices.Concat(held[:1], failed[:1], held[1:], failed[1:])
}

func namesIn(lead clash, group []clash) finder.Captures {
	var losers, holders []string
	var hosts []*bundle.Host
	for _, c := range group {
		// An operator's message only repeats what one of its pods said.
		repeats := c.Object != nil && c.Pod == "" && len(losers) > 0
		if c.program != "" && !repeats {
			losers = append(losers, c.program)
		}
		if name := c.holder().program; name != "" {
			holders = append(holders, name)
		}
		if c.Host != nil && c.Host.Name != bundle.UnknownHost && !slices.Contains(hosts, c.Host) {
			hosts = append(hosts, c.Host)
		}
	}
	names := finder.Captures{
		"losers": phrase.List(losers), "need": agree(losers, "needs", "need"), "holders": phrase.List(holders), "hold": agree(holders, "holds", "hold"),
	}
	if len(hosts) == 1 {
		names["where"] = hosts[0].Label()
	} else if len(hosts) > 1 {
		names["where"] = phrase.Count(len(hosts), "host")
	}
	if lead.holder().basis == fromHabit {
		names["hold"] = "probably " + names["hold"]
	}
	if lead.unscheduled {
		names["state"] = "unscheduled"
	} else if lead.latent() && lead.survived {
		names["state"] = "latent"
	}
	return names
}

// agree picks the form of a verb for a list of names that may repeat.
func agree(names []string, singular, plural string) string {
	if slices.ContainsFunc(names, func(name string) bool { return name != names[0] }) {
		return plural
	}
	return singular
}

// remedy tells the HAProxy that the cluster manages from one whose file may be edited.
func (t portTable) remedy(c clash) string {
	switch holder := c.holder(); {
	case holder.program != haproxy:
	case t.runsOnPremHAProxy(holder):
		return "own-haproxy"
	case slices.ContainsFunc(c.holders, func(h claim) bool { return h.basis == fromHAProxy }):
		return "edit-haproxy"
	}
	return ""
}

func (t portTable) runsOnPremHAProxy(holder claim) bool {
	isOwn := isOnPremNamespace(holder.Namespace) || holder.Container == "haproxy-monitor"
	return isOwn || t.haproxyPod(holder.Host) != nil ||
		slices.ContainsFunc(holder.Host.Containers, func(c *bundle.Container) bool { return c.Name == "haproxy-monitor" })
}
