// Package browse lets a user look into a bundle without unpacking it: its files, places in them, and its timeline.
package browse

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/excerpt"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Input is a bundle that can be read more than once.
type Input struct {
	Path   string
	Limits bundle.Limits
	// ShowSecrets turns redaction off. Control characters are removed all the same.
	ShowSecrets bool
}

// walk returns what could not be read as an error, after visiting the rest. visit can end it with fs.SkipAll.
func (in Input) walk(ctx context.Context, visit func(archive.Entry) error) error {
	result, err := archive.Walk(ctx, in.Path, archive.Options{Limits: archive.LimitsOf(in.Limits)}, visit)
	if over, isOver := errors.AsType[*archive.LimitError](err); isOver {
		return &bundle.LimitError{Limit: over.Limit, Max: over.Max, Path: over.Path}
	}
	faults := slices.Concat(result.Damage, result.Unreadable)
	switch {
	case errors.Is(err, fs.SkipAll):
		return nil
	case err != nil || len(faults) == 0:
		return err
	case len(faults) == 1:
		return fmt.Errorf("%s was not read to its end: %w", faults[0].Path, faults[0].Err)
	}
	return fmt.Errorf("%s and %d more were not read to their ends: %w", faults[0].Path, len(faults)-1, faults[0].Err)
}

func (in Input) formOf(path string) excerpt.Form {
	if in.ShowSecrets {
		return excerpt.WithSecrets
	}
	if content := layout.Classify(path).Content; content == layout.Journal || content == layout.ContainerLog {
		return excerpt.RedactedLog
	}
	return excerpt.Redacted
}

// printable is a path as reports cite it.
func printable(path string) string { return strings.ReplaceAll(redact.Printable(path), "\n", " ") }

// segments puts a slash around each part of a path, so that parts are only found whole.
func segments(path string) string {
	return "/" + strings.Trim(strings.TrimPrefix(strings.NewReplacer("!", "/", `\`, "/").Replace(path), "./"), "/") + "/"
}

// within reports whether part names the file at path or a folder above it. Reports leave out the outer folders, and so may part.
func within(path, part string) bool {
	return part == "." || strings.Contains(segments(path), segments(part))
}

// Paint colours text, or does not.
type Paint bool

// The parameters of SGR escape sequences, as grep has them.
const (
	colorPath   = "35"
	colorNumber = "32"
	colorMatch  = "1;31"
	colorFaint  = "2"
)

func (p Paint) with(color, text string) string {
	if !p || text == "" {
		return text
	}
	return "\x1b[" + color + "m" + text + "\x1b[0m"
}
