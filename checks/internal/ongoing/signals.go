package ongoing

import (
	"cmp"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Lasts reports whether a signal has lasted d and goes on.
func Lasts(b *bundle.Bundle, s *bundle.Signal, d time.Duration) bool {
	counts, _ := Weigh(b, s, d)
	return counts
}

// LastsOrEnds is Lasts, but also accepts the last words of a program that is not known to be well.
func LastsOrEnds(b *bundle.Bundle, s *bundle.Signal, d time.Duration) bool {
	if s.State == bundle.Failing && (s.Log != nil && s.Log.Writer != bundle.Healthy && s.LinesAfter < lastLines || s.Medium == bundle.InStatus) {
		return true
	}
	return Lasts(b, s, d)
}

// Signals returns those of a pattern's signals that pass LastsOrEnds, what objects say before what logs say.
func Signals(b *bundle.Bundle, p *bundle.Pattern, d time.Duration) []*bundle.Signal {
	var fromObjects, fromLogs []*bundle.Signal
	for _, s := range b.Signals(p) {
		switch {
		case !LastsOrEnds(b, s, d):
		case s.Log == nil:
			fromObjects = append(fromObjects, s)
		default:
			fromLogs = append(fromLogs, s)
		}
	}
	return slices.Concat(fromObjects, fromLogs)
}

// Source names who wrote a signal, or whom it is about, as a sentence needs it.
func Source(s *bundle.Signal) string {
	switch {
	case s.Object != nil && s.Object.Kind == bundle.KindClusterOperator:
		return "the " + s.Object.Name + " operator"
	case s.Object != nil && s.Pod == "":
		return s.Object.Kind.Name + " " + s.Object.Name
	case s.Medium == bundle.InInstallerLog:
		return "the installer"
	case s.Pod == "" && s.Container == "" && s.Unit != "":
		return s.Unit + " on " + s.Host.Label()
	}
	return cmp.Or(s.Pod, s.Container, s.Host.Label())
}
