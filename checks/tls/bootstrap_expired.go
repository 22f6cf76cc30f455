package tls

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// installTime is more than a bootstrap needs: certificates that outlived it did not stop it.
const installTime = 2 * time.Hour

const staleFiles = "the Ignition files were more than 24 hours old, perhaps from a reused install directory"

// installerWarning is the installer's own notice. New certificates, or success, end it.
var installerWarning = &bundle.Pattern{
	Literals: []string{"Ignition-Config Certificate "},
	Regexp:   `Certificate (?P<name>\S+) expired at`,
	In:       []bundle.Medium{bundle.InInstallerLog, bundle.InOtherLog},
}

var installerWentOn = &bundle.Pattern{
	Literals: []string{"Generating Root CA", "safe to remove the bootstrap resources", "Destroying the bootstrap resources", "Install complete!"},
	In:       installerWarning.In,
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
		Patterns: []*bundle.Pattern{bundle.FailedRequests, installerWarning, installerWentOn},
		Run:      runBootstrapCertsExpired,
	}
}

// duringInstall reports whether a failure stands in the way of an install.
func duringInstall(b *bundle.Bundle, s request.Failure) bool {
	installerGaveUp := b.Kind == "log-bundle" && !b.AllWell()
	return s.Unit == "ignition" || installerGaveUp || b.Change.Bootstrapping
}

func runBootstrapCertsExpired(p *lint.Pass) error {
	failures := request.Ongoing(p.Bundle, retryPatience, func(s request.Failure) bool {
		expired := maybeExpired(s.Err) && !probablyEarly(s.Err)
		own := toOwnAPI(s) || withinBootstrap(s)
		return expired && own && duringInstall(p.Bundle, s)
	})
	host := hostWith(p.Bundle, bundle.Bootstrap)
	started := bootkubeStart(host)
	var stale []bundle.Certificate
	if host != nil && p.Change.Bootstrapping {
		stale = expiredFiles(host, started, func(bundle.Certificate) bool { return true })
	}
	var f lint.Finding
	switch warnings := standingWarnings(p.Bundle); {
	case len(failures) > 0:
		f = rejectedAtBootstrap(failures, started, len(stale) > 0)
	case len(stale) > 0:
		f.Subjects = []lint.Subject{lint.Host(host.Name)}
		f.Summary = fmt.Sprintf("%s of the bootstrap expired on %s, %s before its host started: %s",
			countCertificates(stale), date(stale[0].NotAfter), phrase.Duration(started.Sub(stale[0].NotAfter)), staleFiles)
	case len(warnings) > 0:
		// Each run of the installer warns of the same ones again.
		names := sift.Group(warnings, func(s *bundle.Signal) string { return s.Capture("name") })
		for _, signals := range names {
			f.Observe(signals[0])
		}
		f.Summary = fmt.Sprintf("the installer warns that %s of the bootstrap had expired: %s", phrase.Count(len(names), "certificate"), staleFiles)
	default:
		return nil
	}
	for _, c := range stale {
		f.Evidence = append(f.Evidence, c.Evidence)
	}
	blameCertificate(&f, p.Bundle)
	f.Variant, f.Lacks, f.Steps = cmp.Or(f.Variant, "stale-files"), onTime(f.Subjects), regenerateSteps(host)
	p.Report(f)
	return nil
}

// withinBootstrap reports whether a request was from one of the bootstrap host's programs to another.
func withinBootstrap(s request.Failure) bool {
	local := !s.Err.Registry && (s.Err.Host == "" || s.Err.Loopback())
	return local && s.Host != nil && s.Host.Role == bundle.Bootstrap
}

// standingWarnings returns the installer's notices that nothing later in its log overtook.
func standingWarnings(b *bundle.Bundle) []*bundle.Signal {
	return sift.Where(b.Signals(installerWarning), func(s *bundle.Signal) bool {
		overtakes := func(later *bundle.Signal) bool { return later.Log == s.Log && later.Last.Line > s.Last.Line }
		return !b.AllWell() && !slices.ContainsFunc(b.Signals(installerWentOn), overtakes)
	})
}

func rejectedAtBootstrap(failures request.Failures, started time.Time, filesAgree bool) lint.Finding {
	f := failures.Finding()
	switch e := failures[0].Err; {
	case e.Fault != neterr.Expired && !filesAgree:
		f.Variant, f.Confidence = "undated", lint.Likely
		f.Summary = fmt.Sprintf("the bootstrap certificates have probably expired: %s, or else a clock is wrong %s", staleFiles, failures.Quote())
	case bundle.IsDated(started) && e.Bound.Sub(started) > installTime:
		f.Variant, f.Confidence = "outlived", lint.Likely
		f.Summary = fmt.Sprintf("the bootstrap certificates expired on %s, %s after the bootstrap host started: "+
			"the install cannot go on, whatever held it up until then", date(e.Bound), phrase.Duration(e.Bound.Sub(started)))
	default:
		f.Summary = fmt.Sprintf("%s rejects a bootstrap certificate that %s: %s", failures.Who(), expiry(e), staleFiles)
	}
	return f
}

func regenerateSteps(host *bundle.Host) []lint.Step {
	return []lint.Step{
		{
			Text:    "Compare the certificate's dates with the host's clock, and that with the true time.",
			Command: lint.OnHost(host, "date -u; sudo openssl x509 -noout -dates -in /opt/openshift/tls/kube-apiserver-lb-server.crt"),
		},
		{
			Text: "Copy install-config.yaml into a new, empty directory (an old one keeps the certificates in a hidden state file) " +
				"and generate everything again.",
			Command: "openshift-install create ignition-configs --dir NEW_DIR",
		},
		{Text: "Install every host afresh from the new files within 12 hours.", Command: "openshift-install wait-for bootstrap-complete --dir NEW_DIR"},
	}
}

// bootkubeStart is zero where it is not known. The host's earlier lines may have been written before its clock was set.
func bootkubeStart(host *bundle.Host) time.Time {
	for _, log := range cmp.Or(host, &bundle.Host{}).Logs {
		if log.Unit == "bootkube" && log.Lines > 0 && !log.Start.After(log.End) {
			return log.Start
		}
	}
	return time.Time{}
}
