package pods

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/klog/v2"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Untolerated returns the taints that keep a pod off a node.
func Untolerated(spec *corev1.PodSpec, node *bundle.Node) []corev1.Taint {
	return sift.Where(node.Spec.Taints, func(t corev1.Taint) bool {
		return t.Effect != corev1.TaintEffectPreferNoSchedule && !scheduling.TolerationsTolerateTaint(klog.Logger{}, spec.Tolerations, &t, true)
	})
}

// Passing reports whether the cluster itself sets and lifts a taint, by the state of the node.
func Passing(t corev1.Taint) bool {
	return strings.HasPrefix(t.Key, "node.kubernetes.io/") || strings.HasSuffix(t.Key, "/uninitialized") || strings.HasSuffix(t.Key, "not-ready") ||
		strings.HasPrefix(t.Key, "ToBeDeletedBy")
}

// Barring returns the untolerated taints that someone has set on purpose.
func Barring(spec *corev1.PodSpec, node *bundle.Node) []corev1.Taint {
	return slices.DeleteFunc(Untolerated(spec, node), Passing)
}

// Selects reports whether a node fits a pod's node selector and required affinity.
func Selects(spec *corev1.PodSpec, node *bundle.Node) bool {
	fits, _ := nodeaffinity.GetRequiredNodeAffinity(&corev1.Pod{Spec: *spec}).Match(asAPI(node)) // a malformed term fits no node
	return fits
}

// Allows reports whether a node fits the terms.
func Allows(terms *corev1.NodeSelector, node *bundle.Node) bool {
	fits, _ := scheduling.MatchNodeSelectorTerms(asAPI(node), terms) // a malformed term fits no node
	return fits
}

func asAPI(node *bundle.Node) *corev1.Node {
	return &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: node.Name, Labels: node.Labels}}
}

// Terms words a node selector, as in "zone in (a, b) or pool in (c)".
func Terms(selector *corev1.NodeSelector) string {
	var terms []string
	for _, term := range selector.NodeSelectorTerms {
		var all []string
		for _, r := range slices.Concat(term.MatchExpressions, term.MatchFields) {
			all = append(all, strings.TrimSuffix(r.Key+" "+strings.ToLower(string(r.Operator))+" ("+strings.Join(r.Values, ", ")+")", " ()"))
		}
		terms = append(terms, strings.Join(all, ", "))
	}
	return strings.Join(terms, " or ")
}

// KnownNodes returns all nodes, or nil unless the bundle shows every one with its labels and taints.
func KnownNodes(b *bundle.Bundle) []*bundle.Node {
	hidden := func(node *bundle.Node) bool { return !node.Shows("metadata.labels") || !node.Shows("spec.taints") }
	if slices.ContainsFunc(b.Nodes(), hidden) || b.Filtered(bundle.KindNode) {
		return nil
	}
	return b.Nodes()
}

// NodeNames returns the nodes' names.
func NodeNames(nodes []*bundle.Node) (names []string) {
	for _, node := range nodes {
		names = append(names, node.Name)
	}
	return names
}

// Container returns a pod's container or init container of that name, or a zero one. The pod may be nil.
func Container(pod *bundle.Pod, name string) corev1.Container {
	if pod != nil {
		for _, c := range slices.Concat(pod.Spec.Containers, pod.Spec.InitContainers) {
			if c.Name == name {
				return c
			}
		}
	}
	return corev1.Container{}
}
