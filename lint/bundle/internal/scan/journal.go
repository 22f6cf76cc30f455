package scan

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	fastjson "github.com/go-json-experiment/json"

	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/documents"
)

// longestEntry is well above what journald accepts from a program's output; a longer one is damage.
const longestEntry = 64 << 20

// JournalFormat returns the reader for journalctl's export, verbose or JSON output, or nil for its short formats.
func JournalFormat(head []byte) func(*Scanner, io.Reader) error {
	const promptLines = 20
	seen := 0
	for line := range bytes.Lines(head) {
		line = bytes.TrimPrefix(bytes.TrimLeft(line, " \x1e"), []byte(eventData))
		switch {
		case startsVerboseEntry(line):
			return scanJournalVerbose
		case StartsExportEntry(line):
			return scanJournalExport
		case bytes.HasPrefix(line, []byte("{")) && bytes.Contains(head, []byte(`"__REALTIME_TIMESTAMP"`)):
			return scanJournalJSON
		}
		if seen++; seen > promptLines {
			break
		}
	}
	return nil
}

// eventData starts each entry of json-sse.
const eventData = "data: "

// StartsEntry reports whether a line starts an entry in one of the formats of JournalFormat.
func StartsEntry(line []byte) bool {
	return StartsExportEntry(line) || startsVerboseEntry(line) ||
		bytes.HasPrefix(line, []byte(`{"`)) && bytes.Contains(line, []byte(`"__REALTIME_TIMESTAMP"`))
}

// StartsExportEntry reports whether text starts as an entry of `journalctl -o export` does.
func StartsExportEntry(line []byte) bool {
	return bytes.HasPrefix(line, []byte("__CURSOR=")) || bytes.HasPrefix(line, []byte("__REALTIME_TIMESTAMP="))
}

// journalValue is a field's text. In JSON it is a string, null, an array of bytes, or an array of several values.
type journalValue []byte

func (v *journalValue) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		var text string
		if json.Unmarshal(data, &text) != nil {
			text = string(data) // a number
		}
		*v = append((*v)[:0], text...)
		return nil
	}
	if json.Unmarshal(data, (*[]byte)(v)) == nil {
		return nil
	}
	var several []json.RawMessage
	if err := json.Unmarshal(data, &several); err != nil || len(several) == 0 {
		return err
	}
	if inner := bytes.TrimLeft(several[0], "[ \n\t"); bytes.Count(several[0][:len(several[0])-len(inner)], []byte("[")) > 1 {
		return fmt.Errorf("a field holds nested arrays")
	}
	return v.UnmarshalJSON(several[0])
}

// journalEntry holds the fields that journalctl's short formats show.
type journalEntry struct {
	Time       journalValue `json:"__REALTIME_TIMESTAMP"`
	Boot       journalValue `json:"_BOOT_ID"`
	Host       journalValue `json:"_HOSTNAME"`
	Unit       journalValue `json:"_SYSTEMD_UNIT"`
	Identifier journalValue `json:"SYSLOG_IDENTIFIER"`
	Command    journalValue `json:"_COMM"`
	Message    journalValue `json:"MESSAGE"`
}

// field returns where the field of that name is kept, or nil.
func (e *journalEntry) field(name []byte) *journalValue {
	switch string(name) {
	case "__REALTIME_TIMESTAMP":
		return &e.Time
	case "_BOOT_ID":
		return &e.Boot
	case "_HOSTNAME":
		return &e.Host
	case "_SYSTEMD_UNIT":
		return &e.Unit
	case "SYSLOG_IDENTIFIER":
		return &e.Identifier
	case "_COMM":
		return &e.Command
	case "MESSAGE":
		return &e.Message
	}
	return nil
}

// tag prefers the service to the program, but not the generated name of a session or container.
func (e *journalEntry) tag() string {
	unit := string(e.Unit)
	if strings.HasSuffix(unit, ".service") && !strings.Contains(unit, "@") {
		return unit
	}
	return cmp.Or(string(e.Identifier), string(e.Command), "unknown")
}

// entryWriter hands entries to a scanner as the lines that journalctl would print.
type entryWriter struct {
	*Scanner
	journalEntry
	bootOf map[string]string
	// lastHost stands in for the name that a damaged entry lacks.
	lastHost string
	text     []byte
}

// flush scans the entry, whose message starts on line number; step is 1 where its further lines follow in the file.
func (w *entryWriter) flush(number, step int) {
	e := &w.journalEntry
	if micros, err := strconv.ParseInt(string(e.Time), 10, 64); err == nil {
		host := oneWord(cmp.Or(string(e.Host), w.lastHost))
		w.lastHost = host
		w.noteBoot(cmp.Or(w.meaning.Host, host))
		w.text = time.UnixMicro(micros).UTC().AppendFormat(w.text[:0], time.RFC3339Nano)
		if host == "" { // --output-fields may leave it out, and only a process id tells a tag from a host
			w.text = append(w.text, " "+oneWord(e.tag())+"[0]: "...)
		} else {
			w.text = append(w.text, " "+host+" "+oneWord(e.tag())+": "...)
		}
		prefix := len(w.text)
		for line := range bytes.Lines(e.Message[:min(len(e.Message), lineBuffer)]) {
			w.text = append(w.text[:prefix], textfile.Normalize(bytes.TrimRight(line, "\r\n"))...)
			w.Line(number, textfile.StripEscapes(w.text))
			number, w.midEntry = number+step, true
		}
		w.midEntry = false
	}
	*e = journalEntry{e.Time[:0], e.Boot[:0], e.Host[:0], e.Unit[:0], e.Identifier[:0], e.Command[:0], e.Message[:0]}
}

func (w *entryWriter) noteBoot(host string) {
	if len(w.Boot) == 0 || w.bootOf[host] == string(w.Boot) || len(w.bootOf) > streamsPerFile {
		return
	}
	w.rebooted = w.rebooted || w.bootOf[host] != ""
	w.bootOf[host] = string(w.Boot)
}

func oneWord(name string) string { return strings.ReplaceAll(name, " ", "-") }

// scanJournalExport reads `journalctl -o export`. After damage it goes on at the next entry.
func scanJournalExport(s *Scanner, body io.Reader) (damage error) {
	w, lines := &entryWriter{Scanner: s, bootOf: map[string]string{}}, s.linesOf(body)
	defer lines.Close()
	messageLine, inEntry := 0, false
	for piece, starts := lines.Next(); len(piece) > 0; piece, starts = lines.Next() {
		if inEntry = inEntry || starts && StartsExportEntry(piece); !starts || !inEntry {
			continue
		}
		name, value, isText := bytes.Cut(bytes.TrimSuffix(piece, []byte("\n")), []byte("="))
		field := w.field(name)
		if field == &w.Message && len(w.Message) > 0 { // an entry may have several; as in JSON, the first counts
			field = nil
		} else if field == &w.Message {
			messageLine = lines.Number
		}
		switch {
		case len(bytes.TrimSpace(name)) == 0:
			w.flush(messageLine, 1)
			inEntry = false
		case !isText:
			start, ok := readBinaryField(lines, field)
			if field == &w.Message {
				messageLine = start
			}
			if !ok {
				if damage == nil {
					damage = fmt.Errorf("line %d: a binary field of the journal export is damaged, as when it is saved as text", start)
				}
				w.flush(messageLine, 1)
				inEntry = false
			}
		case field != nil:
			if field == &w.Time && len(w.Time) > 0 { // the blank line was lost
				w.flush(messageLine, 1)
			}
			*field = append((*field)[:0], value...)
		}
	}
	w.flush(messageLine, 1)
	s.Finish(lines.Number)
	return damage
}

// readBinaryField reads a length, that many bytes and a newline. It keeps the start of the
// data in field, which may be nil, and returns the line on which an editor would show it.
func readBinaryField(lines *Lines, field *journalValue) (start int, ok bool) {
	const lengthSize = 8
	head, _ := lines.Peek(lengthSize)
	if len(head) < lengthSize || binary.LittleEndian.Uint64(head) > longestEntry {
		return lines.Number, false
	}
	left := int(binary.LittleEndian.Uint64(head))
	lines.Number += 1 + bytes.Count(head, []byte("\n"))
	start = lines.Number
	_, _ = lines.Discard(lengthSize) // cannot fail after Peek
	for left > 0 {
		data, _ := lines.Peek(min(left, lineBuffer))
		if len(data) == 0 {
			return start, false
		}
		if field != nil && len(*field) < lineBuffer {
			*field = append(*field, data...)
		}
		lines.Number += bytes.Count(data, []byte("\n"))
		left -= len(data)
		_, _ = lines.Discard(len(data))
	}
	end, err := lines.ReadByte()
	if ok = err == nil && end == '\n'; !ok {
		lines.ended = false
	}
	return start, ok
}

// scanJournalJSON reads `journalctl -o json`, json-seq, json-sse or json-pretty.
func scanJournalJSON(s *Scanner, body io.Reader) (damage error) {
	w, lines := &entryWriter{Scanner: s, bootOf: map[string]string{}}, s.linesOf(body)
	defer lines.Close()
	var entry []byte
	number := 0
	decode := func() {
		if len(entry) == 0 {
			return
		}
		if err := fastjson.Unmarshal(entry, &w.journalEntry, documents.LikeStandardJSON); err != nil {
			if w.Time = w.Time[:0]; damage == nil {
				damage = fmt.Errorf("line %d: not a whole journal entry in JSON", number)
			}
		}
		w.flush(number, 0)
		entry = entry[:0]
	}
	for piece, starts := lines.Next(); len(piece) > 0; piece, starts = lines.Next() {
		if starts {
			piece = bytes.TrimPrefix(piece, []byte(eventData))
		}
		text := bytes.Trim(piece, " \t\n\x1e")
		opens := starts && bytes.HasPrefix(text, []byte("{"))
		if opens {
			decode()
		}
		if opens || len(entry) > 0 && bytes.HasPrefix(text, []byte(`"MESSAGE"`)) {
			number = lines.Number
		}
		if (opens || len(entry) > 0) && len(entry) < longestEntry {
			entry = append(entry, bytes.TrimPrefix(piece, []byte("\x1e"))...)
		}
		if lines.ended && bytes.HasSuffix(text, []byte("}")) {
			decode()
		}
	}
	decode()
	s.Finish(lines.Number)
	return damage
}
