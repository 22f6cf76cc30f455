package sink

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"time"

	"github.com/bundlelint/bundlelint/internal/layout"
)

// A tarWriter gives every directory an entry before its contents, as omc requires.
type tarWriter struct {
	files int
	dirs  map[string]int // to the number of files before the entry
}

const tarBlock = 512

func (t *tarWriter) add(out *spool, name string, content *spool) error {
	if t.dirs == nil {
		t.dirs = map[string]int{}
	}
	w, now := tar.NewWriter(out), time.Now().Truncate(time.Second)
	for i := range len(name) {
		if _, written := t.dirs[name[:i]]; name[i] != '/' || written {
			continue
		}
		if err := w.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: name[:i+1], Mode: 0o755, ModTime: now}); err != nil {
			return err
		}
		t.dirs[name[:i]] = t.files
	}
	if err := w.WriteHeader(&tar.Header{Typeflag: tar.TypeReg, Name: name, Size: content.size, Mode: 0o644, ModTime: now}); err != nil {
		return err
	}
	out.append(content)
	_, _ = out.Write(zeros[:-content.size&(tarBlock-1)])
	content.discard()
	t.files++
	return nil
}

func (*tarWriter) end(out *spool) { _, _ = out.Write(zeros[:2*tarBlock]) }

// A tarball is written in batches of whole files, and can go back to the end of any of them.
type tarball struct {
	name, root string
	file       *os.File
	disk       io.WriterAt // the file

	tar   tarWriter
	batch spool
	marks []mark
}

// A mark is the end of a batch.
type mark struct {
	gzipStream
	files int
}

func createTarball(name, root string) (*tarball, error) {
	if _, err := os.Lstat(name); err == nil {
		return nil, fmt.Errorf("%s exists already, and is not overwritten", name)
	}
	f, err := os.OpenFile(name+".partial", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s.partial exists: another collection is writing it, or was killed; remove it or choose another name", name)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write the bundle: %w", err)
	}
	return &tarball{name: name, root: root, file: f, disk: f, marks: []mark{{}}}, nil
}

func (t *tarball) last() mark { return t.marks[len(t.marks)-1] }

func (t *tarball) held() (int, int64) {
	return t.tar.files, t.last().written + t.batch.packed + int64(len(t.batch.tail))
}

func (t *tarball) add(name string, content *spool) error {
	if len(content.chunks) > 0 {
		// A large file that fails takes no small ones with it.
		if err := t.flush(); err != nil {
			return err
		}
	}
	if err := t.tar.add(&t.batch, path.Join(t.root, name), content); err != nil || len(t.batch.chunks) == 0 {
		return err
	}
	return t.flush()
}

func (t *tarball) flush() error { return t.write(false) }

func (t *tarball) write(isLast bool) error {
	if t.batch.size == 0 {
		return nil
	}
	next := mark{t.last().gzipStream, t.tar.files}
	w := io.NewOffsetWriter(t.disk, next.written)
	t.batch.sealAll()
	err := t.batch.drain(func(c chunk) error { return next.put(w, c) })
	if err == nil && isLast {
		err = next.end(w)
	}
	if err != nil {
		return errors.Join(err, t.rewind())
	}
	t.marks = append(t.marks, next)
	return nil
}

func (t *tarball) rewind() error {
	t.batch.discard()
	t.tar.files = t.last().files
	maps.DeleteFunc(t.tar.dirs, func(_ string, before int) bool { return before >= t.tar.files })
	return t.file.Truncate(t.last().written)
}

func (t *tarball) giveUp(bytes int64) bool {
	const kept = 2 // the start, and the version file
	had := len(t.marks)
	for target := t.last().written - bytes; len(t.marks) > kept && t.last().written > target; {
		t.marks = t.marks[:len(t.marks)-1]
	}
	return t.rewind() == nil && len(t.marks) < had
}

func (t *tarball) finish(timestamp, manifest *spool) error {
	err := errors.Join(
		t.tar.add(&t.batch, path.Join(t.root, layout.TimestampFile), timestamp),
		t.tar.add(&t.batch, path.Join(t.root, layout.ManifestFile), manifest))
	if err != nil {
		return err
	}
	t.tar.end(&t.batch)
	return t.write(true)
}

func (t *tarball) publish() error {
	if err := errors.Join(t.file.Sync(), t.file.Close()); err != nil {
		return err
	}
	// A link, unlike a rename, refuses a name that appeared in the meantime.
	if err := os.Link(t.file.Name(), t.name); err == nil {
		return os.Remove(t.file.Name())
	}
	if _, err := os.Lstat(t.name); err == nil {
		return fmt.Errorf("%s exists already, and is not overwritten", t.name)
	}
	return os.Rename(t.file.Name(), t.name)
}

func (t *tarball) abandon(keep bool) string {
	_ = t.file.Close()
	if keep {
		return t.file.Name()
	}
	_ = os.Remove(t.file.Name())
	return ""
}
