package anonymize

import (
	"archive/tar"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/s2"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/pseudonym"
	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/internal/textfile"
)

// maxObjects bounds a file of objects, which is held whole since it is redacted by its structure.
const maxObjects = 768 << 20

// An entry is a file's path, divided where it enters a nested archive.
type entry []string

// intake is the first pass.
type intake struct {
	*run
	spool   *tar.Writer
	surveys []*pseudonym.Survey // one for each worker, and one for the walk itself
	opened  map[string]bool     // paths that may be nested archives, since a file's own name can hold a !
	submit  func(size int, t task) error
}

func (r *run) spoolPath() string { return filepath.Join(r.work, "spool") }

// redactInput writes the spool, a tar of the input's text files without their secrets, and surveys them.
func (r *run) redactInput(ctx context.Context) (*pseudonym.Survey, error) {
	file, err := os.OpenFile(r.spoolPath(), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	packed := s2.NewWriter(file, s2.WriterConcurrency(1))
	in := &intake{run: r, spool: tar.NewWriter(packed), opened: map[string]bool{}}
	for range workers() + 1 {
		in.surveys = append(in.surveys, pseudonym.NewSurvey())
	}
	if err := inParallel(ctx, in.walk); err != nil {
		return nil, err
	}
	if err := errors.Join(in.spool.Close(), packed.Close(), file.Close()); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", r.Dest, err)
	}
	if len(r.entries) == 0 {
		return nil, fmt.Errorf("%s holds no text that could be anonymised", r.Input)
	}
	survey := in.surveys[0]
	for _, other := range in.surveys[1:] {
		survey.Merge(other)
	}
	for _, word := range r.Words {
		survey.Add(pseudonym.Word, word)
	}
	return survey, nil
}

func (in *intake) walk(ctx context.Context, submit func(int, task) error) (err error) {
	in.submit = submit
	opts := archive.Options{Limits: in.Limits, Skip: func(path string) bool {
		in.opened[path] = true
		return false
	}}
	var walked archive.Result
	if in.Stream != nil {
		walked, err = archive.WalkReader(ctx, in.Input, in.Stream, opts, in.visit)
	} else {
		walked, err = archive.Walk(ctx, in.Input, opts, in.visit)
	}
	in.result.damage, in.result.unreadable = walked.Damage, walked.Unreadable
	return err
}

func (in *intake) split(path string) (parts entry) {
	delete(in.opened, path)
	from := 0
	for i := range len(path) {
		if path[i] == '!' && in.opened[path[:i]] {
			parts, from = append(parts, path[from:i]), i+1
		}
	}
	return append(parts, path[from:])
}

func (in *intake) visit(e archive.Entry) error {
	parts, meaning := in.split(e.Path), layout.Classify(e.Path)
	body := textfile.NewReader(e.Body)
	text, whole, readErr := hold(body, e.Size, maxHeld)
	if head := text[:min(len(text), 4096)]; !isExport(text) && textfile.IsBinary([]byte(head)) || pseudonym.IsMap(head) {
		in.result.leftOut = append(in.result.leftOut, e.Path)
		return nil
	}
	if !whole && holdsObjects(meaning, text) {
		var rest string
		if rest, whole, readErr = hold(body, maxHeld, maxObjects); !whole {
			return fmt.Errorf("%s is a file of objects that is larger than %d MiB", e.Path, maxObjects>>20)
		}
		text += rest
	}
	if !whole {
		return in.stream(e.Path, parts, isExport(text), io.MultiReader(strings.NewReader(text), body))
	}
	if readErr != nil { // the walk records it
		if !isLog(meaning) && meaning.Content != layout.Objects && meaning.Content != layout.Unknown {
			return nil // half a resolv.conf would show as missing what was only lost
		}
		text = text[:strings.LastIndexByte(text, '\n')+1] // half a name would not be known
	}
	return in.submit(len(text), func(worker int) func() error {
		clean := editText(text, func(piece string) string {
			if piece = withPlainMessages(piece); isLog(meaning) || isExport(text) {
				piece = redact.Text(piece)
			} else {
				piece = redact.File(e.Path, piece, in.names.Key())
			}
			in.surveys[worker].Read(piece)
			return piece
		})
		surveyPath(in.surveys[worker], e.Path, meaning, clean)
		return func() error { return in.store(e.Path, parts, int64(len(clean)), strings.NewReader(clean)) }
	})
}

func isLog(m layout.Meaning) bool {
	return m.Content == layout.Journal || m.Content == layout.ContainerLog || m.Content == layout.SerialLog || m.Content == layout.InstallerLog
}

func holdsObjects(m layout.Meaning, head string) bool {
	head = strings.TrimLeft(head[:min(len(head), 64)], "-\n")
	return m.Content == layout.Objects || !isLog(m) && (strings.HasPrefix(head, "apiVersion:") || strings.HasPrefix(head, "{\n"))
}

// stream takes a file that is too large to hold.
func (in *intake) stream(path string, parts entry, export bool, body io.Reader) error {
	clean, survey := &buffer{dir: in.work}, in.surveys[workers()]
	var err error
	if export {
		err = editStream(clean, damageMarked{body}, redact.Text)
	} else {
		// The writer remembers from one piece to the next that a key or a diff goes on.
		redacted := redact.NewWriter(clean)
		err = editStream(redacted, damageMarked{body}, withPlainMessages)
		err = cmp.Or(redacted.Close(), err)
	}
	if errors.Is(err, errDamage) {
		err = nil
	}
	err = cmp.Or(err, editStream(io.Discard, clean.reader(), func(piece string) string {
		survey.Read(piece)
		return ""
	}))
	if err != nil {
		clean.discard()
		return fmt.Errorf("cannot write %s: %w", in.Dest, err)
	}
	surveyPath(survey, path, layout.Classify(path), "")
	return in.submit(maxHeld, func(int) func() error {
		return func() error {
			defer clean.discard()
			return in.store(path, parts, clean.size, clean.reader())
		}
	})
}

// errDamage is a failure to read the input, which the walk records. Unlike one to write, it does not end the run.
var errDamage = errors.New("the input is damaged")

type damageMarked struct{ r io.Reader }

func (d damageMarked) Read(p []byte) (int, error) {
	n, err := d.r.Read(p)
	if err != nil && err != io.EOF { // a wrapped EOF is damage
		err = errDamage
	}
	return n, err
}

func (in *intake) store(path string, parts entry, size int64, body io.Reader) error {
	in.entries = append(in.entries, parts)
	err := in.spool.WriteHeader(&tar.Header{Typeflag: tar.TypeReg, Name: path, Size: size})
	if err == nil {
		_, err = io.Copy(in.spool, body)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", in.Dest, err)
	}
	return nil
}

func (r *run) readSpool(read func(io.Reader) error) error {
	file, err := os.Open(r.spoolPath())
	if err != nil {
		return err
	}
	defer file.Close()
	return read(s2.NewReader(file))
}
