// Package anonymize writes a copy of a bundle without its secrets, and with pseudonyms for what identifies its site.
//
// A name can be told only where it stands in a telling place, but must be replaced everywhere. So the input is
// first redacted into a spool and surveyed, then the spool is written out with pseudonyms, and the result is searched.
package anonymize

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/pseudonym"
)

// Options say what to read and where to write.
type Options struct {
	// Input is an archive, a directory or a file. With Stream set it is only a name.
	Input  string
	Stream io.Reader
	// Dest and Map are files; see MapBeside.
	Dest, Map string
	// Unpacked makes Dest a directory that holds the files themselves.
	Unpacked bool
	// Words are replaced wherever they stand, in any case.
	Words  []string
	Limits archive.Limits
}

// MapBeside returns the name of a destination's map, for a user who has named none.
func MapBeside(dest string) string {
	if archive.IsCompressedName(dest) || strings.HasSuffix(dest, ".zip") {
		dest = strings.TrimSuffix(dest, filepath.Ext(dest))
	}
	return strings.TrimSuffix(dest, ".tar") + ".private-map.json"
}

// Validate finds the mistakes that need no reading of the input.
func (o Options) Validate() error {
	for _, word := range o.Words {
		if len(word) < 3 || strings.ContainsAny(word, "\r\n") {
			return fmt.Errorf("the word %q cannot be replaced: it must have 3 characters or more, on one line", word)
		}
	}
	if _, err := os.Lstat(o.Dest); err == nil {
		return fmt.Errorf("%s exists already, and is not overwritten", o.Dest)
	}
	for _, path := range []string{o.Dest, o.Map} {
		if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
			return fmt.Errorf("cannot write %s: there is no directory %s", path, filepath.Dir(path))
		}
		if o.Input != "" && o.Stream == nil && isWithin(path, o.Input) {
			return fmt.Errorf("%s would be part of the input %s, which is never changed: choose a place outside it", path, o.Input)
		}
	}
	if isWithin(o.Map, o.Dest) {
		return errors.New("the map must stay private, so it cannot have the bundle's name")
	}
	_, err := pseudonym.LoadOrNew(o.Map)
	return err
}

// isWithin reports whether path, which need not exist, is top or lies below it.
func isWithin(path, top string) bool {
	relative, err := filepath.Rel(realPath(top), realPath(path))
	return err == nil && filepath.IsLocal(relative)
}

func realPath(path string) string {
	path, _ = filepath.Abs(path) // without a working directory, the file cannot be written either
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	dir, _ := filepath.EvalSymlinks(filepath.Dir(path)) // likewise
	return filepath.Join(dir, filepath.Base(path))
}

// A run is one anonymisation.
type run struct {
	Options
	names *pseudonym.Map
	// work is a private directory beside the destination. Nothing in it holds a secret.
	work    string
	entries []entry // those of the spool, in its order
	result  Result
}

// Run writes the destination and the map. If it fails, nothing has the destination's name.
func Run(ctx context.Context, opts Options) (*Result, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	r := &run{Options: opts, result: Result{dest: opts.Dest, mapPath: opts.Map}}
	var err error
	if r.names, err = pseudonym.LoadOrNew(opts.Map); err != nil {
		return nil, err
	}
	if r.work, err = os.MkdirTemp(filepath.Dir(opts.Dest), ".anonymize-"); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", opts.Dest, err)
	}
	defer os.RemoveAll(r.work)

	survey, err := r.redactInput(ctx)
	if err != nil {
		return nil, err
	}
	collected, err := r.surveyFacts(ctx, survey)
	if err != nil {
		return nil, err
	}
	r.result.gaps = r.names.Assign(survey)
	if err := r.names.Save(); err != nil {
		return nil, err
	}
	replacer, partial := r.names.Replacer(), filepath.Join(r.work, "output")
	if err := r.writeOutput(ctx, partial, replacer, collected); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", opts.Dest, err)
	}
	r.result.counts = replacer.Counts()
	if err := r.verify(ctx, partial, replacer); err != nil {
		return nil, err
	}
	if opts.Unpacked {
		return &r.result, r.publishUnpacked(partial)
	}
	return &r.result, publish(partial, opts.Dest)
}

// publish links, since a rename would not refuse a name that appeared in the meantime.
func publish(partial, dest string) error {
	err := os.Link(partial, dest)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already, and is not overwritten", dest)
	}
	if err != nil { // not every file system has links
		return os.Rename(partial, dest)
	}
	return nil
}
