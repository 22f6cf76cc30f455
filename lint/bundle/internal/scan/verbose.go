package scan

import (
	"bytes"
	"io"
	"strconv"

	"github.com/bundlelint/bundlelint/internal/logline"
	"github.com/bundlelint/bundlelint/internal/textfile"
)

func startsVerboseEntry(line []byte) bool {
	_, n := logline.FullStamp(line)
	return n > 0 && bytes.HasPrefix(line[n:], []byte(" [s="))
}

// cursorField returns a part of the cursor that ends an entry's first line, such as the "t" of "[s=1;b=2;t=3]".
func cursorField(header []byte, name string) []byte {
	_, value, _ := bytes.Cut(header, []byte(";"+name+"="))
	if end := bytes.IndexAny(value, ";]"); end >= 0 {
		return value[:end]
	}
	return nil
}

// scanJournalVerbose reads `journalctl -o verbose`, in which a value's further lines are indented past its name.
func scanJournalVerbose(s *Scanner, body io.Reader) error {
	const messageIndent = len("    MESSAGE=")
	w, lines := &entryWriter{Scanner: s, bootOf: map[string]string{}}, s.linesOf(body)
	defer lines.Close()
	margin, messageLine, inMessage := 0, 0, false
	for piece, starts := lines.Next(); len(piece) > 0; piece, starts = lines.Next() {
		line := textfile.StripEscapes(bytes.TrimSuffix(piece, []byte("\n")))
		text := bytes.TrimLeft(line, " \t")
		indent := len(line) - len(text) - margin
		name, value, isField := bytes.Cut(text, []byte("="))
		switch {
		case !starts:
		case indent < messageIndent && startsVerboseEntry(text):
			w.flush(messageLine, 1)
			w.startVerboseEntry(text)
			margin, inMessage = margin+indent, false
		case indent >= messageIndent && inMessage && len(w.Message) < lineBuffer:
			w.Message = append(append(w.Message, '\n'), line[margin+messageIndent:]...)
		case isField && indent < messageIndent:
			field := w.field(name)
			if inMessage = field == &w.Message && len(w.Message) == 0; inMessage {
				messageLine = lines.Number
			}
			if field != nil && (inMessage || field != &w.Message) {
				*field = append((*field)[:0], value...)
			}
		}
	}
	w.flush(messageLine, 1)
	s.Finish(lines.Number)
	return nil
}

// startVerboseEntry prefers the cursor's time, since the name of the printed one's zone does not give its offset.
func (w *entryWriter) startVerboseEntry(header []byte) {
	stamp, _ := logline.FullStamp(header)
	micros, err := strconv.ParseInt(string(cursorField(header, "t")), 16, 64)
	if err != nil {
		micros = stamp.Time.UnixMicro()
	}
	w.Time, w.Boot = strconv.AppendInt(w.Time, micros, 10), append(w.Boot, cursorField(header, "b")...)
}
