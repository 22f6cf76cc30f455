package archive

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"
	"sync/atomic"
)

// A source is a file whose format is not known yet.
type source struct {
	path    string
	size    int64 // -1 if unknown
	r       io.Reader
	at      io.ReaderAt // the same bytes, if they are on disk
	depth   int         // the archives around it
	isInput bool
}

// child returns the source for an entry of the archive s.
func (s source) child(name string, size int64) source {
	if !s.isInput {
		name = s.path + "!" + name
	}
	return source{path: name, size: size, depth: s.depth + 1}
}

// A walk holds what its walkers share. Whatever must end it goes to meter.stop, so the errors
// that their methods return are only ever faults of the file at hand.
type walk struct {
	parent  context.Context
	opts    Options
	visit   func(Entry) error
	entries atomic.Int64
	// indexed counts what the zips that are open hold in memory.
	indexed struct{ entries, bytes atomic.Int64 }

	mu       sync.Mutex
	result   Result
	reported int64 // the last progress

	windowOwner sync.Mutex
	idle        resettable // the last decoder with a large window, for the next file of its kind
	idleKey     decoderKey

	readers, chunks, gzips, inflaters sync.Pool
}

// A walker reads one file at a time.
type walker struct {
	*walk
	meter   *meter
	forked  bool
	windows int // its open decoders that hold a large window
}

func newWalker(parent context.Context, opts Options, visit func(Entry) error) *walker {
	ctx, stop := context.WithCancelCause(parent)
	return &walker{
		walk:  &walk{parent: parent, opts: opts, visit: visit, reported: -1},
		meter: &meter{totals: &totals{ctx: ctx, stop: stop, limits: opts.Limits.withDefaults(), total: -1}},
	}
}

func (w *walker) finish(name string, err error) (Result, error) {
	stopped := w.meter.stopped()
	w.meter.stop(nil)
	if limit, ok := errors.AsType[*LimitError](stopped); ok && limit.Path == "" {
		limit.Path = name
	}
	switch {
	case stopped != nil:
		return w.result, cmp.Or(w.parent.Err(), stopped)
	case err != nil:
		return w.result, fmt.Errorf("%s: %w", name, err)
	}
	w.meter.done.Store(max(w.meter.done.Load(), w.meter.total))
	w.reportProgress()
	return w.result, nil
}

func (w *walker) reportProgress() {
	if w.opts.Progress == nil {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	done := w.meter.done.Load()
	if w.meter.total >= 0 {
		done = min(done, w.meter.total)
	}
	if done != w.reported {
		w.reported = done
		w.opts.Progress(done, w.meter.total)
	}
}

// walkInput reads a file that the user named. It returns an error if nothing can be had from it.
func (w *walker) walkInput(s source) error {
	raw := &tracker{r: s.r}
	s.r, s.isInput = raw, true
	found, err := w.read(s)
	w.result.Packing = found.String()
	switch {
	case raw.count == 0, isUnsupported(err):
		return err
	case err != nil:
		w.record(&w.result.Damage, s.path, err)
	}
	return nil
}

// walkMember reads one file of an archive or directory and records its faults.
// If the fault is that of whatever holds the file, it returns it instead.
func (w *walker) walkMember(s source) error {
	w.meter.current.Store(new(s.path))
	if s.size > w.meter.limits.ExpandedBytes {
		w.meter.refuse(limitExpandedSize, w.meter.limits.ExpandedBytes)
		return w.meter.stopped()
	}
	raw := &tracker{r: s.r}
	s.r = raw
	found, err := w.read(s)
	switch {
	case raw.failure() != nil:
		return raw.failure()
	case err == nil:
	case !isUnsupported(err) && (found.format != formatFile || isNamedAsTarball(s.path)):
		w.record(&w.result.Damage, s.path, err)
	default:
		w.record(&w.result.Unreadable, s.path, err)
	}
	return nil
}

// record ignores faults once the walk has ended, as they are only echoes of that.
func (w *walker) record(list *[]Fault, path string, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.meter.stopped() == nil {
		*list = append(*list, Fault{Path: path, Err: explain(err)})
	}
}

// countEntry reports whether the walk may go on to one more entry.
func (w *walker) countEntry() bool {
	if w.entries.Add(1) > w.meter.limits.Entries {
		w.meter.refuse(limitEntries, w.meter.limits.Entries)
	}
	return w.meter.stopped() == nil
}

// admit returns the source for a regular file of the archive s, unless the file is to be passed over.
func (w *walker) admit(s source, name string, size int64) (source, bool) {
	w.reportProgress()
	name = cleanPath(name)
	if name == "" || isMacMetadata(name) {
		return source{}, false
	}
	child := s.child(name, size)
	return child, !w.skips(child.path)
}

func (w *walker) skips(path string) bool {
	return w.opts.Skip != nil && w.opts.Skip(path)
}

// read takes off any compression, then walks the archive or visits the file that it finds.
func (w *walker) read(s source) (packing, error) {
	return w.readLayer(s, packing{format: formatFile})
}

func (w *walker) readLayer(s source, found packing) (packing, error) {
	stream := &packedStream{r: s.r}
	r := w.buffered(stream)
	defer w.release(r)
	head, err := r.Peek(blockSize)
	if len(head) == 0 && !errors.Is(err, io.EOF) {
		return found, err
	}
	if len(head) == 0 && s.isInput && found.suffix == "" {
		return found, errEmpty
	}
	s.r = r
	kind := sniff(head)
	if kind == formatFile {
		return found, w.visitFile(s)
	}
	if kind.isCompression() && found.suffix != "" { // A tar.gz is one level, but compression upon compression could go on for ever.
		s.depth++
	}
	if s.depth > w.meter.limits.Depth || s.depth == w.meter.limits.Depth && !kind.isCompression() {
		w.meter.refuse(limitDepth, int64(w.meter.limits.Depth))
		return found, w.meter.stopped()
	}
	if !kind.isCompression() {
		found.format = kind
		return found, w.walkArchive(kind, s, r)
	}
	found.suffix = "." + string(kind) + found.suffix
	stream.meter = w.meter
	w.meter.addPacked(int64(r.Buffered()))
	decoded, closeDecoder, err := w.decompress(kind, r)
	if err != nil {
		return found, err
	}
	defer closeDecoder()
	ahead := w.readAhead(expansion{r: decoded, meter: w.meter})
	defer ahead.close()
	s.r, s.at, s.size = ahead, nil, -1
	return w.readLayer(s, found)
}

func (w *walker) walkArchive(kind format, s source, r *bufio.Reader) error {
	switch kind {
	case formatTar:
		return w.walkTar(s, r)
	case formatZip:
		return w.withSeeking(s, w.walkZip)
	case formatSevenZip:
		return w.withSeeking(s, w.walkSevenZip)
	default:
		return unsupportedError(fmt.Sprintf("%s archives are not supported: unpack it, or repack it as tar.gz or zip", kind))
	}
}

func (w *walker) visitFile(s source) error {
	if err := w.meter.stopped(); err != nil || s.isInput && w.skips(s.path) {
		return err
	}
	content := &body{tracker: tracker{r: s.r}, walker: w}
	if err := w.visit(Entry{Path: s.path, Size: s.size, Body: content}); err != nil && !errors.Is(err, content.failure()) {
		w.meter.stop(err)
	}
	if s.isInput && s.at == nil { // Checksums come last, and the writer of a pipe expects to be heard out.
		_, _ = io.Copy(io.Discard, content) // The tracker keeps the error.
	}
	err := content.failure()
	content.err = fs.ErrClosed // The buffers behind it are about to serve another file.
	return err
}

// body is an Entry's Body.
type body struct {
	tracker
	walker *walker
}

func (b *body) Read(p []byte) (int, error) {
	if b.err == nil {
		b.walker.reportProgress()
	}
	return b.tracker.Read(p)
}
