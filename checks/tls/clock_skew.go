package tls

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	// noticeableSkew is well above the error of a measurement over SSH.
	noticeableSkew = 30 * time.Second
	// harmfulSkew is the margin by which Kubernetes backdates its certificates.
	harmfulSkew = 5 * time.Minute
)

// The complaints, other than about certificates, that only clocks cause.
var (
	etcdDrift  = &bundle.Pattern{Literals: []string{"prober found high clock drift", "the clock difference against peer"}}
	earlyToken = &bundle.Pattern{Literals: []string{
		"service account token is not valid yet", "service account token is issued in the future", "validation failed, token not valid yet",
	}}
)

func clockSkew() *lint.Check {
	return &lint.Check{
		ID:    "tls/clock-skew",
		Title: "A clock is wrong",
		Doc: "A host keeps rejecting a certificate that starts more than a minute in its future, the collector measured a clock that is " +
			"30 seconds or more from the others, or etcd or the API server complain of the time for five minutes and to the end. " +
			"A clock that is stepped at boot, after which the errors stop, is passed over.",
		Layer:    lint.LayerHost,
		Needs:    []lint.Input{lint.NeedAnyLog(), lint.NeedHost("clock readings", func(h *bundle.Host) bool { return h.ClockOffset != nil })},
		Patterns: []*bundle.Pattern{bundle.FailedRequests, etcdDrift, earlyToken},
		Run:      runClockSkew,
	}
}

// probablyEarly reads the old wording, without times, on Ignition's port: that certificate lasts ten years.
func probablyEarly(e neterr.Error) bool {
	return e.Fault == neterr.ExpiredOrNotYetValid && e.Port == ignitionPort
}

// runClockSkew reports the gravest sign, with the others as further evidence.
func runClockSkew(p *lint.Pass) error {
	tokens := complaint(p.Bundle, earlyToken, lint.Finding{
		Variant: "tokens", Breaks: []lint.Need{{Capability: lint.Trust, Of: lint.API}},
		Summary: "the API server keeps rejecting tokens that were issued in its future, so the masters' clocks differ",
	})
	// A slow network gives this warning too, and etcd itself does not depend on the time.
	drift := complaint(p.Bundle, etcdDrift, lint.Finding{
		Variant: "etcd", Severity: lint.Warning, Summary: "etcd keeps measuring a clock difference between its members",
	})
	findings := slices.Concat(earlyCertificates(p.Bundle), measuredSkew(p.Bundle), tokens, drift)
	if len(findings) == 0 {
		return nil
	}
	f := findings[max(0, slices.IndexFunc(findings, func(f lint.Finding) bool { return f.Severity != lint.Warning }))]
	for _, other := range findings {
		f.Evidence, f.Breaks = append(f.Evidence, other.Evidence...), append(f.Breaks, other.Breaks...)
	}
	var host *bundle.Host
	for _, subject := range f.Subjects {
		if kind, _, name := subject.Split(); kind == "host" {
			host = cmp.Or(host, p.Host(name))
		}
	}
	f.Steps = []lint.Step{
		{
			Text:    "Compare the clock with the true time; for a host that is still in Ignition, look in its firmware or hypervisor.",
			Command: lint.OnHost(host, "date -u; chronyc tracking"),
		},
		{Text: "Set the hardware or hypervisor clock in UTC, and give the hosts an NTP server that they can reach. " +
			"If it was the installer's machine that was wrong, correct it and generate the Ignition files again."},
		{Text: "Confirm that a time source is selected (marked *).", Command: lint.OnHost(host, "chronyc sources")},
	}
	p.Report(f)
	return nil
}

// tooEarly passes over a certificate that was just issued, and one whose start has passed since.
func tooEarly(s request.Failure) bool {
	e := s.Err
	if e.Fault != neterr.NotYetValid || e.Bound.IsZero() {
		return e.Fault == neterr.NotYetValid || probablyEarly(e)
	}
	wait := e.Bound.Sub(e.Clock)
	passed := s.Log != nil && !s.Last.Time.IsZero() && s.Log.End.Sub(s.Last.Time) > wait
	return wait >= time.Minute && !passed
}

func earlyCertificates(b *bundle.Bundle) []lint.Finding {
	failures := request.Ongoing(b, 2*retryPatience, func(s request.Failure) bool { return s.OfPlatform() && tooEarly(s) })
	if len(failures) == 0 {
		return nil
	}
	f, e := failures.Finding(), failures[0].Err
	f.Variant, f.Breaks = "behind-issuer", append(f.Breaks, failures.Needs(lint.Trust, "")...)
	f.Stops(request.Stranded(failures.Hosts())...)
	if e.Bound.IsZero() || e.Clock.IsZero() {
		f.Confidence = lint.Likely
		f.Summary = fmt.Sprintf("the clock of %s is probably behind that of the certificate's issuer %s", failures.Who(), failures.Quote())
	} else {
		f.Summary = fmt.Sprintf("the clock of %s is at least %s behind that of the certificate's issuer: "+
			"at %s it rejects as not yet valid a certificate that starts at %s",
			failures.Who(), phrase.Duration(e.Bound.Sub(e.Clock)), date(e.Clock), date(e.Bound))
	}
	return []lint.Finding{f}
}

// medianOffset is that of all clocks, the collector's included. Of two in the middle, it is the one nearer to that.
func medianOffset(hosts []*bundle.Host) time.Duration {
	offsets := []time.Duration{0}
	for _, host := range hosts {
		offsets = append(offsets, host.ClockOffset.Offset)
	}
	slices.Sort(offsets)
	return slices.MinFunc(offsets[(len(offsets)-1)/2:len(offsets)/2+1], func(a, b time.Duration) int { return cmp.Compare(a.Abs(), b.Abs()) })
}

func measuredSkew(b *bundle.Bundle) []lint.Finding {
	hosts := sift.Where(b.Hosts, func(h *bundle.Host) bool { return h.ClockOffset != nil })
	median := medianOffset(hosts)
	skew := func(h *bundle.Host) time.Duration { return (h.ClockOffset.Offset - median).Abs() }
	wrong := sift.Where(hosts, func(h *bundle.Host) bool { return skew(h) >= noticeableSkew })
	if len(wrong) == 0 && median.Abs() < harmfulSkew {
		return nil
	}
	f := lint.Finding{Variant: "measured", Severity: lint.Warning}
	var worst time.Duration
	for _, host := range wrong {
		f.Subjects, f.Evidence = append(f.Subjects, lint.Host(host.Name)), append(f.Evidence, host.ClockOffset.Evidence)
		if worst = max(worst, skew(host)); skew(host) >= harmfulSkew && len(hosts) > 1 {
			f.Severity, f.Breaks = lint.Error, append(f.Breaks, lint.Need{Capability: lint.Trust, From: lint.Host(host.Name)})
			f.Stops(request.Stranded([]*bundle.Host{host})...)
		}
	}
	f.Summary = fmt.Sprintf("the clock of %s is up to %s from those of the other machines", phrase.Hosts(wrong), phrase.Duration(worst))
	if len(wrong) == 0 || len(hosts) == 1 {
		f.Variant, f.Confidence, f.Evidence = "collector", lint.Likely, append(f.Evidence, hosts[0].ClockOffset.Evidence)
		f.Summary = fmt.Sprintf("the clock of the collecting machine is %s from that of %s: one side is wrong",
			phrase.Duration(hosts[0].ClockOffset.Offset.Abs()), phrase.Hosts(hosts))
	}
	return []lint.Finding{f}
}

// complaint completes a finding with the platform's lasting signals of a pattern, if there are any.
func complaint(b *bundle.Bundle, pattern *bundle.Pattern, f lint.Finding) []lint.Finding {
	for _, s := range sift.Where(b.Ongoing(pattern, bundle.Lasts(rotationPatience)), (*bundle.Signal).OfPlatform) {
		f.Observe(s)
	}
	if len(f.Evidence) == 0 {
		return nil
	}
	f.Confidence, f.Summary = lint.Likely, f.Summary+": "+errtext.Quote(f.Evidence[0].Text)
	return []lint.Finding{f}
}
