package archive

import (
	"archive/tar"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync/atomic"
	"time"
)

// A Writer writes a tar.gz in which every directory has an entry before its contents, as omc requires.
// It is not safe for concurrent use.
type Writer struct {
	out    *firstErrorWriter
	packer io.WriteCloser
	tar    *tar.Writer
	isDir  map[string]bool // every name written so far
	buffer []byte
	closed bool
	err    error // the result of Close
}

// NewWriter returns a Writer that compresses to w on several cores. It never closes w.
func NewWriter(w io.Writer) *Writer {
	out := &firstErrorWriter{w: w}
	return newWriter(out, newGzip(out))
}

func newWriter(out *firstErrorWriter, packer io.WriteCloser) *Writer {
	return &Writer{out: out, packer: packer, tar: tar.NewWriter(packer), isDir: map[string]bool{}, buffer: make([]byte, chunkSize)}
}

// AddRoot writes an entry for the archive's own top. omc takes the first directory for that, so an archive with several needs it.
func (w *Writer) AddRoot(modTime time.Time) error {
	return w.tar.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: "./", Mode: 0o755, ModTime: modTime.Truncate(time.Second)})
}

// Add appends a regular file of size bytes, after any of its parent directories that are still missing.
// name is a clean, relative path with forward slashes.
//
// A body that fails or has another size is an error, but leaves the archive valid: the entry is cut, or filled with NUL.
func (w *Writer) Add(name string, size int64, modTime time.Time, body io.Reader) error {
	if err := w.add(name, size, modTime.Truncate(time.Second), body); err != nil {
		return fmt.Errorf("adding %q to the archive: %w", name, err)
	}
	return nil
}

func (w *Writer) add(name string, size int64, modTime time.Time, body io.Reader) error {
	switch {
	case w.closed:
		return fs.ErrClosed
	case !staysInside(name):
		return errors.New("the name is not a clean path inside the archive")
	case size < 0:
		return errors.New("the size is negative")
	case w.isDir[name]:
		return errors.New("a directory has that name")
	}
	if err := w.addParents(name, modTime); err != nil {
		return err
	}
	if err := w.tar.WriteHeader(&tar.Header{Typeflag: tar.TypeReg, Name: name, Size: size, Mode: 0o644, ModTime: modTime}); err != nil {
		return err
	}
	w.isDir[name] = false
	err := w.addBody(size, body)
	return cmp.Or(w.out.firstError(), err)
}

// staysInside also holds for whoever unpacks on Windows.
func staysInside(name string) bool {
	return name != "." && fs.ValidPath(strings.ReplaceAll(name, `\`, "/")) && !hasDrive(name) && !strings.Contains(name, "\x00")
}

func (w *Writer) addParents(name string, modTime time.Time) error {
	for i := range len(name) {
		if name[i] != '/' {
			continue
		}
		dir := name[:i]
		switch isDir, written := w.isDir[dir]; {
		case isDir:
			continue
		case written:
			return fmt.Errorf("%q is a file", dir)
		}
		if err := w.tar.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: dir + "/", Mode: 0o755, ModTime: modTime}); err != nil {
			return err
		}
		w.isDir[dir] = true
	}
	return nil
}

func (w *Writer) addBody(size int64, body io.Reader) error {
	if body == nil {
		body = strings.NewReader("")
	}
	copied, err := io.CopyBuffer(w.tar, io.LimitReader(body, size), w.buffer)
	if copied < size {
		clear(w.buffer)
		for missing := size - copied; missing > 0; missing -= chunkSize {
			if _, err := w.tar.Write(w.buffer[:min(missing, chunkSize)]); err != nil {
				return err
			}
		}
		return fmt.Errorf("got %d of %d bytes: %w", copied, size, cmp.Or(err, io.ErrUnexpectedEOF))
	}
	if extra, _ := io.ReadFull(body, w.buffer[:1]); extra > 0 {
		return fmt.Errorf("got more than %d bytes", size)
	}
	return err
}

// Close ends the archive and returns any error in writing it. Further calls return the same.
func (w *Writer) Close() error {
	if !w.closed {
		w.closed = true
		if err := cmp.Or(w.tar.Close(), w.packer.Close(), w.out.firstError()); err != nil {
			w.err = fmt.Errorf("finishing the archive: %w", err)
		}
	}
	return w.err
}

// firstErrorWriter keeps a write error from the compressor, whose goroutines have no one to tell.
type firstErrorWriter struct {
	w   io.Writer
	err atomic.Pointer[error]
}

func (f *firstErrorWriter) Write(p []byte) (int, error) {
	if f.firstError() == nil {
		n, err := f.w.Write(p)
		if err == nil && n < len(p) {
			err = io.ErrShortWrite
		}
		if err != nil {
			f.err.Store(&err)
		}
	}
	return len(p), nil
}

func (f *firstErrorWriter) firstError() error {
	if err := f.err.Load(); err != nil {
		return *err
	}
	return nil
}
