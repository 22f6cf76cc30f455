package tls

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// routerCertsInvalid is how the authentication operator starts its verdict on the certificate itself.
const routerCertsInvalid = "certificate could not validate route hostname"

func ingressCertInvalid() *lint.Check {
	malformed := &bundle.Pattern{
		Literals: []string{"certificates could not be parsed", "no server certificates found"},
		Regexp:   `router-certs.*: (?P<why>certificates could not be parsed|no server certificates found)`,
		In:       []bundle.Medium{bundle.InCondition},
	}
	return &lint.Check{
		ID:    "tls/ingress-cert-invalid",
		Title: "The default ingress certificate is untrusted, expired or for other names",
		Doc: "The authentication operator rejects the routers' certificate, or the platform's checks of its own routes keep failing on it. " +
			"A secret that does not exist yet, a rollout of less than five minutes, and a certificate of the API or " +
			"the machine-config server, which shows a misdirected load balancer, are passed over.",
		Layer:    lint.LayerTLS,
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindClusterOperator)},
		Patterns: []*bundle.Pattern{bundle.FailedRequests, malformed},
		Run:      func(p *lint.Pass) error { return runIngressCertInvalid(p, malformed) },
	}
}

func runIngressCertInvalid(p *lint.Pass, malformed *bundle.Pattern) error {
	var f lint.Finding
	route := "oauth-openshift.apps." + cmp.Or(p.Cluster.Domain, "CLUSTER_DOMAIN")
	if failures := request.Ongoing(p.Bundle, rotationPatience, rejectsIngressCertificate); len(failures) > 0 {
		f = failures.Finding()
		e := failures[0].Err
		what := "is not accepted"
		switch {
		case e.Fault == neterr.UnknownAuthority:
			what = "lacks part of its chain or comes from a CA that the cluster does not trust"
		case e.Fault == neterr.WrongName:
			what = "is for other names"
		case maybeExpired(e):
			what = "has expired"
		}
		// Otherwise the certificate may be that of a load balancer in front of the routers.
		if !slices.ContainsFunc(failures, func(f request.Failure) bool { return strings.Contains(f.Last.Text, routerCertsInvalid) }) && !maybeExpired(e) {
			f.Confidence = lint.Likely
		}
		if e.ForRoute() {
			route = e.Host
		}
		f.Summary = fmt.Sprintf("the default ingress certificate %s, so logins and the console fail %s", what, failures.Quote())
	} else if signals := p.Failing(malformed); len(signals) > 0 {
		f.Explains(signals[0])
		f.Summary = "the secret of the default ingress certificate is malformed, so logins and the console fail: " + errtext.Quote(signals[0].Capture("why"))
	} else {
		return nil
	}
	f.Breaks = append(f.Breaks, lint.Need{Capability: lint.Trust, Of: lint.Routes}, lint.Need{Capability: lint.Reach, Of: lint.Routes})
	f.Steps = []lint.Step{
		{Text: "See the certificate that the routes present.", Command: showCertificate(route, "443")},
		{
			Text: "Put a current certificate for *.apps, followed by its whole chain, in this secret of openshift-ingress, " +
				"and its root CA in the config map that spec.trustedCA of proxy/cluster names.",
			Command: "oc -n openshift-ingress-operator get ingresscontroller default -o jsonpath='{.spec.defaultCertificate.name}'",
		},
		{Text: "Confirm that the operators recover.", Command: "oc get clusteroperators authentication console ingress"},
	}
	p.Report(f)
	return nil
}

func rejectsIngressCertificate(s request.Failure) bool {
	e := s.Err
	if e.Fault != neterr.UnknownAuthority && e.Fault != neterr.WrongName && e.Fault != neterr.BadCertificate && !maybeExpired(e) {
		return false
	}
	if strings.Contains(s.Last.Text, routerCertsInvalid) {
		return true
	}
	// Only the platform's own routes count: an identity provider may live under another cluster's *.apps.
	ownRoute := sift.ContainsAny(e.Host, "oauth-openshift.", "console-openshift-console.", "canary-openshift-ingress-canary.", "openshift-authentication.apps.") ||
		e.Host == "" && sift.ContainsAny(s.Last.Text, "RouteHealthDegraded", "failed to GET route")
	// The OAuth server falls back to its service's certificate when it cannot use the routers'.
	otherServer := slices.ContainsFunc(e.ValidFor, func(name string) bool {
		return strings.HasPrefix(name, "api") || strings.HasPrefix(name, "kubernetes") ||
			strings.Contains(name, ".svc") && !strings.HasPrefix(name, "oauth-openshift.")
	})
	return ownRoute && !otherServer && !neterr.IsService(e.Host) && s.OfPlatform() && s.Medium != bundle.InCollection
}
