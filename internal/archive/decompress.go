package archive

import (
	"bufio"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/mholt/archiver/v4"
	"github.com/therootcompany/xz"
)

// A header can ask for gigabytes of window. These bounds admit xz -9, zstd --long and 7-Zip's
// "ultra" with its filters, and keep decoders nested to the default depth under 1 GiB together.
const (
	maxOuterWindow = 272 << 20
	maxInnerWindow = 64 << 20
)

const errWindow = unsupportedError("it needs too much memory to decompress: unpack it first")

func (w *walker) maxWindow() uint32 {
	if w.windows > 0 {
		return maxInnerWindow
	}
	return maxOuterWindow
}

// decompress returns the decoded stream, and a function to call when done with it.
func (w *walker) decompress(kind format, r *bufio.Reader) (io.Reader, func(), error) {
	switch kind {
	case formatGzip:
		decoder, ok := w.gzips.Get().(*gzip.Reader)
		if !ok {
			decoder = new(gzip.Reader)
		}
		return &gzipMembers{source: r, decoder: decoder}, func() { w.gzips.Put(decoder) }, nil
	case formatBzip2:
		decoder, err := archiver.Bz2{}.OpenReader(r)
		return decoder, func() {}, err
	}
	return w.decompressWindowed(kind, r)
}

// A resettable decoder keeps its window from one file to the next.
type resettable interface {
	io.Reader
	Reset(io.Reader) error
}

type decoderKey struct {
	kind  format
	level int // how many windows are open around it
}

func (w *walker) decompressWindowed(kind format, r io.Reader) (io.Reader, func(), error) {
	key, window := decoderKey{kind: kind, level: w.windows}, w.maxWindow()
	w.openWindow()
	decoder := w.idle
	var err error
	switch {
	case decoder != nil && w.idleKey == key:
		err = decoder.Reset(r)
	case kind == formatXz:
		decoder, err = xz.NewReader(r, window)
	default: // Without concurrency it starts no goroutine, and needs no closing.
		decoder, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(uint64(window)))
	}
	w.idle = nil
	if err != nil {
		w.closeWindow()
		return nil, nil, windowError(err)
	}
	return &windowed{r: decoder}, func() { w.idle, w.idleKey = decoder, key; w.closeWindow() }, nil
}

// windowed words the errors of a decoder whose window is bounded.
type windowed struct {
	r       io.Reader
	started bool
}

func (d *windowed) Read(p []byte) (int, error) {
	n, err := d.r.Read(p)
	d.started = d.started || n > 0
	if worded := windowError(err); !d.started || !isUnsupported(worded) { // In mid-stream, a wild window is corruption.
		err = worded
	}
	return n, err
}

func windowError(err error) error {
	switch {
	case errors.Is(err, xz.ErrMemlimit), errors.Is(err, zstd.ErrDecoderSizeExceeded), errors.Is(err, zstd.ErrWindowSizeExceeded):
		return errWindow
	case errors.Is(err, xz.ErrBuf):
		return io.ErrUnexpectedEOF
	}
	return err
}

// gzipMembers reads one gzip member after another. Unlike gzip.Reader it accepts the NUL padding that BSD tar adds.
type gzipMembers struct {
	source  *bufio.Reader
	decoder *gzip.Reader
	// member is nil between two.
	member  io.Reader
	started bool
}

func (g *gzipMembers) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil && len(p) > 0 {
		if g.member == nil {
			if err := g.open(); err != nil {
				return 0, err
			}
		}
		if n, err = g.member.Read(p); errors.Is(err, io.EOF) {
			if blocks, readAhead := g.member.(*blockReader); readAhead {
				g.source = blocks.source
			}
			g.member, err = nil, nil
		}
	}
	return n, err
}

func (g *gzipMembers) open() error {
	if err := skipPadding(g.source); err != nil {
		return err
	}
	if err := g.decoder.Reset(g.source); err != nil {
		return noEOF(err)
	}
	g.decoder.Multistream(false)
	// Only the first member: each would wrap the source once more.
	if g.member = g.decoder; string(g.decoder.Extra) == blocksField && !g.started {
		g.member = &blockReader{source: g.source}
	}
	g.started = true
	return nil
}

func skipPadding(r *bufio.Reader) error {
	for {
		b, err := r.ReadByte()
		if err != nil {
			return err
		}
		if b != 0 {
			return r.UnreadByte()
		}
	}
}
