package sink

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/bundlelint/bundlelint/internal/layout"
)

// A destination stores finished pieces, one at a time. After an error it is sound, but may have lost its newest files.
type destination interface {
	// add empties content.
	add(name string, content *spool) error
	flush() error
	// held returns how many files it has, and at most how many bytes they take.
	held() (files int, bytes int64)
	// giveUp removes the newest files to free so many bytes, and reports whether there were any.
	giveUp(bytes int64) bool
	// finish adds the last two files, and may be tried again. publish then makes the bundle whole.
	finish(timestamp, manifest *spool) error
	publish() error
	// abandon leaves nothing that looks whole, and returns where the remains are, if any are kept.
	abandon(keep bool) string
}

type tree struct {
	root    *os.Root
	created bool
	files   []treeFile
	bytes   int64
}

type treeFile struct {
	name string
	size int64
}

const nextManifest = layout.ManifestFile + ".partial"

// createTree writes a manifest that says "incomplete" first, so a killed run does not look whole.
func createTree(dir string, unfinished *spool) (*tree, error) {
	for _, name := range []string{layout.ManifestFile, layout.VersionFile, layout.TimestampFile, "namespaces", "cluster-scoped-resources"} {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return nil, fmt.Errorf("%s holds %s already, which is not overwritten", dir, name)
		}
	}
	_, missing := os.Stat(dir)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot write the bundle: %w", err)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot write the bundle: %w", err)
	}
	t := &tree{root: root, created: missing != nil}
	if err := t.write(layout.ManifestFile, unfinished); err != nil {
		t.abandon(false)
		return nil, fmt.Errorf("cannot write the bundle: %w", err)
	}
	return t, nil
}

// write leaves no half of a file.
func (t *tree) write(name string, content *spool) error {
	if err := t.root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	f, err := t.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err = errors.Join(content.drainText(f), f.Close()); err != nil {
		_ = t.root.Remove(name)
	}
	return err
}

func (t *tree) add(name string, content *spool) error {
	file := treeFile{name, content.size}
	err := t.write(name, content)
	if err == nil {
		t.files, t.bytes = append(t.files, file), t.bytes+file.size
	}
	return err
}

func (*tree) flush() error { return nil }

func (t *tree) held() (int, int64) { return len(t.files), t.bytes }

func (t *tree) giveUp(bytes int64) bool {
	const kept = 1 // the version file
	had := len(t.files)
	for target := t.bytes - bytes; len(t.files) > kept && t.bytes > target; {
		last := t.files[len(t.files)-1]
		if t.root.Remove(last.name) != nil {
			break
		}
		t.files, t.bytes = t.files[:len(t.files)-1], t.bytes-last.size
	}
	return len(t.files) < had
}

func (t *tree) finish(timestamp, manifest *spool) error {
	if err := t.write(layout.TimestampFile, timestamp); err != nil {
		return err
	}
	err := t.write(nextManifest, manifest)
	if err != nil {
		_ = t.root.Remove(layout.TimestampFile)
	}
	return err
}

func (t *tree) publish() error {
	if err := t.root.Rename(nextManifest, layout.ManifestFile); err != nil {
		return err
	}
	return t.root.Close()
}

func (t *tree) abandon(keep bool) string {
	if !keep {
		_ = t.root.Remove(layout.ManifestFile)
		_ = t.root.Remove(layout.VersionFile)
	}
	_ = t.root.Close()
	if keep {
		return t.root.Name()
	}
	if t.created {
		_ = os.Remove(t.root.Name())
	}
	return ""
}

type nowhere struct{ files int }

func (n *nowhere) add(string, *spool) error  { n.files++; return nil }
func (n *nowhere) held() (int, int64)        { return n.files, 0 }
func (*nowhere) flush() error                { return nil }
func (*nowhere) giveUp(int64) bool           { return false }
func (*nowhere) finish(*spool, *spool) error { return nil }
func (*nowhere) publish() error              { return nil }
func (*nowhere) abandon(bool) string         { return "" }
