// Package finder joins a check that must compute its matches to the YAML rule that words and links them.
package finder

import (
	"time"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Finder is the source of the rule that has its ID.
type Finder struct {
	ID       string
	Needs    []lint.Input
	Kinds    []bundle.Kind
	Patterns []*bundle.Pattern
	// Captures lists the names that its matches give values for, with spaces between them.
	Captures string
	// Find calls report once for each finding, with the most telling match first. Without matches, that does nothing.
	Find func(p *lint.Pass, report Report)
	// Review takes the place of Find for a rule that has sources too. It gets their matches, with the Captures that they know.
	Review func(p *lint.Pass, found []Match, report Report)
}

// Report makes one finding of the matches.
type Report func(...Match)

// Captures are values for a rule's tests and placeholders.
type Captures map[string]string

// Match is one sign of a fault. Only Standing is required: left out, it says that the fault is over.
type Match struct {
	// Signal is observed, so its origin becomes a subject.
	Signal *bundle.Signal
	// Host is where a match without a signal is. It is not listed among the subjects.
	Host *bundle.Host
	// Text is the whole error.
	Text     string
	Captures Captures
	// The gravest Standing and Severity among the matches are the finding's.
	Standing bundle.Standing
	Severity lint.Severity
	// Part is what fails, if that is not the signal's writer. It is not listed among the subjects.
	Part lint.Subject
	// Subjects and Evidence add to the signal's.
	Subjects []lint.Subject
	Evidence []bundle.Evidence
	// Link, if set, says what the match breaks, lacks and quotes, in place of what the rule's general and quotes imply.
	Link func(*lint.Finding)
}

// Since returns a signal without evidence, for a state that has held from a time, which may be zero, until now.
func Since(b *bundle.Bundle, origin bundle.Origin, since time.Time) *bundle.Signal {
	s := &bundle.Signal{Origin: origin, First: bundle.Evidence{Time: since}}
	if _, known := b.Age(since); known {
		s.Last.Time = b.Now.Time
	}
	return s
}

// Times returns a signal with the times of another, which may be nil, but with its own origin and without evidence.
func Times(origin bundle.Origin, of *bundle.Signal) *bundle.Signal {
	s := &bundle.Signal{Origin: origin}
	if of != nil {
		s.First.Time, s.Last.Time, s.Count = of.First.Time, of.Last.Time, of.Count
	}
	return s
}

// Each turns items into matches.
func Each[T any](items []T, match func(T) Match) []Match {
	matches := make([]Match, len(items))
	for i, item := range items {
		matches[i] = match(item)
	}
	return matches
}
