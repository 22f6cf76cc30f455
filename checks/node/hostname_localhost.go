package node

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const hostnameUnit = "node-valid-hostname"

func hostnameLocalhost() *lint.Check {
	identity := &bundle.Pattern{
		Literals: []string{nodeUser + "localhost", nodeUser + "fedora", `" is forbidden: User "` + nodeUser, `" is forbidden: User \"` + nodeUser},
		// The first form is a kubelet that has the right certificate but asks for the default name's objects.
		Regexp: `"(?P<name>(?:localhost|fedora)[\w.]*)\\*" is forbidden: User \\*"system:node:|system:node:(?P<name>(?:localhost|fedora)(?:[\w.-]*\w)?)`,
	}
	return &lint.Check{
		ID:    "node/hostname-localhost",
		Title: "A node starts its kubelet as localhost",
		Doc: "A Node, a pending certificate request or a kubelet's identity has a default name such as localhost or fedora, " +
			"or a master or worker has one, logs under one or names its static pods after one. " +
			"The bootstrap host, early boot lines, and a cluster whose only node works under that name are passed over.",
		Layer: lint.LayerHost,
		Needs: []lint.Input{
			lint.NeedObjects(bundle.KindNode), lint.NeedObjects(bundle.KindCSR), lint.NeedJournal("kubelet"),
			lint.NeedHost("hostnames", func(h *bundle.Host) bool { return h.Hostname != "" }),
		},
		Patterns: []*bundle.Pattern{identity},
		Run: func(p *lint.Pass) error {
			if worksAlone(p.Bundle) {
				return nil
			}
			n := namesakes{Finding: lint.Finding{Confidence: lint.Likely}}
			n.readObjects(p.Bundle)
			n.readHosts(p.Bundle)
			for _, s := range p.Failing(identity) {
				if name := s.Capture("name"); isDefaultName(name) && (s.Unit != "kubelet" || !isBootstrap(s.Host)) {
					n.add(name, name, s.Last)
				}
			}
			if n.name != "" {
				p.Report(n.finding(p.Bundle))
			}
			return nil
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
	lint.Finding
	name string
	// hosts are those that the bundle knows by a better name.
	hosts []*bundle.Host
}

func (n *namesakes) add(name, host string, evidence bundle.Evidence) {
	if n.name == "" {
		n.name = name
	}
	n.Subjects, n.Evidence = append(n.Subjects, lint.Host(host)), append(n.Evidence, evidence)
	n.Stops(lint.Host(host), lint.Host(name), lint.Unit(host, hostnameUnit), lint.Unit(host, "kubelet"))
}

func (n *namesakes) readObjects(b *bundle.Bundle) {
	for _, node := range b.Nodes() {
		// A Node that has gone silent in a cluster that works is what a repair left behind.
		if isDefaultName(node.Name) && (node.Condition("Ready").Status != "Unknown" || !othersReady(b, node)) {
			n.add(node.Name, node.Name, node.Cite("name: "+node.Name, "metadata", node.Name))
			n.Confidence = lint.Confirmed
		}
	}
	for _, r := range slices.Backward(kubeletRequests(b)) {
		age, _ := b.Age(r.Created)
		if leftOver := age > abandonedAfter && b.AllWell(); isDefaultName(r.node) && r.pending && !leftOver {
			n.add(r.node, r.node, r.cite())
			n.Confidence = lint.Confirmed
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
		if n.add(name, host.Name, evidence); !isDefaultName(host.Name) {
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

func (n *namesakes) finding(b *bundle.Bundle) lint.Finding {
	who, host := "a node", (*bundle.Host)(nil)
	var silent []*bundle.Host
	for _, node := range b.Nodes() {
		if node.Condition("Ready").Status == "Unknown" && !isDefaultName(node.Name) {
			silent = append(silent, b.Host(node.Name))
		}
	}
	if len(n.hosts) > 0 {
		who, host = phrase.Hosts(n.hosts), n.hosts[0]
	} else if len(silent) > 0 {
		who, host = "a node (probably "+phrase.Hosts(silent)+", which stopped reporting)", silent[0]
		for _, suspect := range silent {
			n.Stops(lint.Host(suspect.Name))
		}
	}
	n.Summary = fmt.Sprintf("the hostname of %s is the default, %s, so its kubelet does not join under its own name", who, n.name)
	n.Steps = []lint.Step{
		{Text: "Check the name that the machine has.", Command: lint.OnHost(host, "hostnamectl status")},
		{Text: "Supply its name by DHCP, reverse DNS or /etc/hostname, then restart its kubelet. Do not approve requests for the default name."},
		{Text: "Confirm that it joins under its own name, and delete any Node with the default one.", Command: "oc get nodes,csr"},
	}
	return n.Finding
}
