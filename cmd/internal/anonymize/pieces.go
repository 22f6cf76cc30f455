package anonymize

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"io"
	"regexp"
	"strconv"
	"strings"
)

const pieceSize = 1 << 20

// isExport reports journalctl's export format, in which some fields are counted in bytes.
func isExport(head string) bool {
	return strings.HasPrefix(head, "__CURSOR=") || strings.HasPrefix(head, "__REALTIME_TIMESTAMP=")
}

// editText applies edit to a file that is in memory.
func editText(text string, edit func(string) string) string {
	if !isExport(text) {
		return edit(text)
	}
	var out strings.Builder
	_ = editStream(&out, strings.NewReader(text), edit) // memory does not fail
	return out.String()
}

// editStream applies edit to a file piece by piece. No piece ends within a line or a certificate, unless that is huge.
func editStream(w io.Writer, r io.Reader, edit func(string) string) error {
	lines := bufio.NewReaderSize(r, 64<<10)
	head, _ := lines.Peek(32) // the error comes again
	export, inPEM := isExport(string(head)), false
	var piece []byte
	flush := func() error {
		_, err := io.WriteString(w, edit(string(piece)))
		piece = piece[:0]
		return err
	}
	for atStart := true; ; {
		line, err := lines.ReadSlice('\n')
		if err != nil && err != bufio.ErrBufferFull { //nolint:errorlint // bufio does not wrap it
			if err == io.EOF { // a wrapped EOF is damage
				piece = append(piece, line...)
				return flush()
			}
			return cmp.Or(flush(), err) // without the half line, in which half a name would not be known
		}
		piece = append(piece, line...)
		isCounted := export && atStart && fieldName.Match(line)
		atStart = err == nil
		if at := bytes.LastIndex(line, []byte("-----BEGIN ")); inPEM || at >= 0 {
			inPEM = !bytes.Contains(line[max(at, 0):], []byte("-----END "))
		}
		if isCounted || len(piece) >= pieceSize && atStart && !inPEM || len(piece) >= 2*pieceSize && atStart || len(piece) >= 64*pieceSize {
			if err := flush(); err != nil {
				return err
			}
		}
		if isCounted {
			if err := editCounted(w, lines, edit); err != nil {
				return err
			}
		}
	}
}

var fieldName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*\n$`)

// editCounted edits the value of a binary field, and gives it its new length.
func editCounted(w io.Writer, r *bufio.Reader, edit func(string) string) error {
	head, _ := r.Peek(8) // what is too short for a length is left to be read as text
	if len(head) < 8 || binary.LittleEndian.Uint64(head) > 64*pieceSize {
		return nil
	}
	size := int64(binary.LittleEndian.Uint64(head))
	_, _ = r.Discard(len(head)) // cannot fail after Peek
	value, _, err := hold(r, size, size)
	if err != nil {
		return err
	}
	value = edit(value)
	_, err = w.Write(append(binary.LittleEndian.AppendUint64(nil, uint64(len(value))), value...))
	return err
}

var byteArray = regexp.MustCompile(`"MESSAGE" ?: ?\[[\d, ]+\]`)

// withPlainMessages turns into strings the messages that `journalctl -o json` writes as numbers, as it does any with a colour.
func withPlainMessages(text string) string {
	if !strings.Contains(text, `"__REALTIME_TIMESTAMP"`) {
		return text
	}
	return byteArray.ReplaceAllStringFunc(text, func(field string) string {
		var message []byte
		for number := range strings.FieldsFuncSeq(field, func(r rune) bool { return r < '0' || r > '9' }) {
			c, _ := strconv.ParseUint(number, 10, 8) // one that is too large is no text either way
			message = append(message, byte(c))
		}
		quoted, _ := json.Marshal(string(message)) // a string cannot fail
		return `"MESSAGE":` + string(quoted)
	})
}
