package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/rewrite"
	"github.com/bundlelint/bundlelint/internal/pseudonym"
	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint"
)

// realNames is the --map flag, which undoes the pseudonyms of an anonymised bundle.
type realNames struct {
	path     string
	restorer *pseudonym.Replacer // nil without the flag
}

func (n *realNames) load() error {
	if n.path == "" {
		return nil
	}
	names, err := pseudonym.Load(n.path)
	if err != nil {
		return fmt.Errorf("--map: %w", err)
	}
	n.restorer = names.Restorer()
	return nil
}

// restoreText passes on standard input, such as a saved report or a reply, with real names.
func (n *realNames) restoreText(t terminal) error {
	if file, ok := t.in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return errors.New("--map: name an anonymised bundle, or give a report or a reply on standard input")
	}
	if err := n.load(); err != nil {
		return err
	}
	text, err := io.ReadAll(textfile.NewReader(t.in))
	if err != nil {
		return fmt.Errorf("reading standard input: %w", err)
	}
	if textfile.IsBinary(text) {
		return errors.New("--map: standard input is not text; to lint a bundle from there, add -")
	}
	_, err = io.WriteString(t.out, n.restorer.Replace(string(text)))
	return err
}

// restoreReport edits the report before it is formatted, so that each format still escapes and aligns its text.
func (n *realNames) restoreReport(report *lint.Report) {
	if n.restorer != nil && report != nil {
		rewrite.Strings(report, func(_, text string) string { return n.restorer.Replace(text) })
	}
}
