package tls

import (
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	// noticeableSkew is well above the error of a measurement over SSH.
	noticeableSkew = 30 * time.Second
	// harmfulSkew is the margin by which Kubernetes backdates its certificates.
	harmfulSkew = 5 * time.Minute
)

// clockPatterns are the complaints, other than about certificates, that only clocks cause.
type clockPatterns struct{ drift, earlyToken *bundle.Pattern }

func clockSkew() *lint.Check {
	patterns := clockPatterns{
		drift: &bundle.Pattern{Literals: []string{"prober found high clock drift", "the clock difference against peer"}},
		earlyToken: &bundle.Pattern{Literals: []string{
			"service account token is not valid yet", "service account token is issued in the future", "validation failed, token not valid yet",
		}},
	}
	return &lint.Check{
		ID:    "tls/clock-skew",
		Title: "A clock is wrong",
		Doc: "A host keeps rejecting a certificate that starts more than a minute in its future, the collector measured a clock that is " +
			"30 seconds or more from the others, or etcd or the API server complain of the time for five minutes and to the end. " +
			"A clock that is stepped at boot, after which the errors stop, is passed over.",
		Layer:    lint.LayerHost,
		Needs:    []lint.Input{lint.NeedAnyLog(), lint.NeedHost("clock readings", func(h *bundle.Host) bool { return h.ClockOffset != nil })},
		Patterns: []*bundle.Pattern{bundle.FailedRequests, patterns.drift, patterns.earlyToken},
		Run:      patterns.run,
	}
}

// probablyEarly reads the old wording, without times, on Ignition's port: that certificate lasts ten years.
func probablyEarly(e neterr.Error) bool {
	return e.Fault == neterr.ExpiredOrNotYetValid && e.Port == ignitionPort
}

func (c clockPatterns) run(p *lint.Pass) error {
	findings := slices.Concat(earlyCertificates(p.Bundle), measuredSkew(p.Bundle), c.complaints(p.Bundle))
	if len(findings) == 0 {
		return nil
	}
	slices.SortStableFunc(findings, func(a, b lint.Finding) int { return gravity(b) - gravity(a) })
	f := findings[0]
	for _, other := range findings[1:] {
		f.Evidence, f.Breaks = append(f.Evidence, other.Evidence...), append(f.Breaks, other.Breaks...)
	}
	var host *bundle.Host
	for _, subject := range f.Subjects {
		if kind, _, name := subject.Split(); kind == "host" && host == nil {
			host = p.Host(name)
		}
	}
	f.Steps = []lint.Step{
		{Text: "Compare the clock with the true time; for a host that is still in Ignition, look in its firmware or hypervisor.", Command: lint.OnHost(host, "date -u; chronyc tracking")},
		{Text: "Set the hardware or hypervisor clock in UTC, and give the hosts an NTP server that they can reach. " +
			"If it was the installer's machine that was wrong, correct it and generate the Ignition files again."},
		{Text: "Confirm that a time source is selected (marked *).", Command: lint.OnHost(host, "chronyc sources")},
	}
	p.Report(f)
	return nil
}

func gravity(f lint.Finding) int {
	if f.Severity == lint.Warning {
		return 0
	}
	return 1
}

func earlyCertificates(b *bundle.Bundle) []lint.Finding {
	failures := request.Ongoing(b, 2*retryPatience, func(s request.Failure) bool {
		e := s.Err
		justIssued := !e.Bound.IsZero() && e.Bound.Sub(e.Clock) < time.Minute
		// Once the certificate's start has passed, the error is over.
		passed := s.Log != nil && !e.Bound.IsZero() && !s.Last.Time.IsZero() && s.Log.End.Sub(s.Last.Time) > e.Bound.Sub(e.Clock)
		return s.OfPlatform() && (e.Fault == neterr.NotYetValid && !justIssued && !passed || probablyEarly(e))
	})
	if len(failures) == 0 {
		return nil
	}
	f, e := failures.Finding(), failures[0].Err
	f.Breaks = append(f.Breaks, failures.Needs(lint.Trust, "")...)
	f.Stops(failures.Stranded()...)
	if e.Bound.IsZero() || e.Clock.IsZero() {
		f.Confidence = lint.Likely
		f.Summary = fmt.Sprintf("the clock of %s is probably behind that of the certificate's issuer %s", failures.Who(), failures.Quote())
	} else {
		f.Summary = fmt.Sprintf("the clock of %s is at least %s behind that of the certificate's issuer: at %s it rejects as not yet valid a certificate that starts at %s",
			failures.Who(), phrase.Duration(e.Bound.Sub(e.Clock)), date(e.Clock), date(e.Bound))
	}
	return []lint.Finding{f}
}

// measuredSkew holds each host against the median of all clocks, the collector's included.
func measuredSkew(b *bundle.Bundle) []lint.Finding {
	hosts := slices.DeleteFunc(slices.Clone(b.Hosts), func(h *bundle.Host) bool { return h.ClockOffset == nil })
	offsets := []time.Duration{0}
	for _, host := range hosts {
		offsets = append(offsets, host.ClockOffset.Offset)
	}
	slices.Sort(offsets)
	median := offsets[len(offsets)/2]
	if other := offsets[(len(offsets)-1)/2]; other.Abs() < median.Abs() {
		median = other
	}
	f := lint.Finding{Severity: lint.Warning}
	var wrong []*bundle.Host
	var worst time.Duration
	for _, host := range hosts {
		if skew := (host.ClockOffset.Offset - median).Abs(); skew >= noticeableSkew {
			wrong, worst = append(wrong, host), max(worst, skew)
			f.Subjects, f.Evidence = append(f.Subjects, lint.Host(host.Name)), append(f.Evidence, host.ClockOffset.Evidence)
			if skew >= harmfulSkew && len(hosts) > 1 {
				f.Breaks = append(f.Breaks, lint.Need{Capability: lint.Trust, From: lint.Host(host.Name)})
				f.Stops(lint.Host(host.Name))
			}
		}
	}
	switch {
	case len(wrong) == 0 && median.Abs() < harmfulSkew:
		return nil
	case len(wrong) == 0, len(hosts) == 1:
		f.Confidence, f.Evidence = lint.Likely, append(f.Evidence, hosts[0].ClockOffset.Evidence)
		f.Summary = fmt.Sprintf("the clock of the collecting machine is %s from that of %s: one side is wrong",
			phrase.Duration(hosts[0].ClockOffset.Offset.Abs()), phrase.Hosts(hosts))
	default:
		f.Summary = fmt.Sprintf("the clock of %s is up to %s from those of the other machines", phrase.Hosts(wrong), phrase.Duration(worst))
		if worst >= harmfulSkew {
			f.Severity = lint.Error
		}
	}
	return []lint.Finding{f}
}

func (c clockPatterns) complaints(b *bundle.Bundle) []lint.Finding {
	var findings []lint.Finding
	for _, kind := range []struct {
		pattern  *bundle.Pattern
		severity lint.Severity
		summary  string
	}{
		{c.earlyToken, lint.Error, "the API server keeps rejecting tokens that were issued in its future, so the masters' clocks differ"},
		// A slow network gives this warning too, and etcd itself does not depend on the time.
		{c.drift, lint.Warning, "etcd keeps measuring a clock difference between its members"},
	} {
		f := lint.Finding{Severity: kind.severity, Confidence: lint.Likely}
		for _, s := range b.Signals(kind.pattern) {
			if counts := b.Judge(s, bundle.Lasts(rotationPatience)).Counts(); counts && s.OfPlatform() {
				f.Observe(s)
			}
		}
		if len(f.Evidence) > 0 {
			f.Summary = kind.summary + ": " + errtext.Quote(f.Evidence[0].Text)
			if kind.severity == lint.Error {
				f.Breaks = []lint.Need{{Capability: lint.Trust, Of: lint.API}}
			}
			findings = append(findings, f)
		}
	}
	return findings
}
