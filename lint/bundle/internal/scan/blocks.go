package scan

import (
	"bytes"
	"io"
	"iter"
	"sync"

	"github.com/bundlelint/bundlelint/internal/textfile"
)

var blockBuffers = sync.Pool{New: func() any { return new([lineBuffer]byte) }}

// blocksOf yields a text in runs of whole lines, each valid until the next. A line that fills lineBuffer comes in pieces.
// Text that is in memory already is not copied.
func blocksOf(body io.Reader) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if held, inMemory := body.(*bytes.Buffer); inMemory {
			for more := true; more && held.Len() > 0; {
				more = yield(held.Next(wholeLines(held.Bytes()[:min(held.Len(), lineBuffer)])))
			}
			return
		}
		buffer := blockBuffers.Get().(*[lineBuffer]byte)
		defer blockBuffers.Put(buffer)
		for filled := 0; ; {
			n, _ := io.ReadFull(body, buffer[filled:]) // the archive records a failed read
			text := buffer[:filled+n]
			end := wholeLines(text)
			if !yield(text[:end]) || len(text) < lineBuffer {
				return
			}
			filled = copy(buffer[:], text[end:])
		}
	}
}

// wholeLines measures the block at the start of a text, which is shorter than lineBuffer only if it is the last.
func wholeLines(text []byte) int {
	if end := bytes.LastIndexByte(text, '\n'); end >= 0 && len(text) == lineBuffer {
		return end + 1
	}
	return len(text)
}

// Text scans a whole file of lines, or as much as can be read of it.
func (s *Scanner) Text(body io.Reader) { s.Finish(s.feed(body)) }

// Feed scans lines after which more may follow, and returns the number of the line after them.
func (s *Scanner) Feed(body io.Reader) (next int) {
	defer s.detach()
	return s.feed(body)
}

// feed leaves the tails pointing into a text that is in memory.
func (s *Scanner) feed(body io.Reader) (next int) {
	_, inMemory := body.(*bytes.Buffer)
	s.inBlock, s.teed = true, true
	defer func() { s.inBlock, s.keyless = false, false }()
	next = s.Above + 1
	for block := range blocksOf(body) {
		if s.Copy != nil { // as it is, and not once more line by line
			_, _ = s.Copy.Write(block) // the copy keeps its own error
		}
		// One look at the block spares one at each line.
		plain := !textfile.HasEscapes(block)
		s.keyless = plain && s.order == nil && !bytes.Contains(block, []byte(keyMarker))
		for line := range bytes.Lines(block) {
			text, ended := bytes.CutSuffix(line, []byte("\n"))
			if !plain {
				text = textfile.StripEscapes(text)
			}
			if s.Line(next, text); ended {
				next++
			}
		}
		if !inMemory {
			s.detach()
		}
	}
	return next
}

func (s *Scanner) detach() {
	for _, stream := range s.Streams {
		stream.detach()
	}
}
