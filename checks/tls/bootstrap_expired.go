package tls

import (
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// installTime is more than a bootstrap needs: certificates that outlived it did not stop it.
const installTime = 2 * time.Hour

// installerWarning is the installer's own notice, or a later sign that it no longer holds: new certificates, or success.
var installerWarning = &bundle.Pattern{
	Literals: []string{"Ignition-Config Certificate ", "Generating Root CA", "safe to remove the bootstrap resources", "Destroying the bootstrap resources", "Install complete!"},
	Regexp:   `Certificate \S+ (?P<expired>expired) at|Generating Root CA|bootstrap resources|Install complete`,
	In:       []bundle.Medium{bundle.InInstallerLog, bundle.InOtherLog},
}

// standingWarning returns the installer's notice of expired certificates, unless something later in its log overtook it.
func standingWarning(b *bundle.Bundle) *bundle.Signal {
	all := b.Signals(installerWarning)
	for _, s := range all {
		overtaken := slices.ContainsFunc(all, func(later *bundle.Signal) bool { return later.Log == s.Log && later.Last.Line > s.Last.Line })
		if s.Capture("expired") != "" && !overtaken && !b.AllWell() {
			return s
		}
	}
	return nil
}

func bootstrapCertsExpired() *lint.Check {
	return &lint.Check{
		ID:    "tls/bootstrap-certs-expired",
		Title: "The Ignition files were older than their 24-hour certificates",
		Doc: "During an install, requests to the cluster's own API fail on an expired certificate, or the installer's certificates " +
			"had run out before the bootstrap host started. A reused install directory is the usual cause. Certificates that are " +
			"not yet valid, and those of outside servers, are passed over.",
		Layer:    lint.LayerTLS,
		Needs:    append(request.Inputs(), needCertificates()),
		Patterns: []*bundle.Pattern{bundle.FailedRequests, installerWarning},
		Run:      runBootstrapCertsExpired,
	}
}

// duringInstall reports whether a failure stands in the way of an install.
func duringInstall(b *bundle.Bundle, s request.Failure) bool {
	return s.Unit == "ignition" || b.Kind == "log-bundle" && !b.AllWell() || b.Change.Bootstrapping
}

func runBootstrapCertsExpired(p *lint.Pass) error {
	failures := request.Ongoing(p.Bundle, retryPatience, func(s request.Failure) bool {
		onBootstrap := s.Host != nil && s.Host.Role == bundle.Bootstrap && !s.Err.Registry && (s.Err.Host == "" || s.Err.Loopback())
		return maybeExpired(s.Err) && !probablyEarly(s.Err) && (toOwnAPI(s) || onBootstrap) && duringInstall(p.Bundle, s)
	})
	host, started := bootstrapStart(p.Bundle)
	var stale []bundle.Certificate
	if host != nil && p.Change.Bootstrapping {
		stale = expiredFiles(host, started, func(bundle.Certificate) bool { return true })
	}
	const cause = "the Ignition files were more than 24 hours old, perhaps from a reused install directory"
	var f lint.Finding
	switch warning := standingWarning(p.Bundle); {
	case len(failures) > 0:
		f = failures.Finding()
		switch e := failures[0].Err; {
		case e.Fault != neterr.Expired && len(stale) == 0:
			f.Confidence = lint.Likely
			f.Summary = fmt.Sprintf("the bootstrap certificates have probably expired: %s, or else a clock is wrong %s", cause, failures.Quote())
		case bundle.IsDated(started) && e.Bound.Sub(started) > installTime:
			f.Confidence = lint.Likely
			f.Summary = fmt.Sprintf("the bootstrap certificates expired on %s, %s after the bootstrap host started: the install cannot go on, whatever held it up until then",
				date(e.Bound), phrase.Duration(e.Bound.Sub(started)))
		default:
			f.Summary = fmt.Sprintf("%s rejects a bootstrap certificate that %s: %s", failures.Who(), expiry(e), cause)
		}
	case len(stale) > 0:
		f.Subjects = []lint.Subject{lint.Host(host.Name)}
		f.Summary = fmt.Sprintf("%s of the bootstrap expired on %s, %s before its host started: %s",
			phrase.Count(len(stale), "certificate"), date(stale[0].NotAfter), phrase.Duration(started.Sub(stale[0].NotAfter)), cause)
	case warning != nil:
		f.Observe(warning)
		f.Summary = fmt.Sprintf("the installer warns that %s of the bootstrap had expired: %s", phrase.Count(warning.Count, "certificate"), cause)
	default:
		return nil
	}
	for _, c := range stale {
		f.Evidence = append(f.Evidence, c.Evidence)
	}
	f.Breaks = append(f.Breaks, lint.Need{Capability: lint.Trust, Of: lint.API}, lint.Need{Capability: lint.Trust, Of: lint.Ignition})
	f.Lacks = onTime(f.Subjects...)
	f.Stops(lint.Cluster)
	for _, host := range p.Hosts {
		f.Stops(lint.Host(host.Name))
	}
	f.Steps = regenerateSteps(host)
	p.Report(f)
	return nil
}

func regenerateSteps(host *bundle.Host) []lint.Step {
	return []lint.Step{
		{
			Text:    "Compare the certificate's dates with the host's clock, and that with the true time.",
			Command: lint.OnHost(host, "date -u; sudo openssl x509 -noout -dates -in /opt/openshift/tls/kube-apiserver-lb-server.crt"),
		},
		{
			Text:    "Copy install-config.yaml into a new, empty directory (an old one keeps the certificates in a hidden state file) and generate everything again.",
			Command: "openshift-install create ignition-configs --dir NEW_DIR",
		},
		{Text: "Install every host afresh from the new files within 12 hours.", Command: "openshift-install wait-for bootstrap-complete --dir NEW_DIR"},
	}
}

// bootstrapStart returns the bootstrap host, if there is one, and when bootkube first ran there, if that is known.
// Earlier lines may have been written before the clock was set.
func bootstrapStart(b *bundle.Bundle) (*bundle.Host, time.Time) {
	i := slices.IndexFunc(b.Hosts, func(h *bundle.Host) bool { return h.Role == bundle.Bootstrap })
	if i < 0 {
		return nil, time.Time{}
	}
	for _, log := range b.Hosts[i].Logs {
		if log.Unit == "bootkube" && log.Lines > 0 && !log.Start.After(log.End) {
			return b.Hosts[i], log.Start
		}
	}
	return b.Hosts[i], time.Time{}
}
