// Package tls finds certificates that are out of date or not trusted, and the wrong clocks that make them seem so.
package tls

import (
	"embed"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var files embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(files, clockSkew(), bootstrapCertsExpired(), controlPlaneCertExpired(), kubeletCertExpired(),
		customCertExpiring(), customCertChain())
}

const (
	apiPort      = 6443
	ignitionPort = 22623

	// rotationPatience covers the time in which a new certificate or CA reaches everyone.
	rotationPatience = 5 * time.Minute
	// retryPatience is for errors that no retry mends.
	retryPatience = time.Minute
)

// maybeExpired includes the old wording, which does not say on which side of its validity a certificate is.
func maybeExpired(e neterr.Error) bool {
	return e.Fault == neterr.Expired || e.Fault == neterr.ExpiredOrNotYetValid
}

// toOwnAPI reports whether a request was for the cluster's API or machine-config server.
func toOwnAPI(s request.Failure) bool {
	e := s.Err
	if e.Host == "" && !e.Registry {
		return sift.ContainsAny(s.Last.Text, "Unable to connect to the server", "Kubernetes API")
	}
	return !e.Registry && (e.Port == apiPort || e.Port == ignitionPort)
}

// expiry words when a certificate ran out, as far as the error says.
func expiry(e neterr.Error) string {
	if e.Bound.IsZero() || e.Clock.IsZero() {
		return "expired"
	}
	return "expired on " + date(e.Bound) + ", " + phrase.Duration(e.Clock.Sub(e.Bound)) + " earlier"
}

func date(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }

// countCertificates counts one that lies in several files, or on several hosts, once.
func countCertificates(all []bundle.Certificate) string {
	return phrase.Count(len(sift.Group(all, func(c bundle.Certificate) string { return c.Subject + c.NotAfter.String() })), "certificate")
}

// fileMatch is a certificate's file on a host.
func fileMatch(host *bundle.Host, c bundle.Certificate, captures finder.Captures) finder.Match {
	return finder.Match{Signal: &bundle.Signal{Origin: bundle.Origin{Host: host}, Last: c.Evidence}, Standing: bundle.Lasting, Captures: captures}
}

func needCertificates() lint.Input {
	return lint.NeedHost("certificate dates", func(h *bundle.Host) bool { return len(h.Certificates) > 0 })
}

// expiredFiles returns, for each file of a host that keep accepts, the certificate that
// makes it useless at that time: its leaf, or the last of a bundle in which every CA has expired.
func expiredFiles(host *bundle.Host, at time.Time, keep func(bundle.Certificate) bool) []bundle.Certificate {
	var deciding []bundle.Certificate
	for _, c := range host.Certificates {
		i := slices.IndexFunc(deciding, func(known bundle.Certificate) bool { return known.File == c.File })
		switch {
		case !keep(c):
		case i < 0:
			deciding = append(deciding, c)
		case (deciding[i].IsCA || strings.Contains(c.File, "bundle")) && c.NotAfter.After(deciding[i].NotAfter):
			deciding[i] = c
		}
	}
	return sift.Where(deciding, func(c bundle.Certificate) bool { return bundle.IsDated(c.NotAfter) && c.NotAfter.Before(at) })
}
