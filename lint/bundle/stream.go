package bundle

import (
	"cmp"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/lint/bundle/internal/logline"
)

const (
	tailLines = 48
	// tailLineBytes leaves room for a nested error, whose cause is at its end.
	tailLineBytes = 2 << 10
	contextLines  = 2
	// keysPerPattern bounds a log in which every line has different captures. The latest are kept.
	keysPerPattern = 32
	// spellBreak is a pause longer than any controller's back-off: a match after it starts a new incident.
	spellBreak = 20 * time.Minute
)

// sample is a line whose time may still lack its year.
type sample struct {
	line  int
	text  string
	stamp logline.Stamp
}

// fold is the running summary of one pattern's matches with one key.
type fold struct {
	pattern     int
	key         string
	count       int
	first, last sample
	// ordinal is the stream's line count at the last match.
	ordinal int
	// longestGap is the longest pause between two matches: the error's own rhythm.
	longestGap          time.Duration
	firstBoot, lastBoot int
	spell               spell
	// context holds the lines before the last match and then those after it, each ended by a newline.
	context []byte
	before  int
}

// spell is the matches since the last long pause.
type spell struct {
	first      sample
	count      int
	longestGap time.Duration
}

// ringLine is a slot of a stream's tail; its buffer is reused.
type ringLine struct {
	line  int
	text  []byte
	stamp logline.Stamp
}

// stream is a Log while it is being scanned.
type stream struct {
	unit, loggedAs string
	// process is the tag and process id on its last line.
	process    []byte
	lines      int
	start, end logline.Stamp
	ring       []ringLine
	tail       []sample
	folds      map[int][]*fold
	// afterFrame is set when the last line named a frame of a Python traceback.
	afterFrame bool
	// open are the folds that still wait for their lines after.
	open []*fold
	// clock is shared by the streams of one host in one file.
	clock *hostClock
	runs  installerRuns
}

// hostClock follows one host's time through one file.
type hostClock struct {
	// name is the last name that the host went by, other than localhost, and formerNames are those before.
	name        string
	formerNames []string
	// key sets its streams apart from those of other hosts, and lines counts the lines that name it.
	key   string
	lines int
	end   logline.Stamp
	boot  int
	// steppedFrom is the time from which the clock was last set back, if it was.
	steppedFrom logline.Stamp
}

func (c *hostClock) advance(stamp logline.Stamp) {
	const step, yearTurn = 10 * time.Minute, 300 * 24 * time.Hour
	if stamp.Clock == logline.Undated {
		return
	}
	back := c.end.Time.Sub(stamp.Time)
	switch {
	case stamp.Clock != c.end.Clock:
	case stamp.Clock == logline.Uptime && back > 30*time.Second && stamp.Time.Unix() < 5:
		c.boot++
	case stamp.Clock != logline.Uptime && back > step && back < yearTurn:
		c.steppedFrom = c.end
	}
	c.end = stamp
}

// add takes a line and the matches in it. A line without a time has that of the one before.
func (s *stream) add(number int, stamp logline.Stamp, message []byte, hits []hit) {
	if stamp.Clock != logline.Undated {
		s.clock.advance(stamp)
		s.end = stamp
		if s.start.Clock == logline.Undated {
			s.start = stamp
		}
	}
	if len(s.open) > 0 {
		s.open = slices.DeleteFunc(s.open, func(f *fold) bool {
			f.context = appendContext(f.context, message)
			return s.lines+1-f.ordinal >= contextLines
		})
	}
	for _, h := range hits {
		s.record(h, sample{number, h.text, s.end})
	}
	if len(s.ring) < tailLines {
		s.ring = append(s.ring, ringLine{})
	}
	slot := &s.ring[s.lines%tailLines]
	slot.line, slot.stamp, slot.text = number, s.end, appendAbridged(slot.text[:0], message, tailLineBytes)
	s.lines++
}

func (s *stream) record(h hit, at sample) {
	f := s.foldFor(h)
	if f.count == 0 {
		f.first, f.firstBoot, f.spell.first = at, s.clock.boot, at
	} else if at.stamp.Clock == f.last.stamp.Clock {
		gap := at.stamp.Time.Sub(f.last.stamp.Time)
		if f.longestGap, f.spell.longestGap = max(f.longestGap, gap), max(f.spell.longestGap, gap); gap > spellBreak {
			f.spell = spell{first: at}
		}
	}
	f.count++
	f.spell.count++
	f.last, f.lastBoot, f.ordinal = at, s.clock.boot, s.lines+1
	f.context, f.before = f.context[:0], min(contextLines, s.lines)
	for i := s.lines - f.before; i < s.lines; i++ {
		f.context = appendContext(f.context, s.ring[i%tailLines].text)
	}
	if !slices.Contains(s.open, f) {
		s.open = append(s.open, f)
	}
}

func (s *stream) foldFor(h hit) *fold {
	folds := s.folds[h.pattern]
	for _, f := range folds {
		if f.key == h.key {
			return f
		}
	}
	if len(folds) < keysPerPattern {
		if s.folds == nil {
			s.folds = map[int][]*fold{}
		}
		f := &fold{pattern: h.pattern, key: h.key}
		s.folds[h.pattern] = append(folds, f)
		return f
	}
	// One-off matches go first, so that a flood of them cannot push out an error that repeats.
	f := slices.MinFunc(folds, func(a, b *fold) int { return cmp.Compare(a.worth(), b.worth()) })
	*f = fold{pattern: h.pattern, key: h.key, context: f.context}
	return f
}

func (f *fold) worth() int { return f.ordinal + (min(f.count, 4)-1)*1000 }

// finish turns the ring into the tail.
func (s *stream) finish() {
	for i := s.lines - len(s.ring); i < s.lines; i++ {
		slot := s.ring[i%tailLines]
		s.tail = append(s.tail, sample{slot.line, string(slot.text), slot.stamp})
	}
	s.ring, s.open = nil, nil
}

// trimTail drops the oldest lines beyond allowance bytes, but never the last two.
func (s *stream) trimTail(allowance int) {
	const overhead = 160 // of a sample and of the Evidence that it becomes
	keep := 0
	for used := 0; keep < len(s.tail); keep++ {
		used += len(s.tail[len(s.tail)-1-keep].text) + overhead
		if used > allowance && keep >= 2 {
			s.tail = slices.Clone(s.tail[len(s.tail)-keep:])
			return
		}
	}
}

func appendContext(context, line []byte) []byte {
	return append(appendAbridged(context, line, tailLineBytes), '\n')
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
