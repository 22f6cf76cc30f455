package archive

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"runtime"

	"github.com/klauspost/compress/flate"
)

// Our gzip is one member, as every reader expects. Its blocks do not refer to one another, so they can be inflated side by side.
const (
	gzipBlockSize = 1 << 20
	// blocksField, in the header's extra data, says that it is so. It has no content.
	blocksField = "BL\x00\x00"
	// blockSeam follows each block: the end of a flush, and then an empty stored block.
	blockSeam = "\x00\x00\xff\xff" + "\x00\x00\x00\xff\xff"
	// lastBlock is an empty stored block that ends a deflate stream.
	lastBlock = "\x01\x00\x00\xff\xff"
)

// blocksAtOnce is bounded for the memory of machines with many cores. Eight outrun any network.
func blocksAtOnce() int { return min(runtime.GOMAXPROCS(0)+1, 8) }

// A blockWriter compresses on several cores. Its output must not fail.
type blockWriter struct {
	out     io.Writer
	filling *deflation
	idle    chan *deflation
	// written is closed once all blocks so far are.
	written chan struct{}
	crc     uint32
	size    uint32
}

type deflation struct {
	plain   []byte
	packed  bytes.Buffer
	deflate *flate.Writer
}

func newGzip(out *firstErrorWriter) io.WriteCloser {
	w := &blockWriter{out: out, filling: &deflation{}, idle: make(chan *deflation, blocksAtOnce()+1), written: make(chan struct{})}
	for range blocksAtOnce() {
		w.idle <- &deflation{}
	}
	close(w.written)
	const header = "\x1f\x8b\x08" + "\x04" + "\x00\x00\x00\x00" + "\x04\xff" + "\x04\x00" + blocksField // extra data, no time, fastest, any system
	_, _ = io.WriteString(out, header)
	return w
}

func (w *blockWriter) Write(p []byte) (int, error) {
	w.crc, w.size = crc32.Update(w.crc, crc32.IEEETable, p), w.size+uint32(len(p))
	for rest := p; len(rest) > 0; {
		n := min(len(rest), gzipBlockSize-len(w.filling.plain))
		if w.filling.plain, rest = append(w.filling.plain, rest[:n]...), rest[n:]; len(w.filling.plain) == gzipBlockSize {
			w.send()
		}
	}
	return len(p), nil
}

func (w *blockWriter) send() {
	block, earlier, written := w.filling, w.written, make(chan struct{})
	go func() {
		block.compress()
		<-earlier
		_, _ = block.packed.WriteTo(w.out)
		close(written)
		w.idle <- block
	}()
	w.filling, w.written = <-w.idle, written
}

// compress cannot fail, as it writes to memory at a valid level.
func (d *deflation) compress() {
	if d.deflate == nil {
		d.deflate, _ = flate.NewWriter(nil, flate.BestSpeed)
	}
	d.deflate.Reset(&d.packed)
	_, _ = d.deflate.Write(d.plain)
	_ = d.deflate.Flush()
	d.packed.WriteString(blockSeam[4:])
	d.plain = d.plain[:0]
}

func (w *blockWriter) Close() error {
	if len(w.filling.plain) > 0 {
		w.send()
	}
	<-w.written
	_, err := w.out.Write(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32([]byte(lastBlock), w.crc), w.size))
	return err
}
