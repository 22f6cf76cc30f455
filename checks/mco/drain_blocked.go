package mco

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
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

func drainBlocked() finder.Finder {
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
				pod := cmp.Or(refusedPods(text)...)
				return pod, pod != ""
			},
		},
	}
	return finder.Finder{
		ID:       "mco/drain-blocked",
		Needs:    needs(),
		Kinds:    []bundle.Kind{kindBudget},
		Patterns: []*bundle.Pattern{c.gaveUp, c.refused},
		Captures: "node pool staying budgets",
		Find:     c.find,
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

func (d drainPatterns) find(p *lint.Pass, report finder.Report) {
	var matches []finder.Match
	var nodes, pods []string
	for _, c := range d.complaints(p) {
		if matches = append(matches, c.match()); c.node != "" {
			nodes = append(nodes, c.node)
		}
		for _, pod := range refusedPods(c.text) {
			m := c.match()
			m.Captures["staying"] = pod
			if podNamespace, name, known := strings.Cut(pod, "/"); known {
				m.Subjects = append(m.Subjects, lint.Pod(podNamespace, name))
			}
			matches, pods = append(matches, m), append(pods, pod)
		}
	}
	var budgets []string
	for _, budget := range blockingBudgets(p.Bundle, nodes, pods) {
		m := &matches[0]
		budgets, m.Subjects = append(budgets, budget.Namespace+"/"+budget.Name), append(m.Subjects, lint.SubjectOf(budget))
		m.Evidence = append(m.Evidence, budget.Cite("disruptionsAllowed: 0", "status", "disruptionsAllowed"))
		m.Captures["budgets"] = phrase.List(budgets)
	}
	report(matches...)
}
