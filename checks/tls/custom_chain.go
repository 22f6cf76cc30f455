package tls

import (
	"bytes"
	"cmp"
	"crypto/x509"
	"maps"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func customCertChain() finder.Finder {
	return suppliedFinder("tls/custom-cert-chain", func(p *lint.Pass, said []finder.Match, report finder.Report) {
		found := false
		for _, s := range allSupplied(p.Bundle) {
			if flaw, detail := s.flaw(p.Bundle); flaw != "" && !s.routesRejectIt(p.Bundle) {
				report(s.match(flaw, detail))
				found = true
			}
		}
		if !found {
			report(said...)
		}
	})
}

func (s supplied) flaw(b *bundle.Bundle) (flaw, detail string) {
	if s.holder == nil {
		if b.Whole(s.kind, s.namespace) {
			return "absent", ""
		}
		return "", ""
	}
	if data := dataOf(s.holder); len(data) > 0 && !slices.Contains(slices.Collect(maps.Keys(data)), s.key) {
		return "no-key", phrase.List(slices.Collect(maps.Keys(data)))
	}
	if s.use == "ca" || len(s.certificates) == 0 {
		return "", ""
	}
	leaf := s.certificates[0]
	if leaf.IsCA && slices.ContainsFunc(s.certificates, func(c *x509.Certificate) bool { return !c.IsCA }) {
		return "order", leaf.Subject.String()
	}
	if internal := "api-int." + b.Cluster.Domain; s.use == "api" && s.servesFor(internal) {
		return "internal-name", internal
	}
	for _, name := range s.names {
		if name != "" && name != "*." && leaf.VerifyHostname(strings.Replace(name, "*", "any", 1)) != nil {
			return "name", name + ", but for " + cmp.Or(phrase.List(leaf.DNSNames), "no alternative name at all")
		}
	}
	// The API's clients bring their own CAs, of which the bundle knows nothing.
	if issuer := s.missingIssuer(b); issuer != "" && s.use != "api" {
		return "issuer", issuer
	}
	return "", ""
}

// servesFor reports whether the API server presents it to those who ask for the name. Without names of its own, it goes by the certificate's.
func (s supplied) servesFor(name string) bool {
	if len(s.names) == 0 {
		return slices.Contains(s.certificates[0].DNSNames, name)
	}
	return slices.Contains(s.names, name)
}

// missingIssuer follows the chain by name, and returns the first issuer that is in neither the file nor the cluster's trusted bundle.
func (s supplied) missingIssuer(b *bundle.Bundle) string {
	trusted := b.Object(kindConfigMap, "openshift-config-managed", "trusted-ca-bundle")
	if trusted == nil {
		return ""
	}
	roots, last := certificatesIn(trusted, "ca-bundle.crt"), s.certificates[0]
	issued := func(c *x509.Certificate) bool { return bytes.Equal(c.RawSubject, last.RawIssuer) }
	for range s.certificates {
		i := slices.IndexFunc(s.certificates, issued)
		switch {
		case len(roots) == 0, slices.ContainsFunc(roots, issued):
			return ""
		case i < 0:
			return last.Issuer.String()
		}
		last = s.certificates[i]
	}
	return ""
}
