// Package scan reads a log once, and keeps of each program in it the last lines and a summary of the matches.
package scan

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/logline"
	"github.com/bundlelint/bundlelint/internal/redact"
)

const (
	// A longer line is scanned in pieces of this size.
	lineBuffer = 256 << 10
	// streamsPerFile bounds a journal with made-up tags; further ones share a stream.
	streamsPerFile = 2048
)

// File is what a scan keeps of one log file.
type File struct {
	Streams []*Stream
	// Scanned counts the lines, less blank ones and stack traces, and Dated those that had a time.
	Scanned, Dated int
	// HeaderDate comes from a journal's header, and gives its lines a year.
	HeaderDate time.Time
	// Unscanned counts the oldest lines of a journal that is newest first, and too long to turn round.
	Unscanned int
}

// Scanner reads one log file.
type Scanner struct {
	*File
	// Watch, if set, sees every message.
	Watch func(number int, message string)
	// Copy, if set, is given the text that is scanned.
	Copy io.Writer
	// Above counts the lines of the file that stand above the text which is read next.
	Above int
	// TailBytes, if set, bounds each tail as TrimTail would.
	TailBytes int

	meaning layout.Meaning
	search  *Search
	byKey   map[string]*Stream
	// hosts holds each host by its present name; host wrote the last line, under hostName.
	hosts    map[string]*Host
	host     *Host
	hostName string
	current  *Stream
	// rebooted is set by a marker, which belongs to the host of the next line.
	rebooted bool
	// keyLines counts down while the lines may be the body of a private key.
	keyLines int
	diff     redact.Diff
	key      []byte
	partial  []byte
	hits     []Hit
	// order is set until it is known which way the journal runs.
	order *order
	// midEntry is set while the further lines of one message are scanned.
	midEntry bool
	teed     bool
	// inBlock is set while lines come from a block that outlives them, and keyless if no private key starts in it.
	inBlock, keyless bool
}

// New returns a scanner that fills file. Rules are asked whether they search the medium.
func New(m *Matcher, file *File, meaning layout.Meaning, medium string) *Scanner {
	return &Scanner{
		File: file, meaning: meaning, search: m.In(medium),
		byKey: map[string]*Stream{}, hosts: map[string]*Host{}, host: &Host{},
	}
}

func (s *Scanner) linesOf(body io.Reader) *Lines {
	lines := NewLines(body)
	lines.Number = s.Above
	return lines
}

// Finish ends the scan, before the line of that number.
func (s *Scanner) Finish(number int) {
	if s.order != nil {
		s.release()
	}
	if len(s.partial) > 0 { // a program's last words often lack their newline
		s.Line(number-1, nil)
	}
	if len(s.Streams) == 0 {
		s.stream(nil)
	}
	for _, stream := range s.Streams {
		stream.finish(cmp.Or(s.TailBytes, math.MaxInt))
	}
}

// Line scans one line, without its newline.
func (s *Scanner) Line(number int, raw []byte) {
	if s.order != nil {
		s.hold(number, raw)
		return
	}
	if s.Copy != nil && !s.teed {
		fmt.Fprintf(s.Copy, "%s\n", raw)
	}
	raw = s.diff.Line(raw)
	var line logline.Line
	joined := len(s.partial) > 0
	switch s.meaning.Content {
	case layout.Journal:
		if s.marker(raw) {
			return
		}
		line, _ = logline.Journal(raw)
	case layout.SerialLog:
		line = logline.Console(raw)
	default:
		line = logline.Plain(raw)
		if joined = joined || line.Partial; joined && !s.join(&line) {
			return
		}
	}
	if line.Tag != nil || s.current == nil || s.meaning.Content == layout.SerialLog && line.Stamp.Clock != logline.Undated {
		s.switchTo(line)
	}
	if line.Stamp.Clock != logline.Undated {
		s.Dated++
	}
	isSource := s.current.afterFrame && bytes.HasPrefix(line.Message, []byte("    "))
	s.current.afterFrame = logline.IsPythonFrame(line.Message)
	if isSource || logline.IsFiller(line.Message) {
		return
	}
	s.Scanned++
	m := message{s.withoutKey(line.Message, s.keyless && !joined), true}
	if s.Watch != nil {
		s.Watch(number, string(m.safe()))
	}
	if s.hits = s.hits[:0]; len(m.text) <= tailLineBytes || s.search.index.In(m.text) {
		s.hits = s.search.Find(s.hits, m.safe())
	}
	if s.current.add(number, line.Stamp, m, s.hits); joined || !s.inBlock {
		s.current.detach()
	}
}

const keyMarker = "PRIVATE KEY-----"

// withoutKey hides the body of a private key. A report quotes single lines, and
// one line of a key cannot be told from any other base64 once it stands alone.
func (s *Scanner) withoutKey(message []byte, keyless bool) []byte {
	const longestKey = 120
	if !keyless && bytes.Contains(message, []byte(keyMarker)) {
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

func (s *Scanner) marker(raw []byte) bool {
	marker, ok := logline.ParseMarker(raw)
	s.rebooted = s.rebooted || marker.Reboot
	if marker.Date.After(s.HeaderDate) {
		s.HeaderDate = marker.Date
	}
	return ok
}

// join gathers the pieces into which a runtime cuts long lines, and reports whether line is whole.
func (s *Scanner) join(line *logline.Line) bool {
	s.partial = append(s.partial, line.Message...)
	if line.Partial && len(s.partial) < lineBuffer {
		return false
	}
	line.Message, s.partial = s.partial, s.partial[:0]
	return true
}

func (s *Scanner) switchTo(line logline.Line) {
	if line.Host != nil && s.hostName != string(line.Host) {
		s.switchHost(line)
	}
	s.host.lines++
	var tag []byte
	if s.meaning.Unit == "" {
		tag = line.Subject()
	}
	s.current = s.stream(tag)
	if line.Host != nil {
		s.current.LoggedAs, s.current.process = s.hostName, append(s.current.process[:0], line.Process...)
	}
	if s.rebooted && s.current.Host.End.Clock != logline.Undated {
		s.current.Host.Boot++
	}
	s.rebooted = false
}

func (s *Scanner) stream(tag []byte) *Stream {
	s.key = append(append(append(s.key[:0], s.host.key...), ' '), tag...)
	if known := s.byKey[string(s.key)]; known != nil {
		return known
	}
	if len(s.byKey) >= streamsPerFile {
		return s.Streams[len(s.Streams)-1]
	}
	// Several tags can be one unit, so the stream has a second key.
	unit := cmp.Or(logline.UnitName(s.meaning.Unit), logline.UnitName(string(tag)))
	byUnit := s.host.key + "/" + unit
	if s.byKey[byUnit] == nil {
		s.byKey[byUnit] = &Stream{Unit: unit, Host: s.host}
		s.Streams = append(s.Streams, s.byKey[byUnit])
	}
	s.byKey[string(s.key)] = s.byKey[byUnit]
	return s.byKey[byUnit]
}
