package workload

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	unscheduled = sift.Lazy(`nodes are available: (?P<tally>.*)`)
	// The scheduler counts each node under the first rule that it fails. These come after those of placement, or name a node's own fault.
	otherObstacle = sift.Lazy(`Insufficient |Too many pods|(?i:volume)`)
	unfitNode     = sift.Lazy(`node\.kubernetes\.io/(?:unreachable|not-ready|\w+-pressure|network-unavailable)|/uninitialized|were not ready`)
	namedTaint    = sift.Lazy(`taint \{([^:}]+): ?([^}]*)\}`)
)

// awaitingNodes returns the pods that no node takes, less those for which room is being made.
func awaitingNodes(b *bundle.Bundle) []pods.Stuck {
	stuck := pods.Saying(b, unscheduled)
	if len(stuck) == 0 {
		return nil
	}
	scalingUp := map[[2]string]bool{}
	for _, e := range b.EventsWhere(func(e *bundle.Event) bool { return e.Reason == "TriggeredScaleUp" || e.Reason == "Nominated" }) {
		if b.Lately(e.Last) {
			scalingUp[[2]string{e.Namespace, e.About.Name}] = true
		}
	}
	return sift.Where(stuck, func(s pods.Stuck) bool {
		return !scalingUp[[2]string{s.Namespace, s.Name}] && (s.Pod == nil || s.Pod.Status.NominatedNodeName == "")
	})
}

// candidates returns the nodes that a pod selects and tolerates, whatever their state, and whether the bundle shows them.
func candidates(b *bundle.Bundle, s pods.Stuck) ([]*bundle.Node, bool) {
	nodes := pods.KnownNodes(b)
	if s.Pod == nil || !s.Pod.Shows("spec.nodeSelector") || !s.Pod.Shows("spec.tolerations") || len(nodes) == 0 || !strings.Contains(s.Said.Text, "0/"+pods.Number(int32(len(nodes)))+" ") {
		return nil, false
	}
	return sift.Where(nodes, func(n *bundle.Node) bool {
		return pods.Selects(&s.Pod.Spec, n) && len(pods.Barring(&s.Pod.Spec, n)) == 0
	}), true
}

// unfit reports whether a node is out of service by itself, or is being drained for an update.
func unfit(node *bundle.Node) bool {
	return node.Condition("Ready").Bad() || node.Annotations["machineconfiguration.openshift.io/state"] == "Working" ||
		slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return pods.Passing(t) && t.Key != corev1.TaintNodeUnschedulable })
}

func placementUnsatisfiable() finder.Finder {
	return finder.Finder{
		ID: "workload/placement-unsatisfiable", Needs: pods.Needs(), Captures: pods.Captures + "rule wants instead nodes node tally",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, s := range sift.Where(awaitingNodes(p.Bundle), func(s pods.Stuck) bool { return !otherObstacle().MatchString(s.Said.Text) }) {
				if why := whyUnplaced(p.Bundle, s); why.rule != "" {
					m := s.Match(p.Bundle, why.patience())
					maps.Copy(m.Captures, finder.Captures{"rule": why.rule, "wants": why.wants, "instead": why.instead, "nodes": phrase.List(pods.NodeNames(why.nodes))})
					if len(why.nodes) > 0 {
						m.Captures["node"] = why.nodes[0].Name
					}
					m.Evidence = append(m.Evidence, why.evidence)
					matches = append(matches, m)
				}
			}
			pods.ReportPer(report, matches, "rule", "wants", "nodes")
		},
	}
}

// exclusion is the rule that keeps a pod off the nodes that come closest to taking it.
type exclusion struct {
	// rule is the variant. It wants something, and the nodes have something else instead.
	rule, wants, instead string
	nodes                []*bundle.Node
	evidence             bundle.Evidence
}

func (e exclusion) patience() time.Duration {
	switch e.rule {
	case "selector", "taint":
		return 0
	case "cordoned":
		return 2 * pods.Moment
	}
	return pods.Moment
}

func whyUnplaced(b *bundle.Bundle, s pods.Stuck) exclusion {
	nodes, known := candidates(b, s)
	says := func(parts ...string) bool { return sift.ContainsAny(s.Said.Text, parts...) }
	cordoned := sift.Where(nodes, func(n *bundle.Node) bool { return n.Spec.Unschedulable })
	switch {
	case slices.ContainsFunc(nodes, unfit), !known && unfitNode().MatchString(s.Said.Text):
		return exclusion{}
	case len(cordoned) > 0:
		return exclusion{rule: "cordoned", nodes: cordoned, evidence: cordoned[0].Cite("unschedulable: true", "spec", "unschedulable")}
	case !known && says("were unschedulable"):
		return exclusion{rule: "cordoned"}
	case says("pod affinity rules"):
		return exclusion{rule: "pod-affinity", nodes: nodes, wants: companions(s.Pod)}
	case says("anti-affinity"):
		return exclusion{rule: "anti-affinity", nodes: nodes}
	case says("topology spread"):
		return exclusion{rule: "spread", nodes: nodes, wants: spreadKeys(s.Pod)}
	case says("free ports"):
		return exclusion{rule: "host-port", nodes: nodes, wants: hostPorts(s.Pod)}
	case known && len(nodes) == 0:
		return byObjects(s.Pod, pods.KnownNodes(b))
	}
	return byTally(s)
}

// companions words the labels of the pods that a pod, which may be nil, must be near.
func companions(pod *bundle.Pod) string {
	var all []string
	if pod != nil && pod.Spec.Affinity != nil && pod.Spec.Affinity.PodAffinity != nil {
		for _, term := range pod.Spec.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
			all = append(all, metav1.FormatLabelSelector(term.LabelSelector))
		}
	}
	return phrase.List(all)
}

// byObjects is for a pod that selects and tolerates no node.
func byObjects(pod *bundle.Pod, all []*bundle.Node) exclusion {
	selected := sift.Where(all, func(n *bundle.Node) bool { return pods.Selects(&pod.Spec, n) })
	if len(selected) == 0 {
		return unselected(pod, all)
	}
	if workers := slices.DeleteFunc(slices.Clone(selected), (*bundle.Node).Master); len(workers) > 0 {
		selected = workers
	} else if len(selected) == len(all) && bundle.IsPlatform(pod.Namespace) {
		return exclusion{} // the workers are missing
	}
	var taints []string
	for _, node := range selected {
		for _, t := range pods.Barring(&pod.Spec, node) {
			taints = append(taints, t.ToString())
		}
	}
	key := pods.Barring(&pod.Spec, selected[0])[0].Key
	return exclusion{rule: "taint", wants: phrase.List(taints), nodes: selected, evidence: selected[0].Cite(selected[0].Name+" has the taint "+taints[0], "taints", key)}
}

// unselected names the label that no node has, and what the nodes have in its place.
func unselected(pod *bundle.Pod, nodes []*bundle.Node) exclusion {
	for _, key := range slices.Sorted(maps.Keys(pod.Spec.NodeSelector)) {
		want := pod.Spec.NodeSelector[key]
		if values, others := labelsLike(nodes, key); !slices.Contains(values, want) {
			if bundle.IsPlatform(pod.Namespace) && key == "node-role.kubernetes.io/worker" {
				return exclusion{} // the workers are missing
			}
			return exclusion{rule: "selector", wants: key + "=" + want, instead: others, evidence: pod.Cite("nodeSelector: "+key+"="+want, "nodeSelector", key)}
		}
	}
	wants, instead := selectorOf(pod), ""
	if affinity := cmp.Or(pod.Spec.Affinity, &corev1.Affinity{}).NodeAffinity; affinity != nil && affinity.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		required := affinity.RequiredDuringSchedulingIgnoredDuringExecution
		wants = strings.TrimPrefix(wants+" and "+pods.Terms(required), " and ")
		if terms := required.NodeSelectorTerms; len(terms) == 1 && len(terms[0].MatchExpressions) == 1 {
			_, instead = labelsLike(nodes, terms[0].MatchExpressions[0].Key)
		}
	}
	return exclusion{rule: "selector", wants: wants, instead: instead}
}

// labelsLike returns a label's values on the nodes, and a clause on those, or else on the nearest key's.
func labelsLike(nodes []*bundle.Node, key string) (values []string, clause string) {
	all := map[string][]string{}
	for _, node := range nodes {
		for name, value := range node.Labels {
			all[name] = append(all[name], value)
		}
	}
	values = all[key]
	if len(values) == 0 {
		key = pods.Nearest(key, slices.Sorted(maps.Keys(all)))
	}
	if key == "" {
		return nil, ""
	}
	return values, "; the nodes have " + key + "=" + phrase.List(all[key])
}

// byTally is for a bundle that lacks the nodes, or the pod's rules.
func byTally(s pods.Stuck) exclusion {
	var taints []string
	for _, taint := range namedTaint().FindAllStringSubmatch(s.Said.Text, -1) {
		if !sift.ContainsAny(taint[1], "/master", "/control-plane") {
			taints = append(taints, strings.TrimSuffix(taint[1]+"="+taint[2], "="))
		}
	}
	switch selector := sift.ContainsAny(s.Said.Text, "node affinity", "node selector"); {
	case bundle.IsPlatform(s.Namespace):
	case selector && len(taints) == 0 && !strings.Contains(s.Said.Text, "taint(s)"):
		return exclusion{rule: "selector", wants: selectorOf(s.Pod)}
	case selector:
		return exclusion{rule: "selector-or-taint"}
	case len(taints) > 0:
		return exclusion{rule: "taint", wants: phrase.List(taints)}
	case strings.Contains(s.Said.Text, "taint"):
		return exclusion{rule: "taint"}
	}
	return exclusion{}
}

func selectorOf(pod *bundle.Pod) string {
	var all []string
	for key, value := range cmp.Or(pod, &bundle.Pod{}).Spec.NodeSelector {
		all = append(all, key+"="+value)
	}
	return phrase.List(all)
}

func spreadKeys(pod *bundle.Pod) string {
	var keys []string
	for _, c := range cmp.Or(pod, &bundle.Pod{}).Spec.TopologySpreadConstraints {
		if c.WhenUnsatisfiable == corev1.DoNotSchedule {
			keys = append(keys, c.TopologyKey)
		}
	}
	return phrase.List(keys)
}

func hostPorts(pod *bundle.Pod) string {
	var ports []string
	for _, c := range cmp.Or(pod, &bundle.Pod{}).Spec.Containers {
		for _, port := range sift.Where(c.Ports, func(p corev1.ContainerPort) bool { return p.HostPort != 0 }) {
			ports = append(ports, pods.Number(port.HostPort))
		}
	}
	return phrase.List(ports)
}
