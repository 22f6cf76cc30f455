package podlog

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"
)

// stampLayout is how the pod log API writes times.
const stampLayout = "2006-01-02T15:04:05.000000000Z07:00"

const (
	bufferSize = 64 << 10
	// longestRecord is far above the 16 KiB at which runtimes split lines.
	longestRecord = 4 << 20
)

// buffers are what one conversion needs. Most logs are smaller than they are.
type buffers struct {
	in  *bufio.Reader
	out *bufio.Writer
}

var spareBuffers = sync.Pool{New: func() any {
	return &buffers{bufio.NewReaderSize(nil, bufferSize), bufio.NewWriterSize(nil, bufferSize)}
}}

func borrow(w io.Writer, r io.Reader) (in *bufio.Reader, out *bufio.Writer, giveBack func()) {
	b := spareBuffers.Get().(*buffers)
	b.in.Reset(r)
	b.out.Reset(w)
	return b.in, b.out, func() {
		b.in.Reset(nil)
		b.out.Reset(nil)
		spareBuffers.Put(b)
	}
}

// A record is one line of a log file on a node. Its slices last until the next one is read.
type record struct {
	stamp  []byte // in stampLayout
	stream []byte
	text   []byte // ends in a newline unless the next record continues it
	old    bool
}

// ToAPIFormat turns a node's log file into what the pod log API returns for it with timestamps, byte for byte.
func ToAPIFormat(w io.Writer, r io.Reader, since time.Time) error {
	in, out, giveBack := borrow(w, r)
	defer giveBack()
	lineStart := true
	err := scan(in, since, func(rec *record) (err error) {
		if !rec.old {
			if lineStart {
				_, _ = out.Write(rec.stamp) // an error sticks
				_ = out.WriteByte(' ')
			}
			_, err = out.Write(rec.text)
		}
		lineStart = len(rec.text) == 0 || rec.text[len(rec.text)-1] == '\n'
		return err
	})
	return errors.Join(err, out.Flush())
}

// ToWholeLines keeps a rotated file in the CRI format, but joins split lines, so that no secret is split.
func ToWholeLines(w io.Writer, r io.Reader, since time.Time) error {
	in, out, giveBack := borrow(w, r)
	defer giveBack()
	var stdout, stderr []byte
	err := scan(in, since, func(rec *record) (err error) {
		if rec.old {
			return nil
		}
		line := &stdout
		if string(rec.stream) == "stderr" {
			line = &stderr
		}
		if len(*line) == 0 {
			*line = append(append(append(append(*line, rec.stamp...), ' '), rec.stream...), " F "...)
		}
		*line = append(*line, rec.text...)
		if bytes.HasSuffix(*line, []byte("\n")) || len(*line) > longestRecord {
			_, err = out.Write(terminated(*line))
			*line = (*line)[:0]
		}
		return err
	})
	_, _ = out.Write(terminated(stdout)) // an error sticks
	_, _ = out.Write(terminated(stderr))
	return errors.Join(err, out.Flush())
}

func terminated(line []byte) []byte {
	if len(line) > 0 && line[len(line)-1] != '\n' {
		return append(line, '\n')
	}
	return line
}

// Gunzip returns r's content, unpacked if it is gzip. Neither names nor headers are to be trusted for that.
func Gunzip(r io.Reader) (*bufio.Reader, error) {
	in := bufio.NewReaderSize(r, bufferSize)
	magic, err := in.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(magic) != "\x1f\x8b" {
		return in, nil
	}
	z, err := gzip.NewReader(in)
	if err != nil {
		return nil, err
	}
	return bufio.NewReaderSize(z, bufferSize), nil
}

// scan skips lines that are not records, as the kubelet does, but fails if there are only such.
func scan(r io.Reader, since time.Time, each func(*record) error) error {
	in, err := Gunzip(r)
	if err != nil {
		return err
	}
	p := parser{since: since, sinceStamp: since.UTC().AppendFormat(nil, stampLayout)}
	var long []byte
	var stray string
	for found := false; ; {
		line, err := in.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) && len(long) < longestRecord {
			long = append(long, line...)
			continue
		}
		if len(long) > 0 {
			line, long = append(long, line...), nil
		}
		if p.parse(line) {
			found = true
			if err := each(&p.record); err != nil {
				return err
			}
		} else if stray == "" {
			stray = string(bytes.TrimSpace(line[:min(len(line), 200)]))
		}
		switch {
		case err == nil, errors.Is(err, bufio.ErrBufferFull):
		case !errors.Is(err, io.EOF):
			return err
		case !found && stray != "":
			return fmt.Errorf("not a container log: %q", stray)
		default:
			return nil
		}
	}
}

type parser struct {
	record
	since      time.Time
	sinceStamp []byte
	buf        []byte
}

func (p *parser) parse(line []byte) bool {
	if len(line) > 0 && line[0] == '{' {
		return p.parseDocker(line)
	}
	const streamLength = len("stdout")
	space := bytes.IndexByte(line, ' ')
	if space < 0 || len(line) < space+len(" stdout F") {
		return false
	}
	stamp, rest := line[:space], line[space+1:]
	if p.stream = rest[:streamLength]; string(p.stream) != "stdout" && string(p.stream) != "stderr" || rest[streamLength] != ' ' {
		return false
	}
	rest = rest[streamLength+1:]
	if len(rest) > 1 && rest[0] == 'F' && rest[1] == ' ' { // nearly every line
		p.text = rest[2:]
		return p.setStamp(stamp)
	}
	tag, text, ok := bytes.Cut(rest, []byte(" "))
	if !ok {
		return false
	}
	if string(tag) == "P" || bytes.HasPrefix(tag, []byte("P:")) {
		text = bytes.TrimSuffix(text, []byte("\n"))
	}
	p.text = text
	return p.setStamp(stamp)
}

func (p *parser) parseDocker(line []byte) bool {
	var entry struct{ Log, Stream, Time string }
	if json.Unmarshal(line, &entry) != nil {
		return false
	}
	p.stream, p.text = []byte(entry.Stream), []byte(entry.Log)
	return p.setStamp([]byte(entry.Time))
}

// setStamp pads a UTC time as text, which is several times faster than parsing it.
func (p *parser) setStamp(stamp []byte) bool {
	const seconds, nanoseconds = len("2006-01-02T15:04:05"), len("2006-01-02T15:04:05.000000000")
	utc, isUTC := bytes.CutSuffix(stamp, []byte("Z"))
	if !isUTC {
		utc, isUTC = bytes.CutSuffix(stamp, []byte("+00:00"))
	}
	if isUTC && len(utc) > seconds+1 && len(utc) <= nanoseconds && utc[10] == 'T' && utc[seconds] == '.' {
		p.buf = append(append(p.buf[:0], utc...), "000000000Z"[len(utc)-seconds-1:]...)
		p.stamp, p.old = p.buf, !p.since.IsZero() && bytes.Compare(p.buf, p.sinceStamp) < 0
		return true
	}
	t, err := time.Parse(time.RFC3339Nano, string(stamp))
	p.buf = t.AppendFormat(p.buf[:0], stampLayout)
	p.stamp, p.old = p.buf, t.Before(p.since)
	return err == nil
}
