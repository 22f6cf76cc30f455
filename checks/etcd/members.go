package etcd

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// usualMembers is the size of every control plane that is not a single node, with rare exceptions.
const usualMembers = 3

// member is what all sources together say about etcd on one master.
type member struct {
	// Host has only a name when just a message tells of the member.
	*bundle.Host
	// serving means that etcd's own health check or a probe says so.
	serving bool
	// worked is the latest dated sign that it works. It overrules the outages that were seen before.
	worked bundle.Evidence
	// hadCrashed means that it was overruled for a crash.
	hadCrashed bool
	outages    []outage
}

// sign is a way in which a member is seen to be down. Those that say more are greater.
type sign int

const (
	nodeDown sign = iota // hearsay: etcd can run on a node that is not ready
	podNotReady
	unhealthy
	leaderless
	crashed
	damaged
)

// outage is one source's word that a member is down.
type outage struct {
	sign sign
	// what completes "the member ...", and errorText is its own error.
	what, errorText string
	evidence        bundle.Evidence
	// since is zero when unknown. seen is when it was last known to hold, and zero for what holds now.
	since, seen time.Time
	// justBegun means that the operator does not count it as a fault yet.
	justBegun bool
}

func (m *member) has(s sign) bool {
	return slices.ContainsFunc(m.outages, func(o outage) bool { return o.sign == s })
}

// gravest returns the zero outage for a member that has none.
func (m *member) gravest() outage {
	if len(m.outages) == 0 {
		return outage{}
	}
	return slices.MaxFunc(m.outages, func(a, b outage) int { return int(a.sign - b.sign) })
}

// down reports whether etcd itself is known to be down.
func (m *member) down() bool { return m.gravest().sign > nodeDown }

func (m *member) atRisk() bool { return m.down() || m.has(nodeDown) && !m.serving }

// onBootstrap is true for the member that an install starts with and later removes.
func (m *member) onBootstrap() bool { return m.Name == "etcd-bootstrap" || m.Role == bundle.Bootstrap }

func (m *member) works(proof bundle.Evidence) {
	if proof.Time.After(m.worked.Time) {
		m.worked = proof
	}
}

// census lists the members.
type census struct {
	*bundle.Bundle
	members []*member
	// available and size are the operator's counts, with its words as evidence; size is 0 without them.
	available, size int
	counted         bundle.Evidence
}

func takeCensus(b *bundle.Bundle) *census {
	c := &census{Bundle: b}
	c.readLogs()
	c.readPods()
	c.readHosts()
	c.readOperators()
	c.readEndpoints()
	c.dropStale()
	slices.SortFunc(c.members, func(a, b *member) int { return cmp.Compare(a.Name, b.Name) })
	return c
}

// dropStale drops the outages that something later speaks against. A static pod's object can lag for hours.
func (c *census) dropStale() {
	var lastUnready time.Time
	for _, m := range c.members {
		if c.size > 0 && c.available == c.size {
			m.works(c.counted)
		}
		m.outages = slices.DeleteFunc(m.outages, func(o outage) bool {
			stale := bundle.IsDated(o.seen) && m.worked.Time.After(o.seen)
			m.hadCrashed = m.hadCrashed || stale && o.sign >= crashed
			return stale
		})
		if o := m.gravest(); m.down() && o.seen.After(lastUnready) {
			lastUnready = o.seen
		}
	}
	// If the Pods were right, there would have been no quorum to store a heartbeat.
	if bundle.IsDated(lastUnready) && c.left() < c.quorum() && c.heartbeatAfter(lastUnready.Add(noticeTime)) {
		for _, m := range c.members {
			m.outages = slices.DeleteFunc(m.outages, func(o outage) bool { return o.sign == podNotReady })
		}
	}
}

// heartbeatAfter reports whether a node's fresh heartbeat was stored after a moment.
func (c *census) heartbeatAfter(moment time.Time) bool {
	const interval = 5 * time.Minute
	for _, node := range c.Nodes() {
		for _, condition := range node.Status.Conditions {
			if beat := condition.LastHeartbeatTime.Time; beat.After(moment) && !c.Lasted(beat, interval) {
				return true
			}
		}
	}
	return false
}

// member returns the member with that name or address, which it adds if it is new.
func (c *census) member(name string) *member {
	host := cmp.Or(c.Host(name), &bundle.Host{Name: name})
	if i := slices.IndexFunc(c.members, func(m *member) bool { return m.Name == host.Name }); i >= 0 {
		return c.members[i]
	}
	c.members = append(c.members, &member{Host: host})
	return c.members[len(c.members)-1]
}

func (c *census) record(name string, o outage) {
	m := c.member(name)
	m.outages = append(m.outages, o)
}

// masters returns the lasting members that satisfy test.
func (c *census) masters(test func(*member) bool) []*member {
	return sift.Where(c.members, func(m *member) bool { return !m.onBootstrap() && test(m) })
}

// total is the number of members that the cluster should have, and 1 when the bundle shows no more.
func (c *census) total() int {
	install := cmp.Or(c.Cluster.Install, &bundle.InstallConfig{})
	planned := install.Masters
	if planned > 0 {
		planned += max(install.Arbiters, len(sift.Where(c.Nodes(), (*bundle.Node).Arbiter)))
	}
	if stated := cmp.Or(c.size, len(c.Etcd.Endpoints), planned); stated > 0 {
		return stated
	}
	// A host that is known only by its address may be one that is also known by name.
	known := len(c.masters(func(*member) bool { return true }))
	if known > 1 && known != 5 {
		return usualMembers
	}
	return max(known, 1)
}

func (c *census) quorum() int { return c.total()/2 + 1 }

// lost counts the members that satisfy test, or those that the operator misses if they are more.
func (c *census) lost(test func(*member) bool) int {
	return min(max(len(c.masters(test)), c.size-c.available), c.total())
}

// left counts the members that are not known to be down.
func (c *census) left() int { return c.total() - c.lost((*member).down) }

func (c *census) majorityServes() bool {
	serving := len(c.masters(func(m *member) bool { return m.serving }))
	return min(max(serving, c.available), c.left()) >= c.quorum()
}

// growing reports whether an install is still adding the masters to the bootstrap member.
func (c *census) growing() bool {
	early := c.size < usualMembers && (c.size > 0 || slices.ContainsFunc(c.members, (*member).onBootstrap))
	return sift.ContainsAny(c.counted.Text, "etcd-bootstrap", "NAME-PENDING") || c.Kind == "log-bundle" && early
}

// homeOf returns the namespace of a member's pod, which kubeadm puts elsewhere.
func (c *census) homeOf(m *member) string {
	if c.Pod("kube-system", "etcd-"+m.Name) != nil {
		return "kube-system"
	}
	return namespace
}

func (c *census) podOf(m *member) lint.Subject { return lint.Pod(c.homeOf(m), "etcd-"+m.Name) }

// outagesOf returns a match for each source that says that the member is down, the gravest first.
func (c *census) outagesOf(m *member) []finder.Match {
	origin := bundle.Origin{Host: m.Host}
	if m.Name != bundle.UnknownHost && !m.onBootstrap() {
		origin.Namespace, origin.Pod = c.homeOf(m), "etcd-"+m.Name
	}
	matches := finder.Each(slices.Insert(slices.Clone(m.outages), 0, m.gravest()), func(o outage) finder.Match {
		return finder.Match{
			Signal: finder.Since(c.Bundle, origin, o.since), Part: c.podOf(m), Subjects: []lint.Subject{lint.Host(m.Name)},
			Evidence: []bundle.Evidence{o.evidence}, Captures: finder.Captures{"damaged": strconv.FormatBool(m.has(damaged))},
		}
	})
	matches[0].Signal, matches[0].Host = nil, m.Host // so that the host is the first subject
	return matches
}
