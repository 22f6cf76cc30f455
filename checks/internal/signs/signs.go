// Package signs sorts signals into those that matter and those that do not, and reads parts out of their text.
package signs

import (
	"time"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// lastLines is how near the end of its log a line is its program's last word.
const lastLines = 10

// Current reports whether a signal is more than history.
func Current(s *bundle.Signal) bool { return s.State != bundle.History }

// Last reports whether a signal is its source's last word, as an object's always is.
func Last(s *bundle.Signal) bool { return s.LinesAfter < lastLines }

// Repeats reports whether a current signal has come again and again for at least d.
func Repeats(s *bundle.Signal, d time.Duration) bool {
	return Current(s) && s.Count >= 3 && s.Lasted(d)
}

// GoesOn reports whether a signal has repeated for d, or is the last word of a source that is not known to be well.
func GoesOn(s *bundle.Signal, d time.Duration) bool {
	return Repeats(s, d) || s.State == bundle.Failing && Last(s)
}

// Every reports whether a signal came at least once in each period, on average.
// It tells a lasting fault from separate incidents in a long log.
func Every(s *bundle.Signal, period time.Duration) bool {
	span, _ := s.Span()
	return span <= time.Duration(s.Count)*period
}
