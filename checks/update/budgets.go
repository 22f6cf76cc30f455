package update

import (
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// rolloutTime is more than a platform's budget is used up by one of its rollouts.
const rolloutTime = time.Hour

var kindBudget = bundle.Kind{Group: "policy", Name: "PodDisruptionBudget"}

type budgetFields struct {
	Spec struct {
		Selector                     *metav1.LabelSelector
		MinAvailable, MaxUnavailable *intstr.IntOrString
		UnhealthyPodEvictionPolicy   string
	}
	Status struct {
		DisruptionsAllowed           *int
		CurrentHealthy, ExpectedPods int
	}
}

type budget = bundle.Typed[budgetFields]

func pdbBlocks() finder.Finder {
	needAlerts := lint.Input{Name: "alerts", Present: func(b *bundle.Bundle) bool { return b.AlertsListed }}
	return finder.Finder{
		ID: "update/pdb-blocks", Kinds: []bundle.Kind{kindBudget}, Needs: []lint.Input{lint.NeedObjects(kindBudget), needAlerts},
		Captures: "trouble budget demand pods healthy", Find: findBlockingBudgets,
	}
}

func findBlockingBudgets(p *lint.Pass, report finder.Report) {
	// A single node is never drained.
	if p.Cluster.SingleNode && len(p.Nodes()) <= 1 {
		return
	}
	weigh := func(matches ...finder.Match) {
		if len(matches) > 0 && p.Plan != nil {
			matches[0].Severity = lint.Error
		}
		report(matches...)
	}
	// The budget of a virtual machine holds its pod only until it has migrated.
	budgets := sift.Where(bundle.All[budgetFields](p.Bundle, kindBudget), func(b budget) bool { return !ofVirtualMachine(b.Name) })
	for _, b := range budgets {
		weigh(exhaustion(p, b)...)
	}
	for _, group := range sift.Group(budgets, func(b budget) string { return b.Namespace }) {
		weigh(overlapIn(p.Bundle, group)...)
	}
	for _, alert := range p.Alerts {
		named := alert.About
		if named.Kind == kindBudget.Name && p.Object(kindBudget, named.Namespace, named.Name) == nil && !ofVirtualMachine(named.Name) {
			weigh(finder.Match{
				Subjects: []lint.Subject{lint.Named(named.Kind, named.Namespace, named.Name)}, Evidence: []bundle.Evidence{alert.Evidence},
				Standing: bundle.Unproven, Captures: finder.Captures{"namespace": named.Namespace, "budget": named.Name},
			})
		}
	}
	ofUsers := func(b budget) bool { return !bundle.IsPlatform(b.Namespace) }
	if p.Plan != nil && !p.AlertsListed && !p.Whole(kindBudget, "") && !slices.ContainsFunc(budgets, ofUsers) {
		p.NotChecked("the bundle has neither the disruption budgets of users' namespaces nor the alerts that cover them")
	}
}

func ofVirtualMachine(name string) bool {
	return strings.HasPrefix(name, "kubevirt-disruption-budget-")
}

func exhaustion(p *lint.Pass, b budget) []finder.Match {
	spec, status := b.Fields.Spec, b.Fields.Status
	counted := b.Shows("status.expectedPods")
	onlyUnhealthy := counted && status.CurrentHealthy == 0 && spec.UnhealthyPodEvictionPolicy == "AlwaysAllow"
	if status.DisruptionsAllowed == nil || *status.DisruptionsAllowed > 0 || counted && status.ExpectedPods == 0 || onlyUnhealthy {
		return nil
	}
	m := about(b.Object, b.Cite("disruptionsAllowed: 0", "status", "currentHealthy", "disruptionsAllowed"), finder.Captures{
		"namespace": b.Namespace, "budget": b.Name, "pods": phrase.Count(status.ExpectedPods, "pod"), "healthy": strconv.Itoa(status.CurrentHealthy),
	})
	if m.Captures["demand"] = "maxUnavailable " + spec.MaxUnavailable.String(); spec.MinAvailable != nil {
		m.Captures["demand"] = "minAvailable " + spec.MinAvailable.String()
	}
	age, _ := p.Age(b.Condition("DisruptionAllowed").Since)
	switch {
	case bundle.IsPlatform(b.Namespace) && (p.Change.Kind != "" || status.CurrentHealthy < status.ExpectedPods && age < rolloutTime):
		return nil
	case !counted:
		m.Standing = bundle.Unproven
	case status.CurrentHealthy < status.ExpectedPods:
		m.Captures["trouble"] = "unhealthy"
	default:
		if m.Captures["trouble"] = "strict"; p.Change.Kind == bundle.Update {
			m.Severity = lint.Warning
		}
	}
	return []finder.Match{m}
}

// overlapIn returns a match for each budget of a namespace's first pod that has several, since the API evicts no such pod.
func overlapIn(b *bundle.Bundle, budgets []budget) []finder.Match {
	if len(budgets) < 2 {
		return nil
	}
	for _, pod := range b.Pods() {
		if pod.Namespace != budgets[0].Namespace || pod.Status.Phase != "Running" || pod.Workload().Kind == bundle.KindDaemonSet.Name {
			continue
		}
		covering := sift.Where(budgets, func(budget budget) bool {
			selector, err := metav1.LabelSelectorAsSelector(budget.Fields.Spec.Selector)
			return err == nil && pod.Shows("metadata.labels") && selector.Matches(labels.Set(pod.Labels))
		})
		if len(covering) > 1 {
			return finder.Each(covering, func(budget budget) finder.Match {
				return about(budget.Object, budget.Cite("its selector fits pod "+pod.Name, "spec", "selector"), finder.Captures{
					"trouble": "overlap", "namespace": pod.Namespace, "pod": pod.Name, "budget": budget.Name,
				})
			})
		}
	}
	return nil
}
