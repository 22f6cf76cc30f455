package tls

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func untrustedRegistryCA() *lint.Check {
	return &lint.Check{
		ID:    "tls/untrusted-registry-ca",
		Title: "Hosts do not accept a registry's certificate",
		Doc: "Pulls of an image that the platform needs keep failing on the certificate of a registry, a mirror or a proxy that re-signs TLS: " +
			"its CA is unknown, or it is expired, for another name or malformed. The same errors between cluster components, " +
			"catalogs, samples and users' images are passed over.",
		Layer:    lint.LayerTLS,
		Needs:    ongoing.NeedPulls(),
		Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Causes:   ongoing.PullSymptoms(),
		Run:      runUntrustedRegistryCA,
	}
}

func runUntrustedRegistryCA(p *lint.Pass) error {
	failures := ongoing.Find(p.Bundle, retryPatience, func(s ongoing.Signal) bool {
		e := s.Err
		rejected := e.Fault == neterr.UnknownAuthority || e.Fault == neterr.WrongName || e.Fault == neterr.BadCertificate || e.Fault == neterr.NotTLS
		return (rejected || maybeExpired(e)) && ongoing.NeededPull(p.Bundle, s)
	})
	for _, group := range failures.ByRegistry() {
		f, e, registry := group.PullFinding(p.Bundle), group[0].Err, group[0].Registry()
		what := "does not accept the certificate of " + registry
		fix := "Give the registry a current certificate that has its name as a subject alternative name, and check the hosts' clocks."
		switch e.Fault {
		case neterr.UnknownAuthority:
			what, fix = "does not trust the CA of "+registry, trustFix(p.Bundle, group[0])
			if isPublicRegistry(e.Host) {
				what += ", which suggests a proxy or firewall that re-signs TLS"
			}
		case neterr.NotTLS:
			what, fix = "gets plain HTTP from "+registry+" or its proxy", "Turn TLS on at the registry, or correct the scheme in httpsProxy."
		}
		f.Summary = fmt.Sprintf("%s %s, so images cannot be pulled %s", group.Who(), what, group.Quote())
		f.Steps = []lint.Step{
			{Text: "See the certificate and its issuer.", Command: showCertificate(cmp.Or(e.Host, "REGISTRY"), strconv.Itoa(cmp.Or(e.Port, 443)))},
			{Text: fix},
			group.ConfirmPull(),
		}
		p.Report(f)
	}
	return nil
}

func trustFix(b *bundle.Bundle, f ongoing.Failure) string {
	if ongoing.Installing(b) || f.Host != nil && f.Host.Role == bundle.Bootstrap {
		return "Put the issuer's full CA chain in additionalTrustBundle of install-config.yaml, and install again from new Ignition files."
	}
	return "Put the issuer's full CA chain in the config map that spec.additionalTrustedCA of image.config/cluster names " +
		"(key: the registry's name, with .. before a port); for a proxy's CA, in that of spec.trustedCA of proxy/cluster."
}

func isPublicRegistry(host string) bool {
	return sift.ContainsAny("."+host, ".quay.io", ".redhat.io", ".redhat.com", ".openshift.org", ".docker.io")
}
