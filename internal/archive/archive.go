// Package archive writes bundles as tar.gz, and reads them in whatever packing they arrive.
package archive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// An Entry is one regular file of the input.
type Entry struct {
	// Path is clean and relative, with forward slashes. Inside a nested archive it reads outer.tar.gz!inner/file.
	Path string
	// Size is the length of Body, or -1 if that is unknown. It is the archive's claim: do not allocate by it.
	Size int64
	// Body is decompressed, and valid until visit returns.
	Body io.Reader
}

// Options adjust a walk. The zero value is ready to use.
type Options struct {
	Limits Limits
	// Skip, if set, is asked before an entry or a nested archive is opened.
	Skip func(path string) bool
	// Progress, if set, is told how many bytes of the input are read; total is -1 if unknown.
	// It is called between entries and from reads of Body.
	Progress func(done, total int64)
	// Cores, if above 1, is how many files of a directory or zip are read at once, in any order.
	// Skip and visit must then be safe for concurrent use.
	Cores int
}

// A Fault is a part of the input that could not be read. A fault of the input itself has the input's base name.
type Fault struct {
	Path string
	Err  error
}

// A Result says how a walk went.
type Result struct {
	// Packing is "directory", "tar", "zip", "7z" or "file", followed by ".gz", ".xz", ".zst" or ".bz2" if compressed.
	Packing string
	// Damage lists the archives, outer or nested, that are cut short or corrupt.
	Damage []Fault
	// Unreadable lists single files that could not be read in full.
	Unreadable []Fault
}

// Walk calls visit for each regular file in the directory, archive or single file at path.
// Formats are told by content, and nested archives are entered. visit need not read Body to its end,
// and may ignore or return its errors: either way they are recorded in the Result, and the walk goes on.
//
// Damage is not an error. Walk fails if the input cannot be read at all, if a limit is passed (*LimitError),
// if ctx ends, or with the error that visit returned.
func Walk(ctx context.Context, path string, opts Options, visit func(Entry) error) (Result, error) {
	file, err := os.Open(path)
	if err != nil {
		return Result{}, fmt.Errorf("%s: %w", path, withoutPath(err))
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return Result{}, fmt.Errorf("%s: %w", path, withoutPath(err))
	}
	// Files in /proc claim to be empty, so a size of zero is not trusted.
	if !info.IsDir() && (!info.Mode().IsRegular() || info.Size() == 0) {
		return WalkReader(ctx, path, file, opts, visit)
	}
	w := newWalker(ctx, opts, visit)
	if info.IsDir() {
		return w.finish(path, w.walkDirectory(path))
	}
	w.meter.total = info.Size()
	input := &inputFile{file: file, meter: w.meter}
	return w.finish(path, w.walkInput(source{path: filepath.Base(path), size: info.Size(), r: input, at: input}))
}

// WalkReader is Walk for a stream, such as standard input. If it fails, one Read of r may still be in progress.
func WalkReader(ctx context.Context, name string, r io.Reader, opts Options, visit func(Entry) error) (Result, error) {
	w := newWalker(ctx, opts, visit)
	// Reading on another goroutine lets a walk end while a pipe is silent. That goroutine is not waited for.
	pipe := w.readAhead(r)
	pipe.eager = true
	pipe.start()
	return w.finish(name, w.walkInput(source{path: filepath.Base(name), size: -1, r: &inputStream{r: pipe, meter: w.meter}}))
}

// withoutPath drops the operation and path from a file system error, for messages that name the file already.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
