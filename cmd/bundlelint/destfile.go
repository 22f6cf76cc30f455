package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// destFile is the --dest-file flag. Status 2 does not tell a bad bundle from a run that broke off; the file's presence does.
type destFile string

// write gives run a terminal whose output becomes the file, if run ends with a status of its own.
func (d destFile) write(t terminal, run func(terminal) error) error {
	path := string(d)
	if path == "" || path == "-" {
		return run(t)
	}
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("--dest-file %s: it exists and is not a regular file", path)
	}
	// Two runs of one shard may write at once. merge passes over hidden files.
	partial := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+"."+rand.Text()+".partial")
	file, err := os.Create(partial)
	if err != nil {
		return fmt.Errorf("--dest-file %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(partial)
	defer file.Close()
	t.out = file
	ended := run(t)
	if _, isStatus := errors.AsType[status](ended); ended != nil && !isStatus {
		return ended
	}
	if err = errors.Join(file.Sync(), file.Close()); err == nil {
		err = os.Rename(partial, path)
	}
	return cmp.Or(writeError(err), ended)
}
