package tls

import (
	"crypto/x509"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// notice is how long before its end a certificate is warned of.
const notice = 30 * 24 * time.Hour

func customCertExpiring() finder.Finder {
	return suppliedFinder("tls/custom-cert-expiring", func(p *lint.Pass, _ []finder.Match, report finder.Report) {
		for _, s := range allSupplied(p.Bundle) {
			if len(s.certificates) == 0 || !bundle.IsDated(p.Now.Time) {
				continue
			}
			// A chain ends with its first certificate to end, and a bundle of CAs with its last.
			byEnd := func(a, b *x509.Certificate) int { return a.NotAfter.Compare(b.NotAfter) }
			deciding := slices.MaxFunc(s.certificates, byEnd)
			if s.use != "ca" {
				deciding = slices.MinFunc(s.certificates[:min(2, len(s.certificates))], byEnd)
			}
			left, renewed := deciding.NotAfter.Sub(p.Now.Time), s.holder.Annotations["cert-manager.io/certificate-name"] != ""
			detail := date(deciding.NotAfter) + " (" + deciding.Subject.String() + ")"
			switch {
			case left < 0 && !s.routesRejectIt(p.Bundle):
				report(s.match("expired", detail))
			case left >= 0 && left < notice && !renewed:
				report(s.match("expires", "in "+phrase.Duration(left)+", on "+detail))
			}
		}
	})
}
