package node

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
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
		Doc: "A Node, a pending certificate request or a kubelet's identity has a default name such as localhost or fedora, or a master or worker still logs under one. " +
			"The bootstrap host, early boot lines, and a cluster whose only node works under that name are passed over.",
		Layer:    lint.LayerHost,
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindNode), lint.NeedObjects(bundle.KindCSR), lint.NeedJournal("kubelet")},
		Patterns: []*bundle.Pattern{identity},
		Run: func(p *lint.Pass) error {
			if nodes := p.Nodes(); len(nodes) == 1 && nodes[0].Ready() && isDefaultName(nodes[0].Name) && (p.Cluster.SingleNode || p.AllWell() || !nodes[0].Master()) {
				return nil
			}
			n := namesakes{Finding: lint.Finding{Confidence: lint.Likely}}
			n.readObjects(p.Bundle)
			n.readHosts(p.Bundle)
			for _, s := range p.Failing(identity) {
				if name := s.Capture("name"); isDefaultName(name) && (s.Unit != "kubelet" || s.Host == nil || s.Host.Role != bundle.Bootstrap) {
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

func isDefaultName(name string) bool {
	short, domain, _ := strings.Cut(name, ".")
	return slices.Contains([]string{"localhost", "localhost4", "localhost6"}, short) || short == "fedora" && (domain == "" || domain == "localdomain")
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
		if age, _ := b.Age(r.Created); isDefaultName(r.node) && r.pending && (age <= abandonedAfter || !b.AllWell()) {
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
	for _, host := range b.Hosts {
		if host.Role == bundle.Bootstrap || host.Node != nil && host.Node.Ready() {
			continue
		}
		for _, log := range host.Logs {
			current := len(log.Tail) > 0 && !log.Previous && isDefaultName(log.LoggedAs) && log.Now.Sub(log.End) <= approvalPatience
			// A loose journal may be the bootstrap host's, which never waits for a name.
			if current && log.Unit == "kubelet" && host.Role != "" || log.Unit == hostnameUnit && log.Writer == bundle.Unhealthy && stillUnnamed(host) {
				n.addHost(host, log.LoggedAs, log.Tail[len(log.Tail)-1])
			}
		}
		if host.FailedUnits != nil && stillUnnamed(host) {
			for _, unit := range host.FailedUnits.List {
				if unit.Name == hostnameUnit {
					n.addHost(host, host.Hostname, unit.Evidence)
				}
			}
		}
	}
}

func (n *namesakes) addHost(host *bundle.Host, name string, evidence bundle.Evidence) {
	if !isDefaultName(name) {
		name = "localhost"
	}
	if n.add(name, host.Name, evidence); !isDefaultName(host.Name) {
		n.hosts = append(n.hosts, host)
	}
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
