package network

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const routerNamespace = "openshift-ingress"

var (
	noBalancer  = &bundle.Pattern{Literals: []string{"LoadBalancerReady=False"}, In: []bundle.Medium{bundle.InCondition}}
	routersDown = &bundle.Pattern{
		Literals: []string{"Got 0 worker nodes", "DeploymentAvailable=False", "PodsScheduled=False", "DNSReady=False"},
		In:       []bundle.Medium{bundle.InCondition},
	}
	oauthDown = &bundle.Pattern{
		Literals: []string{
			"no oauth-openshift.openshift-authentication pods available",
			"OAuthServerServiceEndpoint", "OAuthServiceCheckEndpoint", "OAuthServiceEndpointsCheck",
		},
		In: []bundle.Medium{bundle.InCondition},
	}
)

func ingressLB() finder.Finder {
	return finder.Finder{
		ID: "network/ingress-lb", Captures: "server early canary oauth wildcard router although",
		Patterns: []*bundle.Pattern{noBalancer, routersDown, oauthDown}, Review: compareWithRouters,
	}
}

func compareWithRouters(pass *lint.Pass, found []finder.Match, report finder.Report) {
	routers, ready := routerPods(pass.Bundle)
	noRouter := len(ready) == 0 && (len(routers) > 0 || routersCannotRun(pass.Bundle))
	if len(found) == 0 || noRouter || len(pass.Failing(noBalancer)) > 0 {
		return
	}
	seen := request.Seen(pass.Bundle, bundle.Failing, func(r request.Failure) bool { return r.Err.ForRoute() })
	if slices.ContainsFunc(seen, func(r request.Failure) bool { return r.Err.Layer == neterr.Lookup && r.Medium == bundle.InCondition }) {
		return
	}
	// A canary that gives no reason says little, and nothing if other route errors have their own.
	reasoned := sift.Where(found, func(m finder.Match) bool { return m.Captures["canary"] == "" })
	if len(seen)+len(reasoned) > 0 || len(ready) == 0 {
		found = reasoned
	}
	var nodes []string
	var proof []bundle.Evidence
	for _, pod := range ready {
		nodes, proof = append(nodes, pod.Spec.NodeName), append(proof, pod.Cite(pod.Name+" is ready on "+pod.Spec.NodeName, "nodeName"))
	}
	for i, m := range found {
		if _, domain, named := strings.Cut(m.Captures["server"], "."); named {
			m.Captures["wildcard"] = "*." + domain
		}
		if len(pass.Failing(oauthDown)) > 0 {
			m.Captures["oauth"] = "down"
		}
		if len(ready) > 0 {
			m.Captures["router"], m.Captures["although"] = nodes[0], ", although routers are ready on "+phrase.List(nodes)
		}
		if found[i].Evidence = proof; len(ready) == 0 || m.Captures["canary"] != "" {
			found[i].Standing = bundle.Unproven
		}
	}
	report(found...)
}

func routerPods(b *bundle.Bundle) (all, ready []*bundle.Pod) {
	all = sift.Where(b.Pods(), func(pod *bundle.Pod) bool {
		return pod.Namespace == routerNamespace && strings.HasPrefix(pod.Name, "router-")
	})
	return all, sift.Where(all, (*bundle.Pod).Ready)
}

// routersCannotRun is for a bundle without the routers' pods.
func routersCannotRun(b *bundle.Bundle) bool {
	ingress := b.Object(bundle.KindClusterOperator, "", "ingress")
	unavailable := ingress != nil && ingress.Condition("Available").Status == "False"
	homeless := len(b.Nodes()) > 0 && !slices.ContainsFunc(b.Nodes(), func(n *bundle.Node) bool {
		_, worker := n.Labels["node-role.kubernetes.io/worker"]
		takesPods := worker || !n.Master() || len(n.Spec.Taints) == 0
		return n.Ready() && takesPods
	})
	return unavailable || homeless || len(b.Failing(routersDown)) > 0
}
