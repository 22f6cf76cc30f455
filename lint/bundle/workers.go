package bundle

import (
	"bytes"
	"context"
	"io"
	"math/bits"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/bundlelint/bundlelint/internal/layout"
)

const (
	// Files up to this size are handed to a worker; larger ones are streamed in place.
	handOverSize = 1 << (sizeClasses - 1)
	sizeClasses  = 23
	// bytesInFlight bounds the files that wait for a worker.
	bytesInFlight = 12 << 20
)

// file is one entry of the input.
type file struct {
	path    string
	size    int64
	meaning layout.Meaning
	body    io.Reader
	// above counts the lines above it, where it is a part of a terminal capture.
	above int
	// sniffed means that its path did not say what it holds, and commanded that a command line did.
	sniffed, commanded bool
	// tally is set where the report accounts for it.
	tally *tally
}

// workers parse files while the archive is still being read.
type workers struct {
	ctx   context.Context
	group *errgroup.Group
	queue chan queued
	room  *semaphore.Weighted
	// buffers are kept by size, or each small file in the queue would hold on to a large one.
	buffers [sizeClasses]sync.Pool
	parse   func(file) error
}

type queued struct {
	file
	buffer *bytes.Buffer
}

func startWorkers(ctx context.Context, parse func(file) error) *workers {
	w := &workers{queue: make(chan queued, 256), room: semaphore.NewWeighted(bytesInFlight), parse: parse}
	for class := range w.buffers {
		w.buffers[class].New = func() any { return bytes.NewBuffer(make([]byte, 0, 1<<class+bytes.MinRead)) }
	}
	w.group, w.ctx = errgroup.WithContext(ctx)
	for range min(runtime.GOMAXPROCS(0), 8) {
		w.group.Go(func() error {
			for next := range w.queue {
				if err := parse(next.file); err != nil {
					return err
				}
				w.room.Release(next.size)
				w.buffersFor(next.size).Put(next.buffer)
			}
			return nil
		})
	}
	return w
}

func (w *workers) submit(f file) error {
	if f.size < 0 || f.size > handOverSize {
		return w.parse(f)
	}
	if err := w.room.Acquire(w.ctx, f.size); err != nil {
		return err
	}
	buffer := w.buffersFor(f.size).Get().(*bytes.Buffer)
	buffer.Reset()
	_, err := buffer.ReadFrom(io.LimitReader(f.body, f.size))
	if f.body = buffer; err != nil { // what arrived before the failure is still worth parsing
		f.body = io.MultiReader(buffer, failedReader{err})
	}
	select {
	case w.queue <- queued{f, buffer}:
		return nil
	case <-w.ctx.Done():
		return w.ctx.Err()
	}
}

func (w *workers) buffersFor(size int64) *sync.Pool {
	return &w.buffers[bits.Len64(uint64(max(size, 1)-1))]
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

func (w *workers) wait() error {
	close(w.queue)
	return w.group.Wait()
}

// inParallel calls do for each index below n, on all cores.
func inParallel(n int, do func(i int)) {
	var group sync.WaitGroup
	stride := runtime.GOMAXPROCS(0)
	for offset := range min(stride, n) {
		group.Go(func() {
			for i := offset; i < n; i += stride {
				do(i)
			}
		})
	}
	group.Wait()
}
