package network

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	routerNamespace = "openshift-ingress"
	// routerRollout is more than a router's rollout or a balancer's health checks take.
	routerRollout = 10 * time.Minute
)

var (
	// Early authentication operators do not name the route.
	unnamedRouteFailed = &bundle.Pattern{
		Literals: []string{"failed to GET route: "},
		Regexp:   `failed to GET route: (?P<cause>EOF|dial tcp \S+:443: [a-z/: ]+|net/http: TLS handshake timeout)`,
	}
	canaryFailed = &bundle.Pattern{Literals: []string{"CanaryChecksRepetitiveFailures"}, In: []bundle.Medium{bundle.InCondition}}
	routersDown  = &bundle.Pattern{
		Literals: []string{"Got 0 worker nodes", "DeploymentAvailable=False", "PodsScheduled=False", "LoadBalancerReady=False", "DNSReady=False"},
		In:       []bundle.Medium{bundle.InCondition},
	}
	// The router passes this route through, so it closes connections while the OAuth server is away.
	oauthDown = &bundle.Pattern{
		Literals: []string{"no oauth-openshift.openshift-authentication pods available", "OAuthServerServiceEndpoint", "OAuthServiceCheckEndpoint", "OAuthServiceEndpointsCheck"},
		In:       []bundle.Medium{bundle.InCondition},
	}
)

func ingressLB() *lint.Check {
	return &lint.Check{
		ID:    "network/ingress-lb",
		Title: "The apps address does not lead to the routers",
		Doc: "Reports route checks that end in a refusal, a closed connection, a timeout or the API's certificate for ten minutes " +
			"and to the end. It is confirmed where the routers are ready. It passes over routers that are pending or absent, " +
			"names that do not resolve, and an OAuth server that is itself down.",
		Layer: lint.LayerIngress,
		Needs: []lint.Input{
			lint.NeedObjects(bundle.KindClusterOperator),
			lint.NeedLog("route checks", func(log *bundle.Log) bool {
				return slices.Contains([]string{"openshift-authentication-operator", "openshift-console", "openshift-console-operator", "openshift-ingress-operator"}, log.Namespace)
			}),
		},
		Patterns: []*bundle.Pattern{bundle.FailedRequests, unnamedRouteFailed, canaryFailed, routersDown, oauthDown},
		Run:      runIngressLB,
	}
}

// routeFailure is a failed route check; what completes "port 443 ...".
type routeFailure struct {
	*bundle.Signal
	host, what string
}

func runIngressLB(pass *lint.Pass) error {
	ready, absent := readyRouters(pass.Bundle)
	unresolved := ongoing.Seen(pass.Bundle, bundle.Failing, func(s ongoing.Signal) bool {
		return s.Err.ForRoute() && s.Err.Layer == neterr.Lookup && s.Medium == bundle.InCondition
	})
	if absent || len(unresolved) > 0 {
		return nil
	}
	failures := routeFailures(pass.Bundle)
	f := lint.Finding{Breaks: needs(lint.Routes, "", lint.Reach), Lacks: needs(lint.Routes, "", lint.Resolve, lint.Reach)}
	// A canary that gives no reason says little, and none if other route errors have their own.
	if len(failures) == 0 && len(ready) > 0 && len(ongoing.Seen(pass.Bundle, bundle.Failing, func(s ongoing.Signal) bool { return s.Err.ForRoute() })) == 0 {
		for _, s := range ongoing.Signals(pass.Bundle, canaryFailed, routerRollout) {
			failures, f.Confidence = append(failures, routeFailure{s, "", "fails the ingress operator's canary checks"}), lint.Likely
		}
	}
	if len(failures) == 0 {
		return nil
	}
	for _, failure := range failures {
		f.Explains(failure.Signal)
	}
	lead, address, route := failures[0], "the apps address", "console-openshift-console.apps.DOMAIN"
	if _, domain, ok := strings.Cut(lead.host, "."); ok {
		address, route = "*."+domain, lead.host
	}
	f.Summary = fmt.Sprintf("the load balancer for %s does not lead to the routers: port 443 %s", address, lead.what)
	var nodes []string
	for _, pod := range ready {
		nodes, f.Evidence = append(nodes, pod.Spec.NodeName), append(f.Evidence, pod.Cite(pod.Name+" is ready on "+pod.Spec.NodeName, "nodeName"))
	}
	router := "ROUTER_NODE"
	if len(ready) > 0 {
		f.Summary, router = f.Summary+", although routers are ready on "+phrase.List(nodes), nodes[0]
	} else {
		f.Confidence = lint.Likely
		f.Awaits(lint.Cluster, lint.Named("Deployment", routerNamespace, "router-default"))
	}
	f.Steps = []lint.Step{
		{Text: "Ask a router directly. If it answers, the fault lies on the way to it.", Command: lint.Shell("curl -kI --connect-to %s %s", "::"+router+":", "https://"+route)},
		{Text: "Have the load balancer pass ports 80 and 443 as plain TCP to every node that can host a router, schedulable masters included.",
			Command: "oc -n openshift-ingress get pods -o wide"},
		{Text: "Confirm that the route checks pass.", Command: "oc get clusteroperators authentication console ingress"},
	}
	pass.Report(f)
	return nil
}

func routeFailures(b *bundle.Bundle) []routeFailure {
	oauthAway := len(b.Failing(oauthDown)) > 0
	var failures []routeFailure
	for _, s := range ongoing.Seen(b, bundle.History, func(s ongoing.Signal) bool { return s.Err.ForRoute() && !s.Err.Proxy && !s.Err.Registry }) {
		ours := b.Cluster.Domain == "" || s.Medium == bundle.InCondition || strings.HasSuffix(s.Err.Host, b.Cluster.Domain)
		excused := oauthAway && strings.HasPrefix(s.Err.Host, "oauth-openshift") && s.Err.Fault != neterr.Refused && s.Err.Fault != neterr.WrongName
		platform := s.Namespace == "" || bundle.IsPlatform(s.Namespace)
		if what := routeFault(s.Err); what != "" && ours && platform && !excused && ongoing.Lasts(b, s.Signal, routerRollout) {
			failures = append(failures, routeFailure{s.Signal, s.Err.Host, what})
		}
	}
	for _, s := range ongoing.Signals(b, unnamedRouteFailed, routerRollout) {
		if cause := s.Capture("cause"); !oauthAway || strings.Contains(cause, "refused") {
			failures = append(failures, routeFailure{s, "", "gives " + errtext.Quote(cause)})
		}
	}
	// A timeout says least.
	slices.SortStableFunc(failures, func(a, b routeFailure) int {
		return strings.Count(a.what, "times out") - strings.Count(b.what, "times out")
	})
	return failures
}

// routeFault returns "" for an error that a router itself, or DNS, would give.
func routeFault(e neterr.Error) string {
	at := ""
	if e.Dialled.IsValid() {
		at = " at " + e.Dialled.Addr().String()
	}
	if e.Layer == neterr.Lookup {
		return ""
	}
	switch e.Fault {
	case neterr.Refused:
		return "refuses connections" + at
	case neterr.EOF, neterr.Reset:
		return "closes connections without an answer" + at
	case neterr.Timeout, neterr.HandshakeTimeout:
		return "times out" + at
	case neterr.NoRoute, neterr.NetworkUnreachable:
		return "cannot be reached" + at
	case neterr.NotTLS:
		return "answers in plain HTTP"
	case neterr.WrongName:
		for _, name := range e.ValidFor {
			if strings.HasPrefix(name, "api-int.") || strings.HasPrefix(name, "api.") || strings.HasPrefix(name, "kubernetes") {
				return "reaches the wrong backend, which has a certificate for " + name
			}
		}
	}
	return ""
}

// readyRouters also reports whether the bundle shows that there is none.
func readyRouters(b *bundle.Bundle) (ready []*bundle.Pod, absent bool) {
	for _, pod := range b.Pods() {
		if pod.Namespace == routerNamespace && strings.HasPrefix(pod.Name, "router-") {
			if absent = true; pod.Ready() {
				ready = append(ready, pod)
			}
		}
	}
	if len(ready) > 0 {
		return ready, slices.ContainsFunc(b.Failing(routersDown), func(s *bundle.Signal) bool { return strings.Contains(s.Last.Text, "LoadBalancerReady=False") })
	}
	ingress := b.Object(bundle.KindClusterOperator, "", "ingress")
	hostable := slices.ContainsFunc(b.Nodes(), func(n *bundle.Node) bool {
		_, worker := n.Labels["node-role.kubernetes.io/worker"]
		return n.Ready() && (worker || !n.Master() || len(n.Spec.Taints) == 0)
	})
	return nil, absent || len(b.Failing(routersDown)) > 0 || ingress != nil && ingress.Condition("Available").Status == "False" || len(b.Nodes()) > 0 && !hostable
}
