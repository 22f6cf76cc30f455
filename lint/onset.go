package lint

import (
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	// reportingDelay is how much later than its symptom a cause may be recorded: operators report late.
	reportingDelay = time.Hour
	// drainTime is how long before a node's planned reboot its pods may be missed.
	drainTime = 30 * time.Minute
)

// onsets is when a finding began, subject by subject.
type onsets struct {
	of map[Subject]Onset
	// first is exact only if every onset is.
	first, last Onset
}

func onsetsOf(f *Finding) *onsets {
	all := slices.Clone(f.Onsets)
	for _, p := range f.Periods {
		if !slices.ContainsFunc(f.Onsets, func(o Onset) bool { return o.At.Equal(p.From) }) {
			all = append(all, Onset{Subject: p.Subject, At: p.From})
		}
	}
	all = slices.DeleteFunc(all, func(o Onset) bool { return !bundle.IsDated(o.At) })
	slices.SortStableFunc(all, func(a, b Onset) int { return a.At.Compare(b.At) })
	known := &onsets{of: map[Subject]Onset{}}
	for _, o := range all {
		if _, earlier := known.of[o.Subject]; !earlier {
			known.of[o.Subject], known.last = o, o
		}
	}
	if len(all) > 0 {
		known.first = all[0]
		known.first.Exact = !slices.ContainsFunc(all, func(o Onset) bool { return !o.Exact })
	}
	return known
}

// on returns the onset on a subject, or the stand-in if the finding gives none for it.
func (o *onsets) on(subject Subject, standIn Onset) Onset {
	if onset, known := o.of[subject]; known {
		return onset
	}
	return standIn
}

// olderThanCause reports whether the symptom provably began before its cause did.
func (e edge) olderThanCause() bool {
	cause, symptom := e.cause.onsets, e.symptom.onsets
	began, seen := cause.on(e.broken.Of, cause.first), symptom.on(e.subject, symptom.last)
	return began.Exact && !seen.At.IsZero() && began.At.Sub(seen.At) > reportingDelay
}

// excuse takes out of the problems what an install or update brings with it. While an install moves, that is every general finding
// which can heal by itself; otherwise those that follow only from something planned, such as a node's reboot, and began with it.
func (l *linker) excuse(problems []*node, planned []edge) {
	since := map[*node]time.Time{}
	for _, e := range planned {
		since[e.symptom] = e.cause.onsets.first.At
	}
	verdicts := map[*node]bool{}
	var excused func(n *node) bool
	excused = func(n *node) bool {
		if verdict, known := verdicts[n]; known {
			return verdict
		}
		verdict := n.check.General && l.canHeal(n)
		for _, e := range n.causes {
			if verdict = excused(e.cause) && verdict; verdict {
				since[n] = since[e.cause]
			}
		}
		began, follows := since[n]
		first := n.onsets.first.At
		beganWithIt := follows && (first.IsZero() || began.Sub(first) <= drainTime)
		verdicts[n] = verdict && (beganWithIt || l.Change.Kind == bundle.Install && l.Change.Moving)
		return verdicts[n]
	}
	for _, n := range problems {
		excused(n)
	}
	for _, n := range problems {
		n.causes = slices.DeleteFunc(n.causes, func(e edge) bool { return verdicts[e.cause] })
		if verdicts[n] {
			n.Severity, n.Course = Info, Planned
		}
	}
}

func (l *linker) canHeal(n *node) bool {
	return !slices.ContainsFunc(n.complaints, func(c complaint) bool {
		reading := l.read(c.text)
		return reading.Own && !reading.Awaited
	})
}
