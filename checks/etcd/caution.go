package etcd

import (
	"slices"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
)

// caution keeps an engineer from turning one lost master into a lost cluster.
func (c *census) caution(p *lint.Pass) {
	atRisk, lost := c.masters((*member).atRisk), c.lost((*member).atRisk)
	left := c.total() - lost
	if lost == 0 || c.Cluster.SingleNode || left > c.quorum() {
		return
	}
	who := phrase.Count(lost, "member")
	if len(atRisk) == lost {
		who = phrase.Hosts(atRisk)
	}
	state := "etcd is down on " + who
	if c.lost((*member).down) == 0 {
		// Only the nodes say so, and a member goes on working on a node that merely lacks its network.
		counted := c.size > 0 && !slices.ContainsFunc(atRisk, (*member).silent)
		if counted || left == 0 && lost > 1 {
			return
		}
		state = "etcd may be down on " + who + " (node not ready)"
	}
	switch {
	case c.total() == 1:
		p.Caution("%s. If there are three masters, it has no member to spare: do not reboot or drain the other two.", state)
	case left == c.quorum():
		p.Caution("%s, which leaves no member to spare. Do not reboot or drain %s: losing one more stops the API.", state, c.survivors(left))
	case left > 0:
		p.Caution("%s, which leaves too few for a quorum. Do not reboot or drain %s, and keep /var/lib/etcd on every master.", state, c.survivors(left))
	default:
		p.Caution("%s. Keep /var/lib/etcd on every master: any of them may hold the only good copy.", state)
	}
}

// survivors names the masters that are left, if the bundle names just that many.
func (c *census) survivors(left int) string {
	for _, test := range []func(*member) bool{
		func(m *member) bool { return m.serving },
		func(m *member) bool { return m.Node != nil },
		func(*member) bool { return true },
	} {
		if found := c.masters(func(m *member) bool { return !m.atRisk() && test(m) }); len(found) == left {
			return phrase.Hosts(found)
		}
	}
	if known := c.masters(func(m *member) bool { return !m.atRisk() }); len(known) > 0 && len(c.masters((*member).atRisk)) == c.total()-left {
		return phrase.Hosts(known) + " or any other master"
	}
	return "any other master"
}

// silent reports whether the member's node has stopped reporting altogether.
func (m *member) silent() bool {
	return m.Node != nil && m.Node.Condition("Ready").Status == "Unknown"
}
