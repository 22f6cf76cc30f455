package browse

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/excerpt"
	"github.com/bundlelint/bundlelint/internal/textfile"
)

// Search is one run of grep.
type Search struct {
	Input
	Pattern Pattern
	Filter  Filter
	// Paths are the files and folders to search, if not all. Include and Exclude are globs of files' names.
	Paths, Include, Exclude []string
	Before, After           int
	// Max bounds the hits in one file; it is negative for no bound.
	Max int

	Count, FilesWith, FilesWithout, Quiet, OnlyMatching, NoPath, Fold bool
	Out                                                               io.Writer
	Paint                                                             Paint
}

type searcher struct {
	Search
	matcher *matcher
	sources *sources
	reader  excerpt.Reader
	kinds   lineKinds
	// searched counts the files, and found says whether any had a hit.
	searched int
	found    bool
	// last is the place of the last line that was printed.
	last place
}

// Run prints the hits, and reports whether there were any. There can be some beside an error.
func (search Search) Run(ctx context.Context) (found bool, err error) {
	s := &searcher{Search: search}
	if err := cmp.Or(s.Filter.Validate(), validateGlobs("include", s.Include), validateGlobs("exclude", s.Exclude)); err != nil {
		return false, err
	}
	if s.matcher, err = s.Pattern.compile(); err != nil {
		return false, err
	}
	if !s.Filter.isZero() {
		if s.sources, err = s.Input.sources(ctx, s.Filter); err != nil {
			return false, err
		}
	}
	if !s.counting() && !s.OnlyMatching && !s.Fold {
		s.reader.Before, s.reader.After = s.Before, s.After
	}
	err = s.walk(ctx, s.visit)
	s.kinds.print(s.Out, s.Paint, s.sources)
	if err == nil && s.sources != nil && !s.found {
		err = s.sources.unmatched()
	}
	if err == nil && s.searched == 0 && s.sources == nil {
		err = fmt.Errorf("%s has no such file to search; `show` lists its files", s.Path)
	}
	return s.found, err
}

func (s *searcher) counting() bool { return s.Count || s.FilesWith || s.FilesWithout || s.Quiet }

func (s *searcher) wants(name string) bool {
	base := path.Base(name[strings.LastIndexByte(name, '!')+1:])
	return (len(s.Include) == 0 || fitsAny(s.Include, base)) && !fitsAny(s.Exclude, base) &&
		(len(s.Paths) == 0 || slices.ContainsFunc(s.Paths, func(part string) bool { return within(name, part) }))
}

func (s *searcher) visit(entry archive.Entry) error {
	name := printable(entry.Path)
	var file *source
	if s.sources != nil {
		if file = s.sources.of(entry.Path); file == nil {
			return nil
		}
	}
	if !s.wants(name) {
		return nil
	}
	s.searched++
	if s.reader.Form = s.formOf(entry.Path); s.counting() {
		s.reader.Form = excerpt.NoText
	}
	h := &hits{searcher: s, file: file, most: s.Max}
	if (s.FilesWith || s.FilesWithout || s.Quiet) && s.Max != 0 {
		h.most = 1
	}
	err := s.reader.Read(textfile.NewReader(entry.Body), h.choose, func(line excerpt.Line) error {
		if s.counting() || h.binary {
			return nil
		}
		return s.print(name, line)
	})
	s.found = s.found || (h.count > 0) != s.FilesWithout
	return cmp.Or(s.conclude(name, h), err)
}

// hits chooses the lines of one file.
type hits struct {
	*searcher
	file        *source
	count, most int
	binary      bool
}

func (h *hits) choose(b excerpt.Block) (starts []int, done bool) {
	const head = 4 << 10
	for _, start := range h.matcher.lines(b.Text[b.From:]) {
		if h.count != h.most && (h.file == nil || h.file.admitsLine(b.Text, b.From+start)) {
			starts, h.count = append(starts, b.From+start), h.count+1
		}
	}
	if len(starts) > 0 && len(starts) == h.count {
		h.binary = textfile.IsBinary(b.Text[:min(len(b.Text), head)])
	}
	return starts, h.count == h.most
}

func (s *searcher) conclude(name string, h *hits) (err error) {
	switch name = s.Paint.with(colorPath, name); {
	case s.Quiet && h.count > 0:
		return fs.SkipAll
	case s.Quiet:
	case s.FilesWith || s.FilesWithout:
		if (h.count > 0) == s.FilesWith {
			_, err = fmt.Fprintln(s.Out, name)
		}
	case s.Count && s.NoPath:
		_, err = fmt.Fprintln(s.Out, h.count)
	case s.Count:
		_, err = fmt.Fprintf(s.Out, "%s:%d\n", name, h.count)
	case h.binary:
		_, err = fmt.Fprintf(s.Out, "Binary file %s matches\n", name)
	}
	return err
}

func (s *searcher) print(name string, line excerpt.Line) error {
	if s.Fold {
		s.kinds.add(name, line)
		return nil
	}
	var out strings.Builder
	if s.reader.Before+s.reader.After > 0 && s.last.path != "" && (name != s.last.path || line.Number > s.last.first+1) {
		out.WriteString("--\n")
	}
	s.last = place{path: name, first: line.Number}
	prefix, separator := "", "-"
	if line.Chosen {
		separator = ":"
	}
	if !s.NoPath {
		prefix = s.Paint.with(colorPath, name) + separator + s.Paint.with(colorNumber, strconv.Itoa(line.Number)) + separator
	}
	var parts [][]int
	if line.Chosen && (s.OnlyMatching || bool(s.Paint)) {
		parts = s.matcher.parts(line.Text)
	}
	if s.OnlyMatching {
		for _, part := range parts {
			out.WriteString(prefix + s.Paint.with(colorMatch, line.Text[part[0]:part[1]]) + "\n")
		}
	} else {
		out.WriteString(prefix)
		at := 0
		for _, part := range parts {
			out.WriteString(line.Text[at:part[0]] + s.Paint.with(colorMatch, line.Text[part[0]:part[1]]))
			at = part[1]
		}
		out.WriteString(line.Text[at:] + "\n")
	}
	_, err := io.WriteString(s.Out, out.String())
	return err
}
