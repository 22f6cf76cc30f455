package etcd

import (
	"cmp"
	"slices"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func staleMember() finder.Finder {
	needMembers := lint.Input{Name: "etcd member list", Present: func(b *bundle.Bundle) bool { return len(b.Etcd.Members) > 0 }}
	return finder.Finder{
		ID: "etcd/stale-member", Captures: "member id waiting healthyPod", Needs: []lint.Input{needOperator(), needMembers},
		Patterns: []*bundle.Pattern{fatal, electing}, Find: findStaleMembers,
	}
}

func findStaleMembers(p *lint.Pass, report finder.Report) {
	masters := sift.Where(p.Hosts, func(h *bundle.Host) bool { return h.Node != nil && isMaster(h) })
	// A member may be known by its address alone.
	if !p.Whole(bundle.KindNode, "") || len(masters) == 0 || slices.ContainsFunc(masters, func(h *bundle.Host) bool { return len(h.Addresses) == 0 }) {
		p.NotChecked("the bundle does not list all masters with their addresses")
		return
	}
	c := takeCensus(p.Bundle)
	// No member can be removed without a quorum.
	if p.Change.Kind == bundle.Install || c.left() < c.quorum() {
		return
	}
	for _, listed := range p.Etcd.Members {
		if listed.Learner || !listed.Peer.IsValid() || c.hasNode(listed.Name) || c.hasNode(listed.Peer.String()) {
			continue
		}
		c.record(cmp.Or(listed.Name, listed.Peer.String()), outage{sign: nodeDown, evidence: listed.Evidence})
	}
	for _, m := range c.members {
		listed := c.entryOf(m)
		unlisted := listed.ID == "" && (len(p.Etcd.Members) > 0 || !m.has(unhealthy))
		answers := m.serving || listed.ID != "" && c.answers(listed)
		if m.Node != nil || len(m.outages) == 0 || unlisted || answers || listed.Learner || c.hasNode(listed.Name) || c.hasNode(listed.Peer.String()) {
			continue
		}
		report(c.staleMatch(m, listed, masters))
	}
}

func (c *census) hasNode(name string) bool { return cmp.Or(c.Host(name), &bundle.Host{}).Node != nil }

func (c *census) isListed(host *bundle.Host) bool {
	return slices.ContainsFunc(c.Etcd.Members, func(e bundle.EtcdMember) bool { return c.Host(e.Name) == host })
}

// entryOf returns the zero entry for a member that etcd's own list lacks.
func (c *census) entryOf(m *member) bundle.EtcdMember {
	for _, listed := range c.Etcd.Members {
		if cmp.Or(listed.Name, listed.Peer.String()) == m.Name {
			return listed
		}
	}
	return bundle.EtcdMember{}
}

func (c *census) answers(listed bundle.EtcdMember) bool {
	return slices.ContainsFunc(c.Etcd.Endpoints, func(e bundle.EtcdEndpoint) bool {
		return e.Healthy && sift.ContainsAny(e.URL, "/"+listed.Peer.String()+":", "["+listed.Peer.String()+"]")
	})
}

func (c *census) staleMatch(m *member, listed bundle.EtcdMember, masters []*bundle.Host) finder.Match {
	match := finder.Match{
		Standing: c.standing(m), Part: c.podOf(m), Subjects: []lint.Subject{lint.Operator("etcd"), lint.Host(m.Name)},
		Captures: finder.Captures{"member": m.Name, "id": listed.ID, "healthyPod": c.healthyPod()},
	}
	for _, o := range m.outages {
		match.Evidence = append(match.Evidence, o.evidence)
	}
	waiting := sift.Where(masters, func(host *bundle.Host) bool { return len(c.Etcd.Members) > 0 && !c.isListed(host) })
	if len(waiting) > 0 {
		match.Captures["waiting"] = ", so " + phrase.Hosts(waiting) + " cannot join"
	}
	return match
}
