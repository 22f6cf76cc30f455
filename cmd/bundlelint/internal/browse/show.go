package browse

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/excerpt"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint"
)

// Viewer prints places in a bundle.
type Viewer struct {
	Input
	Out   io.Writer
	Paint Paint
	// Context is the number of lines on either side of a cited one.
	Context int
}

// List prints the path of every file.
func (v Viewer) List(ctx context.Context) error {
	return v.walk(ctx, func(entry archive.Entry) error {
		_, err := fmt.Fprintln(v.Out, printable(entry.Path))
		return err
	})
}

// place is a file, or the lines from first to last in it.
type place struct {
	path        string
	first, last int
}

// linesOfPlace also takes a line of grep's output, with its text.
var linesOfPlace = regexp.MustCompile(`^(.+?):(\d{1,9})(?:-(\d{1,9})|:.*)?$`)

func parsePlace(text string) (place, error) {
	parts := linesOfPlace.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return place{path: strings.TrimSpace(text)}, nil
	}
	first, _ := strconv.Atoi(parts[2])
	last, _ := strconv.Atoi(cmp.Or(parts[3], parts[2]))
	if first == 0 || last < first {
		return place{}, fmt.Errorf("%q: expected PATH:LINE or PATH:FIRST-LAST, with lines counted from 1", text)
	}
	return place{parts[1], first, last}, nil
}

// Show prints PATH, PATH:LINE or PATH:FIRST-LAST, or lists a folder. The path may lack its outer folders.
func (v Viewer) Show(ctx context.Context, cited string) error {
	wanted, err := parsePlace(cited)
	if err != nil {
		return err
	}
	var files, below, names []string
	found := false
	err = v.walk(ctx, func(entry archive.Entry) error {
		switch name := printable(entry.Path); {
		// A file's own name may end like a line number.
		case name == cited:
			wanted = place{path: name}
			fallthrough
		case name == wanted.path:
			found = true
			return cmp.Or(v.print(entry, wanted), fs.SkipAll)
		case strings.HasSuffix(segments(name), segments(wanted.path)):
			files = append(files, name)
		case within(name, wanted.path):
			below = append(below, name)
		default:
			names = append(names, path.Base(name))
		}
		return nil
	})
	switch {
	case found:
		return err
	case len(files) == 1:
		return v.Show(ctx, wanted.in(files[0]))
	case len(files) > 1:
		fmt.Fprintln(v.Out, strings.Join(files, "\n"))
		return fmt.Errorf("%d files end in %s: give more of the path", len(files), wanted.path)
	case len(below) > 0:
		fmt.Fprintln(v.Out, strings.Join(below, "\n"))
		return err
	case err != nil:
		return fmt.Errorf("no file %s was found, but %w", wanted.path, err)
	}
	if near := sift.Nearest(path.Base(wanted.path), names); near != "" {
		return fmt.Errorf("the bundle has no file %s; `show BUNDLE %s` finds one with a name like it", wanted.path, near)
	}
	return fmt.Errorf("the bundle has no file %s; `show BUNDLE` lists those that it has", wanted.path)
}

// in returns the same lines of another file, as they are cited.
func (p place) in(file string) string {
	switch p.first {
	case 0:
		return file
	case p.last:
		return fmt.Sprintf("%s:%d", file, p.first)
	}
	return fmt.Sprintf("%s:%d-%d", file, p.first, p.last)
}

// print writes a whole file as it is, so that it can be piped on, and numbers the lines of a part.
func (v Viewer) print(entry archive.Entry, p place) error {
	reader, seen := excerpt.Reader{Before: v.Context, After: v.Context, Form: v.formOf(entry.Path)}, false
	choose := excerpt.Numbered(cmp.Or(p.last, math.MaxInt), func(number int) bool { return number >= p.first })
	err := reader.Read(textfile.NewReader(entry.Body), choose, func(line excerpt.Line) error {
		if seen = true; p.first > 0 {
			return v.numbered(line, p.last)
		}
		_, err := fmt.Fprintln(v.Out, line.Text)
		return err
	})
	if err == nil && p.first > 0 && !seen {
		return fmt.Errorf("%s has fewer than %d lines", p.path, p.first)
	}
	return err
}

func (v Viewer) numbered(line excerpt.Line, last int) error {
	number := fmt.Sprintf("%*d", len(strconv.Itoa(last+v.Context)), line.Number)
	mark, text := " ", v.Paint.with(colorFaint, line.Text)
	if line.Chosen {
		mark, text = v.Paint.with(colorMatch, ">"), line.Text
	}
	_, err := fmt.Fprintln(v.Out, mark, v.Paint.with(colorNumber, number), "", text)
	return err
}

// Evidence prints all that a finding cites. The report must have been asked for excerpts.
func (v Viewer) Evidence(f *lint.Finding) error {
	fmt.Fprintf(v.Out, "%s %s [%s]\n", f.ID, f.Summary, f.Check)
	for _, e := range f.Evidence {
		fmt.Fprintf(v.Out, "\n%s\n", v.Paint.with(colorPath, strings.TrimSuffix(e.Path+":"+strconv.Itoa(e.Line), ":0")))
		if e.Excerpt == nil || !e.Excerpt.Verbatim {
			fmt.Fprintln(v.Out, "In short:", strings.ReplaceAll(e.Text, "\n", " "))
		}
		if e.Excerpt == nil {
			continue
		}
		for i, text := range e.Excerpt.Lines {
			if number := e.Excerpt.First + i; v.Context > 0 || number == e.Line {
				if err := v.numbered(excerpt.Line{Number: number, Text: text, Chosen: number == e.Line}, e.Line); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
