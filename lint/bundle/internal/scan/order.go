package scan

import (
	"bytes"
	"slices"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/logline"
)

const (
	// enoughSteps is how many changes of the time show which way a journal runs.
	enoughSteps = 16
	// mostHeld bounds the bytes of a journal that are kept to be turned round.
	mostHeld = 32 << 20
	// mostUnsure is how much is held of one that does not show which way it runs.
	mostUnsure = 256 << 10
)

// order holds a journal's entries while they may be newest first, as `journalctl --reverse` prints them.
type order struct {
	entries [][]heldLine
	size    int
	last    logline.Stamp
	// forward and backward count the steps in time from one entry to the next.
	forward, backward int
}

type heldLine struct {
	number   int
	text     []byte
	rebooted bool
}

// AnyOrder lets the journal be newest first.
func (s *Scanner) AnyOrder() { s.order = &order{} }

// reversed asks for two steps, since one may be a clock that was set back.
func (o *order) reversed() bool { return o.backward > 1 && o.backward > 4*o.forward }

func (s *Scanner) hold(number int, raw []byte) {
	const overhead = 96
	o := s.order
	if o.size += len(raw) + overhead; o.size > mostHeld && o.reversed() {
		s.Unscanned++
		return
	}
	line, startsEntry := logline.Journal(raw)
	if s.meaning.Content != layout.Journal { // -o cat
		line = logline.Plain(raw)
		startsEntry = line.Stamp.Clock != logline.Undated || !bytes.HasPrefix(raw, []byte(" "))
	}
	if _, marker := logline.ParseMarker(raw); (startsEntry || marker) && !s.midEntry || o.entries == nil {
		o.entries = append(o.entries, nil)
	}
	entry := &o.entries[len(o.entries)-1]
	*entry, s.rebooted = append(*entry, heldLine{number, bytes.Clone(raw), s.rebooted}), false
	if line.Stamp.Clock != logline.Undated {
		if step := line.Stamp.Time.Compare(o.last.Time); line.Stamp.Clock == o.last.Clock {
			o.forward, o.backward = o.forward+max(step, 0), o.backward+max(-step, 0)
		}
		o.last = line.Stamp
	}
	if !o.reversed() && (o.forward+o.backward >= enoughSteps || o.size > mostUnsure) {
		s.release()
	}
}

// release scans what was held, oldest first.
func (s *Scanner) release() {
	entries, reversed := s.order.entries, s.order.reversed()
	if s.order = nil; reversed {
		slices.Reverse(entries)
	}
	for _, entry := range entries {
		for _, line := range entry {
			s.rebooted = s.rebooted || line.rebooted && !reversed
			s.Line(line.number, line.text)
		}
		// Turned round, a change of boot that was seen before an entry lies after it.
		s.rebooted = s.rebooted || entry[0].rebooted && reversed
	}
}
