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
	"github.com/bundlelint/bundlelint/lint/finder"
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

func notReady() finder.Finder {
	return finder.Finder{
		ID:       "node/not-ready",
		Captures: "outage sign",
		Review: func(p *lint.Pass, reported []finder.Match, report finder.Report) {
			outages := append(outagesOfNodes(p.Bundle), outagesByOperators(p, current(reported))...)
			for _, group := range sift.Group(outages, outage.kind) {
				matches := finder.Each(group, func(o outage) finder.Match { return o.match(p.Bundle) })
				matches[0].Captures["outage"] = nodesHave(group) + " not been ready" + phrase.For(p.Age(group[0].since))
				report(matches...)
				if first := group[0]; first.standing == bundle.Recent && first.host.Node != nil && first.host.Node.Partial() && len(first.host.Logs) == 0 {
					p.Undecided("whether node "+first.host.Name+" comes back by itself", lint.OnHost(first.host, "sudo journalctl -b -u kubelet -u crio -n 100"))
				}
			}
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

// sign chooses the variant. With no-network, the kubelet is alive and has no other complaint, so the host runs the network plugin's pod.
func (o outage) sign() string {
	switch {
	case o.silent && o.host.FailedUnits != nil: // only a host that is up can be asked for them
		return "silent-but-up"
	case o.silent:
		return "silent"
	case sift.ContainsAny(o.why, "NetworkPluginNotReady", "network not ready") && !sift.ContainsAny(o.why, "PLEG", "runtime is down"):
		return "no-network"
	}
	return ""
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

func (o outage) match(b *bundle.Bundle) finder.Match {
	m := finder.Match{
		Signal: finder.Since(b, bundle.Origin{Host: o.host, Condition: bundle.Condition{Type: "Ready"}}, o.since), Standing: o.standing,
		Text: o.why, Evidence: []bundle.Evidence{o.evidence}, Captures: finder.Captures{"sign": o.sign()}, Link: o.link,
	}
	if o.standing == bundle.Planned {
		m.Captures["sign"] = "in-transit"
	}
	return m
}

func (o outage) link(f *lint.Finding) {
	switch host := lint.Host(o.host.Name); {
	case o.silent:
		f.Fails(host, "")
	case o.sign() == "no-network":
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
