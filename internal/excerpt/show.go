package excerpt

import (
	"bytes"
	"strings"

	"github.com/bundlelint/bundlelint/internal/redact"
)

// logMargin holds the longest private key, with a journal's prefix on each of its lines.
const logMargin = 16 << 10

// show gives out the lines. Those near each other are cleaned together with all that lies between and around them.
func (r *Reader) show(spans []span, emit func(Line) error) error {
	reach := map[Form]int{Redacted: margin, RedactedLog: logMargin}[r.Form]
	counted, number := 0, r.number
	if len(spans) > 0 {
		number -= bytes.Count(r.buffer[:r.from], newline)
	}
	for len(spans) > 0 {
		near := 1
		for near < len(spans) && spans[near].start-spans[near-1].end <= 2*reach {
			near++
		}
		from, to := spans[0].start, spans[near-1].end
		if reach > 0 {
			from, to = LineStart(r.buffer, max(from-reach, 0)), LineEnd(r.buffer, min(to+reach, len(r.buffer)))
		}
		lines := strings.Split(r.clean(r.buffer[from:to]), "\n")
		number, counted = number+bytes.Count(r.buffer[counted:spans[0].start], newline), spans[0].start
		first := number - bytes.Count(r.buffer[from:counted], newline)
		for _, s := range spans[:near] {
			number, counted = number+bytes.Count(r.buffer[counted:s.start], newline), s.start
			if err := emit(Line{number, lines[min(number-first, len(lines)-1)], s.chosen}); err != nil {
				return err
			}
		}
		spans = spans[near:]
	}
	return nil
}

// clean keeps the number of lines.
func (r *Reader) clean(text []byte) string {
	switch r.Form {
	case NoText:
		return ""
	case WithSecrets:
		return redact.Printable(string(text))
	}
	return redact.Text(redact.Printable(string(text)))
}
