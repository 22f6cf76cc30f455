package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bundlelint/bundlelint/internal/phrase"
)

// Inputs are what a merge reads.
type Inputs struct {
	// Paths name files and folders, or Stdin with "-".
	Paths []string
	Stdin io.Reader
	// Outputs are the merge's own, and are not read where a folder holds them.
	Outputs []fs.FileInfo
}

func (m *Merged) readPath(ctx context.Context, path string, in Inputs) {
	if path == "-" {
		m.read("stdin", in.Stdin)
		return
	}
	files := []string{path}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		if files = m.filesBelow(path, in.Outputs); len(files) == 0 {
			m.lack(path, errors.New("the folder holds no file named *.json, *.jsonl or *.ndjson"))
		}
	}
	for _, name := range files {
		if ctx.Err() != nil {
			return
		}
		file, err := os.Open(name)
		if err != nil {
			m.lack(name, errors.Unwrap(err))
			continue
		}
		m.read(name, file)
		_ = file.Close()
	}
}

// filesBelow passes over what is hidden, as is a file that is still being written.
func (m *Merged) filesBelow(folder string, outputs []fs.FileInfo) (files []string) {
	_ = fs.WalkDir(os.DirFS(folder), ".", func(below string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, below)
		if err != nil {
			m.lack(path, errors.Unwrap(err))
			return nil
		}
		hidden := below != "." && strings.HasPrefix(entry.Name(), ".")
		info, _ := os.Stat(path)
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden, entry.IsDir(), slices.ContainsFunc(outputs, func(output fs.FileInfo) bool { return os.SameFile(info, output) }):
		case !slices.Contains([]string{".json", ".jsonl", ".ndjson"}, strings.ToLower(filepath.Ext(path))):
			m.PassedOver = append(m.PassedOver, path)
		case info != nil && !info.Mode().IsRegular():
			m.lack(path, errors.New("it is not a regular file"))
		default:
			files = append(files, path)
		}
		return nil
	})
	return files
}

// read keeps every whole report of a file, and tells of its first fault.
func (m *Merged) read(file string, r io.Reader) {
	file = filepath.Clean(file)
	var fault error
	kept := 0
	eachValue(r, func(value jsontext.Value, err error) {
		if err == nil {
			err = m.keepValue(file, value)
		}
		if fault = cmp.Or(fault, err); err == nil {
			kept++
		}
	})
	switch {
	case fault != nil && kept > 0:
		m.lack(file, fmt.Errorf("%w (%s read from it)", fault, phrase.Count(kept, "whole result")))
	case fault != nil:
		m.lack(file, fault)
	case kept == 0:
		m.empty = append(m.empty, file)
	}
}

func (m *Merged) keepValue(file string, value jsontext.Value) error {
	r, err := parse(value)
	if err != nil {
		return err
	}
	return m.keep(file, r)
}

func (m *Merged) lack(name string, cause error) {
	name = filepath.Clean(name)
	m.note(name, fmt.Errorf("%s: %w", name, cause))
}
