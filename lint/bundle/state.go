package bundle

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

const (
	// recency is how lately an error must have been seen to count.
	recency = 15 * time.Minute
	// lastWords is how near the end of its log an error is its program's last
	// word; systemd alone adds about six lines to a failure.
	lastWords = 10
	// undatedRecency stands in for recency, in lines, where a log has no times.
	undatedRecency = 30
	// longestBackOff is the longest that a retry loop usually waits.
	longestBackOff = 6 * time.Minute
)

func (a *assembly) addLogSignals(crowded bool) {
	a.signals = make(map[*Pattern][]*Signal, len(a.matcher.patterns))
	a.hits = map[messageLine][]scan.Hit{}
	indexOf := map[*Pattern]int{}
	for i, p := range a.matcher.patterns {
		a.signals[p], indexOf[p] = nil, i
	}
	found := make([][]*Signal, len(a.streams))
	inParallel(len(a.streams), func(i int) { found[i] = a.signalsIn(a.streams[i], indexOf, crowded) })
	for _, signals := range found {
		for _, s := range signals {
			a.signals[s.pattern] = append(a.signals[s.pattern], s)
		}
	}
}

// signalsIn changes only its own stream and log.
func (a *assembly) signalsIn(s placedStream, indexOf map[*Pattern]int, crowded bool) (signals []*Signal) {
	s.log.Writer = a.writerOf(s.log)
	for i, folds := range s.Folds {
		p, first := a.matcher.patterns[i], len(signals)
		slices.SortFunc(folds, func(a, b *scan.Fold) int { return cmp.Or(a.Ordinal-b.Ordinal, cmp.Compare(a.Key, b.Key)) })
		for _, f := range folds {
			if runsOn(s.log) {
				f.First, f.Count, f.LongestGap = f.Spell.First, f.Spell.Count, f.Spell.LongestGap
			}
			signal := a.signalOf(s, f, p)
			cleared := p.ClearedBy != nil && slices.ContainsFunc(s.Folds[indexOf[p.ClearedBy]], func(c *scan.Fold) bool {
				return c.Ordinal > f.Ordinal && p.clears(f.Key, c.Key)
			})
			if !cleared {
				signal.State = a.stateInLog(s, f, signal)
			}
			if len(f.Context) > 0 && (!crowded || signal.needsContext()) {
				context := strings.Split(string(f.Context[:len(f.Context)-1]), "\n")
				signal.Last.Before, signal.Last.After = context[:f.Before:f.Before], context[f.Before:]
			}
			signals = append(signals, signal)
		}
		if p == FailedRequests {
			markThoseThatGotThrough(signals[first:])
		}
	}
	s.Folds = nil // or a large bundle would hold them twice
	return signals
}

// needsContext is for a crowded bundle. A registry's errors stand below the line that names the image.
func (s *Signal) needsContext() bool {
	return s.State == Failing || s.State == Lingering && s.pattern == FailedRequests && s.request().Registry
}

// runsOn reports whether a log is that of a program that works for weeks, in which an error
// of today has nothing to do with the same words of last Tuesday.
func runsOn(log *Log) bool {
	const excerpt = 200
	daemon := log.Medium == InContainerLog || log.Unit == "kubelet" || log.Unit == "crio"
	return log.Writer == Healthy || log.Writer == HealthUnknown && daemon && log.Lines > excerpt
}

func (a *assembly) signalOf(s placedStream, f *scan.Fold, p *Pattern) *Signal {
	return &Signal{
		Origin: s.log.Origin, Log: s.log, Count: f.Count, Key: f.Key, pattern: p,
		First: a.cite(s.log, f.First), Last: a.cite(s.log, f.Last), LinesAfter: s.Lines - f.Ordinal,
	}
}

// stateInLog tells "still failing when collected" from "failed for a while and recovered".
func (a *assembly) stateInLog(s placedStream, f *scan.Fold, signal *Signal) State {
	log := s.log
	if log.Medium == InInstallerLog {
		if state, decided := a.stateInInstallerLog(s, signal); decided {
			return state
		}
	}
	recent := isRecent(signal, f)
	if log.Writer == Gone || f.LastBoot < s.Host.Boot && (!recent || f.FirstBoot == f.LastBoot) {
		return History
	}
	if log.Writer == Healthy {
		persistent := f.Count >= 3 && signal.Lasted(5*time.Minute)
		switch {
		case !recent:
			return History
		case persistent && slices.ContainsFunc(a.Operators(log.Namespace), (*Object).Unwell):
			return Failing
		}
		return Lingering
	}
	// A whole journal or console holds the last lines of many programs that ended well long ago.
	shared := s.file.meaning.Unit == "" && (log.Medium == InJournal || log.Medium == InSerialLog)
	lastWord := !log.Filtered && signal.LinesAfter < lastWords && (log.Writer == Unhealthy || !shared || within(log.End, log.Now))
	if recent || lastWord || signal.pattern.Endures {
		return Failing
	}
	return History
}

func isRecent(signal *Signal, f *scan.Fold) bool {
	last, log := signal.Last.Time, signal.Log
	if last.IsZero() {
		return signal.LinesAfter < undatedRecency
	}
	// An error that came at a steady rate, and then not for a long while as the log went on, has stopped.
	stopped := f.Count >= 3 && log.End.Sub(last) > max(3*f.LongestGap, longestBackOff)
	return within(last, log.Now) && !stopped
}

// within is false for a time well after now, which was written before the clock was set back.
func within(t, now time.Time) bool {
	return now.Sub(t) <= recency && t.Sub(now) <= clockSlack
}
