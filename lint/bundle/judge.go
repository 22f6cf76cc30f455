package bundle

import (
	"cmp"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
)

// Standing is the judgement on whether something is a fault that goes on. Graver ones are greater.
type Standing int

// The standings.
const (
	// Over: it has stopped, or the bundle speaks against it.
	Over Standing = iota
	// Planned: it is a normal part of an install or update, and has not outlasted its time.
	Planned
	// Recent: it goes on, but has not lasted long enough to tell.
	Recent
	// Unproven: it goes on, but the bundle cannot show for how long, or its writer says that it is well.
	Unproven
	// Lasting: the bundle shows that it has lasted and goes on.
	Lasting
)

// Counts reports whether the standing is that of a problem.
func (s Standing) Counts() bool { return s >= Unproven }

// Persistence is what an error must show to count.
type Persistence struct {
	// For is the least time from first to last sighting, and Times their least number in a log or event.
	For   time.Duration
	Times int
	// DespiteHealth also believes a log or event whose pod or node is well. Unless Times is set, that takes
	// five sightings over ten minutes or For, at a steady rate: a healthy cluster logs thousands of errors.
	DespiteHealth bool
	// Sparse lets a shorter run count where the source could not show more: the log
	// is an excerpt, or its writer died or fell silent with the error.
	Sparse bool
	// Final is for an error that cannot pass by itself. It implies Sparse, and lets one sighting
	// count if it is a status, or among the last words of a writer that is not known to be well.
	Final bool
	// Every, if set, is the longest usual time between sightings in a log. It tells a fault from separate incidents.
	Every time.Duration
}

// Lasts is the Persistence of most checks: d is enough, and what the bundle holds instead of it is weighed.
func Lasts(d time.Duration) Persistence {
	return Persistence{For: d, DespiteHealth: true, Sparse: true}
}

const (
	// A log that goes on for this long without an error that was brief, or one that lasted, has left it behind.
	briefPause   = 90 * time.Second
	lastingPause = longestBackOff
	// series is the least number of sightings that is no accident.
	series = 3
)

// Ongoing returns the signals of a pattern that count, what objects say before what logs say.
func (b *Bundle) Ongoing(p *Pattern, want Persistence) []*Signal {
	var fromObjects, fromLogs []*Signal
	for _, s := range b.Signals(p) {
		switch {
		case !b.Judge(s, want).Counts():
		case s.Log == nil:
			fromObjects = append(fromObjects, s)
		default:
			fromLogs = append(fromLogs, s)
		}
	}
	return append(fromObjects, fromLogs...)
}

// Judge says whether an error still goes on. Signal.State is its first step.
func (b *Bundle) Judge(s *Signal, want Persistence) Standing {
	standing := b.judgeByTime(s, want)
	if b.AwaitsInstall(s.Object) && !want.Final {
		return min(standing, Planned)
	}
	if s.gotThrough {
		return Over
	}
	return reprobed(s, standing)
}

func (b *Bundle) judgeByTime(s *Signal, want Persistence) Standing {
	want.Sparse = want.Sparse || want.Final
	switch {
	case s.State == History, !s.comes(want.Every):
		return Over
	case want.Sparse && s.Event != nil && s.Event.Type == "Normal":
		return Over // operators announce a recovery by quoting the error that it ends
	case s.State == Lingering && want.DespiteHealth && b.insists(s, want):
		return Unproven
	case s.State == Lingering:
		return Over
	}
	standing := b.judgeFailing(s, want)
	if want.Final && s.isFinal() {
		standing = max(standing, Unproven)
	}
	// The installer logs as an error only what it has given up on, so it says it once.
	if standing == Unproven && s.Medium == InInstallerLog && errtext.Parse(s.Last.Text).Level >= errtext.Error {
		return Lasting
	}
	return standing
}

func (b *Bundle) judgeFailing(s *Signal, want Persistence) Standing {
	span, known := s.Span()
	switch {
	case s.counted() && s.Count < want.Times:
		return Recent
	case known && span >= want.For && s.leftBehind(lastingPause):
		return Over
	case known && span >= want.For && s.counted() && s.Count == 1:
		return Unproven
	case known && span >= want.For:
		return Lasting
	case !s.counted() && !known:
		return b.judgeUndated(s, want.For)
	case want.Sparse && s.Log != nil:
		return b.judgeShortRun(s, want.For)
	case want.Sparse && s.Event != nil:
		// A pod's event is not repeated while it waits, but a moving install leaves many behind.
		mayWait := s.Pod != "" && !b.Change.installMoves()
		if (mayWait || !known) && b.Lasted(s.First.Time, want.For) {
			return Unproven
		}
	case !known:
		return Unproven
	}
	return Recent
}

// judgeUndated is for a statement of an object or record whose age is not known.
func (b *Bundle) judgeUndated(s *Signal, patience time.Duration) Standing {
	atLeast, _ := b.Age(s.First.Time)
	// A status or record is written when a step has failed; a condition also while one is under way.
	if s.Medium == InStatus || s.Medium == InRecord || s.Medium == InCondition && atLeast >= patience {
		return Lasting
	}
	return Unproven
}

// judgeShortRun is for an error in a log that does not show it to have lasted.
func (b *Bundle) judgeShortRun(s *Signal, patience time.Duration) Standing {
	_, known := s.Span()
	repeats, died := s.Count >= series, s.Log.Writer == Unhealthy
	fellSilent := s.Log.Now.Sub(s.First.Time) >= patience && s.LinesAfter <= 2
	switch {
	case s.LinesAfter >= lastWords && !known && repeats:
		return Unproven
	case s.LinesAfter >= lastWords, s.leftBehind(briefPause):
		return Over
	case repeats && (died || !known), died && s.Log.Previous:
		return Lasting
	case died, !known, fellSilent, b.isExcerpt(s):
		return Unproven
	}
	return Recent
}

// insists reports whether a source repeats an error so, and up to its end, that it is believed against its status.
func (b *Bundle) insists(s *Signal, want Persistence) bool {
	// A good condition can quote an old error for hours.
	if !s.counted() || s.leftBehind(briefPause) || b.silentSince(s) || b.wellSince(s) {
		return false
	}
	if want.Times > 0 {
		return s.Count >= want.Times && s.Lasted(want.For)
	}
	const times, least = 5, 10 * time.Minute
	span, _ := s.Span()
	steady := span <= time.Duration(s.Count)*longestBackOff
	return steady && s.Count >= times && span >= max(want.For, least)
}

// counted is false for a condition or status, which is stated once however often its fault occurs.
func (s *Signal) counted() bool { return s.Log != nil || s.Event != nil }

func (s *Signal) isFinal() bool {
	if s.Log == nil {
		return s.Medium == InStatus
	}
	return s.Log.Writer != Healthy && s.LinesAfter < lastWords || s.stands
}

// leftBehind reports whether the log went on after the signal for longer than pause and than three of its own intervals.
func (s *Signal) leftBehind(pause time.Duration) bool {
	span, known := s.Span()
	if s.Log == nil || !known {
		return false
	}
	interval := span / time.Duration(max(s.Count-1, 1))
	return s.LinesAfter > 2 && s.Log.Writer != Unhealthy && s.Log.End.Sub(s.Last.Time) > max(pause, 3*interval)
}

// silentSince reports whether an error had missed several of its rounds when the collection began, though its log says nothing else.
func (b *Bundle) silentSince(s *Signal) bool {
	span, known := s.Span()
	silence := between(s.Last.Time, earliest(b.began, b.Now.Time))
	return s.Log != nil && known && !b.began.IsZero() && silence > max(snapshotLag, 3*span/time.Duration(max(s.Count-1, 1)))
}

// isExcerpt reports whether a log holds so little besides the signal that its start says nothing of the fault's.
func (b *Bundle) isExcerpt(s *Signal) bool {
	talkative := s.Medium == InContainerLog || s.Unit == "kubelet" || s.Unit == "crio"
	trimmed := talkative && s.LinesAfter <= 1 && b.Collection == nil
	return s.Log.Lines <= 4*s.Count+2*lastWords && (!b.Now.Stated || trimmed)
}

// wellSince reports whether the signal's operator or node became well at about the time that it ended.
func (b *Bundle) wellSince(s *Signal) bool {
	objects := b.Operators(s.Namespace)
	if host := cmp.Or(s.Host, &Host{}); s.Pod == "" && host.Node != nil {
		objects = []*Object{host.Node.Object}
	}
	return IsDated(s.Last.Time) && slices.ContainsFunc(objects, func(o *Object) bool {
		return slices.ContainsFunc([]string{"Available", "Degraded", "Ready"}, func(name string) bool {
			c := o.Condition(name)
			return !c.Bad() && s.Last.Time.Sub(c.Since) < briefPause
		})
	})
}
