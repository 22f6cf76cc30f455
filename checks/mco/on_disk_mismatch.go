package mco

import (
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var changedFile = sift.Finder(`(?:(?:content|mode) mismatch for file|could not stat file):? "?(/[^\s":;]+)`)

func onDiskMismatch(settled *bundle.Pattern) finder.Finder {
	words := []string{"unexpected on-disk state", "content mismatch for file", "mode mismatch for file", "expected target osImageURL"}
	mismatch := &bundle.Pattern{Literals: words, ClearedBy: settled, Key: func(text string) (string, bool) { return changedFile(text), true }}
	return finder.Finder{
		ID:       "mco/on-disk-mismatch",
		Needs:    needs(),
		Patterns: []*bundle.Pattern{mismatch},
		Captures: "node pool",
		Find: func(p *lint.Pass, report finder.Report) {
			report(finder.Each(standing(p.Bundle, mismatch, 0), complaint.match)...)
		},
	}
}

// hideDiff drops the file's content, which follows its name and may be a pull secret or a key.
func hideDiff(e *bundle.Evidence) {
	e.Before, e.After = nil, nil
	if file := changedFile(strings.ReplaceAll(e.Text, `\`, "")); file != "" && strings.Contains(e.Text, "content mismatch") {
		if before, after, found := strings.Cut(e.Text, file); found && strings.HasPrefix(after, ":") {
			e.Text = before + file
		}
	}
}
