package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// rereadable returns a path at which a bundle can be read more than once. Standard input
// or a pipe is saved in a private folder for that, which remove takes away, as does the end of ctx.
func (t terminal) rereadable(ctx context.Context, path string, limits bundle.Limits) (saved string, remove func(), err error) {
	name, stream := "stdin", t.in
	if path != "-" {
		if info, err := os.Stat(path); err != nil || info.IsDir() || info.Mode().IsRegular() {
			return path, func() {}, nil // the reader of bundles words that error
		}
		pipe, err := os.Open(path)
		if err != nil {
			return "", nil, err
		}
		defer pipe.Close()
		name, stream = filepath.Base(path), pipe
	}
	dir, err := os.MkdirTemp("", "bundlelint-")
	if err != nil {
		return "", nil, fmt.Errorf("saving %s: %w", name, err)
	}
	remove = func() { _ = os.RemoveAll(dir) }
	context.AfterFunc(ctx, remove)
	saved = filepath.Join(dir, name)
	if err := save(saved, stream, limits.ExpandedSize); err != nil {
		remove()
		return "", nil, fmt.Errorf("saving %s: %w", name, err)
	}
	return saved, remove, nil
}

func save(path string, stream io.Reader, limit int64) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	n, err := io.Copy(file, io.LimitReader(stream, limit+1))
	if n > limit {
		err = &bundle.LimitError{Limit: "expanded-size", Max: limit, Path: filepath.Base(path)}
	}
	return errors.Join(err, file.Close())
}

// readError words the failure of reading a bundle for the user.
func readError(ctx context.Context, err error) error {
	over, isOver := errors.AsType[*bundle.LimitError](err)
	switch {
	case err != nil && ctx.Err() != nil:
		return errInterrupted
	case isOver:
		return fmt.Errorf("%w; raise it with --max-%s", err, over.Limit)
	}
	return err
}
