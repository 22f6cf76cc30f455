package scan

import (
	"bufio"
	"errors"
	"io"
	"sync"
)

var lineReaders = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, lineBuffer) }}

// Lines gives a file's lines with their numbers. A line longer than lineBuffer comes in pieces.
type Lines struct {
	*bufio.Reader
	// Number is the line of the last piece, and ended whether that piece ended it.
	Number int
	ended  bool
	err    error
}

// NewLines reads from r.
func NewLines(r io.Reader) *Lines {
	reader := lineReaders.Get().(*bufio.Reader)
	reader.Reset(r)
	return &Lines{Reader: reader, ended: true}
}

// Close gives the buffer back.
func (s *Lines) Close() { lineReaders.Put(s.Reader) }

// Next returns a piece with its newline, valid until the next call, and whether it starts a line. At the end it is empty.
func (s *Lines) Next() (piece []byte, starts bool) {
	if s.err != nil {
		return nil, false
	}
	if starts = s.ended; starts {
		s.Number++
	}
	piece, err := s.ReadSlice('\n')
	if s.ended = err == nil; !errors.Is(err, bufio.ErrBufferFull) {
		s.err = err
	}
	return piece, starts
}

// Cut reports whether reading failed before the file's end.
func (s *Lines) Cut() bool { return s.err != nil && !errors.Is(s.err, io.EOF) }
