package node

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	// readyPatience covers a kubelet's restart and a virtual machine's reboot.
	readyPatience = 5 * time.Minute
	// hearsayPatience is for a master without a Node, of which the bundle cannot show that it is meant to reboot.
	hearsayPatience = 10 * time.Minute
)

// notReadyMaster reads the static pod operators' message, in its wordings since and before 4.3.
var notReadyMaster = sift.Lazy(`node \\*"([\w.-]+)\\*" not ready since (\S+ \S+)[^(]*? because (\w+) \((.*?)(?:\), |\)"?$|$)|` +
	`node\(s\) \\*"([\w.,-]+)\\*" not ready`)

func notReady() *lint.Check {
	reported := &bundle.Pattern{
		Literals: []string{"master nodes not ready", "master node(s) "},
		In:       []bundle.Medium{bundle.InCondition, bundle.InInstallerLog, bundle.InOtherLog},
	}
	return &lint.Check{
		ID:    "node/not-ready",
		Title: "A node is not ready",
		Doc: "A Node has not been Ready for five minutes, by its object or, without one, by what operators say about it. " +
			"Nodes with the same reason are one finding. A shorter outage is only noted, as is a node that joined in the last fifteen minutes, " +
			"or has been down for less than twenty for an update or its removal.",
		Layer:    lint.LayerNode,
		General:  true,
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindNode)},
		Patterns: []*bundle.Pattern{reported},
		Run: func(p *lint.Pass) error {
			outages := append(outagesOfNodes(p.Bundle), outagesByOperators(p, current(p.Bundle, reported))...)
			for _, group := range sift.Group(outages, outage.kind) {
				p.Report(outageFinding(p.Bundle, group))
			}
			return nil
		},
	}
}

// outage is a node that is not ready.
type outage struct {
	host           *bundle.Host
	master, silent bool
	why            string
	since          time.Time
	standing       bundle.Standing
	evidence       bundle.Evidence
}

// kind is equal for outages that are one finding.
func (o outage) kind() string {
	return fmt.Sprint(min(o.standing, bundle.Unproven), errtext.Fingerprint(o.why))
}

// lacksOnlyNetwork reports whether the kubelet is alive and has no other complaint. The host then runs the network plugin's pod.
func (o outage) lacksOnlyNetwork() bool {
	return sift.ContainsAny(o.why, "NetworkPluginNotReady", "network not ready") && !sift.ContainsAny(o.why, "PLEG", "runtime is down")
}

func outagesOfNodes(b *bundle.Bundle) []outage {
	var outages []outage
	for _, node := range b.Nodes() {
		if ready, host := node.Condition("Ready"), b.Host(node.Name); ready.Bad() {
			outages = append(outages, outage{
				host: host, master: node.Master(), silent: ready.Status == "Unknown", why: cmp.Or(ready.Message, ready.Reason),
				since: ready.Since, standing: b.JudgeState(host, ready.Since, readyPatience), evidence: node.CiteCondition(ready),
			})
		}
	}
	return outages
}

// outagesByOperators returns the masters that operators miss and that have no Node in the bundle.
func outagesByOperators(p *lint.Pass, signals []*bundle.Signal) []outage {
	var outages []outage
	for _, s := range signals {
		for _, m := range notReadyMaster().FindAllStringSubmatch(s.Last.Text, -1) {
			since, _ := time.Parse(time.DateTime, m[2])
			for name := range strings.SplitSeq(m[1]+m[5], ",") {
				host := cmp.Or(p.Host(name), &bundle.Host{Name: name})
				if host.Node != nil || slices.ContainsFunc(outages, func(o outage) bool { return o.host.Name == host.Name }) {
					continue
				}
				outages = append(outages, outage{
					host: host, master: true, silent: m[3] == "NodeStatusUnknown", why: m[4],
					since: since, standing: p.JudgeState(host, cmp.Or(since, s.Condition.Since), hearsayPatience), evidence: s.Last,
				})
			}
		}
	}
	if len(outages) > 0 && foreignNodes(p.Nodes(), outages[0].since) {
		p.Caution("Operators name the master %s, which is not among the nodes in %s: "+
			"the files may come from different clusters or times, and so may the ages in this report.", outages[0].host.Name, p.Nodes()[0].Path)
	}
	return outages
}

// foreignNodes reports whether a list cannot be that of a cluster which has lost another master at that time.
func foreignNodes(nodes []*bundle.Node, lost time.Time) bool {
	const controlPlane = 3
	older := slices.ContainsFunc(nodes, func(node *bundle.Node) bool { return lost.IsZero() || !node.Created.After(lost) })
	return len(sift.Where(nodes, (*bundle.Node).Master)) >= controlPlane || len(nodes) > 0 && !older
}

func (o outage) addTo(f *lint.Finding, now time.Time) {
	host := lint.Host(o.host.Name)
	f.Subjects, f.Evidence = append(f.Subjects, host), append(f.Evidence, o.evidence)
	if !o.since.IsZero() {
		f.Periods = append(f.Periods, lint.Period{Subject: host, From: o.since, To: now})
		f.Onsets = append(f.Onsets, lint.Onset{Subject: host, At: o.since, Exact: true})
	}
	switch {
	case o.silent:
		f.Fails(host, "")
	case o.lacksOnlyNetwork():
		f.Awaits(host)
		f.Quotes(host, o.why)
		f.Stops(lint.AnyNode)
	case o.why == "KubeletNotReady": // it does not say what it waits for
		f.Fails(host, "")
		f.Lacks = append(f.Lacks, lint.Need{Capability: lint.Network, Of: host})
	default:
		f.Fails(host, o.why)
	}
	if o.master {
		f.Stops(lint.AnyMaster)
	}
}

func outageFinding(b *bundle.Bundle, group []outage) lint.Finding {
	var f lint.Finding
	for _, o := range group {
		o.addTo(&f, b.Now.Time)
	}
	first := group[0]
	f.Weigh(first.standing)
	why := cmp.Or(errtext.Clue(first.why), lint.CauseUnknown)
	look := lint.Step{Text: "Read the kubelet's and the runtime's journals."}
	look.Command = lint.OnHost(first.host, "sudo journalctl -b -u kubelet -u crio -n 100")
	switch {
	case first.standing == bundle.Planned:
		f.Variant, why = "in-transit", "that is usual while a node joins, leaves or reboots for an update"
		look.Text = "If it stays so for twenty minutes, check that the machine is on and read its journals."
	case first.silent:
		f.Variant, why = "silent", "Kubelet stopped posting node status (the machine is off or cut off, or its kubelet is down)"
		look.Text = "Check that the machine is on and reachable, then read its journals."
	case first.lacksOnlyNetwork():
		f.Variant, look.Text = "no-network", "Find the network plugin's pod on that node, and read its log."
		look.Command = lint.Shell("oc get pods -A -o wide --field-selector spec.nodeName=%s", first.host.Name)
	}
	f.Summary = fmt.Sprintf("%s not been ready%s: %s", nodesHave(group), phrase.For(b.Age(first.since)), why)
	f.Steps = []lint.Step{look, {Text: "Fix what you find, then confirm that the node is ready.", Command: lint.Shell("oc get node %s", first.host.Name)}}
	return f
}

// nodesHave starts a sentence, as in "master nodes a and b have".
func nodesHave(group []outage) string {
	var names []string
	for _, o := range group {
		names = append(names, o.host.Name)
	}
	role := ""
	if masters := len(sift.Where(group, func(o outage) bool { return o.master })); masters == len(group) {
		role = "master "
	} else if masters > 0 {
		role = "master and worker "
	}
	if len(group) > 1 {
		return role + "nodes " + phrase.List(names) + " have"
	}
	return role + "node " + names[0] + " has"
}
