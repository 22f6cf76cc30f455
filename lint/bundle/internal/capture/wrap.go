package capture

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/bundlelint/bundlelint/internal/logline"
)

const (
	narrowest, widest = 40, 400
	// padding is less than the indentation with which journalctl prints the further lines of a message.
	padding = 16
)

// What has been done to a journal's lines and cannot be undone.
var (
	ErrChopped = errors.New("its lines were cut off at the edge of a screen: save the journal with --no-pager --full, into a file")
	ErrWrapped = errors.New("its lines were broken in a way that cannot be mended: save the journal into a file")
)

// wrapping is how a journal's long lines were broken.
type wrapping struct {
	width int
	// hard means in the middle of words, as a terminal does.
	hard bool
}

// Mend joins the lines of a journal that a terminal or a mail program has broken, and leaves blank lines in the place of
// their further parts. It returns body itself if none are, or else the reason why their messages are not whole.
func Mend(head []byte, body io.Reader) (io.Reader, error) {
	lines := sample(head)
	first := slices.IndexFunc(lines, startsJournalEntry)
	if first < 0 {
		return body, nil
	}
	last := len(lines) - 1
	for !startsJournalEntry(lines[last]) {
		last--
	}
	// What follows the last entry may be prose, unless there is nothing else to go by.
	if last == first {
		last = min(len(lines)-1, first+10)
	}
	lines = lines[first : last+1]
	w := wrapping{width: widthOf(lines)}
	var broken, full, exact int
	for i, line := range lines[1:] {
		if !continues(line) {
			continue
		}
		if broken++; w.overflows(lines[i], line) {
			full++
		}
		if utf8.RuneCount(lines[i]) >= w.width-1 {
			exact++
		}
	}
	switch w.hard = 10*exact >= 9*full; {
	case full > 0 && 10*full >= 6*broken && w.width >= narrowest && w.width <= widest:
		return &unwrapper{source: bufio.NewReader(body), wrapping: w}, nil
	case chopped(lines, w.width):
		return body, ErrChopped
	case broken > 2 && 2*broken >= len(lines) && startsJournalEntry(lines[len(lines)-1]):
		return body, ErrWrapped
	}
	return body, nil
}

// widthOf passes over a line of one word, such as an address, which a mail program does not break.
func widthOf(lines [][]byte) (width int) {
	for _, line := range lines {
		if bytes.Contains(bytes.TrimSpace(line), []byte(" ")) {
			width = max(width, utf8.RuneCount(line))
		}
	}
	return width
}

// continues reports whether a line is none that journalctl prints.
func continues(line []byte) bool {
	text := bytes.TrimLeft(line, " ")
	_, marker := logline.ParseMarker(line)
	_, entry := logline.Journal(line)
	verboseField := len(line)-len(text) == 4 && bytes.Contains(text, []byte("=")) && bytes.IndexByte(text, '=') < bytes.IndexByte(append(slices.Clip(text), ' '), ' ')
	return len(text) > 0 && len(line)-len(text) < padding && !marker && !entry && !verboseField &&
		!startsJournalEntry(line) && !bytes.HasPrefix(line, []byte("░░")) && !isField(line)
}

// isField knows a line of an export.
func isField(line []byte) bool {
	name, _, found := bytes.Cut(line, []byte("="))
	return found && len(name) > 3 && len(bytes.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789")) == 0
}

// overflows reports whether the first word of a line had no room on the one above.
func (w wrapping) overflows(above, line []byte) bool {
	word, _, _ := bytes.Cut(line, []byte(" "))
	return utf8.RuneCount(above)+1+utf8.RuneCount(word) > w.width
}

// chopped knows the marks of less and journalctl, and the widths to which people cut.
func chopped(lines [][]byte, width int) bool {
	var marked, atEdge int
	for _, line := range lines {
		if utf8.RuneCount(line) == width {
			atEdge++
			if bytes.HasSuffix(line, []byte(">")) || bytes.Contains(line, []byte("…")) || bytes.HasSuffix(line, []byte("...")) {
				marked++
			}
		}
	}
	usual := slices.Contains([]int{80, 100, 120, 132, 150, 160, 200}, width)
	return width >= narrowest && width <= widest && (marked > 1 && marked == atEdge && width >= 80 || usual && atEdge > 2 && 2*atEdge > len(lines))
}

// unwrapper reads one line ahead.
type unwrapper struct {
	source *bufio.Reader
	wrapping
	out bytes.Buffer
	// above is the last piece that was written, if the next line may continue it, and owed the line ends since its entry's start.
	above   []byte
	owed    int
	midLine bool
	err     error
}

func (u *unwrapper) Read(p []byte) (int, error) {
	for u.out.Len() < len(p) && u.err == nil {
		piece, err := u.source.ReadSlice('\n')
		line, ended := bytes.CutSuffix(piece, []byte("\n"))
		if !u.midLine && len(u.above) > 0 && continues(line) && u.overflows(u.above, line) {
			if (!u.hard || utf8.RuneCount(u.above) < u.width) && !bytes.HasSuffix(u.above, []byte(" ")) {
				u.out.WriteByte(' ')
			}
		} else {
			u.endLines()
		}
		if u.out.Write(line); ended {
			u.owed++
		}
		u.above = append(u.above[:0], line...)
		if u.midLine = errors.Is(err, bufio.ErrBufferFull); !u.midLine && err != nil {
			u.endLines()
			u.err = err
		}
	}
	if u.out.Len() == 0 {
		return 0, u.err
	}
	return u.out.Read(p)
}

func (u *unwrapper) endLines() {
	u.out.Write(bytes.Repeat([]byte("\n"), u.owed))
	u.owed = 0
}
