package node

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// workerPatience is how long after the masters the first worker of an install may join.
const workerPatience = 20 * time.Minute

func noWorkers() *lint.Check {
	homeless := &bundle.Pattern{
		Literals: []string{"nodes are available: ", "Got 0 worker nodes", "minimum worker replica count"},
		In:       []bundle.Medium{bundle.InCondition, bundle.InEvent, bundle.InInstallerLog, bundle.InOtherLog},
		Key: func(text string) (string, bool) {
			if sift.ContainsAny(text, "Got 0 worker nodes", "current running replicas 0") {
				return "counted", true
			}
			// These refusals come from a node that would otherwise do.
			return "refused", !sift.ContainsAny(text, "free ports", "Insufficient ", "anti-affinity") &&
				sift.ContainsAny(text, "node-role.kubernetes.io/", "didn't tolerate", "untolerated taint(s)", "didn't match", "were unschedulable")
		},
	}
	return &lint.Check{
		ID:    "node/no-workers",
		Title: "No node can host the routers",
		Doc: "The routers cannot be scheduled, or operators count no workers, and the bundle has no ready node that takes ordinary pods. " +
			"Clusters with schedulable masters, those whose masters are not ready either, and the first twenty minutes are passed over. " +
			"In an install that still moves, it is only noted.",
		Layer:    lint.LayerNode,
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindNode)},
		Patterns: []*bundle.Pattern{homeless},
		Run: func(p *lint.Pass) error {
			signals := slices.DeleteFunc(current(p.Bundle, homeless), func(s *bundle.Signal) bool {
				return s.Key == "refused" && s.Namespace != "openshift-ingress" && !strings.Contains(s.Last.Text, "router-")
			})
			if len(signals) > 0 && lacksWorkers(p.Bundle, signals) {
				p.Report(noWorkersFinding(p.Bundle, signals))
			}
			return nil
		},
	}
}

func takesPods(node *bundle.Node) bool {
	return !node.Condition("Ready").Bad() && !node.Spec.Unschedulable &&
		!slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Effect != corev1.TaintEffectPreferNoSchedule })
}

func lacksWorkers(b *bundle.Bundle, signals []*bundle.Signal) bool {
	nodes := b.Nodes()
	if len(nodes) == 0 {
		return slices.ContainsFunc(signals, func(s *bundle.Signal) bool {
			return isInstallerError(s) || b.Judge(s, bundle.Persistence{For: workerPatience}).Counts()
		})
	}
	// The routers select the worker role, which a schedulable master has as well.
	hostsRouters := func(node *bundle.Node) bool {
		_, worker := node.Labels["node-role.kubernetes.io/worker"]
		return takesPods(node) && (worker || !node.Master())
	}
	settled := func(node *bundle.Node) bool {
		return !node.Condition("Ready").Bad() && b.JudgeState(nil, node.Created, workerPatience).Counts()
	}
	inTransit := func(node *bundle.Node) bool { return b.InTransit(b.Host(node.Name), time.Time{}) }
	if slices.ContainsFunc(nodes, hostsRouters) || slices.ContainsFunc(nodes, inTransit) {
		return false
	}
	return slices.ContainsFunc(nodes, settled) || !slices.ContainsFunc(nodes, (*bundle.Node).Master)
}

func noWorkersFinding(b *bundle.Bundle, signals []*bundle.Signal) lint.Finding {
	var f lint.Finding
	for _, s := range signals {
		f.Evidence = append(f.Evidence, s.Last)
		f.Periods = append(f.Periods, lint.Period{Subject: lint.Cluster, From: s.First.Time, To: s.Last.Time})
	}
	f.Breaks = []lint.Need{{Capability: lint.Schedule}, {Capability: lint.Reach, Of: lint.Routes}, {Capability: lint.Resolve, Of: lint.Routes}}
	f.Stops(lint.Operator("ingress"))
	for _, name := range []string{"ingress", "monitoring", "image-registry", "kube-storage-version-migrator"} {
		f.Stops(lint.Namespace("openshift-" + name))
	}
	f.Awaits(lint.AnyNode, lint.Cluster)
	if len(b.Nodes()) == 0 {
		f.Confidence = lint.Likely
	}
	if workers := sift.Where(b.Nodes(), func(node *bundle.Node) bool { return !node.Master() }); len(workers) > 0 {
		describeUnfit(&f, workers)
	} else {
		describeAbsent(&f, b)
	}
	if b.Change.Kind == bundle.Install && b.Change.Moving {
		f.Course = lint.Planned
	}
	f.Steps = append(f.Steps, lint.Step{Text: "Confirm that the routers run.", Command: "oc -n openshift-ingress get pods -o wide"})
	return f
}

func describeUnfit(f *lint.Finding, workers []*bundle.Node) {
	var names []string
	for _, node := range workers {
		names, f.Subjects = append(names, node.Name), append(f.Subjects, lint.Host(node.Name))
		for _, capability := range []lint.Capability{lint.Network, lint.Disk, lint.Memory} {
			f.Lacks = append(f.Lacks, lint.Need{Capability: capability, Of: lint.Host(node.Name)})
		}
	}
	f.Variant = "unfit"
	f.Summary = fmt.Sprintf("every worker (%s) is not ready, cordoned or tainted, so the routers cannot run", phrase.List(names))
	f.Steps = []lint.Step{{Text: "See what keeps pods off it, and undo that.", Command: lint.Shell("oc describe node %s", names[0])}}
}

func describeAbsent(f *lint.Finding, b *bundle.Bundle) {
	f.Awaits(lint.Named("deployment", "openshift-machine-api", "machine-api-controllers"))
	f.Lacks = append(f.Lacks, lint.Need{Capability: lint.Provision},
		lint.Need{Capability: lint.Reach, Of: lint.Ignition}, lint.Need{Capability: lint.Trust, Of: lint.Ignition})
	f.Variant, f.Summary = "absent", "no worker has joined and the masters take no ordinary pods, so the routers cannot run"
	f.Steps = []lint.Step{{
		Text:    "See how far the workers got: a Machine's error, a pending request, or nothing, which points to their consoles.",
		Command: "oc -n openshift-machine-api get machines.machine.openshift.io,csr",
	}, {
		Text:    "If the cluster is meant to have no workers, make the masters schedulable.",
		Command: `oc patch schedulers.config.openshift.io cluster --type merge -p '{"spec":{"mastersSchedulable":true}}'`,
		Risk:    "Ordinary pods then compete with the control plane.",
	}}
	if failure, found := machineFailure(b); found {
		f.Variant, f.Summary = "machine-failed", f.Summary+"; a worker's Machine fails: "+errtext.Clue(failure.Text)
		f.Evidence = slices.Insert(f.Evidence, 0, failure)
		f.Steps[1] = lint.Step{Text: "Fix what the error names. If the Machine is in the phase Failed, delete it, so that its MachineSet makes another."}
	}
}
