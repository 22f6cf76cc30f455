// Package textfile reads text however a person, an editor or Windows saved it.
package textfile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

const (
	headSize  = 512
	blockSize = 16 << 10
	// noBreakSpace is what mail programs and web pages make of spaces, indentation included.
	noBreakSpace = "\u00a0"
)

// buffers come back from readers that have reached their end. A bundle has thousands of files.
var buffers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, blockSize) }}

// NewReader returns r's text as UTF-8 with LF line ends and plain spaces, on the same line numbers.
// A CR inside a line, as progress bars write, ends no line unless the file has no other line ends.
// A journal export is passed on unchanged, since its binary fields are counted in bytes. So is a buffer that needs no change.
func NewReader(r io.Reader) io.Reader {
	if held, inMemory := r.(*bytes.Buffer); inMemory && isPlain(held.Bytes()) {
		return held
	}
	source := buffers.Get().(*bufio.Reader)
	source.Reset(r)
	head, err := source.Peek(headSize)
	var all io.Reader = source
	if err != nil { // Peek has taken the error, which the reader must still give
		all = io.MultiReader(bytes.NewReader(head), failed{err})
	}
	switch {
	case isJournalExport(head):
		return all
	case err != nil || !isPlain(head):
		source = bufio.NewReaderSize(transform.NewReader(all, decoderOf(head)), blockSize)
	}
	return &lineReader{source: source}
}

type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }

// Normalize is NewReader for text in memory. It returns data itself if there is nothing to change.
func Normalize(data []byte) []byte {
	if isPlain(data) {
		return data
	}
	text, _ := io.ReadAll(NewReader(bytes.NewReader(data))) // Memory cannot fail, and decoders replace what is invalid.
	return text
}

func isPlain(text []byte) bool {
	holds := func(part string) bool { return bytes.Contains(text, []byte(part)) }
	return utf8.Valid(text) && !holds("\r") && !holds("\x00") && !holds(noBreakSpace) && !holds("\ufeff")
}

// decoderOf follows the byte order mark, unless the text is mostly ASCII in a wide encoding, which then needs no mark.
func decoderOf(head []byte) transform.Transformer {
	for _, wide := range []encoding.Encoding{
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		text, _ := wide.NewDecoder().Bytes(head)
		ascii := 0
		for _, c := range text {
			if c > 0 && c < utf8.RuneSelf {
				ascii++
			}
		}
		if ascii > 1 && 2*ascii > utf8.RuneCount(text) {
			return wide.NewDecoder()
		}
	}
	return unicode.BOMOverride(transform.Nop)
}

// isJournalExport is false for an export whose line ends were converted, as that needs undoing.
func isJournalExport(head []byte) bool {
	line, _, _ := strings.Cut(string(head), "\n")
	return (strings.HasPrefix(line, "__CURSOR=") || strings.HasPrefix(line, "__REALTIME_TIMESTAMP=")) && !strings.Contains(line, "\r")
}

// lineReader repairs a block of lines at a time.
type lineReader struct {
	source  *bufio.Reader
	hasLF   bool
	pending []byte
	err     error
}

func (l *lineReader) Read(p []byte) (int, error) {
	for len(l.pending) == 0 {
		if l.err != nil {
			l.release()
			return 0, l.err
		}
		var block []byte
		if block, l.err = l.source.Peek(blockSize); l.err == nil {
			// A block must not end inside a character or a line end.
			if end := bytes.LastIndexFunc(block, func(r rune) bool { return r != '\r' && r != utf8.RuneError }); end > 0 {
				block = block[:max(len(bytes.TrimRight(block[:end], "\r")), 1)]
			}
		}
		_, _ = l.source.Discard(len(block)) // cannot fail after Peek
		// An editor or a shell adds a last LF to a CR-only file too.
		l.hasLF = l.hasLF || bytes.Contains(bytes.TrimSuffix(block, []byte("\n")), []byte("\n"))
		l.pending = l.repair(block)
	}
	n := copy(p, l.pending)
	l.pending = l.pending[n:]
	return n, nil
}

func (l *lineReader) release() {
	if l.source != nil {
		l.source.Reset(nil)
		buffers.Put(l.source)
		l.source = nil
	}
}

func (l *lineReader) repair(block []byte) []byte {
	if isPlain(block) {
		return block
	}
	out := make([]byte, 0, len(block))
	for line := range bytes.Lines(block) {
		text := bytes.TrimRight(line, "\r\n")
		if !utf8.Valid(text) { // Notepad and PowerShell write this as "ANSI"
			text, _ = charmap.Windows1252.NewDecoder().Bytes(text)
		}
		if out = append(out, text...); line[len(line)-1] == '\n' || line[len(line)-1] == '\r' && !l.hasLF {
			out = append(out, '\n')
		}
	}
	if !l.hasLF {
		out = bytes.ReplaceAll(out, []byte("\r"), []byte("\n"))
	}
	// A file that went through two converters has a second mark.
	return bytes.ReplaceAll(bytes.TrimPrefix(out, []byte("\ufeff")), []byte(noBreakSpace), []byte(" "))
}

// IsBinary reports whether most of head, which is normalized, is in lines that are not text.
// NULs say nothing either way: a crash leaves them in a log, and rotation by truncating leaves them at its start.
func IsBinary(head []byte) bool {
	head = bytes.ReplaceAll(head[:min(len(head), 8*headSize)], []byte{0}, nil)
	binary := 0
	for line := range bytes.Lines(head) {
		if !strings.HasPrefix(http.DetectContentType(line), "text/") {
			binary += len(line)
		}
	}
	return 2*binary > len(head)
}

// HasEscapes reports whether StripEscapes has anything to remove.
func HasEscapes(text []byte) bool {
	return bytes.IndexByte(text, ansi.ESC) >= 0 || bytes.IndexByte(text, 0) >= 0
}

// StripEscapes returns line without terminal escape sequences and NUL bytes.
// It never changes line, and returns line itself if there are none.
func StripEscapes(line []byte) []byte {
	if !HasEscapes(line) {
		return line
	}
	return []byte(ansi.Strip(strings.ReplaceAll(string(line), "\x00", "")))
}

// Unfenced returns an error, which starts with a line number, if a file of YAML was saved with its Markdown fence.
// An indented fence is passed over, since a block of text may hold one.
func Unfenced(data []byte) error {
	number := 0
	for line := range bytes.Lines(data) {
		if number++; bytes.HasPrefix(line, []byte("```")) || bytes.HasPrefix(line, []byte("~~~")) {
			return fmt.Errorf("%d: this line is a Markdown fence: save only the YAML between the fences", number)
		}
	}
	return nil
}
