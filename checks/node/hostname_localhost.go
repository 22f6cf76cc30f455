package node

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const hostnameUnit = "node-valid-hostname"

func hostnameLocalhost() finder.Finder {
	return finder.Finder{
		ID:       "node/hostname-localhost",
		Needs:    []lint.Input{lint.NeedHost("hostnames", func(h *bundle.Host) bool { return h.Hostname != "" })},
		Captures: "default node machine",
		Review: func(p *lint.Pass, identities []finder.Match, report finder.Report) {
			var n namesakes
			n.readObjects(p.Bundle)
			n.readHosts(p.Bundle)
			for _, m := range identities {
				if name := m.Captures["default"]; isDefaultName(name) {
					n.add(name, name, bundle.Unproven, m.Signal.Last)
				}
			}
			if len(n.matches) > 0 && !worksAlone(p.Bundle) {
				report(append(n.matches, n.identify(p.Bundle)...)...)
			}
		},
	}
}

// worksAlone reports whether the only node is ready under a default name, which then clashes with none.
func worksAlone(b *bundle.Bundle) bool {
	nodes := b.Nodes()
	if len(nodes) != 1 || !nodes[0].Ready() {
		return false
	}
	meantToBeAlone := b.Cluster.SingleNode || b.AllWell() || !nodes[0].Master()
	return meantToBeAlone && isDefaultName(nodes[0].Name)
}

func isDefaultName(name string) bool {
	short, domain, _ := strings.Cut(name, ".")
	if short == "fedora" {
		return domain == "" || domain == "localdomain"
	}
	return slices.Contains([]string{"localhost", "localhost4", "localhost6"}, short)
}

// namesakes gathers the signs of machines that go by a default name.
type namesakes struct {
	matches []finder.Match
	// hosts are those that the bundle knows by a better name.
	hosts []*bundle.Host
}

func (n *namesakes) add(name, host string, standing bundle.Standing, evidence bundle.Evidence) {
	n.matches = append(n.matches, finder.Match{
		Standing: standing, Captures: finder.Captures{"default": name, "node": host},
		Subjects: []lint.Subject{lint.Host(host)}, Evidence: []bundle.Evidence{evidence},
	})
}

func (n *namesakes) readObjects(b *bundle.Bundle) {
	for _, node := range b.Nodes() {
		// A Node that has gone silent in a cluster that works is what a repair left behind.
		if isDefaultName(node.Name) && (node.Condition("Ready").Status != "Unknown" || !othersReady(b, node)) {
			n.add(node.Name, node.Name, bundle.Lasting, node.Cite("name: "+node.Name, "metadata", node.Name))
		}
	}
	for _, r := range slices.Backward(kubeletRequests(b)) {
		age, _ := b.Age(r.Created)
		leftOver := age > abandonedAfter && b.AllWell()
		if isDefaultName(r.node) && r.pending && !leftOver {
			n.add(r.node, r.node, bundle.Lasting, r.cite())
			return
		}
	}
}

func othersReady(b *bundle.Bundle, except *bundle.Node) bool {
	return len(b.Nodes()) > 1 && !slices.ContainsFunc(b.Nodes(), func(node *bundle.Node) bool { return node != except && !node.Ready() })
}

func (n *namesakes) readHosts(b *bundle.Bundle) {
	for _, host := range sift.Where(b.Hosts, func(h *bundle.Host) bool { return !isBootstrap(h) && !isReady(h) }) {
		name, evidence := defaultNameOf(host)
		if name == "" {
			continue
		}
		if n.add(name, host.Name, bundle.Unproven, evidence); !isDefaultName(host.Name) {
			n.hosts = append(n.hosts, host)
		}
	}
}

// defaultNameOf returns the default name that a host goes by, or "".
func defaultNameOf(host *bundle.Host) (string, bundle.Evidence) {
	// A host of unknown role may be the bootstrap host, which never waits for a name.
	isNode := host.Role != "" || runsStaticPodsOfNode(host)
	if isNode && isDefaultName(host.Hostname) && stillUnnamed(host) {
		return host.Hostname, host.HostnameEvidence
	}
	for _, log := range sift.Where(host.Logs, func(log *bundle.Log) bool { return len(log.Tail) > 0 && !log.Previous }) {
		logsUnderIt := log.Unit == "kubelet" && isDefaultName(log.LoggedAs) && log.Now.Sub(log.End) <= approvalPatience
		if last := log.Tail[len(log.Tail)-1]; isNode && logsUnderIt {
			return log.LoggedAs, last
		} else if log.Unit == hostnameUnit && log.Writer == bundle.Unhealthy && stillUnnamed(host) {
			return "localhost", last
		}
	}
	for _, unit := range cmp.Or(host.FailedUnits, &bundle.Units{}).List {
		if unit.Name == hostnameUnit && stillUnnamed(host) {
			return "localhost", unit.Evidence
		}
	}
	return "", bundle.Evidence{}
}

// runsStaticPodsOfNode goes by pods that the bootstrap host does not have. A static pod's name ends in its host's.
func runsStaticPodsOfNode(host *bundle.Host) bool {
	return slices.ContainsFunc(host.Containers, func(c *bundle.Container) bool {
		pod, static := strings.CutSuffix(c.Pod, "-"+host.Hostname)
		return static && slices.Contains([]string{"etcd", "kube-apiserver", "kube-rbac-proxy-crio"}, pod)
	})
}

// stillUnnamed is false once anything shows that the host got its name after all.
func stillUnnamed(host *bundle.Host) bool {
	return (host.Hostname == "" || isDefaultName(host.Hostname)) &&
		!slices.ContainsFunc(host.Logs, func(log *bundle.Log) bool {
			return log.Unit == "kubelet" && log.LoggedAs != "" && !isDefaultName(log.LoggedAs)
		})
}

// identify returns the hosts by their proper names, or else the nodes that have stopped reporting, as suspects.
func (n *namesakes) identify(b *bundle.Bundle) []finder.Match {
	hosts, machine := n.hosts, phrase.Hosts(n.hosts)
	if len(hosts) == 0 {
		hosts = sift.Where(b.Hosts, func(h *bundle.Host) bool {
			return h.Node != nil && h.Node.Condition("Ready").Status == "Unknown" && !isDefaultName(h.Node.Name)
		})
		machine = "a node (probably " + phrase.Hosts(hosts) + ", which stopped reporting)"
	}
	return finder.Each(hosts, func(host *bundle.Host) finder.Match {
		return finder.Match{Host: host, Captures: finder.Captures{"machine": machine}}
	})
}
