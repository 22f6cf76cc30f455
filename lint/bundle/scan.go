package bundle

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/logline"
)

const (
	// A longer line is scanned in pieces of this size.
	lineBuffer = 256 << 10
	// streamsPerFile bounds a journal with made-up tags; further ones share a stream.
	streamsPerFile = 2048
)

// logFile is one scanned file, before hosts and years are resolved.
type logFile struct {
	path    string
	meaning layout.Meaning
	medium  Medium
	streams []*stream
	// dated counts the lines that had a time.
	dated int
	// headerDate comes from a journal's header, and gives its lines a year.
	headerDate time.Time
	// abandoned marks a file that was not read to its end, since it looked like no log.
	abandoned bool
}

// scanner reads one log file.
type scanner struct {
	*logFile
	matcher *matcher
	byKey   map[string]*stream
	// hosts holds each host by its present name; host wrote the last line, under hostName.
	hosts    map[string]*hostClock
	host     *hostClock
	hostName string
	current  *stream
	// rebooted is set by a marker, which belongs to the host of the next line.
	rebooted bool
	// keyLines counts down while the lines may be the body of a private key.
	keyLines int
	key      []byte
	partial  []byte
	hits     []hit
}

var lineReaders = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, lineBuffer) }}

func newScanner(m *matcher, file *logFile) *scanner {
	return &scanner{logFile: file, matcher: m, byKey: map[string]*stream{}, hosts: map[string]*hostClock{}, host: &hostClock{}}
}

// scanLog returns what was read even when reading fails midway.
func scanLog(m *matcher, file *logFile, body io.Reader) error {
	s := newScanner(m, file)
	reader := lineReaders.Get().(*bufio.Reader)
	reader.Reset(body)
	defer lineReaders.Put(reader)
	number := 1
	defer func() { s.finish(number) }()
	for {
		raw, err := reader.ReadSlice('\n')
		if len(raw) > 0 {
			s.line(number, textfile.StripEscapes(bytes.TrimSuffix(raw, []byte("\n"))))
		}
		switch {
		case err == nil:
			number++
		case errors.Is(err, io.EOF):
			return nil
		case !errors.Is(err, bufio.ErrBufferFull):
			return err
		}
	}
}

func (s *scanner) finish(number int) {
	if len(s.partial) > 0 { // a program's last words often lack their newline
		s.line(number-1, nil)
	}
	if len(s.streams) == 0 {
		s.stream(nil)
	}
	for _, stream := range s.streams {
		stream.finish()
	}
}

func (s *scanner) line(number int, raw []byte) {
	var line logline.Line
	switch s.medium {
	case InJournal:
		if s.marker(raw) {
			return
		}
		line, _ = logline.Journal(raw)
	case InSerialLog:
		line = logline.Console(raw)
	default:
		if line = logline.Plain(raw); !s.join(&line) {
			return
		}
	}
	if line.Tag != nil || s.current == nil || s.medium == InSerialLog && line.Stamp.Clock != logline.Undated {
		s.switchTo(line)
	}
	if line.Stamp.Clock != logline.Undated {
		s.dated++
	}
	isSource := s.current.afterFrame && bytes.HasPrefix(line.Message, []byte("    "))
	s.current.afterFrame = logline.IsPythonFrame(line.Message)
	if isSource || logline.IsFiller(line.Message) {
		return
	}
	line.Message = safeToCut(s.withoutKey(line.Message))
	if s.medium == InInstallerLog {
		s.current.runs.read(number, string(line.Message))
	}
	s.hits = s.matcher.find(s.hits[:0], line.Message, s.medium)
	s.current.add(number, line.Stamp, line.Message, s.hits)
}

// safeToCut redacts a line that is too long to keep whole: a secret that has been cut from its label can no longer be found.
func safeToCut(line []byte) []byte {
	if len(line) <= tailLineBytes {
		return line
	}
	return []byte(redact.Text(string(line)))
}

// withoutKey hides the body of a private key. A report quotes single lines, and
// one line of a key cannot be told from any other base64 once it stands alone.
func (s *scanner) withoutKey(message []byte) []byte {
	const longestKey = 120
	if bytes.Contains(message, []byte("PRIVATE KEY-----")) {
		s.keyLines = 0
		if !bytes.Contains(message, []byte("-----END")) {
			s.keyLines = longestKey
		}
		return []byte(redact.Text(string(message)))
	}
	if s.keyLines == 0 {
		return message
	}
	s.keyLines--
	body := bytes.TrimRight(message, `"', `)
	if len(bytes.TrimRight(body, base64Alphabet))+16 > len(body) && bytes.IndexByte(bytes.TrimSpace(body), ' ') >= 0 {
		return message
	}
	return []byte("(private key)")
}

const base64Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="

func (s *scanner) marker(raw []byte) bool {
	marker, ok := logline.ParseMarker(raw)
	s.rebooted = s.rebooted || marker.Reboot
	if marker.Date.After(s.headerDate) {
		s.headerDate = marker.Date
	}
	return ok
}

// join gathers the pieces into which a runtime cuts long lines, and reports whether line is whole.
func (s *scanner) join(line *logline.Line) bool {
	if !line.Partial && len(s.partial) == 0 {
		return true
	}
	s.partial = append(s.partial, line.Message...)
	if line.Partial && len(s.partial) < lineBuffer {
		return false
	}
	line.Message, s.partial = s.partial, s.partial[:0]
	return true
}

func (s *scanner) switchTo(line logline.Line) {
	if line.Host != nil && s.hostName != string(line.Host) {
		s.switchHost(line)
	}
	s.host.lines++
	tag := line.Tag
	if s.meaning.Unit != "" {
		tag = nil
	} else if unit := unitInMessage(line); unit != nil {
		tag = unit
	}
	s.current = s.stream(tag)
	if line.Host != nil {
		s.current.loggedAs, s.current.process = s.hostName, append(s.current.process[:0], line.Process...)
	}
	if s.rebooted && s.current.clock.end.Clock != logline.Undated {
		s.current.clock.boot++
	}
	s.rebooted = false
}

func (s *scanner) stream(tag []byte) *stream {
	s.key = append(append(append(s.key[:0], s.host.key...), ' '), tag...)
	if known := s.byKey[string(s.key)]; known != nil {
		return known
	}
	if len(s.byKey) >= streamsPerFile {
		return s.streams[len(s.streams)-1]
	}
	// Several tags can be one unit, so the stream has a second key.
	unit := firstOf(unitName(s.meaning.Unit), unitName(string(tag)))
	byUnit := s.host.key + "/" + unit
	if s.byKey[byUnit] == nil {
		s.byKey[byUnit] = &stream{unit: unit, clock: s.host}
		s.streams = append(s.streams, s.byKey[byUnit])
	}
	s.byKey[string(s.key)] = s.byKey[byUnit]
	return s.byKey[byUnit]
}

// unitInMessage gives what systemd says about a service to that service.
func unitInMessage(line logline.Line) []byte {
	if string(line.Tag) != "systemd" && string(line.Tag) != "init.scope" {
		return nil
	}
	word, _, _ := bytes.Cut(line.Message, []byte(" "))
	// Generated names, such as those of sessions and containers, would make a stream each.
	if unit, ok := bytes.CutSuffix(word, []byte(".service:")); ok && bytes.IndexByte(unit, '@') < 0 {
		return unit
	}
	return nil
}

// unitName maps a journal's tag to the unit that writes under it.
func unitName(tag string) string {
	name := strings.TrimSuffix(strings.TrimSuffix(tag, ".service"), ".sh")
	switch name {
	case "hyperkube", "kubenswrapper":
		return "kubelet"
	case "release-image-download":
		return "release-image"
	case "configure-ovs":
		return "ovs-configuration"
	case "rpm-ostree":
		return "rpm-ostreed"
	case "nm-dispatcher":
		return "NetworkManager-dispatcher"
	case "report-progress":
		return "progress"
	case "bootstrap-pivot":
		return "release-image-pivot"
	}
	return name
}
