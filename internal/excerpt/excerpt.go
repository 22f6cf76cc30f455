// Package excerpt takes chosen lines out of a text of any size, with their surroundings, and makes them safe to show.
package excerpt

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

const (
	blockSize = 256 << 10
	// margin is how much text is held on either side of a line, since what marks it as secret may stand there.
	margin = 64 << 10
	// longestLine bounds memory. A longer one comes in pieces that have one number.
	longestLine = 32 << 20
)

// Line is a line that was chosen, or stands near one.
type Line struct {
	Number int
	// Text has no control characters.
	Text   string
	Chosen bool
}

// Block is a run of whole lines, Text[From:], behind some that were offered before.
type Block struct {
	Text []byte
	From int
	// Number is that of the line at From.
	Number int
}

// Chooser returns where the wanted lines of a block start, in order, and whether it wants no later ones.
type Chooser func(Block) (starts []int, done bool)

// Form says how the text of lines is given.
type Form int

// The forms.
const (
	Redacted Form = iota
	// RedactedLog is faster, and enough where no secret is marked further from its line than the start of a private key is.
	RedactedLog
	WithSecrets
	NoText
)

// Reader can be used for one text after another, to share its buffer.
type Reader struct {
	Before, After int
	Form          Form

	buffer []byte
	position
}

type position struct {
	// The lines in buffer[from:to] are being offered. number is that of the line at from.
	from, to, number int
	// shown is the end of the last line given out, and owed how many more are to follow it.
	shown, owed int
}

// span is a line in the buffer, with its newline.
type span struct {
	start, end int
	chosen     bool
}

// Read passes the chosen lines of text to emit. What was read before a failure is still offered.
func (r *Reader) Read(text io.Reader, choose Chooser, emit func(Line) error) error {
	r.buffer, r.position = r.buffer[:0], position{number: 1}
	var failure error
	for done := false; failure == nil && (!done || r.owed > 0); r.slide() {
		failure = r.fill(text)
		var starts []int
		if !done {
			starts, done = choose(Block{r.buffer[:r.to], r.from, r.number})
		}
		if err := r.show(r.around(starts), emit); err != nil {
			return err
		}
	}
	if errors.Is(failure, io.EOF) {
		return nil
	}
	return failure
}

// fill reads until there are whole lines to offer with a margin after them, or the text ends.
func (r *Reader) fill(text io.Reader) error {
	for want := blockSize + margin; ; want *= 2 {
		r.buffer = slices.Grow(r.buffer, max(r.from+want-len(r.buffer), 0))
		for len(r.buffer) < r.from+want {
			n, err := text.Read(r.buffer[len(r.buffer) : r.from+want])
			if r.buffer = r.buffer[:len(r.buffer)+n]; err != nil {
				r.to = len(r.buffer)
				return err
			}
		}
		limit := len(r.buffer) - margin
		if r.to = LineStart(r.buffer, limit); r.to > r.from {
			return nil
		}
		if want > longestLine {
			r.to = limit
			return nil
		}
	}
}

// slide drops what lies too far behind the next block.
func (r *Reader) slide() {
	r.number += bytes.Count(r.buffer[r.from:r.to], newline)
	keep := min(r.back(r.to, r.Before), LineStart(r.buffer, max(r.to-margin, 0)))
	keep = max(keep, r.to-longestLine)
	r.buffer = r.buffer[:copy(r.buffer, r.buffer[keep:])]
	r.from, r.shown = r.to-keep, max(r.shown-keep, 0)
}

// back returns the start of the nth line before the one at start, but of none that was shown.
func (r *Reader) back(start, n int) int {
	for ; n > 0 && start > r.shown; n-- {
		start = max(LineStart(r.buffer, start-1), r.shown)
	}
	return start
}

// around adds their neighbours to the chosen lines.
func (r *Reader) around(starts []int) (spans []span) {
	add := func(limit int, chosen bool) {
		spans = append(spans, span{r.shown, LineEnd(r.buffer[:limit], r.shown), chosen})
		r.shown = spans[len(spans)-1].end
	}
	follow := func(limit int) {
		for ; r.owed > 0 && r.shown < limit; r.owed-- {
			add(limit, false)
		}
	}
	for _, start := range starts {
		follow(start)
		for r.shown = r.back(start, r.Before); r.shown < start; {
			add(start, false)
		}
		add(r.to, true)
		r.owed = r.After
	}
	follow(r.to)
	return spans
}

var newline = []byte("\n")

// LineStart returns the start of the line that holds the byte at offset.
func LineStart(text []byte, offset int) int { return bytes.LastIndexByte(text[:offset], '\n') + 1 }

// LineEnd returns the start of the line after the one that holds the byte at offset, or the end of text.
func LineEnd(text []byte, offset int) int {
	if n := bytes.IndexByte(text[offset:], '\n'); n >= 0 {
		return offset + n + 1
	}
	return len(text)
}

// Numbered chooses lines by their numbers, of which last is the highest.
func Numbered(last int, wanted func(number int) bool) Chooser {
	return func(b Block) (starts []int, done bool) {
		number := b.Number
		for at := b.From; at < len(b.Text) && number <= last; at = LineEnd(b.Text, at) {
			if wanted(number) {
				starts = append(starts, at)
			}
			number++
		}
		return starts, number > last
	}
}
