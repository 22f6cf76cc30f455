package bundle

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// Options say what to keep from the single pass over the input.
type Options struct {
	// Kinds are read in addition to the standard ones.
	Kinds    []Kind
	Patterns []*Pattern
	// Edits keeps what Bundle.Edits and Bundle.Settings need. It is parsed only when they are called.
	Edits bool
	// Now, if set, overrides the bundle's own time.
	Now    time.Time
	Limits Limits
	// Keep also reads the objects of every other kind, with all their fields, and the text of every log. Most of
	// that goes to a private temporary file, no larger than the expanded input, until the Bundle is closed.
	Keep bool
	// Progress, if set, is told how many bytes of the input were read; total is -1 when unknown.
	Progress func(done, total int64)
}

// ErrUnrecognised is returned for input that holds nothing known.
var ErrUnrecognised = errors.New("nothing recognised: expected a bundlegather bundle, a must-gather, " +
	"an installer log bundle or the like, or files of Kubernetes objects or logs")

// Open reads the archive, directory or single file at path.
func Open(ctx context.Context, path string, opts Options) (*Bundle, error) {
	name := filepath.Base(path)
	if absolute, err := filepath.Abs(path); err == nil {
		name = filepath.Base(absolute)
	}
	return load(ctx, name, opts, func(ctx context.Context, o archive.Options, visit func(archive.Entry) error) (archive.Result, error) {
		return archive.Walk(ctx, path, o, visit)
	})
}

// Read reads an archive or single file from a stream.
func Read(ctx context.Context, name string, r io.Reader, opts Options) (*Bundle, error) {
	return load(ctx, name, opts, func(ctx context.Context, o archive.Options, visit func(archive.Entry) error) (archive.Result, error) {
		return archive.WalkReader(ctx, name, r, o, visit)
	})
}

type walkFunc func(context.Context, archive.Options, func(archive.Entry) error) (archive.Result, error)

func load(ctx context.Context, name string, opts Options, walk walkFunc) (*Bundle, error) {
	l, err := newLoader(opts)
	if err != nil {
		return nil, err
	}
	if opts.Keep {
		return l.loadKeeping(ctx, name, opts, walk)
	}
	return l.load(ctx, name, opts, walk)
}

func (l *loader) load(ctx context.Context, name string, opts Options, walk walkFunc) (*Bundle, error) {
	pool := startWorkers(ctx, func(f file) error { return l.loaderFor(f.path).parse(f) })
	result, walkErr := walk(pool.ctx, archive.Options{
		Limits:   archive.LimitsOf(l.limits),
		Progress: opts.Progress,
		Skip:     l.skip,
		Cores:    cores(),
	}, func(entry archive.Entry) error { return l.visit(entry, pool) })
	// A worker's error cancels the walk, so it is the cause if there is one.
	if err := pool.wait(); err != nil {
		return nil, asLimitError(err)
	}
	if walkErr != nil {
		return nil, asLimitError(walkErr)
	}
	// No check reads what is only put by, so its loss decides nothing.
	result.Unreadable = slices.DeleteFunc(result.Unreadable, func(f archive.Fault) bool { return l.unwantedObjects(layout.Classify(f.Path)) })
	chosen, result := l.choose(result)
	b := chosen.assemble(name, result, opts.Now)
	if b.Files > 0 {
		return b, nil
	}
	for _, faults := range [][]Fault{b.Damage, b.Unreadable} {
		if len(faults) > 0 {
			return nil, fmt.Errorf("nothing could be read: %s: %s", faults[0].Path, faults[0].Error)
		}
	}
	return nil, ErrUnrecognised
}

// skip spares the work of opening, and perhaps decompressing, what no check reads.
func (l *loader) skip(path string) bool {
	if l.outdated(path) {
		return true
	}
	meaning := l.classify(path)
	if meaning.Content != layout.Ignored && !l.unwantedObjects(meaning) {
		return false
	}
	owner := l.loaderFor(path)
	owner.with(func() { owner.families.Add(meaning) })
	return !owner.shelf.takes(path, meaning)
}

// classify remembers its last answer, since skip and visit ask in turn.
func (l *loader) classify(path string) layout.Meaning {
	last := l.lastClassified.Load()
	if last == nil || last.path != path {
		last = &classified{path, layout.Classify(path)}
		l.lastClassified.Store(last)
	}
	return last.meaning
}

type classified struct {
	path    string
	meaning layout.Meaning
}
