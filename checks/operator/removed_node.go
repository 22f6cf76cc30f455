package operator

import (
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// operand is an operator's own object, and the ClusterOperator that reports on it.
type operand struct {
	kind, operator string
}

func (o operand) objectKind() bundle.Kind {
	return bundle.Kind{Group: "operator.openshift.io", Name: o.kind}
}

func staticPodOperands() []operand {
	return []operand{{"Etcd", "etcd"}, {"KubeAPIServer", "kube-apiserver"}, {"KubeControllerManager", "kube-controller-manager"}, {"KubeScheduler", "kube-scheduler"}}
}

func kindsOf(operands []operand) (kinds []bundle.Kind) {
	for _, o := range operands {
		kinds = append(kinds, o.objectKind())
	}
	return kinds
}

func removedNode() finder.Finder {
	return finder.Finder{ID: "operator/removed-node", Kinds: kindsOf(staticPodOperands()), Captures: "node itsNamespace setting", Review: keepRemovedNodes}
}

func keepRemovedNodes(p *lint.Pass, awaited []finder.Match, report finder.Report) {
	if !p.Whole(bundle.KindNode, "") || !slices.ContainsFunc(p.Nodes(), (*bundle.Node).Master) {
		p.NotChecked("the bundle does not list all nodes")
		return
	}
	// The operators drop a node's entry when it goes, so one that stays through a long rollout is what they wait for.
	const rolloutTime = 30 * time.Minute
	type fields struct {
		Status struct{ NodeStatuses []struct{ NodeName string } }
	}
	for _, o := range staticPodOperands() {
		for _, own := range bundle.All[fields](p.Bundle, o.objectKind()) {
			c := own.Condition("NodeInstallerProgressing")
			for _, entry := range own.Fields.Status.NodeStatuses {
				m := matchOn(p.Bundle, o.operator)
				m.Captures = finder.Captures{"node": entry.NodeName, "itsNamespace": "openshift-" + o.operator, "operator": o.operator, "setting": o.objectKind().String()}
				m.Standing, m.Evidence = p.JudgeState(nil, c.Since, rolloutTime), []bundle.Evidence{own.Cite("nodeName: "+entry.NodeName, "nodeStatuses", entry.NodeName)}
				if c.Status == "True" && m.Standing.Counts() {
					awaited = append(awaited, m)
				}
			}
		}
	}
	report(sift.Where(awaited, func(m finder.Match) bool {
		host := p.Host(m.Captures["node"])
		return host == nil || host.Node == nil
	})...)
}
