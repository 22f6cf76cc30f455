package mco

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

var kindBudget = bundle.Kind{Group: "policy", Name: "PodDisruptionBudget"}

type budgetFields struct {
	Spec   struct{ Selector *metav1.LabelSelector }
	Status struct {
		DisruptionsAllowed *int
		ExpectedPods       int
	}
}

// blockingBudgets returns the budgets that allow no eviction of the named pods, or, with none named, of a pod on the nodes.
func blockingBudgets(b *bundle.Bundle, nodes, pods []string) []*bundle.Object {
	var blocking []*bundle.Object
	for _, budget := range bundle.All[budgetFields](b, kindBudget) {
		selector, err := metav1.LabelSelectorAsSelector(budget.Fields.Spec.Selector)
		if allowed := budget.Fields.Status.DisruptionsAllowed; err != nil || allowed == nil || *allowed > 0 {
			continue
		}
		covers := slices.ContainsFunc(b.Pods(), func(pod *bundle.Pod) bool {
			if pod.Namespace != budget.Namespace || pod.Finished() || !selector.Matches(labels.Set(pod.Labels)) {
				return false
			}
			named := slices.Contains(pods, pod.Namespace+"/"+pod.Name) || slices.Contains(pods, pod.Name)
			return named || len(pods) == 0 && slices.Contains(nodes, pod.Spec.NodeName)
		})
		// Most bundles lack applications' pods, and then only the namespace links the two.
		besideUnknownPod := budget.Fields.Status.ExpectedPods > 0 && slices.ContainsFunc(pods, func(pod string) bool {
			name, inNamespace := strings.CutPrefix(pod, budget.Namespace+"/")
			return inNamespace && b.Pod(budget.Namespace, name) == nil
		})
		if covers || besideUnknownPod {
			blocking = append(blocking, budget.Object)
		}
	}
	return blocking
}
