package node

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/cascade"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// readyPatience covers a kubelet's restart and a virtual machine's reboot.
const readyPatience = 5 * time.Minute

// notReadyMaster reads the static pod operators' message, in its wordings since and before 4.3.
var notReadyMaster = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`node \\*"([\w.-]+)\\*" not ready since (\S+ \S+)[^(]*? because (\w+) \((.*?)(?:\), |\)"?$|$)|node\(s\) \\*"([\w.,-]+)\\*" not ready`)
})

func notReady() *lint.Check {
	reported := &bundle.Pattern{
		Literals: []string{"master nodes not ready", "master node(s) "},
		In:       []bundle.Medium{bundle.InCondition, bundle.InInstallerLog, bundle.InOtherLog},
	}
	// A network plugin that does not run is the cause of its node's state, not a victim.
	victim := func(cause, symptom *lint.Finding) bool {
		return !cascade.About(symptom, "network") || symptom.Check == "workload/rollout-stuck" || !strings.Contains(cascade.Said(cause), "etwork")
	}
	return &lint.Check{
		ID:    "node/not-ready",
		Title: "A node is not ready",
		Doc: "A Node has not been Ready for five minutes, by its object or, without one, by what operators say about it. Nodes with the same reason are one finding. " +
			"A node that joined in the last fifteen minutes, or has been down for less than twenty for an update or its removal, is passed over.",
		Layer:    lint.LayerNode,
		General:  true,
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindNode)},
		Patterns: []*bundle.Pattern{reported},
		Causes: slices.Concat(
			lint.Effects(lint.SameHost, "etcd/member-failed", "mco/pool-degraded", "log/persistent-error"),
			saying([]string{"node.kubernetes.io/unreachable", "node.kubernetes.io/not-ready"}, "workload/pending"),
			[]lint.Effect{
				{Check: "workload/crash-loop", Scope: lint.SameHost, When: victim},
				{Check: "workload/pending", Scope: lint.SameHost, When: victim},
				{Check: "workload/rollout-stuck", Scope: lint.SameHost},
				{Check: "workload/rollout-stuck", Scope: lint.WholeCluster, When: missesNode},
				{Check: "operator/unexplained-degraded", Scope: lint.WholeCluster, When: missesNode},
				{Check: "node/no-workers", Scope: lint.SameHost},
				awaitedByBootstrap(),
			}),
		Run: func(p *lint.Pass) error {
			outages := append(outagesOfNodes(p.Bundle), outagesByOperators(p, current(p.Bundle, reported))...)
			for _, group := range sift.Group(outages, func(o outage) string { return errtext.Fingerprint(o.why) }) {
				p.Report(outageFinding(p.Bundle, group))
			}
			return nil
		},
	}
}

// missesNode reports whether a symptom names the node, or counts one pod too few of those that it would run.
func missesNode(cause, symptom *lint.Finding) bool {
	said := cascade.Said(symptom)
	named := slices.ContainsFunc(cause.Subjects, func(s lint.Subject) bool {
		_, _, name := s.Split()
		return strings.Contains(said, name)
	})
	master := strings.HasPrefix(cause.Summary, "master")
	return named || cascade.CountsPods(said) || sift.ContainsAny(strings.ToLower(said), "(awaiting ", "node.kubernetes.io/unreachable", "node.kubernetes.io/not-ready") ||
		master && sift.ContainsAny(said, "requested instances are unavailable", "available replica", "members are available", "pool master", "Pool master")
}

// outage is a node that is not ready.
type outage struct {
	name     string
	master   bool
	why      string
	silent   bool
	since    time.Time
	evidence bundle.Evidence
}

func outagesOfNodes(b *bundle.Bundle) []outage {
	var outages []outage
	for _, node := range b.Nodes() {
		if ready := node.Condition("Ready"); ready.Bad() && b.Lasted(ready.Since, readyPatience) && !cascade.InTransit(b, b.Host(node.Name)) {
			outages = append(outages, outage{
				name: node.Name, master: node.Master(), why: cmp.Or(ready.Message, ready.Reason), silent: ready.Status == "Unknown",
				since: ready.Since, evidence: node.CiteCondition(ready),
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
				known := slices.ContainsFunc(outages, func(o outage) bool { return o.name == name })
				if host := p.Host(name); known || host != nil && host.Node != nil || !p.Lasted(cmp.Or(since, s.Condition.Since), cascade.OperatorPatience(p.Bundle)) {
					continue
				}
				outages = append(outages, outage{name: name, master: true, why: m[4], silent: m[3] == "NodeStatusUnknown", since: since, evidence: s.Last})
			}
		}
	}
	if len(outages) > 0 && foreignNodes(p.Nodes(), outages[0].since) {
		p.Caution("Operators name the master %s, which is not among the nodes in %s: the files may come from different clusters or times, and so may the ages in this report.",
			outages[0].name, p.Nodes()[0].Path)
	}
	return outages
}

// foreignNodes reports whether a list cannot be that of a cluster which has lost another master at that time.
func foreignNodes(nodes []*bundle.Node, lost time.Time) bool {
	const controlPlane = 3
	masters, older := 0, false
	for _, node := range nodes {
		if older = older || lost.IsZero() || !node.Created.After(lost); node.Master() {
			masters++
		}
	}
	return masters >= controlPlane || len(nodes) > 0 && !older
}

func outageFinding(b *bundle.Bundle, group []outage) lint.Finding {
	var f lint.Finding
	var names []string
	masters := 0
	for _, o := range group {
		names, f.Subjects, f.Evidence = append(names, o.name), append(f.Subjects, lint.Host(o.name)), append(f.Evidence, o.evidence)
		if !o.since.IsZero() {
			f.Periods = append(f.Periods, lint.Period{Subject: lint.Host(o.name), From: o.since, To: b.Now.Time})
		}
		if o.master {
			masters++
		}
	}
	first, who, verb := group[0], "node", "has"
	if masters == len(group) {
		who = "master node"
	} else if masters > 0 {
		who = "master and worker node"
	}
	if len(group) > 1 {
		who, verb = who+"s", "have"
	}
	why := cmp.Or(errtext.Clue(first.why), "the cause is not established")
	host := cmp.Or(b.Host(first.name), &bundle.Host{Name: first.name})
	look := "Read the kubelet's and the runtime's journals."
	if first.silent {
		why = "Kubelet stopped posting node status (the machine is off or cut off, or its kubelet is down)"
		look = "Check that the machine is on and reachable, then read its journals."
	}
	f.Summary = fmt.Sprintf("%s %s %s not been ready%s: %s", who, phrase.List(names), verb, phrase.For(b.Age(first.since)), why)
	f.Steps = []lint.Step{
		{Text: look, Command: lint.OnHost(host, "sudo journalctl -b -u kubelet -u crio -n 100")},
		{Text: "Fix what they report, then confirm that the node is ready.", Command: lint.Shell("oc get node %s", first.name)},
	}
	return f
}
