package archive

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
)

// A blockReader inflates the body of one of our gzip members on several cores. It takes nothing on trust: from the first
// piece that does not inflate by itself, as where it is damaged or a stored file holds a seam, one core reads on.
type blockReader struct {
	// source is replaced by one that starts with what was read ahead, once one core reads on.
	source *bufio.Reader
	// unsplit has been read after the last seam, and seamless means that no further one is looked for.
	unsplit  []byte
	seamless bool
	queue    []*inflation
	current  *inflation
	// window is the end of the output, to which the rest may refer.
	window []byte
	serial io.Reader
	crc    uint32
	size   uint32
}

type inflation struct {
	packed []byte
	plain  bytes.Buffer
	whole  bool
	done   sync.WaitGroup
	source bytes.Reader
	flate  inflater
}

var inflations = sync.Pool{New: func() any { return &inflation{flate: flate.NewReader(nil).(inflater)} }}

func (b *blockReader) Read(p []byte) (n int, err error) {
	for b.serial == nil && (b.current == nil || b.current.plain.Len() == 0) {
		b.advance()
	}
	if b.serial == nil {
		n, _ = b.current.plain.Read(p)
	} else {
		n, err = b.serial.Read(p)
	}
	if b.crc, b.size = crc32.Update(b.crc, crc32.IEEETable, p[:n]), b.size+uint32(n); errors.Is(err, io.EOF) {
		err = b.checkTrailer()
	}
	return n, err
}

func (b *blockReader) advance() {
	const windowSize = 32 << 10
	if b.current != nil {
		inflations.Put(b.current)
		b.current = nil
	}
	for !b.seamless && len(b.queue) < blocksAtOnce() {
		b.split()
	}
	if len(b.queue) > 0 {
		next := b.queue[0]
		if next.done.Wait(); next.whole {
			plain := next.plain.Bytes()
			b.window = append(b.window, plain[max(0, len(plain)-windowSize):]...)
			b.current, b.queue, b.window = next, b.queue[1:], b.window[max(0, len(b.window)-windowSize):]
			return
		}
	}
	var ahead []byte
	for _, piece := range b.queue {
		ahead = append(ahead, piece.packed[:len(piece.packed)-len(lastBlock)]...)
	}
	b.source = bufio.NewReaderSize(io.MultiReader(bytes.NewReader(append(ahead, b.unsplit...)), b.source), readerSize)
	b.serial, b.queue, b.unsplit = flate.NewReaderDict(b.source, b.window), nil, nil
}

// split starts on the piece up to the next seam.
func (b *blockReader) split() {
	const longestPiece = gzipBlockSize + gzipBlockSize/8
	for searched := 0; ; {
		if at := bytes.Index(b.unsplit[searched:], []byte(blockSeam)); at >= 0 {
			piece, end := inflations.Get().(*inflation), searched+at+len(blockSeam)
			piece.packed = append(append(piece.packed[:0], b.unsplit[:end]...), lastBlock...)
			b.unsplit, b.queue = b.unsplit[:copy(b.unsplit, b.unsplit[end:])], append(b.queue, piece)
			piece.done.Go(piece.inflate)
			return
		}
		held := len(b.unsplit)
		searched, b.unsplit = max(0, held-len(blockSeam)), slices.Grow(b.unsplit, readerSize)
		n, _ := b.source.Read(b.unsplit[held : held+readerSize]) // the source gives its error again
		if b.unsplit = b.unsplit[:held+n]; n == 0 || held > longestPiece {
			b.seamless = true
			return
		}
	}
}

func (i *inflation) inflate() {
	defer func() { _ = recover() }() // one core meets the same fault, and reports it
	i.whole = false
	i.source.Reset(i.packed)
	i.plain.Reset()
	i.plain.Grow(gzipBlockSize + bytes.MinRead)
	if i.flate.Reset(&i.source, nil) == nil {
		n, err := i.plain.ReadFrom(io.LimitReader(i.flate, gzipBlockSize+1))
		i.whole = err == nil && n <= gzipBlockSize && i.source.Len() == 0
	}
}

// checkTrailer returns io.EOF if the member is sound.
func (b *blockReader) checkTrailer() error {
	var trailer [8]byte
	if _, err := io.ReadFull(b.source, trailer[:]); err != nil {
		return noEOF(err)
	}
	if binary.LittleEndian.Uint32(trailer[:]) != b.crc || binary.LittleEndian.Uint32(trailer[4:]) != b.size {
		return gzip.ErrChecksum
	}
	return io.EOF
}
