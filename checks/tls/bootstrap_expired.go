package tls

import (
	"cmp"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// installTime is more than a bootstrap needs: certificates that outlived it did not stop it.
const installTime = 2 * time.Hour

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

func bootstrapCertsExpired() finder.Finder {
	return finder.Finder{
		ID:       "tls/bootstrap-certs-expired",
		Needs:    append(request.Inputs(), needCertificates()),
		Patterns: []*bundle.Pattern{bundle.FailedRequests, installerWarning, installerWentOn},
		Captures: "sign expiry date gap certificates",
		Find:     findStaleBootstrap,
	}
}

// duringInstall reports whether a failure stands in the way of an install.
func duringInstall(b *bundle.Bundle, s request.Failure) bool {
	installerGaveUp := b.Kind == "log-bundle" && !b.AllWell()
	return s.Unit == "ignition" || installerGaveUp || b.Change.Bootstrapping
}

func findStaleBootstrap(p *lint.Pass, report finder.Report) {
	host := cmp.Or(sift.Where(p.Hosts, func(h *bundle.Host) bool { return h.Role == bundle.Bootstrap })...)
	started := bootkubeStart(host)
	var stale []bundle.Certificate
	if host != nil && p.Change.Bootstrapping {
		stale = expiredFiles(host, started, func(bundle.Certificate) bool { return true })
	}
	matches := rejectedAtBootstrap(p.Bundle, started, len(stale) > 0)
	for _, c := range stale {
		matches = append(matches, fileMatch(host, c, finder.Captures{
			"sign": "file", "certificates": countCertificates(stale), "date": date(c.NotAfter), "gap": phrase.Duration(started.Sub(c.NotAfter)),
		}))
	}
	if len(matches) == 0 {
		matches = standingWarnings(p.Bundle)
	}
	report(matches...)
}

// withinBootstrap reports whether a request was from one of the bootstrap host's programs to another.
func withinBootstrap(s request.Failure) bool {
	local := !s.Err.Registry && (s.Err.Host == "" || s.Err.Loopback())
	return local && s.Host != nil && s.Host.Role == bundle.Bootstrap
}

// standingWarnings returns the installer's notices that nothing later in its log overtook. Each run warns of the same ones again.
func standingWarnings(b *bundle.Bundle) []finder.Match {
	warnings := sift.Where(b.Signals(installerWarning), func(s *bundle.Signal) bool {
		overtakes := func(later *bundle.Signal) bool { return later.Log == s.Log && later.Last.Line > s.Last.Line }
		return !b.AllWell() && !slices.ContainsFunc(b.Signals(installerWentOn), overtakes)
	})
	names := sift.Group(warnings, func(s *bundle.Signal) string { return s.Capture("name") })
	return finder.Each(names, func(same []*bundle.Signal) finder.Match {
		return finder.Match{Signal: same[0], Standing: bundle.Lasting, Captures: finder.Captures{"certificates": phrase.Count(len(names), "certificate")}}
	})
}

// rejectedAtBootstrap lets the most telling failure say what the sign is.
func rejectedAtBootstrap(b *bundle.Bundle, started time.Time, filesAgree bool) []finder.Match {
	failures := request.Ongoing(b, retryPatience, func(s request.Failure) bool {
		expired := maybeExpired(s.Err) && !probablyEarly(s.Err)
		own := toOwnAPI(s) || withinBootstrap(s)
		return expired && own && duringInstall(b, s)
	})
	return finder.Each(failures, func(f request.Failure) finder.Match {
		switch e := failures[0].Err; {
		case e.Fault != neterr.Expired && !filesAgree:
			return f.Match(finder.Captures{"sign": "undated"})
		case bundle.IsDated(started) && e.Bound.Sub(started) > installTime:
			return f.Match(finder.Captures{"sign": "outlived", "date": date(e.Bound), "gap": phrase.Duration(e.Bound.Sub(started))})
		}
		return f.Match(finder.Captures{"sign": "rejected", "expiry": expiry(f.Err)})
	})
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
