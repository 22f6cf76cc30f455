package capture

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/logline"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

const (
	longestMargin = 120
	// sampleLines is how many lines are asked how all are laid out.
	sampleLines = 100
	mostGuesses = 4
)

// sample returns the first lines that are not blank, without their escapes and line ends.
func sample(head []byte) (lines [][]byte) {
	for line := range bytes.Lines(head) {
		if text := textfile.StripEscapes(bytes.TrimSuffix(line, []byte("\n"))); len(bytes.TrimSpace(text)) > 0 {
			if lines = append(lines, text); len(lines) == sampleLines {
				break
			}
		}
	}
	return lines
}

func startsJournalEntry(line []byte) bool { return logline.IsJournal(line) || scan.StartsEntry(line) }

// startsOutput reports whether a line is one with which a capture or a command's output starts.
func startsOutput(line []byte) bool {
	if len(line) == 0 || line[0] == ' ' || line[0] == '\t' {
		return false
	}
	if bytes.HasPrefix(line, []byte("apiVersion: ")) || bytes.ContainsAny(line[:1], "NL") && startsPrinted(line) {
		return true
	}
	if !bytes.ContainsAny(line[:1], "$[+") && !bytes.Contains(line[:min(len(line), 24)], []byte("@")) {
		return false
	}
	p, ok := promptIn(line)
	return ok && p.typed != ""
}

// WithoutMargin removes what stands before each line, such as grep's numbers, a mail's "> " or a CI job's time.
// It learns that from the lines of head that it knows once a start is taken off. It returns nil if there is no margin.
func WithoutMargin(head []byte, body io.Reader) io.Reader {
	lines := sample(head)
	var tried []string
	for i, line := range lines {
		before, ofJournal := marginOf(line)
		pattern := marginPattern(before)
		if before == nil || slices.Contains(tried, pattern) {
			continue
		}
		if margin := regexp.MustCompile(pattern); explains(margin, lines, i, ofJournal) {
			return editLines(body, func(line []byte) []byte { return strip(margin, line) })
		}
		if tried = append(tried, pattern); len(tried) == mostGuesses {
			break
		}
	}
	// These two are margins whatever follows them.
	for _, margin := range []*regexp.Regexp{quoteMargin().Regexp, numberMargin().Regexp} {
		if shared := sift.Where(lines, margin.Match); len(shared) > 2 && 10*len(shared) >= 9*len(lines) && !startsWithTime().Match(shared[0]) {
			return editLines(body, func(line []byte) []byte { return strip(margin, line) })
		}
	}
	return nil
}

// marginOf returns what stands before the known start of a line, or nil.
func marginOf(line []byte) (before []byte, ofJournal bool) {
	if startsJournalEntry(line) {
		return nil, false
	}
	for at := 1; at < min(len(line), longestMargin); at++ {
		if strings.IndexByte(" \t:-]>|", line[at-1]) < 0 || line[at] == ' ' {
			continue
		}
		if startsJournalEntry(line[at:]) {
			return line[:at], true
		}
		// Tables and objects are read at any indentation, and a word before them is prose.
		if bytes.ContainsAny(line[:at], ">:|0123456789") && startsOutput(line[at:]) {
			return line[:at], false
		}
	}
	return nil, false
}

var (
	quoteMargin    = sift.Lazy(`^(?:> ?)*>(?: |$)`)
	numberMargin   = sift.Lazy(`^\d+:`)
	startsWithTime = sift.Lazy(`^\d\d:\d\d:\d\d`)
	grepMargin     = sift.Lazy(`^(?:([\w./-]+?)[:-])??\d+[:-]$`)
	marginToken    = sift.Lazy(`[\w./-]+|\s+|.`)
)

// marginPattern lets the numbers and names in a margin differ from line to line.
func marginPattern(before []byte) string {
	text := strings.ToValidUTF8(string(before), "?")
	if m := grepMargin().FindStringSubmatch(text); m != nil && m[1] == "" {
		return `^\d+[:-]`
	} else if m != nil {
		return `^[\w./-]+?[:-]\d+[:-]`
	}
	words := strings.TrimRight(text, " \t")
	pattern := marginToken().ReplaceAllStringFunc(words, func(token string) string {
		switch {
		case strings.TrimSpace(token) == "":
			return `\s*`
		case strings.Trim(token, "0123456789") == "":
			return `\d+`
		case strings.ContainsFunc(token, func(r rune) bool {
			return r < 128 && (r == '.' || r == '-' || r >= '0' && r <= '9' || r|' ' >= 'a' && r|' ' <= 'z')
		}):
			return `[\w./-]+`
		}
		return regexp.QuoteMeta(token)
	})
	// The space after it is kept exact, since what follows may be indented. A blank line may have lost it.
	return `^` + pattern + `(?:` + text[len(words):] + `|$)`
}

// explains reports whether a margin, which was found on the line at i, is the text's own.
func explains(margin *regexp.Regexp, lines [][]byte, i int, ofJournal bool) bool {
	var earlier, shared, entries, plain int
	for j, line := range lines {
		switch at := margin.FindIndex(line); {
		case startsJournalEntry(line):
			plain++
		case at == nil:
		case j < i:
			earlier++
		default:
			if shared++; startsJournalEntry(line[at[1]:]) {
				entries++
			}
		}
	}
	if ofJournal { // wrapping, or a format of many lines, leaves few that start an entry
		return entries > plain && entries*40 >= shared+earlier && (entries > 1 || earlier < 3)
	}
	// A log may quote a table too, but seldom starts with one.
	quoted := bytes.HasPrefix(lines[i], []byte(">"))
	return shared > 1 && (quoted || earlier < 3 && 2*shared >= len(lines)-i)
}

func strip(margin *regexp.Regexp, line []byte) []byte {
	plain := textfile.StripEscapes(line)
	if at := margin.FindIndex(plain); at != nil && !startsJournalEntry(plain) {
		return plain[at[1]:]
	}
	return line
}

// editor changes each line of a text.
type editor struct {
	source *bufio.Reader
	edit   func(line []byte) []byte
	out    bytes.Buffer
	// midLine is set after a piece of a line that is too long for the buffer.
	midLine bool
	err     error
}

func editLines(body io.Reader, edit func([]byte) []byte) io.Reader {
	return &editor{source: bufio.NewReaderSize(body, 16<<10), edit: edit}
}

func (e *editor) Read(p []byte) (int, error) {
	for e.out.Len() < len(p) && e.err == nil {
		piece, err := e.source.ReadSlice('\n')
		text, ended := bytes.CutSuffix(piece, []byte("\n"))
		if !e.midLine {
			text = e.edit(text)
		}
		if e.out.Write(text); ended {
			e.out.WriteByte('\n')
		}
		if e.midLine = errors.Is(err, bufio.ErrBufferFull); !e.midLine {
			e.err = err
		}
	}
	if e.out.Len() == 0 {
		return 0, e.err
	}
	return e.out.Read(p)
}
