package dns

import (
	"fmt"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// publishPatience is how long a cloud may take over the balancer and its record, with cached misses.
const publishPatience = 15 * time.Minute

func appsWildcardMissing() *lint.Check {
	return &lint.Check{
		ID:    "dns/apps-wildcard-missing",
		Title: "The *.apps wildcard does not resolve inside the cluster",
		Doc: "The platform's own routes (OAuth, console, canary) are not found, or their name server fails, for five minutes and to the end; " +
			"on a cloud, where the ingress operator publishes the record, for fifteen. Timeouts to the cluster's DNS service are " +
			"a fault of the pod network and are passed over.",
		Layer:    lint.LayerDNS,
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindClusterOperator)},
		Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Run:      runAppsWildcardMissing,
	}
}

func isPlatformRoute(name string) bool {
	label, _, dotted := strings.Cut(name, ".")
	return dotted && (label == "oauth-openshift" || label == "console-openshift-console" || label == "canary-openshift-ingress-canary")
}

func isRouteName(name string) bool {
	return (isPlatformRoute(name) || strings.Contains(name, ".apps.")) && !neterr.IsService(name)
}

func runAppsWildcardMissing(p *lint.Pass) error {
	patience := recordPatience
	if p.Cluster.OnCloud() {
		patience = publishPatience
	}
	lookups := request.Ongoing(p.Bundle, patience, func(s request.Failure) bool {
		// Other components are given routes of other clusters, such as a remote registry or log store.
		checksRoutes := s.Namespace == "" || sift.ContainsAny(s.Namespace, "openshift-console", "openshift-authentication", "openshift-ingress", "openshift-monitoring")
		elsewhere := s.Namespace == "openshift-monitoring" && !strings.HasPrefix(s.Err.Name, "oauth-openshift.")
		elsewhere = elsewhere || !isPlatformRoute(s.Err.Name) && !strings.HasSuffix(s.Err.Name, p.Cluster.Domain)
		return answered(s.Err) && isRouteName(s.Err.Name) && !s.Err.Registry && checksRoutes && !elsewhere && s.Medium != bundle.InCollection
	})
	if len(lookups) == 0 {
		return nil
	}
	f, name := lookups.Finding(), lookups[0].Err.Name
	_, domain, _ := strings.Cut(name, ".")
	what := "the wildcard record *." + domain + " is missing from the DNS that the nodes use"
	fix := lint.Step{Text: "Create *." + domain + ", pointing at the ingress load balancer, in the zone that the nodes' name servers answer from."}
	switch {
	case lookups[0].Err.Fault == neterr.ServerMisbehaving:
		what = "the upstream name server fails for the wildcard *." + domain
		fix = lint.Step{
			Text:    "Find the upstream server that fails in CoreDNS's log, and repair it or its forwarding for that zone.",
			Command: "oc -n openshift-dns logs ds/dns-default -c dns --tail=20",
		}
	case p.Cluster.OnCloud():
		fix.Text += " The ingress operator does so if it has the rights; its record says why it did not."
		fix.Command = "oc -n openshift-ingress-operator get dnsrecord default-wildcard -o yaml"
	}
	f.Summary = fmt.Sprintf("%s, so %s cannot reach the cluster's routes %s", what, lookups.Who(), lookups.Quote())
	f.Breaks = append(f.Breaks, lint.Need{Capability: lint.Resolve, Of: lint.Routes}, lint.Need{Capability: lint.Reach, Of: lint.Routes})
	f.Steps = []lint.Step{
		{Text: "Ask for the name from a node.", Command: askHost(lookups.Host(), name)},
		fix,
		{Text: "Confirm that the operators recover.", Command: "oc get clusteroperators authentication console ingress"},
	}
	p.Report(f)
	return nil
}
