package bundle

import (
	"cmp"
	"slices"
	"strings"
	"time"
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

func (a *assembly) addSignals() {
	a.signals = make(map[*Pattern][]*Signal, len(a.matcher.patterns))
	for _, p := range a.matcher.patterns {
		a.signals[p] = nil
	}
	indexOf := map[*Pattern]int{}
	for i, p := range a.matcher.patterns {
		indexOf[p] = i
	}
	for _, s := range a.streams {
		s.log.Writer = a.writerOf(s.log)
		for i, folds := range s.folds {
			p := a.matcher.patterns[i]
			slices.SortFunc(folds, func(a, b *fold) int { return cmp.Or(a.ordinal-b.ordinal, cmp.Compare(a.key, b.key)) })
			for _, f := range folds {
				if runsOn(s.log) {
					f.first, f.count, f.longestGap = f.spell.first, f.spell.count, f.spell.longestGap
				}
				signal := a.signalOf(s, f, p)
				cleared := p.ClearedBy != nil && slices.ContainsFunc(s.folds[indexOf[p.ClearedBy]], func(c *fold) bool {
					return c.ordinal > f.ordinal && p.clears(f.key, c.key)
				})
				if !cleared {
					signal.State = a.stateInLog(s, f, signal)
				}
				a.signals[p] = append(a.signals[p], signal)
			}
		}
	}
	a.addMessageSignals()
}

// runsOn reports whether a log is that of a program that works for weeks, in which an error
// of today has nothing to do with the same words of last Tuesday.
func runsOn(log *Log) bool {
	const excerpt = 200
	daemon := log.Medium == InContainerLog || log.Unit == "kubelet" || log.Unit == "crio"
	return log.Writer == Healthy || log.Writer == HealthUnknown && daemon && log.Lines > excerpt
}

func (a *assembly) signalOf(s placedStream, f *fold, p *Pattern) *Signal {
	signal := &Signal{
		Origin: s.log.Origin, Log: s.log, Count: f.count, Key: f.key, pattern: p,
		First: a.cite(s.log, f.first), Last: a.cite(s.log, f.last), LinesAfter: s.lines - f.ordinal,
	}
	if len(f.context) > 0 {
		context := strings.Split(string(f.context[:len(f.context)-1]), "\n")
		signal.Last.Before, signal.Last.After = context[:f.before:f.before], context[f.before:]
	}
	return signal
}

// stateInLog tells "still failing when collected" from "failed for a while and recovered".
func (a *assembly) stateInLog(s placedStream, f *fold, signal *Signal) State {
	log := s.log
	if log.Medium == InInstallerLog {
		if state, decided := a.stateInInstallerLog(s, signal); decided {
			return state
		}
	}
	recent := isRecent(signal, f)
	if log.Writer == Gone || f.lastBoot < s.clock.boot && (!recent || f.firstBoot == f.lastBoot) {
		return History
	}
	if log.Writer == Healthy {
		persistent := f.count >= 3 && signal.Lasted(5*time.Minute)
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
	if recent || lastWord {
		return Failing
	}
	return History
}

func isRecent(signal *Signal, f *fold) bool {
	last, log := signal.Last.Time, signal.Log
	if last.IsZero() {
		return signal.LinesAfter < undatedRecency
	}
	// An error that came at a steady rate, and then not for a long while as the log went on, has stopped.
	stopped := f.count >= 3 && log.End.Sub(last) > max(3*f.longestGap, longestBackOff)
	return within(last, log.Now) && !stopped
}

// within is false for a time well after now, which was written before the clock was set back.
func within(t, now time.Time) bool {
	return now.Sub(t) <= recency && t.Sub(now) <= clockSlack
}
