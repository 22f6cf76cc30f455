// Package request serves the checks that compute something from failed requests. Those that only match one are rules.
package request

import (
	"cmp"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// Failure is a run of equal failed requests from one source, with the last of them parsed.
type Failure struct {
	*bundle.Signal
	Err neterr.Error
	// Standing is set by Ongoing.
	Standing bundle.Standing
}

// Failures are those of bundle.FailedRequests, which a check must list among its patterns.
type Failures []Failure

// Inputs asks for the places in which a host's failed requests show.
func Inputs() []lint.Input {
	return []lint.Input{lint.NeedLog("host logs", func(log *bundle.Log) bool { return log.Medium != bundle.InContainerLog })}
}

// Finder completes a rule with a function that reads the hosts' failed requests.
func Finder(rule string, find func(*bundle.Bundle) []finder.Match, captures string) finder.Finder {
	return finder.Finder{
		ID: rule, Captures: captures, Needs: Inputs(), Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Find: func(p *lint.Pass, report finder.Report) { report(find(p.Bundle)...) },
	}
}

// Seen returns the failures that keep accepts, of those whose state is at least the given one.
func Seen(b *bundle.Bundle, least bundle.State, keep func(Failure) bool) Failures {
	var seen Failures
	signals := b.Signals(bundle.FailedRequests)
	read := bundle.Derived(b, func(*bundle.Bundle) neterr.Memo { return make(neterr.Memo, len(signals)) })
	for i, s := range signals {
		if s.State < least {
			continue
		}
		if f := (Failure{Signal: s, Err: read.At(i, s.Last.Before, s.Last.Text)}); keep(f) {
			seen = append(seen, f)
		}
	}
	return seen
}

// Ongoing returns the failures that keep accepts and that count after patience, the most telling first.
func Ongoing(b *bundle.Bundle, patience time.Duration, keep func(Failure) bool) Failures {
	var found Failures
	for _, f := range Seen(b, bundle.Lingering, keep) {
		if f.Standing = b.Judge(f.Signal, bundle.Lasts(patience)); f.Standing.Counts() {
			found = append(found, f)
		}
	}
	slices.SortStableFunc(found, func(a, b Failure) int { return cmp.Or(b.weight()-a.weight(), b.Count-a.Count) })
	return found
}

// weight prefers the cluster's own word to that of a machine outside, whose network may be at fault.
func (f Failure) weight() int {
	if f.Outside() {
		return int(f.Standing)
	}
	return int(f.Standing + bundle.Lasting)
}

// Match hands the failure to a rule. What a machine outside cannot reach is never proven.
func (f Failure) Match(captures finder.Captures) finder.Match {
	if f.Outside() {
		f.Standing = bundle.Unproven
	}
	return finder.Match{Signal: f.Signal, Text: f.Last.Text, Standing: f.Standing, Captures: captures}
}

// Finding starts a finding that explains the failures, of which there must be at least one.
func (fs Failures) Finding() lint.Finding {
	var f lint.Finding
	if fs[0].Standing < bundle.Lasting || fs[0].Outside() {
		f.Confidence = lint.Likely
	}
	for _, failure := range fs {
		f.Explains(failure.Signal)
	}
	return f
}

// Stranded returns the hosts that a failure keeps from working: one whose Node is ready gets by.
func Stranded(hosts []*bundle.Host) []lint.Subject {
	var stranded []lint.Subject
	for _, host := range hosts {
		if host.Node == nil || !host.Node.Ready() {
			stranded = append(stranded, lint.Host(host.Name))
		}
	}
	return stranded
}

// Hosts returns the hosts whose own services failed.
func (fs Failures) Hosts() []*bundle.Host {
	var hosts []*bundle.Host
	for _, f := range fs {
		if f.Host != nil && f.OfHost() && !slices.Contains(hosts, f.Host) {
			hosts = append(hosts, f.Host)
		}
	}
	return hosts
}

// Host returns the host on which to run a remedy's commands, or nil.
func (fs Failures) Host() *bundle.Host {
	if i := slices.IndexFunc(fs, func(f Failure) bool { return f.Host != nil }); i >= 0 {
		return fs[i].Host
	}
	return nil
}

// Who names those whose requests failed, as the subject of a sentence.
func (fs Failures) Who() string {
	signals := make([]*bundle.Signal, len(fs))
	for i, f := range fs {
		signals[i] = f.Signal
	}
	return lint.Who(signals...)
}

// Quote returns the most telling error, and for how long the failures were seen, in brackets.
func (fs Failures) Quote() string {
	var longest time.Duration
	for _, f := range fs {
		span, _ := f.Span()
		longest = max(longest, span)
	}
	quote := errtext.Quote(fs[0].Err.Cause)
	if longest >= time.Minute {
		quote += "," + phrase.For(longest, true)
	}
	return "(" + quote + ")"
}
