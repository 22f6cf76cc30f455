// Package capture cuts what was copied from a terminal into the outputs of its commands,
// and undoes what mail programs, pagers and grep do to lines. Line numbers stay as they are.
package capture

import (
	"bytes"
	"cmp"
	"io"
	"strings"

	"github.com/bundlelint/bundlelint/internal/printed"
	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

// Holds reports whether text has a prompt, a fence, or the start of a table or description.
func Holds(text []byte) bool {
	var b boundaries
	for line := range bytes.Lines(text) {
		if found, _ := b.at(line); found != noBoundary || !b.nested && startsPrinted(line) {
			return true
		}
	}
	return false
}

// HoldsPrinted reports whether text has the start of a table or description.
func HoldsPrinted(text []byte) bool {
	var b boundaries
	for line := range bytes.Lines(text) {
		if b.at(line); !b.nested && startsPrinted(line) {
			return true
		}
	}
	return false
}

func startsPrinted(line []byte) bool {
	return len(line) < longestPrompt && printed.Starts(string(textfile.StripEscapes(line)))
}

type boundary int

const (
	noBoundary boundary = iota
	atPrompt
	atFence
)

// boundaries finds prompts and fences, but not those that an object or a dumped log quotes.
type boundaries struct {
	inObject, inDump bool
	// margin is the indentation of the object, and nested whether the last line was inside it.
	margin int
	nested bool
}

func (b *boundaries) at(raw []byte) (boundary, prompt) {
	line := bytes.TrimRight(textfile.StripEscapes(raw), " \t\r\n")
	text := bytes.TrimLeft(line, " \t")
	indent := len(line) - len(text)
	starts := func(prefix string) bool { return bytes.HasPrefix(text, []byte(prefix)) }
	b.nested = true
	switch {
	case b.inDump || starts("==== START logs for "):
		b.inDump = !bytes.Contains(text, []byte("==== END logs for "))
		return noBoundary, prompt{}
	case len(text) == 0, b.inObject && indent > b.margin:
		return noBoundary, prompt{}
	}
	b.nested, b.inObject = false, b.inObject && indent == b.margin
	if IsFence(text) {
		b.inObject = false
		return atFence, prompt{}
	}
	if p, ok := promptIn(text); ok {
		b.inObject = false
		return atPrompt, p
	}
	if starts("apiVersion:") || starts("kind:") || starts("metadata:") || starts("items:") || starts("- apiVersion:") || starts("Name: ") {
		b.inObject, b.margin = true, indent
	}
	return noBoundary, prompt{}
}

// Part is the text between two prompts or fences.
type Part struct {
	Command
	// Above counts the lines above it.
	Above int
}

// Splitter gives the parts of a capture in turn. It reads as the text of the current one.
type Splitter struct {
	lines *scan.Lines
	boundaries
	part    Part
	pending []byte
	// spoke is set once the part has had more than blank lines.
	spoke bool
	// end is why the part has ended, and next the prompt that ended it.
	end       boundary
	next      prompt
	started   bool
	namespace string
}

// NewSplitter reads from r.
func NewSplitter(r io.Reader) *Splitter { return &Splitter{lines: scan.NewLines(r)} }

// Close gives the buffer back.
func (s *Splitter) Close() { s.lines.Close() }

// Next moves to the next part, which may be blank. It returns false at the end.
func (s *Splitter) Next() (Part, bool) {
	if !s.started {
		s.started = true
		return s.part, true
	}
	_, _ = io.Copy(io.Discard, s) // a failed read ends the capture, and the archive records it
	switch {
	case s.end == noBoundary:
		return Part{}, false
	case s.end == atPrompt:
		s.joinContinuations()
		s.part.Command = parse(s.next, s.namespace)
		s.namespace = cmp.Or(s.part.switchesTo, s.namespace)
	case s.spoke: // a command in one fence may have its output in the next
		s.part.Command = Command{}
	}
	s.part.Above, s.end, s.spoke = s.lines.Number, noBoundary, false
	return s.part, true
}

func (s *Splitter) joinContinuations() {
	for strings.HasSuffix(s.next.typed, " \\") && len(s.next.typed) < longestPrompt {
		more, _ := s.lines.Next()
		s.next.typed = strings.TrimSuffix(s.next.typed, "\\") + strings.Trim(string(more), "> \t\n")
	}
}

// Closed reports whether a prompt or fence follows the part. It is known once the part has been read.
func (s *Splitter) Closed() bool { return s.end != noBoundary }

// Read gives io.EOF at the end of the part.
func (s *Splitter) Read(p []byte) (n int, err error) {
	for n < len(p) && s.end == noBoundary {
		if len(s.pending) == 0 {
			piece, starts := s.lines.Next()
			if len(piece) == 0 {
				break
			}
			if starts {
				if s.end, s.next = s.at(piece); s.end != noBoundary {
					break
				}
			}
			s.pending, s.spoke = piece, s.spoke || len(bytes.TrimSpace(piece)) > 0
		}
		copied := copy(p[n:], s.pending)
		n, s.pending = n+copied, s.pending[copied:]
	}
	switch {
	case n > 0 || len(p) == 0:
		return n, nil
	case s.end == noBoundary && s.lines.Cut():
		return 0, io.ErrUnexpectedEOF
	}
	return 0, io.EOF
}
