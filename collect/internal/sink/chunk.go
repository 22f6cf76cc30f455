package sink

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"os"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/flate"
)

// chunkSize is the most text in a chunk. Larger chunks would compress only a few percent better.
const chunkSize = 256 << 10

// A chunk is text that was deflated by itself and ends on a whole byte. Chunks can so be dropped,
// shared and joined into one gzip stream, and nothing is compressed twice.
type chunk struct {
	size, packed int64
	crc          uint32
	// It lies in memory, or at an offset in a segment.
	memory  []byte
	segment *segment
	offset  int64
}

const (
	gzipHeader = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
	finalBlock = "\x03\x00"
)

type deflater struct {
	*flate.Writer
	packed bytes.Buffer
}

var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only on the level
	return &deflater{Writer: w}
}}

func pack(text []byte) chunk {
	d := deflaters.Get().(*deflater)
	defer deflaters.Put(d)
	d.packed.Reset()
	d.Reset(&d.packed)
	_, _ = d.Write(text) // a buffer takes all
	_ = d.Flush()
	return chunk{size: int64(len(text)), packed: int64(d.packed.Len()), crc: crc32.ChecksumIEEE(text), memory: bytes.Clone(d.packed.Bytes())}
}

func (c chunk) deflated() io.Reader {
	if c.segment != nil {
		return io.NewSectionReader(c.segment.file, c.offset, c.packed)
	}
	return bytes.NewReader(c.memory)
}

func (c chunk) text() ([]byte, error) {
	text := make([]byte, c.size)
	_, err := io.ReadFull(flate.NewReader(io.MultiReader(c.deflated(), bytes.NewReader([]byte(finalBlock)))), text)
	return text, err
}

// A segment is a temporary file that lasts as long as anything refers to it. A spool has many,
// so that the disk is given back while a piece is copied into the bundle, and not only afterwards.
type segment struct {
	file  *os.File
	size  int64
	users atomic.Int32
}

func newSegment(dir string) (*segment, error) {
	file, err := os.CreateTemp(dir, ".bundlegather-*")
	if err != nil {
		return nil, err
	}
	// Unlinked at once where the system allows, so that not even a kill leaves it behind.
	_ = os.Remove(file.Name())
	return (&segment{file: file}).hold(), nil
}

func (s *segment) hold() *segment {
	if s != nil {
		s.users.Add(1)
	}
	return s
}

func (s *segment) release() {
	if s != nil && s.users.Add(-1) == 0 {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}

// A gzipStream is the state of a gzip file that is made of chunks. A copy of it is a point to go back to.
type gzipStream struct {
	written, size int64
	crc           uint32
}

var zeros [chunkSize]byte

func (z *gzipStream) put(w io.Writer, c chunk) error {
	in := c.deflated()
	if z.written == 0 {
		in = io.MultiReader(bytes.NewReader([]byte(gzipHeader)), in)
	}
	n, err := io.Copy(w, in)
	// A CRC is linear, so that of two texts follows from theirs and the second one's length.
	blank := zeros[:c.size]
	z.crc = crc32.Update(z.crc, crc32.IEEETable, blank) ^ crc32.ChecksumIEEE(blank) ^ c.crc
	z.written, z.size = z.written+n, z.size+c.size
	return err
}

func (z *gzipStream) end(w io.Writer) error {
	end := []byte(finalBlock)
	if z.written == 0 {
		end = []byte(gzipHeader + finalBlock)
	}
	end = binary.LittleEndian.AppendUint32(end, z.crc)
	_, err := w.Write(binary.LittleEndian.AppendUint32(end, uint32(z.size)))
	return err
}
