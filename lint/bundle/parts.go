package bundle

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

// Part is a loose file, or a stretch of a terminal capture, and what it was taken for.
type Part struct {
	Path string `json:"path"`
	// Line and LastLine are 0 for a file that is not text.
	Line     int `json:"line,omitempty"`
	LastLine int `json:"lastLine,omitempty"`
	// ReadAs is a few words, such as "table of pods" or "journal".
	ReadAs string `json:"readAs"`
	// Unplaced counts its lines that are of no known form. They are searched for known errors, and no more.
	Unplaced int `json:"unplaced,omitempty"`
}

const unknownForm = "text of no known form"

// part is a Part with what it adds to the question whether the input was understood.
type part struct {
	Part
	// placed counts lines, a long one as several. prose counts the unplaced ones that someone wrote around the output.
	placed, prose int
	printed       bool
}

func (l *loader) note(p part) {
	if p.placed+p.Unplaced > 0 || p.Line == 0 {
		l.with(func() { l.parts = append(l.parts, p) })
	}
}

// lineCounter measures a text as it is read.
type lineCounter struct {
	body io.Reader
	// blank counts the empty lines before the first that is not, and last is the last such line.
	ends, blank, last, size int
}

func (c *lineCounter) Read(p []byte) (int, error) {
	n, err := c.body.Read(p)
	if text := bytes.TrimRight(p[:n], "\n"); len(text) > 0 {
		if c.last == 0 {
			c.blank = c.ends + len(text) - len(bytes.TrimLeft(text, "\n"))
		}
		c.ends += bytes.Count(text, []byte("\n"))
		c.last, c.ends = c.ends+1, c.ends+n-len(text)
	} else {
		c.ends += n
	}
	c.size += n
	return n, err
}

// tally counts the lines of a text that may be a log, or prose, or neither.
type tally struct {
	scanner             *scan.Scanner
	lines, dated, prose int
}

func (t *tally) watch(s *scan.Scanner) {
	// Nobody writes more than this around a paste, and a large log must not pay for the question.
	const longestProse = 2000
	t.scanner, t.lines, t.dated = s, -s.Scanned, -s.Dated
	s.Watch = func(_ int, message string) {
		if isProse(message) {
			t.prose++
		}
		if t.lines+s.Scanned > longestProse {
			s.Watch = nil
		}
	}
}

func (t *tally) close() {
	if t.scanner != nil {
		t.lines, t.dated, t.scanner = t.lines+t.scanner.Scanned, t.dated+t.scanner.Dated, nil
	}
}

// isProse tells a sentence from output, which has columns, numbers and many signs.
func isProse(line string) bool {
	line = strings.TrimLeft(line, " >#*-")
	var letters, others int
	for _, r := range line {
		if unicode.IsLetter(r) || unicode.IsMark(r) {
			letters++
		} else if r != ' ' {
			others++
		}
	}
	return letters >= 3*others && !strings.Contains(line, "   ") && !strings.Contains(line, "\t")
}

func partOf(f file, counter *lineCounter) part {
	const usualLine = 100
	lines := counter.last - counter.blank
	p := part{Part: Part{Path: f.path, Line: f.above + counter.blank + 1, LastLine: f.above + counter.last}, placed: max(lines, counter.size/usualLine)}
	switch t := f.tally; {
	case f.meaning.Content == layout.Ignored:
		p.ReadAs, p.Unplaced, p.placed = "not read: "+unknownForm, lines, 0
	case f.meaning.Content != layout.Unknown:
		p.ReadAs = f.meaning.Content.Words()
	case f.meaning.Unit != "":
		p.ReadAs = layout.Journal.Words()
	case t.dated > 0 && 4*t.dated >= t.lines:
		p.ReadAs = "log"
	default:
		p.ReadAs, p.Unplaced, p.placed = unknownForm, max(t.lines-t.dated, 0), t.dated
		p.prose = min(t.prose, p.Unplaced)
	}
	return p
}

// addParts accounts for loose files. In a tool's bundle, much is of no interest to a check, and only pasted text is named.
func (a *assembly) addParts(parts []part, obscured []Fault) {
	ofContainer := map[string]bool{}
	for _, log := range a.Logs {
		if a.Kind == string(layout.Loose) {
			ofContainer[log.Path] = log.Medium == InContainerLog && strings.HasSuffix(log.Path, ".log")
		}
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line) })
	var placed, unplaced int
	var worst part
	for _, p := range parts {
		if a.Kind != string(layout.Loose) && (!p.printed || isPodsOwn(p.Path)) {
			continue
		}
		if ofContainer[p.Path] && (p.ReadAs == unknownForm || p.ReadAs == "log") {
			p.ReadAs, p.placed, p.Unplaced, p.prose = layout.ContainerLog.Words(), p.placed+p.Unplaced, 0, 0
		}
		a.Parts, placed, unplaced = append(a.Parts, p.Part), placed+p.placed, unplaced+p.Unplaced-p.prose
		if p.Unplaced-p.prose > worst.Unplaced-worst.prose {
			worst = p
		}
	}
	slices.SortFunc(obscured, func(a, b Fault) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Error, b.Error)) })
	if a.Kind == string(layout.Loose) {
		a.Obscured = append(a.Obscured, sortFaults(obscured)...)
	}
	if unplaced > placed {
		a.Obscured = append(a.Obscured, Fault{worst.Path, fmt.Sprintf("most of the input is of no known form, such as lines %d to %d", worst.Line, worst.LastLine)})
	}
}
