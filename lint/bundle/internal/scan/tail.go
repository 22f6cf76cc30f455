package scan

import (
	"slices"
	"sync"

	"github.com/bundlelint/bundlelint/internal/logline"
	"github.com/bundlelint/bundlelint/internal/redact"
)

const (
	tailLines = 48
	// tailLineBytes leaves room for a nested error, whose cause is at its end.
	tailLineBytes = 2 << 10
)

// A message is the text of a line. Few are kept, so none is copied or redacted before that is known.
type message struct {
	text []byte
	// uncut marks one that SafeToCut has yet to see.
	uncut bool
}

func (m *message) safe() []byte {
	if m.uncut {
		m.text, m.uncut = SafeToCut(m.text), false
	}
	return m.text
}

func (m *message) abridged() string {
	if len(m.safe()) <= tailLineBytes {
		return string(m.text)
	}
	return string(appendAbridged(nil, m.text, tailLineBytes))
}

// SafeToCut redacts a line that is too long to keep whole: a secret that has been cut from its label can no longer be found.
func SafeToCut(line []byte) []byte {
	if len(line) <= tailLineBytes {
		return line
	}
	if clean := redact.Text(string(line)); clean != string(line) {
		return []byte(clean)
	}
	return line
}

// ringLine is a slot of a stream's tail. Its message lies in the input until it is copied to own.
type ringLine struct {
	message
	line  int
	stamp logline.Stamp
	own   []byte
}

var spareRings = sync.Pool{New: func() any { return new([tailLines]ringLine) }}

func (s *Stream) addToRing(number int, m message) {
	if s.ring == nil {
		s.ring = spareRings.Get().(*[tailLines]ringLine)
	}
	slot := &s.ring[s.Lines%tailLines]
	slot.line, slot.stamp, slot.message = number, s.End, m
	s.Lines++
}

// detach copies the lines that lie in the input, before that is overwritten.
func (s *Stream) detach() {
	s.detachContexts()
	for i := max(s.detached, s.Lines-tailLines); i < s.Lines; i++ {
		slot := &s.ring[i%tailLines]
		slot.own = appendAbridged(slot.own[:0], slot.safe(), tailLineBytes)
		slot.text = slot.own
	}
	s.detached = s.Lines
}

// takeTail turns the ring into the tail, as far as TrimTail would leave it.
func (s *Stream) takeTail(allowance int) {
	var newestFirst [tailLines]Sample
	keep, used := 0, 0
	for ; keep < min(s.Lines, tailLines); keep++ {
		slot := &s.ring[(s.Lines-1-keep)%tailLines]
		text := slot.abridged()
		if used += len(text) + sampleOverhead; used > allowance && keep >= fewestTailLines {
			break
		}
		newestFirst[keep] = Sample{slot.line, text, slot.stamp}
	}
	s.Tail = append(s.Tail, newestFirst[:keep]...)
	if slices.Reverse(s.Tail); s.ring != nil {
		spareRings.Put(s.ring)
		s.ring = nil
	}
}

const (
	// sampleOverhead is the size of a sample and of the Evidence that it becomes.
	sampleOverhead  = 160
	fewestTailLines = 2
)

// TrimTail drops the oldest lines beyond allowance bytes, but never the last two.
func (s *Stream) TrimTail(allowance int) {
	keep := 0
	for used := 0; keep < len(s.Tail); keep++ {
		used += len(s.Tail[len(s.Tail)-1-keep].Text) + sampleOverhead
		if used > allowance && keep >= fewestTailLines {
			s.Tail = slices.Clone(s.Tail[len(s.Tail)-keep:])
			return
		}
	}
}

// appendAbridged keeps both ends of a long line, and cuts between words.
func appendAbridged(to, line []byte, limit int) []byte {
	if len(line) <= limit {
		return append(to, line...)
	}
	head, tail := line[:limit/2], line[len(line)-limit/2+len(" ... "):]
	for len(head) > 0 && head[len(head)-1] != ' ' {
		head = head[:len(head)-1]
	}
	for len(tail) > 0 && tail[0] != ' ' {
		tail = tail[1:]
	}
	return append(append(append(to, head...), "..."...), tail...)
}
