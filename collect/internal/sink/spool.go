package sink

import (
	"bytes"
	"cmp"
	"io"
	"sync"
)

// spillAt is how much of a piece stays in memory, compressed, before the rest goes to disk.
const spillAt = 256 << 10

// A spool holds redacted text, compressed, until its size is known. Writing to it never fails:
// where room runs out, a log loses its oldest lines, and anything else stays in memory.
type spool struct {
	space *space // nil for one that is not counted, and stays in memory
	isLog bool
	limit int64 // of a log's text; 0 for none

	chunks []chunk
	tail   []byte           // the text after them
	lent   *[chunkSize]byte // holds the tail, if not nil
	last   *segment
	// total is all text written, size the text that is held, and packed what the chunks take.
	total, size, packed, inMemory int64
	// cut is why its start has been dropped, if it has.
	cut *shortage
}

// tails are lent to the logs that outgrow smallTail. Thousands of logs would else keep the garbage collector busy.
var tails = sync.Pool{New: func() any { return new([chunkSize]byte) }}

const smallTail = 32 << 10

func (s *spool) Write(p []byte) (int, error) { return write(s, p), nil }

// WriteString spares the redactor a copy.
func (s *spool) WriteString(text string) (int, error) { return write(s, text), nil }

func write[Text string | []byte](s *spool, p Text) int {
	s.total, s.size = s.total+int64(len(p)), s.size+int64(len(p))
	if s.lent == nil && s.isLog && len(s.tail)+len(p) > smallTail {
		s.lent = tails.Get().(*[chunkSize]byte)
		s.tail = append(s.lent[:0], s.tail...)
	}
	for rest := p; len(rest) > 0; {
		n := min(len(rest), chunkSize-len(s.tail))
		s.tail, rest = append(s.tail, rest[:n]...), rest[n:]
		if len(s.tail) == chunkSize {
			// At the end of a line, so that dropping a chunk cuts none.
			s.seal(cmp.Or(bytes.LastIndexByte(s.tail, '\n')+1, chunkSize))
			s.shed()
		}
	}
	return len(p)
}

// seal makes a chunk of the tail's first n bytes.
func (s *spool) seal(n int) {
	if n == 0 {
		return
	}
	c := pack(s.tail[:n])
	s.tail = s.tail[:copy(s.tail, s.tail[n:])]
	if s.space != nil && s.inMemory+c.packed > spillAt {
		s.space.noteFailure(s.spill(&c))
	}
	s.chunks = append(s.chunks, c)
	s.count(c, 1)
}

func (s *spool) sealAll() { s.seal(len(s.tail)) }

func (s *spool) spill(c *chunk) (err error) {
	if s.last == nil || s.last.size > max(spillAt, s.packed/8) {
		s.last.release()
		if s.last, err = newSegment(s.space.dir); err != nil {
			return err
		}
	}
	if _, err := s.last.file.WriteAt(c.memory, s.last.size); err != nil {
		return err
	}
	c.memory, c.segment, c.offset = nil, s.last.hold(), s.last.size
	s.last.size += c.packed
	return nil
}

func (s *spool) count(c chunk, sign int64) {
	s.packed, s.inMemory = s.packed+sign*c.packed, s.inMemory+sign*int64(len(c.memory))
	if s.space != nil {
		s.space.spooled.Add(sign * c.packed)
	}
}

// shed drops what could not be stored anyway.
func (s *spool) shed() {
	for s.isLog && len(s.chunks) > 1 {
		switch room, why := s.space.roomWhileSpooling(s.packed); {
		case s.limit > 0 && s.size-s.chunks[0].size >= s.limit:
			s.shorten(logSizeLimit())
		case s.packed > room:
			s.shorten(why)
		default:
			return
		}
		s.dropOldest()
	}
}

// shorten notes why text is about to be dropped. A fault is not hidden by a limit.
func (s *spool) shorten(why shortage) {
	if s.cut == nil || !s.cut.fault {
		s.cut = &why
	}
}

func (s *spool) dropOldest() {
	c := s.chunks[0]
	s.chunks[0], s.chunks = chunk{}, s.chunks[1:]
	s.size -= c.size
	s.count(c, -1)
	c.segment.release()
}

// keepNewest drops all but the last n bytes. The cut is moved forward to the start of a line, if one is near.
func (s *spool) keepNewest(n int64, why shortage) error {
	if s.size <= n {
		return nil
	}
	s.shorten(why)
	s.sealAll()
	for len(s.chunks) > 1 && s.size-s.chunks[0].size >= n {
		s.dropOldest()
	}
	start := s.size - n
	if start <= 0 {
		return nil
	}
	text, err := s.chunks[0].text()
	if err != nil {
		return err
	}
	if i := int64(bytes.IndexByte(text[start-1:], '\n')); i >= 0 && i < n {
		start += i
	}
	s.dropOldest()
	rest := pack(text[start:])
	s.chunks, s.size = append([]chunk{rest}, s.chunks...), s.size+rest.size
	s.count(rest, 1)
	return nil
}

// append adds another spool's text, whose chunks the two then share.
func (s *spool) append(other *spool) {
	if len(other.chunks) > 0 {
		s.sealAll()
	}
	for _, c := range other.chunks {
		c.segment.hold()
		s.chunks, s.total, s.size = append(s.chunks, c), s.total+c.size, s.size+c.size
		s.count(c, 1)
	}
	_, _ = s.Write(other.tail)
}

// drain hands over each chunk, and gives up its room at once.
func (s *spool) drain(use func(chunk) error) error {
	for len(s.chunks) > 0 {
		if err := use(s.chunks[0]); err != nil {
			return err
		}
		s.dropOldest()
	}
	return nil
}

// drainText empties the spool into w.
func (s *spool) drainText(w io.Writer) error {
	err := s.drain(func(c chunk) error {
		text, err := c.text()
		if err == nil {
			_, err = w.Write(text)
		}
		return err
	})
	if err == nil {
		_, err = w.Write(s.tail)
	}
	return err
}

// gzipped empties the spool into one that holds it as a gzip file.
func (s *spool) gzipped() (*spool, error) {
	var stream gzipStream
	out := &spool{space: s.space}
	s.sealAll()
	err := s.drain(func(c chunk) error { return stream.put(out, c) })
	return out, cmp.Or(err, stream.end(out))
}

func (s *spool) discard() {
	for len(s.chunks) > 0 {
		s.dropOldest()
	}
	s.last.release()
	if s.lent != nil {
		tails.Put(s.lent)
	}
	s.last, s.tail, s.lent, s.size = nil, nil, nil, 0
}
