package etcd

import (
	"cmp"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// usualMembers is the size of every control plane that is not a single node, with rare exceptions.
const usualMembers = 3

// member is what all sources together say about etcd on one master.
type member struct {
	name string
	// host is nil when only a message names the member.
	host *bundle.Host
	// serving means that etcd's own health check or the member's probe says so.
	serving bool
	outages []outage
}

// outage is one source's word that a member is down.
type outage struct {
	// what completes "the member ...".
	what     string
	evidence bundle.Evidence
	// since is zero when unknown.
	since time.Time
	// crashed counts at any age; justBegun never does.
	crashed, justBegun bool
	// hearsay is known of the node only: etcd can run on a node that is not ready.
	hearsay bool
}

// down reports whether etcd itself is known to be down.
func (m *member) down() bool {
	return slices.ContainsFunc(m.outages, func(o outage) bool { return !o.hearsay })
}

func (m *member) atRisk() bool { return m.down() || len(m.outages) > 0 && !m.serving }

// onBootstrap is true for the member that an install starts with and later removes.
func (m *member) onBootstrap() bool {
	return m.name == "etcd-bootstrap" || m.host != nil && m.host.Role == bundle.Bootstrap
}

// census lists the members.
type census struct {
	*bundle.Bundle
	members []*member
	// available and size are the operator's counts, with its words as evidence; size is 0 without them.
	available, size int
	counted         bundle.Evidence
}

func takeCensus(b *bundle.Bundle, patterns memberPatterns) *census {
	c := &census{Bundle: b}
	c.readLogs(patterns)
	c.readPods()
	c.readHosts()
	c.readOperator()
	c.readEndpoints()
	slices.SortFunc(c.members, func(a, b *member) int { return cmp.Compare(a.name, b.name) })
	return c
}

// member returns the member with that name or address, which it adds if it is new.
func (c *census) member(name string) *member {
	host := c.Host(name)
	if host != nil {
		name = host.Name
	}
	if i := slices.IndexFunc(c.members, func(m *member) bool { return m.name == name }); i >= 0 {
		return c.members[i]
	}
	c.members = append(c.members, &member{name: name, host: host})
	return c.members[len(c.members)-1]
}

func (c *census) record(name string, o outage) {
	m := c.member(name)
	m.outages = append(m.outages, o)
}

// masters returns the lasting members that satisfy test.
func (c *census) masters(test func(*member) bool) []*member {
	return slices.DeleteFunc(slices.Clone(c.members), func(m *member) bool { return m.onBootstrap() || !test(m) })
}

// total is the number of members that the cluster should have, and 1 when the bundle shows no more.
func (c *census) total() int {
	total := cmp.Or(c.size, len(c.Etcd.Endpoints))
	if total > 0 {
		return total
	}
	// A host that is known only by its address may be one that is also known by name.
	if total = len(c.masters(func(*member) bool { return true })); c.Cluster.Install != nil && c.Cluster.Install.Masters > 0 {
		return c.Cluster.Install.Masters
	}
	if total > 1 && total != 5 {
		return usualMembers
	}
	return max(total, 1)
}

func (c *census) quorum() int { return c.total()/2 + 1 }

// lost counts the members that satisfy test, or those that the operator misses if they are more.
func (c *census) lost(test func(*member) bool) int {
	return min(max(len(c.masters(test)), c.size-c.available), c.total())
}

func (c *census) majorityServes() bool {
	serving := len(c.masters(func(m *member) bool { return m.serving }))
	return max(serving, c.available) >= c.quorum() && c.total()-c.lost((*member).down) >= c.quorum()
}

// growing reports whether an install is still adding the masters to the bootstrap member.
func (c *census) growing() bool {
	early := c.size < usualMembers && (c.size > 0 || slices.ContainsFunc(c.members, (*member).onBootstrap))
	return sift.ContainsAny(c.counted.Text, "etcd-bootstrap", "NAME-PENDING") || c.Kind == "log-bundle" && early
}

func names(members []*member) []string {
	names := make([]string, len(members))
	for i, m := range members {
		names[i] = m.name
		if m.host != nil {
			names[i] = m.host.Label()
		}
	}
	return names
}

// describe adds members to a finding.
func describe(f *lint.Finding, members []*member) {
	f.Awaits(lint.Namespace(namespace))
	for _, m := range members {
		f.Subjects = append(f.Subjects, lint.Host(m.name))
		if m.name != bundle.UnknownHost && !m.onBootstrap() {
			f.Subjects = append(f.Subjects, lint.Pod(namespace, "etcd-"+m.name))
		}
		f.Stops(lint.Pod(namespace, "etcd-"+m.name))
		f.Awaits(lint.Pod(namespace, "etcd-"+m.name), lint.Host(m.name))
		f.Lacks = append(f.Lacks, lint.Need{Capability: lint.Disk, Of: lint.Host(m.name)})
		for _, o := range m.outages {
			f.Evidence = append(f.Evidence, o.evidence)
		}
	}
}

// readLog works while the API is down.
func readLog(m *member) lint.Step {
	host := m.host
	if host == nil {
		host = &bundle.Host{Name: m.name}
	}
	return lint.Step{
		Text:    "Read the member's last words on its host.",
		Command: lint.OnHost(host, "sudo crictl logs --tail 40 $(sudo crictl ps -aq --name ^etcd$ | head -1)"),
	}
}
