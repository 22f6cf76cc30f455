package network

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const routerNamespace = "openshift-ingress"

var (
	// Early authentication operators do not name the route.
	unnamedRouteFailed = &bundle.Pattern{
		Literals: []string{"failed to GET route: "},
		Regexp:   `GET route: (?:(?P<closed>EOF)|dial tcp \S+:443: (?:connect: (?P<refused>connection refused)|[a-z])|net/http: TLS handshake)`,
	}
	canaryFailed = &bundle.Pattern{Literals: []string{"CanaryChecksRepetitiveFailures"}, In: []bundle.Medium{bundle.InCondition}}
	noBalancer   = &bundle.Pattern{Literals: []string{"LoadBalancerReady=False"}, In: []bundle.Medium{bundle.InCondition}}
	routersDown  = &bundle.Pattern{
		Literals: []string{"Got 0 worker nodes", "DeploymentAvailable=False", "PodsScheduled=False", "DNSReady=False"},
		In:       []bundle.Medium{bundle.InCondition},
	}
	// The router passes this route through, so it closes connections while the OAuth server is away.
	oauthDown = &bundle.Pattern{
		Literals: []string{
			"no oauth-openshift.openshift-authentication pods available",
			"OAuthServerServiceEndpoint", "OAuthServiceCheckEndpoint", "OAuthServiceEndpointsCheck",
		},
		In: []bundle.Medium{bundle.InCondition},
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
				return sift.ContainsAny(log.Namespace, "openshift-authentication-operator", "openshift-console", "openshift-ingress-operator")
			}),
		},
		Patterns: []*bundle.Pattern{bundle.FailedRequests, unnamedRouteFailed, canaryFailed, noBalancer, routersDown, oauthDown},
		Run:      runIngressLB,
	}
}

// routeFailure is a failed route check. Its error is zero where the wording names no route.
type routeFailure struct {
	request.Failure
	fault balancerFault
}

// silentCanary does not say what the balancer did.
var silentCanary = balancerFault{"canary", "fails the ingress operator's canary checks",
	"The ingress operator's log says how the checks fail. If the way is at fault, have the load balancer pass %s as plain TCP to %s."}

func runIngressLB(pass *lint.Pass) error {
	routers, ready := routerPods(pass.Bundle)
	seen := request.Seen(pass.Bundle, bundle.Failing, func(r request.Failure) bool { return r.Err.ForRoute() })
	unresolved := slices.ContainsFunc(seen, func(r request.Failure) bool { return r.Err.Layer == neterr.Lookup && r.Medium == bundle.InCondition })
	noRouter := len(ready) == 0 && (len(routers) > 0 || routersCannotRun(pass.Bundle))
	if unresolved || noRouter || len(pass.Failing(noBalancer)) > 0 {
		return nil
	}
	failures := routeFailures(pass.Bundle)
	// A canary that gives no reason says little, and nothing if other route errors have their own.
	if len(failures)+len(seen) == 0 && len(ready) > 0 {
		for _, s := range pass.Ongoing(canaryFailed, bundle.Lasts(balancerPatience)) {
			failures = append(failures, routeFailure{request.Failure{Signal: s}, silentCanary})
		}
	}
	if len(failures) > 0 {
		pass.Report(ingressFinding(failures, ready))
	}
	return nil
}

func ingressFinding(failures []routeFailure, ready []*bundle.Pod) lint.Finding {
	lead := failures[0]
	f := lint.Finding{Variant: lead.fault.variant, Breaks: needs(lint.Routes, "", lint.Reach), Lacks: needs(lint.Routes, "", lint.Resolve, lint.Reach)}
	for _, failure := range failures {
		f.Explains(failure.Signal)
	}
	address, route, router := "the apps address", "console-openshift-console.apps.DOMAIN", "ROUTER_NODE"
	if _, domain, ok := strings.Cut(lead.Err.Host, "."); ok {
		address, route = "*."+domain, lead.Err.Host
	}
	f.Summary = fmt.Sprintf("the load balancer for %s does not lead to the routers: port 443 %s", address, lead.fault.does)
	if name := apiNameIn(lead.Err); name != "" {
		f.Summary += ", which has a certificate for " + name
	} else if lead.Err.Dialled.IsValid() {
		f.Summary += " at " + lead.Err.Dialled.Addr().String()
	}
	var nodes []string
	for _, pod := range ready {
		nodes, f.Evidence = append(nodes, pod.Spec.NodeName), append(f.Evidence, pod.Cite(pod.Name+" is ready on "+pod.Spec.NodeName, "nodeName"))
	}
	if len(ready) > 0 {
		f.Summary, router = f.Summary+", although routers are ready on "+phrase.List(nodes), nodes[0]
	} else {
		f.Awaits(lint.Cluster, lint.Named("Deployment", routerNamespace, "router-default"))
	}
	if len(ready) == 0 || lead.Standing < bundle.Lasting {
		f.Confidence = lint.Likely
	}
	f.Steps = []lint.Step{
		{Text: "Ask a router directly. If it answers, the fault lies on the way to it.",
			Command: lint.Shell("curl -kI --connect-to %s %s", "::"+router+":", "https://"+route)},
		{Text: fmt.Sprintf(lead.fault.fix, "ports 80 and 443", "every node that can host a router (schedulable masters too)"),
			Command: "oc -n openshift-ingress get pods -o wide"},
		{Text: "Confirm that the route checks pass.", Command: "oc get clusteroperators authentication console ingress"},
	}
	return f
}

// routeFailures puts the time-outs last, since they say least.
func routeFailures(b *bundle.Bundle) []routeFailure {
	var failures []routeFailure
	oauthAway := len(b.Failing(oauthDown)) > 0
	add := func(r request.Failure, fault balancerFault, forOAuth bool) {
		likeNoServer := fault == noTarget || fault == noAnswer
		excused := oauthAway && forOAuth && likeNoServer
		if fault != (balancerFault{}) && !excused {
			failures = append(failures, routeFailure{r, fault})
		}
	}
	for _, r := range request.Ongoing(b, balancerPatience, func(r request.Failure) bool { return isRouteCheck(b, r) }) {
		fault := balancerFaults[r.Err.Fault]
		if apiNameIn(r.Err) != "" {
			fault = wrongTarget
		}
		add(r, fault, strings.HasPrefix(r.Err.Host, "oauth-openshift"))
	}
	patience := bundle.Persistence{For: balancerPatience, DespiteHealth: true, Final: true}
	for _, s := range b.Ongoing(unnamedRouteFailed, patience) {
		fault := noAnswer
		if s.Capture("closed") != "" {
			fault = noTarget
		} else if s.Capture("refused") != "" {
			fault = noListener
		}
		add(request.Failure{Signal: s, Standing: b.Judge(s, patience)}, fault, true)
	}
	timedOut := func(r routeFailure) bool { return r.fault == noAnswer }
	return append(slices.DeleteFunc(slices.Clone(failures), timedOut), sift.Where(failures, timedOut)...)
}

// isRouteCheck reports whether the platform found the address of one of its own routes, and dialled it.
func isRouteCheck(b *bundle.Bundle, r request.Failure) bool {
	e := r.Err
	ours := b.Cluster.Domain == "" || r.Medium == bundle.InCondition || strings.HasSuffix(e.Host, "."+b.Cluster.Domain)
	dialled := e.Layer != neterr.Lookup && !e.Proxy && !e.Registry
	ownRoute := e.ForRoute() && r.OfPlatform() && ours
	return ownRoute && dialled
}

// apiNameIn returns a name of the API from a certificate that was for another name than the one asked for.
func apiNameIn(e neterr.Error) string {
	for _, name := range e.ValidFor {
		if first, _, _ := strings.Cut(name, "."); slices.Contains([]string{"api", "api-int", "kubernetes"}, first) {
			return name
		}
	}
	return ""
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
