// Package lastword finds what a failing program had to say for itself.
package lastword

import (
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Word is an error line and its place in the bundle.
type Word struct {
	errtext.Line
	// Evidence holds the whole line as it was written.
	Evidence bundle.Evidence
}

// Of returns the most meaningful error near the end of a log, which may be nil.
func Of(log *bundle.Log) (Word, bool) {
	if log == nil {
		return Word{}, false
	}
	return Among(log.Tail)
}

// In is Of for lines held in one text.
func In(text bundle.Evidence) (Word, bool) { return Among([]bundle.Evidence{text}) }

// Among is Of for any lines, oldest first.
func Among(lines []bundle.Evidence) (Word, bool) {
	e, found := bundle.LastErrorIn(lines)
	return Word{errtext.Line{Level: errtext.Parse(e.Evidence.Text).Level, Text: e.Text}, e.Evidence}, found
}
