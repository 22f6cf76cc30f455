package archive

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"sync"
	"sync/atomic"
)

// ratioAllowance lets small amounts compress at any ratio. The slowest decoders expand it in a few seconds.
const ratioAllowance = 256 << 20

// A meter counts what goes in and what comes out, and stops the walk at a limit. Decoders on several goroutines share it.
//
// The ratio is checked twice. Over the whole input, that catches layers whose ratios multiply. And as a debt that
// decoders' output raises and their input pays off, so that gigabytes of honest data earn no credit for a bomb behind them.
// Each file of a tree or zip has a debt of its own, and what is left of those adds up, in whatever order they are read.
type meter struct {
	*totals
	debt float64 // a float, as a raised ratio times a large input overflows an integer
	// current is the path last opened, for a LimitError.
	current atomic.Pointer[string]
}

// totals are shared by the meters of a walk.
type totals struct {
	ctx    context.Context
	stop   context.CancelCauseFunc
	limits Limits
	total  int64        // the size of the input, or -1
	done   atomic.Int64 // input read or passed over

	mu       sync.Mutex
	input    int64
	expanded int64
	filler   int64
	unpaid   float64
}

func (m *meter) refuse(limit string, maximum int64) {
	m.stop(&LimitError{Limit: limit, Max: maximum, Path: *cmp.Or(m.current.Load(), new(string))})
}

// stopped returns why the walk has ended, or nil.
func (m *meter) stopped() error {
	if m.ctx.Err() == nil {
		return nil
	}
	return context.Cause(m.ctx)
}

func (m *meter) addInput(n int64) {
	m.done.Add(n)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.input += n
	if m.total >= 0 { // The entries of a zip can overlap, to read the same bytes over and over.
		m.input = min(m.input, m.total)
	}
	if m.input > m.limits.ExpandedBytes {
		m.refuse(limitExpandedSize, m.limits.ExpandedBytes)
	}
}

// addPacked counts bytes that went into a decoder.
func (m *meter) addPacked(n int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	const buffered = 2 * readerSize // read, but not decoded yet
	ratio := float64(m.limits.Ratio)
	m.debt = max(m.debt-ratio*float64(n), -ratio*buffered)
}

// addExpanded counts bytes that came out of a decoder.
func (m *meter) addExpanded(n int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.expanded += n
	m.debt += float64(n)
	excess := float64(m.expanded) - float64(m.limits.Ratio)*float64(max(m.input, m.total))
	switch {
	case m.expanded > m.limits.ExpandedBytes:
		m.refuse(limitExpandedSize, m.limits.ExpandedBytes)
	case max(m.debt, excess) > ratioAllowance:
		m.refuse(limitRatio, m.limits.Ratio)
	}
}

// settle ends the count of one file.
func (m *meter) settle() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.unpaid += max(m.debt, 0); m.unpaid > ratioAllowance {
		m.stop(&LimitError{Limit: limitRatio, Max: m.limits.Ratio}) // no one file is at fault, so it will name the input
	}
}

func (m *meter) addFiller(n int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.filler += n; m.filler > m.limits.Filler {
		m.refuse(limitFiller, m.limits.Filler)
	}
}

// fillerIn counts the bytes of p in blocks that repeat a few bytes. No log line is as short as that.
func fillerIn(p []byte) (n int64) {
	const block, period = 4 << 10, 12 // a multiple of 1, 2, 3, 4 and 6
	for ; len(p) > 0; p = p[min(block, len(p)):] {
		if b := p[:min(block, len(p))]; len(b) > 2*blockSize && bytes.Equal(b[period:], b[:len(b)-period]) {
			n += int64(len(b)) * fillerWeight(b[:period])
		}
	}
	return n
}

// fillerWeight is higher for text than for zeros: no accident leaves it, and millions of tiny lines are slow to scan.
func fillerWeight(unit []byte) int64 {
	if bytes.Count(unit, []byte{0}) == len(unit) {
		return 1
	}
	return 32
}

// packedStream meters the input of a decoder, from when meter is set.
type packedStream struct {
	r     io.Reader
	meter *meter
}

func (s *packedStream) Read(p []byte) (int, error) {
	n, err := s.r.Read(p)
	if s.meter != nil {
		s.meter.addPacked(int64(n))
	}
	return n, err
}

// packedFile meters the input of a decoder that seeks.
type packedFile struct {
	at    io.ReaderAt
	meter *meter
}

func (f packedFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.at.ReadAt(p, offset)
	f.meter.addPacked(int64(n))
	return n, err
}

// expansion meters the output of a decoder.
type expansion struct {
	r     io.Reader
	meter *meter
}

func (e expansion) Read(p []byte) (n int, err error) {
	if err := e.meter.stopped(); err != nil {
		return 0, err
	}
	defer recoverAsError(&err)
	n, err = e.r.Read(p)
	e.meter.addExpanded(int64(n))
	e.meter.addFiller(fillerIn(p[:n]))
	return n, err
}

// inputStream meters an input that cannot seek.
type inputStream struct {
	r     io.Reader
	meter *meter
}

func (s *inputStream) Read(p []byte) (int, error) {
	n, err := s.r.Read(p)
	s.meter.addInput(int64(n))
	return n, err
}

// inputFile meters a file on disk.
type inputFile struct {
	file   io.ReaderAt
	meter  *meter
	offset int64 // of the next Read
	read   atomic.Int64
}

func (f *inputFile) Read(p []byte) (int, error) {
	n, err := f.ReadAt(p, f.offset)
	f.offset += int64(n)
	return n, err
}

func (f *inputFile) ReadAt(p []byte, offset int64) (int, error) {
	if err := f.meter.stopped(); err != nil {
		return 0, err
	}
	n, err := f.file.ReadAt(p, offset)
	f.read.Add(int64(n))
	f.meter.addInput(int64(n))
	return n, withoutPath(err)
}
