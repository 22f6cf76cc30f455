package probes

import (
	"slices"

	"github.com/bundlelint/bundlelint/internal/probe"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func foreignCertificate() finder.Finder {
	return finder.Finder{
		ID: "probe/foreign-certificate", Captures: "front issuer through whose", Find: eachHost(findForeignCertificates),
		Needs: need(func(r *probe.Results) int { return len(r.Handshakes) }),
	}
}

func findForeignCertificates(_ *bundle.Bundle, host *bundle.Host) (matches []finder.Match) {
	all := host.Probes.Handshakes
	genuine := slices.IndexFunc(all, func(h probe.Handshake) bool { return h.Of == probe.APIServer && h.Trusted != nil && *h.Trusted })
	for _, h := range all {
		if !h.Untrusted() {
			continue
		}
		m := proven(host, finder.Captures{"front": h.Endpoint, "issuer": h.Chain[0].Issuer, "through": h.Proxy}, cite(h.Place, h))
		servedItself := slices.ContainsFunc(all, func(server probe.Handshake) bool {
			return server.Of == probe.APIServer && len(server.Chain) > 0 && server.Chain[0].SHA256 == h.Chain[0].SHA256
		})
		switch {
		case h.Of == probe.Registry:
			m.Captures["whose"] = "registry"
		case h.Of != probe.API:
			continue
		case genuine >= 0 && !servedItself:
			m.Captures["whose"], m.Severity, m.Evidence = "interposer", lint.Error, append(m.Evidence, cite(all[genuine].Place, all[genuine]))
		case host.Node != nil && host.Node.Ready():
			continue // its kubelet knows an authority that its files do not show
		case servedItself:
			m.Captures["whose"], m.Severity, m.Standing = "server", lint.Error, bundle.Unproven
		default:
			m.Severity, m.Standing = lint.Error, bundle.Unproven
		}
		matches = append(matches, m)
	}
	return matches
}
