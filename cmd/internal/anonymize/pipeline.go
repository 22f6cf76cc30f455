package anonymize

import (
	"bytes"
	"context"
	"io"
	"os"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

const (
	// maxHeld is the size up to which a file is worked on in memory, beside others. A larger log is streamed.
	maxHeld = 8 << 20
	// maxInFlight bounds the bytes and maxWaiting the number of the files that have been read and not yet written.
	maxInFlight = 24 << 20
	maxWaiting  = 256
	maxWorkers  = 8
)

func workers() int { return min(runtime.GOMAXPROCS(0), maxWorkers) }

// A task works on one file, on the worker of that number, and returns what must then be done in the files' order.
type task func(worker int) (finish func() error)

// inParallel runs the tasks that produce submits.
func inParallel(ctx context.Context, produce func(ctx context.Context, submit func(size int, t task) error) error) error {
	type job struct {
		task
		weight int64
		finish chan func() error
	}
	group, ctx := errgroup.WithContext(ctx)
	room := semaphore.NewWeighted(maxInFlight)
	waiting, ordered := make(chan job, maxWaiting), make(chan job, maxWaiting)
	for worker := range workers() {
		group.Go(func() error {
			for j := range waiting {
				if ctx.Err() != nil {
					j.finish <- ctx.Err
				} else {
					j.finish <- j.task(worker)
				}
			}
			return nil
		})
	}
	group.Go(func() error {
		for j := range ordered {
			if err := (<-j.finish)(); err != nil {
				return err
			}
			room.Release(j.weight)
		}
		return nil
	})
	group.Go(func() error {
		defer close(waiting)
		defer close(ordered)
		return produce(ctx, func(size int, t task) error {
			// Each weighs something, so that no more wait than the channels hold.
			j := job{t, min(max(int64(size), maxInFlight/maxWaiting), maxInFlight), make(chan func() error, 1)}
			if err := room.Acquire(ctx, j.weight); err != nil {
				return err
			}
			waiting <- j
			ordered <- j
			return nil
		})
	})
	return group.Wait()
}

// buffer holds what is written to it until its size is known, as tar needs: in memory, or in a file once it is large.
type buffer struct {
	dir    string
	memory bytes.Buffer
	file   *os.File
	size   int64
}

func (b *buffer) Write(p []byte) (n int, err error) {
	if b.file == nil && b.memory.Len()+len(p) > maxHeld {
		if b.file, err = os.CreateTemp(b.dir, "piece-"); err != nil {
			return 0, err
		}
		if _, err = b.memory.WriteTo(b.file); err != nil {
			return 0, err
		}
		b.memory = bytes.Buffer{}
	}
	if b.file != nil {
		n, err = b.file.Write(p)
	} else {
		n, err = b.memory.Write(p)
	}
	b.size += int64(n)
	return n, err
}

func (b *buffer) reader() io.Reader {
	if b.file != nil {
		return io.NewSectionReader(b.file, 0, b.size)
	}
	return bytes.NewReader(b.memory.Bytes())
}

func (b *buffer) discard() {
	if b.file != nil {
		_ = b.file.Close()
		_ = os.Remove(b.file.Name()) // else it goes with its directory
	}
}

// hold reads up to limit bytes, and reports whether that was all. A failed read ends the text.
func hold(r io.Reader, sizeHint int64, limit int64) (text string, whole bool, err error) {
	var held strings.Builder
	held.Grow(int(min(max(sizeHint, 0), maxHeld)))
	n, err := io.CopyBuffer(&held, io.LimitReader(r, limit), make([]byte, min(max(sizeHint, 0), 32<<10)+512))
	return held.String(), n < limit, err
}
