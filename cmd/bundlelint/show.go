package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/browse"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
)

const showHelp = `Print a place that a report cites, without unpacking the bundle.

  PATH:LINE, PATH:FIRST-LAST  those lines and their surroundings
  PATH                        the whole file, or the files in a folder
  F1, dns/no-resolver         all evidence of that finding, or of that check's findings
  (nothing)                   the bundle's files

PATH may lack its outer folders, as it does in reports.`

const showExamples = `  bundlelint show bundle.tar.gz F1
  bundlelint show bundle.tar.gz master-0/network/ss.txt:7 -C 10`

var findingID = regexp.MustCompile(`^[Ff]\d+$`)

type showOptions struct {
	browseOptions
	context int
}

func newShowCommand(t terminal, shared *lintOptions, root *cobra.Command) *cobra.Command {
	o := showOptions{browseOptions: browseOptions{lintOptions: shared}}
	command := &cobra.Command{
		Use: "show BUNDLE [PATH[:LINE] | FINDING]", GroupID: groupExplore, Short: "Print a cited place with its surroundings, or list the files",
		Long: showHelp, Example: showExamples,
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case len(args) == 0 || len(args) > 2:
				return errors.New("name a bundle, and at most one place in it (see show --help)")
			case o.context < 0:
				return fmt.Errorf("--context %d: expected 0 or more", o.context)
			}
			return o.open(command.Context(), args[0], t, func(s session) error { return o.show(command.Context(), s, args[1:], t) })
		},
	}
	command.Flags().IntVarP(&o.context, "context", "C", 5, "print `N` lines on either side")
	o.bind(command)
	o.bindSecrets(command.Flags())
	shareDiagnosisFlags(command, root)
	return command
}

func (o *showOptions) show(ctx context.Context, s session, places []string, t terminal) error {
	viewer := browse.Viewer{Input: s.in, Out: s.out, Paint: s.paint, Context: o.context}
	if len(places) == 0 {
		return readError(ctx, viewer.List(ctx))
	}
	if err := o.complete(); err != nil {
		return err
	}
	wanted := places[0]
	if !findingID.MatchString(wanted) && !slices.ContainsFunc(o.lint.Checks, func(c *lint.Check) bool { return c.ID == wanted }) {
		return readError(ctx, viewer.Show(ctx, wanted))
	}
	if o.showSecrets {
		return errors.New("--show-secrets needs a path: the evidence of a finding is always redacted")
	}
	o.lint.Excerpts = max(o.context, 1)
	result, err := o.lintOne(ctx, s.in.Path, t, nil)
	if err != nil {
		return err
	}
	shown := 0
	for i, f := range result.Findings {
		if !strings.EqualFold(f.ID, wanted) && f.Check != wanted {
			continue
		}
		if shown++; shown > 1 {
			fmt.Fprintln(s.out)
		}
		if err := viewer.Evidence(&result.Findings[i]); err != nil {
			return err
		}
	}
	if shown == 0 {
		return fmt.Errorf("%s is not among the bundle's %s", wanted, phrase.Count(len(result.Findings), "finding"))
	}
	return nil
}
