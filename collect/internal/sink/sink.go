// Package sink redacts pieces, stores them in a tarball or a directory, and keeps the manifest true.
package sink

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/internal/version"
)

// ErrEmpty is Close's error when no piece was stored. Nothing is left on disk then.
var ErrEmpty = errors.New("nothing could be collected")

// Options say where a bundle goes and how large it may be.
type Options struct {
	File, Root string // a tarball and the name of its top directory,
	Dir        string // or a directory; with neither, pieces are thrown away
	MaxLogSize int64  // 0 for no limit
	MaxSize    int64  // 0 for no limit
	Started    time.Time
	// OnItem is told of each item and the bytes stored for it, one call at a time.
	OnItem func(layout.Item, int64)
}

// A Sink is a bundle being written. Its methods may be called concurrently.
// A piece that cannot be written is listed as failed, and the rest go on.
type Sink struct {
	opts  Options
	space *space

	mu     sync.Mutex
	dest   destination
	items  map[string]layout.Item // by key
	stored map[string]bool        // by path
	// order has the items that dest holds after the version file, and listed what the manifest needs for them.
	order  []layout.Item
	listed int64
	merged map[string]*merge
	err    error // the last of dest
}

// Open starts a bundle. It never overwrites one.
func Open(opts Options) (*Sink, error) {
	s := &Sink{opts: opts, items: map[string]layout.Item{}, stored: map[string]bool{}, merged: map[string]*merge{}}
	var err error
	var dir string
	switch {
	case opts.Dir == "" && opts.File == "":
		s.dest = &nowhere{}
	case opts.Dir == "":
		dir = filepath.Dir(opts.File)
		s.dest, err = createTarball(opts.File, opts.Root)
	default:
		dir = opts.Dir
		s.dest, err = createTree(opts.Dir, encode(layout.Manifest{
			SchemaVersion: layout.SchemaVersion, StartedAt: opts.Started, FinishedAt: opts.Started,
			Interrupted: "the collection did not reach its end", Items: []layout.Item{},
		}))
	}
	if err != nil {
		return nil, err
	}
	if s.space, err = newSpace(dir, opts.MaxSize); err == nil {
		// First, so that even an archive that is cut short says whose it is.
		err = cmp.Or(s.dest.add(layout.VersionFile, spoolOf("bundlegather\n"+version.String()+"\n")), s.dest.flush())
		if err != nil {
			s.space.dropBallast()
		}
	}
	if err != nil {
		s.dest.abandon(false)
		return nil, fmt.Errorf("cannot write the bundle: %w", err)
	}
	return s, nil
}

// Tight reports whether room is so short that logs could crowd out what explains more.
func (s *Sink) Tight() bool { return s.space.tight }

// Record notes a piece that has no content: its status follows from err.
func (s *Sink) Record(path, host string, source layout.Source, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.note(missing(layout.Item{Path: path, Host: host, Source: source}, err), 0)
}

func missing(item layout.Item, err error) layout.Item {
	o, _ := errors.AsType[outcome](err)
	item.Status, item.Reason, item.Optional, item.Capped = statusOf(err), err.Error(), o.optional, false
	return item
}

func (s *Sink) note(item layout.Item, size int64) {
	if s.stored[item.Path] {
		return
	}
	item.Reason = redact.Text(item.Reason)
	s.items[item.Path+"\x00"+item.Host] = item
	if s.opts.OnItem != nil {
		s.opts.OnItem(item, size)
	}
}

var errUnsafeName = errors.New("the name would leave the bundle's directory")

// store adds a finished spool, which it consumes. Of two pieces with one path, the first stays.
func (s *Sink) store(item layout.Item, content *spool) {
	defer content.discard()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stored[item.Path] {
		return
	}
	if err := s.add(item, content); err != nil {
		s.note(missing(item, err), 0)
	}
}

func (s *Sink) add(item layout.Item, content *spool) (err error) {
	if !fs.ValidPath(item.Path) {
		return errUnsafeName
	}
	if err := s.fit(item.Path, content); err != nil {
		return err
	}
	if content.cut != nil {
		item = content.cut.mark(item, content.size)
	}
	if isGzip(item.Path) {
		content, err = content.gzipped()
		defer content.discard()
		if err != nil {
			return err
		}
	}
	size := content.size
	if err = s.dest.add(item.Path, content); err == nil {
		s.note(item, size)
		s.stored[item.Path], s.order, s.listed = true, append(s.order, item), s.listed+s.entryCost(item.Path)
	}
	s.settle(err)
	return err
}

// settle brings the books in line with the destination, which may have lost files to err.
func (s *Sink) settle(err error) {
	files, bytes := s.dest.held()
	s.space.used.Store(bytes + s.listed)
	if err == nil {
		return
	}
	s.err = err
	s.space.noteFailure(err)
	for _, item := range s.order[files-1:] {
		delete(s.stored, item.Path)
		s.note(missing(item, err), 0)
	}
	s.order = s.order[:files-1]
}

// Close fills in the manifest's items and verdict, and finishes the bundle. All pieces must be closed.
func (s *Sink) Close(m *layout.Manifest) error {
	s.storeMerged()
	s.space.dropBallast()
	s.settle(s.dest.flush())
	m.SchemaVersion, m.StartedAt, m.FinishedAt = layout.SchemaVersion, s.opts.Started, time.Now().UTC()
	m.API.Server, m.API.Reason = redact.Text(m.API.Server), redact.Text(m.API.Reason)
	err := s.finish(m)
	if err == nil {
		err = s.dest.publish()
	}
	if err == nil {
		return nil
	}
	remains := s.dest.abandon(len(s.order) > 0)
	switch {
	case errors.Is(err, ErrEmpty):
		return err
	case remains != "":
		return fmt.Errorf("cannot write the bundle: %w; what was written is in %s", err, remains)
	}
	return fmt.Errorf("cannot write the bundle: %w", err)
}

// finish gives up the newest files, if need be, to make room for the manifest.
func (s *Sink) finish(m *layout.Manifest) error {
	for wanted := int64(4 << 10); ; wanted *= 2 {
		m.Items = slices.SortedFunc(maps.Values(s.items), func(a, b layout.Item) int {
			return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Host, b.Host))
		})
		m.Complete = m.Interrupted == "" && m.API.Status != layout.StatusFailed && !slices.ContainsFunc(m.Items, layout.Item.Lost)
		if len(s.order) == 0 {
			return cmp.Or(s.err, ErrEmpty)
		}
		err := s.dest.finish(spoolOf(fmt.Sprintf("%s\n%s\n", m.StartedAt, m.FinishedAt)), encode(*m))
		s.space.noteFailure(err)
		if err == nil || !s.space.full.Load() || !s.dest.giveUp(wanted) {
			return err
		}
		s.settle(err)
	}
}

func encode(m layout.Manifest) *spool {
	content := &spool{}
	out := json.NewEncoder(content)
	out.SetIndent("", " ")
	_ = out.Encode(m) // holds nothing that can fail
	return content
}

func spoolOf(text string) *spool {
	content := &spool{}
	_, _ = content.Write([]byte(text))
	return content
}
