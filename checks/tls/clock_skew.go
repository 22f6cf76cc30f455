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

const (
	// noticeableSkew is well above the error of a measurement over SSH.
	noticeableSkew = 30 * time.Second
	// harmfulSkew is the margin by which Kubernetes backdates its certificates.
	harmfulSkew = 5 * time.Minute
)

func clockSkew() finder.Finder {
	return finder.Finder{
		ID: "tls/clock-skew", Captures: "sign skew clock start wrong", Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Needs: []lint.Input{lint.NeedHost("clock readings", func(h *bundle.Host) bool { return h.ClockOffset != nil })},
		Review: func(p *lint.Pass, complaints []finder.Match, report finder.Report) {
			for i := range complaints {
				complaints[i].Standing = bundle.Unproven // they must not confirm another sign
			}
			report(slices.Concat(earlyCertificates(p.Bundle), measuredSkew(p.Bundle), complaints)...)
		},
	}
}

// probablyEarly reads the old wording, without times, on Ignition's port: that certificate lasts ten years.
func probablyEarly(e neterr.Error) bool {
	return e.Fault == neterr.ExpiredOrNotYetValid && e.Port == ignitionPort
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

func earlyCertificates(b *bundle.Bundle) (matches []finder.Match) {
	for _, f := range request.Ongoing(b, 2*retryPatience, tooEarly) {
		m := f.Match(finder.Captures{"sign": "certificate"})
		if e := f.Err; !e.Bound.IsZero() && !e.Clock.IsZero() {
			m.Captures["skew"], m.Captures["clock"], m.Captures["start"] = phrase.Duration(e.Bound.Sub(e.Clock)), date(e.Clock), date(e.Bound)
		}
		matches = append(matches, m)
	}
	return matches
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

func measuredSkew(b *bundle.Bundle) (matches []finder.Match) {
	hosts := sift.Where(b.Hosts, func(h *bundle.Host) bool { return h.ClockOffset != nil })
	median := medianOffset(hosts)
	skew := func(h *bundle.Host) time.Duration { return (h.ClockOffset.Offset - median).Abs() }
	wrong := sift.Where(hosts, func(h *bundle.Host) bool { return skew(h) >= noticeableSkew })
	if len(wrong) == 0 && median.Abs() < harmfulSkew {
		return nil
	}
	reading := func(host *bundle.Host, sign string, by time.Duration, named []*bundle.Host) finder.Match {
		return finder.Match{
			Signal: &bundle.Signal{Origin: bundle.Origin{Host: host}, Last: host.ClockOffset.Evidence}, Standing: bundle.Unproven,
			Captures: finder.Captures{"sign": sign, "skew": phrase.Duration(by), "wrong": phrase.Hosts(named)},
		}
	}
	if len(wrong) == 0 || len(hosts) == 1 {
		return []finder.Match{reading(hosts[0], "collector", hosts[0].ClockOffset.Offset.Abs(), hosts)}
	}
	slices.SortStableFunc(wrong, func(a, b *bundle.Host) int { return cmp.Compare(skew(b), skew(a)) })
	for _, host := range wrong {
		sign := "noticeable"
		if skew(host) >= harmfulSkew {
			sign = "harmful"
		}
		matches = append(matches, reading(host, sign, skew(host), wrong))
	}
	return matches
}
