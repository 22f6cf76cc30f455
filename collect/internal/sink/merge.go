package sink

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/redact"
)

// A merge is a file made of several pieces, one after the other.
type merge struct {
	source  layout.Source
	content *spool
}

func (s *Sink) merge(path string, source layout.Source, piece *spool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.merged[path] == nil {
		s.merged[path] = &merge{source: source, content: &spool{space: s.space, isLog: true}}
	}
	content := s.merged[path].content
	content.append(piece)
	content.shed()
}

func (s *Sink) storeMerged() {
	for _, path := range slices.Sorted(maps.Keys(s.merged)) {
		m := s.merged[path]
		s.store(layout.Item{Path: path, Source: m.source, Status: layout.StatusOK}, m.content)
	}
}

// An Archive is a tar.gz inside the bundle, whose files are redacted like any other. Its methods may be called concurrently.
type Archive struct {
	sink *Sink

	mu      sync.Mutex
	item    layout.Item
	tar     tarWriter
	content *spool
}

// Archive starts one. The caller must Close it.
func (s *Sink) Archive(path string) *Archive {
	return &Archive{sink: s, item: layout.Item{Path: path, Status: layout.StatusOK}, content: &spool{space: s.space}}
}

// Text adds a file, unless reading it fails.
func (a *Archive) Text(name string, source layout.Source, text io.Reader) error {
	content := &spool{space: a.sink.space}
	w := redact.NewWriter(content)
	_, err := io.Copy(w, text)
	return a.add(name, source, content, errors.Join(err, w.Close()))
}

// Document is Text for a file that may hold JSON or Kubernetes objects.
func (a *Archive) Document(name string, source layout.Source, data []byte) error {
	content := &spool{space: a.sink.space}
	redacted, err := redactDocument(data)
	_, _ = content.Write(redacted)
	return a.add(name, source, content, err)
}

func (a *Archive) add(name string, source layout.Source, content *spool, err error) error {
	defer content.discard()
	if err != nil {
		return err
	}
	if !fs.ValidPath(name) {
		return errUnsafeName
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.item.Source = source
	return a.tar.add(a.content, name, content)
}

// Close stores the archive. An error says why files are missing from it; without any file, there is no archive.
func (a *Archive) Close(source layout.Source, err error) {
	if a.tar.files == 0 {
		a.sink.Record(a.item.Path, "", source, Optional(cmp.Or(err, errors.New("it holds no file"))))
		return
	}
	if err != nil {
		a.item.Reason = "some files are missing: " + err.Error()
	}
	a.tar.end(a.content)
	a.sink.store(a.item, a.content)
}
