package bundle

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/bundlelint/bundlelint/internal/layout"
)

const (
	// Files up to handOverSize are handed to a worker, and so is one file of objects at a time up to heldSize. Others are read in place.
	handOverSize = 4 << 20
	heldSize     = 64 << 20
	// bytesInFlight bounds the files that wait for a worker or are with one.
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
	stop  context.CancelCauseFunc
	group sync.WaitGroup
	queue chan queued
	room  *arena
	parse func(file) error

	// holding is locked for a large file that may be held whole, which several cores must not do at once.
	holding sync.Mutex
	held    []byte
	failure sync.Once
	err     error
}

type queued struct {
	file
	// release gives back the memory of its body.
	release func()
}

// cores is bounded, since one core that inflates cannot feed more.
func cores() int { return min(runtime.GOMAXPROCS(0), 16) }

func startWorkers(ctx context.Context, parse func(file) error) *workers {
	w := &workers{queue: make(chan queued, 1024), room: newArena(bytesInFlight), parse: parse}
	w.ctx, w.stop = context.WithCancelCause(ctx)
	for range cores() {
		w.group.Go(func() {
			for next := range w.queue {
				w.work(next.file)
				next.release()
			}
		})
	}
	return w
}

// work only empties the queue once the run has ended, so that no one waits for room.
func (w *workers) work(f file) {
	if w.ctx.Err() != nil {
		return
	}
	if err := w.parse(f); err != nil {
		w.failure.Do(func() { w.err = err })
		w.stop(err)
	}
}

func (w *workers) submit(f file) error {
	_, isLog := mediumOf[f.meaning.Content]
	switch {
	case f.size >= 0 && f.size <= handOverSize:
		loan := w.room.borrow(int(f.size))
		return w.handOver(f, loan.bytes, func() { w.room.giveBack(loan) })
	case isLog && f.meaning.Content != layout.Unknown:
		return w.parse(f)
	}
	w.holding.Lock()
	if f.size >= 0 && f.size <= heldSize && f.meaning.Content == layout.Objects {
		w.held = slices.Grow(w.held[:0], int(f.size))
		return w.handOver(f, w.held[:f.size], w.holding.Unlock)
	}
	defer w.holding.Unlock()
	return w.parse(f)
}

func (w *workers) handOver(f file, room []byte, release func()) error {
	n, err := 0, error(nil)
	for more := 0; n < len(room) && err == nil; n += more {
		more, err = f.body.Read(room[n:])
	}
	if f.body = bytes.NewBuffer(room[:n]); err != nil && err != io.EOF { //nolint:errorlint // A wrapped EOF is a decoder that ran out of data.
		f.body = io.MultiReader(f.body, failedReader{err}) // what arrived before the failure is still worth parsing
	}
	w.queue <- queued{f, release}
	return w.ctx.Err()
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

func (w *workers) wait() error {
	close(w.queue)
	w.group.Wait()
	err := cmp.Or(w.err, w.ctx.Err())
	w.stop(nil)
	return err
}

// inParallel calls do for each index below n, on all cores.
func inParallel(n int, do func(i int)) {
	var group sync.WaitGroup
	var next atomic.Int64
	// Runs of neighbours, so that the cores do not write to one cache line.
	run := max(1, n/(64*cores()))
	for range min(cores(), n) {
		group.Go(func() {
			for end := 0; end < n; {
				end = int(next.Add(int64(run)))
				for i := end - run; i < min(end, n); i++ {
					do(i)
				}
			}
		})
	}
	group.Wait()
}
