package lint

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/excerpt"
	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// citations holds a report's evidence by file and line.
type citations map[string]map[int][]*bundle.Evidence

func citationsOf(r *Report) citations {
	cited := citations{}
	add := func(evidence []bundle.Evidence) {
		for i, e := range evidence {
			if e.Line == 0 {
				continue
			}
			if cited[e.Path] == nil {
				cited[e.Path] = map[int][]*bundle.Evidence{}
			}
			cited[e.Path][e.Line] = append(cited[e.Path][e.Line], &evidence[i])
		}
	}
	for _, f := range r.Findings {
		add(f.Evidence)
		for _, s := range f.Suspects {
			if s.Subject.kind() != "secret" { // its neighbouring lines are its values
				add(s.Evidence)
			}
		}
	}
	return cited
}

// addExcerpts fails only when it is interrupted: a report is whole without them.
func addExcerpts(ctx context.Context, path string, r *Report, opts Options) error {
	cited := citationsOf(r)
	if info, err := os.Stat(path); len(cited) == 0 || err != nil || !info.IsDir() && !info.Mode().IsRegular() {
		return ctx.Err()
	}
	holders := map[string]bool{}
	for file := range cited {
		for i, c := range file + "!" {
			if c == '!' {
				holders[file[:i]] = true
			}
		}
	}
	reader := excerpt.Reader{Before: opts.Excerpts, After: opts.Excerpts}
	_, _ = archive.Walk(ctx, path, archive.Options{
		Limits: archive.LimitsOf(opts.Limits),
		Skip:   func(path string) bool { return !holders[cleanPath(path)] },
	}, func(entry archive.Entry) error {
		var err error
		if file := cleanPath(entry.Path); cited[file] != nil {
			err = excerptFrom(entry, &reader, cited[file])
			delete(cited, file)
		}
		if len(cited) == 0 {
			return errors.Join(err, fs.SkipAll)
		}
		return err
	})
	return ctx.Err()
}

func excerptFrom(entry archive.Entry, reader *excerpt.Reader, byLine map[int][]*bundle.Evidence) error {
	lines := map[int]string{}
	choose := excerpt.Numbered(slices.Max(slices.Collect(maps.Keys(byLine))), func(number int) bool { return byLine[number] != nil })
	err := reader.Read(textfile.NewReader(entry.Body), choose, func(line excerpt.Line) error {
		lines[line.Number] = abridge(line.Text, maxQuoteRunes)
		return nil
	})
	for number, all := range byLine {
		line, found := lines[number]
		if !found {
			continue
		}
		around := bundle.Excerpt{First: max(number-reader.Before, 1)}
		for n := around.First; n <= number+reader.After; n++ {
			if text, exists := lines[n]; exists {
				around.Lines = append(around.Lines, text)
			}
		}
		for _, e := range all {
			e.Excerpt = &bundle.Excerpt{First: around.First, Lines: around.Lines, Verbatim: strings.Contains(squeeze(line), squeeze(e.Text))}
		}
	}
	return err
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }
