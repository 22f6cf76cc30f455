package scan

import (
	"cmp"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/logline"
)

const (
	contextLines = 2
	// keysPerPattern bounds a log in which every line has different captures. The latest are kept.
	keysPerPattern = 32
	// spellBreak is a pause longer than any controller's back-off: a match after it starts a new incident.
	spellBreak = 20 * time.Minute
)

// Sample is a line whose time may still lack its year.
type Sample struct {
	Line  int
	Text  string
	Stamp logline.Stamp
}

// Fold is the running summary of one rule's matches with one key.
type Fold struct {
	Key         string
	Count       int
	First, Last Sample
	// Ordinal is the stream's line count at the last match.
	Ordinal int
	// LongestGap is the longest pause between two matches: the error's own rhythm.
	LongestGap          time.Duration
	FirstBoot, LastBoot int
	Spell               Spell
	// Context holds the Before lines before the last match and then those after it, each ended by a newline.
	Context []byte
	Before  int

	// around is the rest of the Context, while it lies in the input. Most is replaced by that of the next match.
	around []message

	rule *Rule
}

// Spell is the matches since the last long pause.
type Spell struct {
	First      Sample
	Count      int
	LongestGap time.Duration
}

// Stream is what one program on one host wrote.
type Stream struct {
	Unit, LoggedAs string
	Lines          int
	Start, End     logline.Stamp
	Tail           []Sample
	// Folds are kept by the index of their rule.
	Folds map[int][]*Fold
	// Host is shared by the streams of one host in one file.
	Host *Host

	ring *[tailLines]ringLine
	// detached counts the lines that do not lie in the input.
	detached int
	// open are the folds that still wait for their lines after.
	open []*Fold
	// borrowing are the folds with lines in the input.
	borrowing []*Fold
	// process is the tag and process id on the last line.
	process []byte
	// afterFrame is set when the last line named a frame of a Python traceback.
	afterFrame bool
}

// Host follows one host's name and time through one file.
type Host struct {
	// Name is the last name that it went by, and localhost only if it had no other.
	Name        string
	FormerNames []string
	End         logline.Stamp
	Boot        int
	// Booted is the first dated line after the last reboot, without its text.
	Booted Sample
	// SteppedFrom is the time from which the clock was last set back, if it was.
	SteppedFrom logline.Stamp

	// key sets its streams apart from those of other hosts.
	key   string
	lines int
	// datedBoot is the boot that Booted is of.
	datedBoot int
}

func (c *Host) advance(stamp logline.Stamp) {
	const step, yearTurn = 10 * time.Minute, 300 * 24 * time.Hour
	if stamp.Clock == logline.Undated {
		return
	}
	back := c.End.Time.Sub(stamp.Time)
	switch {
	case stamp.Clock != c.End.Clock:
	case stamp.Clock == logline.Uptime && back > 30*time.Second && stamp.Time.Unix() < 5:
		c.Boot++
	case stamp.Clock != logline.Uptime && back > step && back < yearTurn:
		c.SteppedFrom = c.End
	}
	c.End = stamp
}

// add takes a line and the matches in it. A line without a time has that of the one before.
func (s *Stream) add(number int, stamp logline.Stamp, m message, hits []Hit) {
	if stamp.Clock != logline.Undated {
		if s.Host.advance(stamp); s.Host.datedBoot != s.Host.Boot {
			s.Host.datedBoot, s.Host.Booted = s.Host.Boot, Sample{Line: number, Stamp: stamp}
		}
		s.End = stamp
		if s.Start.Clock == logline.Undated {
			s.Start = stamp
		}
	}
	if len(s.open) > 0 {
		s.open = slices.DeleteFunc(s.open, func(f *Fold) bool {
			s.lend(f, m)
			return s.Lines+1-f.Ordinal >= contextLines
		})
	}
	for _, h := range hits {
		if at := (Sample{number, h.Text, s.End}); h.rule.Each {
			s.recordEach(h, at)
		} else {
			s.record(h, at)
		}
	}
	s.addToRing(number, m)
}

func (s *Stream) record(h Hit, at Sample) {
	f := s.foldFor(h)
	if f.Count == 0 {
		f.First, f.FirstBoot, f.Spell.First = at, s.Host.Boot, at
	} else if at.Stamp.Clock == f.Last.Stamp.Clock {
		gap := at.Stamp.Time.Sub(f.Last.Stamp.Time)
		if f.LongestGap, f.Spell.LongestGap = max(f.LongestGap, gap), max(f.Spell.LongestGap, gap); gap > spellBreak {
			f.Spell = Spell{First: at}
		}
	}
	f.Count++
	f.Spell.Count++
	f.Last, f.LastBoot, f.Ordinal = at, s.Host.Boot, s.Lines+1
	f.Context, f.around, f.Before = f.Context[:0], f.around[:0], min(contextLines, s.Lines)
	for i := s.Lines - f.Before; i < s.Lines; i++ {
		s.lend(f, s.ring[i%tailLines].message)
	}
	if !slices.Contains(s.open, f) {
		s.open = append(s.open, f)
	}
}

func (s *Stream) recordEach(h Hit, at Sample) {
	const kept = 1000
	if at.Stamp.Clock == logline.Undated {
		return
	}
	if s.Folds == nil {
		s.Folds = map[int][]*Fold{}
	}
	folds := s.Folds[h.Rule]
	if len(folds) == kept+kept/4 {
		folds = slices.Delete(folds, 0, kept/4)
	}
	s.Folds[h.Rule] = append(folds, &Fold{
		Key: h.Key, rule: h.rule, Count: 1, First: at, Last: at, Ordinal: s.Lines + 1, FirstBoot: s.Host.Boot, LastBoot: s.Host.Boot, Spell: Spell{First: at, Count: 1},
	})
}

func (s *Stream) foldFor(h Hit) *Fold {
	folds := s.Folds[h.Rule]
	for _, f := range folds {
		if f.Key == h.Key {
			return f
		}
	}
	if len(folds) < keysPerPattern {
		if s.Folds == nil {
			s.Folds = map[int][]*Fold{}
		}
		f := &Fold{Key: h.Key, rule: h.rule}
		s.Folds[h.Rule] = append(folds, f)
		return f
	}
	// One-off matches go first, so that a flood of them cannot push out an error that repeats.
	f := slices.MinFunc(folds, func(a, b *Fold) int { return cmp.Compare(a.worth(), b.worth()) })
	*f = Fold{Key: h.Key, Context: f.Context, around: f.around, rule: h.rule}
	return f
}

func (f *Fold) worth() int { return f.Ordinal + (min(f.Count, 4)-1)*1000 }

// removeSecrets waits for the end, since of thousands of matches only these few are kept.
func (f *Fold) removeSecrets() {
	var raw, clean Hit
	for _, kept := range []*Sample{&f.First, &f.Spell.First, &f.Last} {
		if kept.Text != raw.Text {
			raw = Hit{Key: f.Key, Text: kept.Text, rule: f.rule}
			clean = raw.WithoutSecrets()
		}
		kept.Text = clean.Text
	}
	if clean.rule != nil {
		f.Key = clean.Key
	}
}

func (s *Stream) finish(allowance int) {
	s.detachContexts()
	for _, folds := range s.Folds {
		for _, f := range folds {
			f.removeSecrets()
		}
	}
	s.takeTail(allowance)
	s.open, s.borrowing = nil, nil
}

func (s *Stream) lend(f *Fold, m message) {
	if f.around = append(f.around, m); !slices.Contains(s.borrowing, f) {
		s.borrowing = append(s.borrowing, f)
	}
}

func (s *Stream) detachContexts() {
	for _, f := range s.borrowing {
		size := 0
		for _, m := range f.around {
			size += min(len(m.text), tailLineBytes) + 1
		}
		f.Context = slices.Grow(f.Context, size)
		for _, m := range f.around {
			f.Context = append(appendAbridged(f.Context, m.safe(), tailLineBytes), '\n')
		}
		f.around = nil
	}
	s.borrowing = s.borrowing[:0]
}
