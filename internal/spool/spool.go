// Package spool keeps text that is too much for memory in a private temporary file.
package spool

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/klauspost/compress/s2"
)

// blockSize is how much of a text is compressed, and later held in memory, at a time.
const blockSize = 256 << 10

// TempFile creates a file that only this user can open, and returns the function that closes and removes it.
func TempFile() (file *os.File, remove func(), err error) {
	dir, err := os.MkdirTemp("", "bundlelint-")
	if err != nil {
		return nil, nil, err
	}
	file, err = os.CreateTemp(dir, "")
	// Where an open file can be removed, not even a kill leaves it behind.
	removed := os.RemoveAll(dir) == nil
	return file, func() {
		_ = file.Close()
		if !removed {
			_ = os.RemoveAll(dir)
		}
	}, err
}

// Spool holds any number of texts, compressed, in one file. It is safe for concurrent use.
type Spool struct {
	file   *os.File
	remove func()

	mu   sync.Mutex
	out  *bufio.Writer
	size int64
}

// New creates an empty spool, which the caller must close.
func New() (*Spool, error) {
	file, remove, err := TempFile()
	if err != nil {
		return nil, noRoom(err)
	}
	return &Spool{file: file, remove: remove, out: bufio.NewWriterSize(file, blockSize)}, nil
}

func noRoom(err error) error {
	return fmt.Errorf("keeping the text needs a temporary file (TMPDIR chooses the place): %w", err)
}

// Close removes the file.
func (s *Spool) Close() { s.remove() }

// Flush returns the first error of any write so far.
func (s *Spool) Flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.out.Flush(); err != nil {
		return noRoom(err)
	}
	return nil
}

type block struct {
	offset int64
	size   int
}

func (s *Spool) add(data []byte) block {
	packed := s2.EncodeSnappy(nil, data)
	s.mu.Lock()
	defer s.mu.Unlock()
	_, _ = s.out.Write(packed) // an error sticks until Flush
	s.size += int64(len(packed))
	return block{s.size - int64(len(packed)), len(packed)}
}

func (s *Spool) read(b block) ([]byte, error) {
	if err := s.Flush(); err != nil {
		return nil, err
	}
	packed := make([]byte, b.size)
	if _, err := s.file.ReadAt(packed, b.offset); err != nil {
		return nil, err
	}
	return s2.Decode(nil, packed)
}

// Text is written by one goroutine and ended, and can then be read by many.
type Text struct {
	spool   *Spool
	blocks  []block
	pending []byte
}

// NewText starts an empty text.
func (s *Spool) NewText() *Text { return &Text{spool: s} }

// Put stores a whole text.
func (s *Spool) Put(data []byte) *Text {
	t := s.NewText()
	t.pending = data
	t.End()
	return t
}

// Write never fails: the spool's Flush tells of a full disk, once for all texts.
func (t *Text) Write(p []byte) (int, error) {
	if t.pending = append(t.pending, p...); len(t.pending) >= blockSize {
		t.store()
	}
	return len(p), nil
}

// End stores what is left, and frees its buffer.
func (t *Text) End() {
	t.store()
	t.pending = nil
}

func (t *Text) store() {
	for chunk := range slices.Chunk(t.pending, 2*blockSize) {
		t.blocks = append(t.blocks, t.spool.add(chunk))
	}
	t.pending = t.pending[:0]
}

// Reader reads the text from its start.
func (t *Text) Reader() io.Reader { return &reader{spool: t.spool, blocks: t.blocks} }

type reader struct {
	spool  *Spool
	blocks []block
	unread []byte
}

func (r *reader) Read(p []byte) (n int, err error) {
	if len(r.unread) == 0 {
		if len(r.blocks) == 0 {
			return 0, io.EOF
		}
		if r.unread, err = r.spool.read(r.blocks[0]); err != nil {
			return 0, err
		}
		r.blocks = r.blocks[1:]
	}
	n = copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}
