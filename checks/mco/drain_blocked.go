package mco

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	// Routers, monitoring and guard pods refuse eviction for some minutes in every update.
	platformPatience = 20 * time.Minute
	workloadPatience = 10 * time.Minute
	cordonPatience   = 30 * time.Minute
)

var (
	refusedPod  = sift.Lazy(`error when (?:evicting|waiting for) pods?[/ ]\\*"([^"\\]+)\\*"(?: (?:-n|in namespace) \\*"([^"\\]+))?`)
	drainedNode = sift.Finder(`failed to drain node:? ([a-z0-9][a-z0-9.-]*) after|node ([a-z0-9][a-z0-9.-]*): [Dd]rain `)
)

// refusedPods returns "namespace/name", or only the name for old releases.
func refusedPods(text string) []string {
	var pods []string
	for _, m := range refusedPod().FindAllStringSubmatch(text, -1) {
		pods = append(pods, strings.TrimPrefix(m[2]+"/"+m[1], "/"))
	}
	return pods
}

type drainPatterns struct{ gaveUp, refused *bundle.Pattern }

func drainBlocked() *lint.Check {
	drained := &bundle.Pattern{
		Literals: []string{"drain complete", "operation successful; applying completion annotation", "Successful drain took"}, In: daemonLogs(),
	}
	c := drainPatterns{
		gaveUp: &bundle.Pattern{
			Literals: []string{"failed to drain node", "drain exceeded timeout"}, ClearedBy: drained,
			Key: func(text string) (string, bool) { return drainedNode(text), true },
		},
		refused: &bundle.Pattern{
			Literals: []string{"error when evicting pod", "error when waiting for pod"}, In: daemonLogs(), ClearedBy: drained,
			Key: func(text string) (string, bool) {
				pod := first(refusedPods(text), "")
				return pod, pod != ""
			},
		},
	}
	return &lint.Check{
		ID:    "mco/drain-blocked",
		Title: "A node cannot be drained, usually because a disruption budget allows no eviction",
		Doc: "The drain has given up, one pod's eviction has been refused for long, " +
			"or a node has been cordoned for half an hour for an update and holds a pod whose budget allows no disruption. " +
			"Some minutes of refusals are part of every update and are passed over.",
		Layer:    lint.LayerNode,
		Needs:    needs(),
		Kinds:    []bundle.Kind{kindBudget},
		Patterns: []*bundle.Pattern{c.gaveUp, c.refused},
		Run:      c.run,
	}
}

func (d drainPatterns) complaints(p *lint.Pass) []complaint {
	complaints := standing(p.Bundle, d.gaveUp, 0)
	gaveUp := len(complaints) > 0
	for _, s := range p.Signals(d.refused) {
		want := refusalPersistence(p.Bundle, s)
		if gaveUp {
			want = bundle.Persistence{Times: 1, DespiteHealth: true}
		}
		if s.OfPlatform() && p.Judge(s, want).Counts() {
			complaints = append(complaints, complaintsOf(p.Bundle, s)...)
		}
	}
	for i := range complaints {
		if c := &complaints[i]; c.node == "" {
			c.node = drainedNode(c.text)
			c.host = p.Host(c.node)
		}
	}
	return append(complaints, longCordoned(p.Bundle)...)
}

func refusalPersistence(b *bundle.Bundle, s *bundle.Signal) bundle.Persistence {
	// A drain retries all the time, so refusals that are further apart belong to several updates.
	const longestRetry = 3 * time.Minute
	span, _ := s.Span()
	want := bundle.Persistence{For: platformPatience, Times: max(3, int(span/longestRetry)), DespiteHealth: true}
	if podNamespace, _, known := strings.Cut(s.Key, "/"); known && !bundle.IsPlatform(podNamespace) {
		// With nothing but the log, its last word is all there is to go by.
		want.For, want.Final = workloadPatience, !b.Listed(bundle.KindPool) && !b.Listed(bundle.KindNode)
	}
	return want
}

// longCordoned finds a blocked drain from the objects alone, before the hour after which it is declared failed.
func longCordoned(b *bundle.Bundle) []complaint {
	var complaints []complaint
	for _, node := range b.Nodes() {
		wanted := node.Annotations[annotationPrefix+"desiredDrain"]
		if !strings.HasPrefix(wanted, "drain-") || wanted == node.Annotations[annotationPrefix+"lastAppliedDrain"] {
			continue
		}
		overdue := slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool {
			return t.Key == corev1.TaintNodeUnschedulable && t.TimeAdded != nil && b.Lasted(t.TimeAdded.Time, cordonPatience)
		})
		if overdue && len(blockingBudgets(b, []string{node.Name}, nil)) > 0 {
			s := &bundle.Signal{Origin: bundle.Origin{Object: node.Object}, Last: node.Cite("desiredDrain: "+wanted, wanted)}
			complaints = append(complaints, complaint{signal: s, node: node.Name, host: b.Host(node.Name)})
		}
	}
	return complaints
}

func (d drainPatterns) run(p *lint.Pass) error {
	complaints := d.complaints(p)
	if len(complaints) == 0 {
		return nil
	}
	finding, nodes := gather(complaints)
	var pods []string
	for _, c := range complaints {
		pods = append(pods, refusedPods(c.text)...)
	}
	var staying []lint.Subject
	for _, pod := range pods {
		if podNamespace, name, ok := strings.Cut(pod, "/"); ok {
			staying = append(staying, lint.Pod(podNamespace, name))
		}
	}
	finding.Subjects = append(finding.Subjects, staying...)
	said := func(words string) bool {
		return slices.ContainsFunc(complaints, func(c complaint) bool { return strings.Contains(c.text, words) })
	}
	var why string
	finding.Variant = "budget"
	fix := "Give the workload enough ready replicas elsewhere, or relax its disruption budget until the update is done."
	switch budgets := blockingBudgets(p.Bundle, nodes, pods); {
	case len(budgets) > 0:
		var names []string
		for _, budget := range budgets {
			names, finding.Subjects = append(names, budget.Namespace+"/"+budget.Name), append(finding.Subjects, lint.SubjectOf(budget))
			finding.Evidence = slices.Insert(finding.Evidence, 1, budget.Cite("disruptionsAllowed: 0", "status", "disruptionsAllowed"))
		}
		why = "disruption budget " + phrase.List(names) + " allows no eviction"
	case len(pods) > 0 && said("disruption budget"):
		why = "a disruption budget forbids evicting " + phrase.List(pods)
	case len(pods) > 0 && !said("error when evicting"):
		finding.Variant, why = "not-terminating", phrase.List(pods)+" does not terminate"
		fix = "Find what holds the pod, such as a finalizer or a volume that does not unmount, and release it."
		finding.Awaits(staying...)
	case len(pods) > 0:
		why = "evicting " + phrase.List(pods) + " times out, as it does when a disruption budget allows none"
	default:
		finding.Variant, why = "other", "the bundle does not say which pod stays; the controller's log does"
		fix = "Find out why that pod stays: a disruption budget may forbid its eviction, or it may not terminate."
	}
	finding.Summary = fmt.Sprintf("the drain of %s does not finish, which stalls the update: %s", nameNodes(nodes), why)
	finding.Steps = []lint.Step{
		{
			Text:    "See which pods stay, and which budgets allow no disruption.",
			Command: "oc -n " + namespace + " logs deploy/machine-config-controller --tail 30; oc get pdb -A",
		},
		{Text: fix},
		confirmPools(),
	}
	p.Report(finding)
	return nil
}
