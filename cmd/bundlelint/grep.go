package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/browse"
)

const grepHelp = `Search every file of a bundle, nested and compressed ones too, and print path:line:text.

REGEXP is as for grep -E, with \d, \s, \w and \b. PATH is a file or folder, and may lack
its outer folders. Secrets are searched, but redacted in what is printed.

Exit status:
  0  a line was found
  1  none was
  2  an error, or a part of the bundle could not be read`

const grepExamples = `  bundlelint grep bundle.tar.gz -i 'address already in use'
  bundlelint grep bundle.tar.gz --host master-0 --unit kubelet --since 30m 'E\d{4}' --fold`

type grepOptions struct {
	browseOptions
	search  browse.Search
	context int
}

func newGrepCommand(t terminal, shared *lintOptions) *cobra.Command {
	o := grepOptions{browseOptions: browseOptions{lintOptions: shared}}
	command := &cobra.Command{
		Use: "grep BUNDLE REGEXP [PATH...]", GroupID: groupExplore, Short: "Search the bundle without unpacking it", Long: grepHelp, Example: grepExamples,
		RunE: func(command *cobra.Command, args []string) error {
			if err := o.take(args, command.Flags()); err != nil {
				return err
			}
			return o.open(command.Context(), args[0], t, func(s session) error {
				o.search.Input, o.search.Out, o.search.Paint = s.in, s.out, s.paint
				found, err := o.search.Run(command.Context())
				if err != nil || found {
					return readError(command.Context(), err)
				}
				if p := o.search.Pattern; !p.Fixed && slices.ContainsFunc(p.Expressions, func(e string) bool { return strings.Contains(e, `\|`) }) {
					t.complain(errors.New(`\| stands for the character here, as for grep -E; write | between alternatives`))
				}
				return status(1)
			})
		},
	}
	o.bindSearch(command.Flags())
	bindFilter(command.Flags(), &o.search.Filter)
	o.bind(command)
	o.bindSecrets(command.Flags())
	return command
}

func (o *grepOptions) bindSearch(flags *pflag.FlagSet) {
	s, p := &o.search, &o.search.Pattern
	flags.StringArrayVarP(&p.Expressions, "regexp", "e", nil, "search for this `REGEXP` (repeatable)")
	flags.BoolVarP(&p.Fixed, "fixed-strings", "F", false, "take REGEXP as plain text")
	flags.BoolVarP(&p.IgnoreCase, "ignore-case", "i", false, "ignore case")
	flags.BoolVarP(&p.Word, "word-regexp", "w", false, "match only whole words")
	flags.BoolVarP(&p.Line, "line-regexp", "x", false, "match only whole lines")
	flags.BoolVarP(&p.Invert, "invert-match", "v", false, "take the lines that do not match")
	flags.BoolVarP(&s.Count, "count", "c", false, "print only a count for each file")
	flags.BoolVarP(&s.FilesWith, "files-with-matches", "l", false, "print only the files that have a match")
	flags.BoolVarP(&s.FilesWithout, "files-without-match", "L", false, "print only the files that have none")
	flags.BoolVarP(&s.Quiet, "quiet", "q", false, "print nothing, and stop at the first match")
	flags.BoolVarP(&s.OnlyMatching, "only-matching", "o", false, "print only the parts that match")
	flags.BoolVarP(&s.NoPath, "no-filename", "h", false, "print no path and line number")
	flags.BoolVar(&s.Fold, "fold", false, "fold the lines into kinds, with count, first, last and where")
	flags.IntVarP(&s.Max, "max-count", "m", -1, "take at most `N` lines of each file")
	flags.IntVarP(&s.After, "after-context", "A", 0, "print `N` lines after each")
	flags.IntVarP(&s.Before, "before-context", "B", 0, "print `N` lines before each")
	flags.IntVarP(&o.context, "context", "C", 0, "print `N` lines on either side")
	flags.StringArrayVar(&s.Include, "include", nil, "search only the files whose name fits this `GLOB`")
	flags.StringArrayVar(&s.Exclude, "exclude", nil, "pass over the files whose name fits this `GLOB`")
	flags.Bool("help", false, "help for grep")
	// Fingers type these, and what they ask for is always so.
	for _, habit := range []string{"n line-number", "H with-filename", "r recursive", "R dereference-recursive", "E extended-regexp", "P perl-regexp"} {
		short, long, _ := strings.Cut(habit, " ")
		flags.BoolP(long, short, false, "")
		flags.Lookup(long).Hidden = true
	}
}

func (o *grepOptions) take(args []string, flags *pflag.FlagSet) error {
	s := &o.search
	if len(args) == 0 || len(args) == 1 && len(s.Pattern.Expressions) == 0 {
		return errors.New("name a bundle, and then what to search for (see grep --help)")
	}
	if s.Paths = args[1:]; len(s.Pattern.Expressions) == 0 {
		s.Pattern.Expressions, s.Paths = args[1:2], args[2:]
	}
	if least := min(s.Before, s.After, o.context); least < 0 {
		return fmt.Errorf("%d lines of context: expected 0 or more", least)
	}
	if s.Fold && (s.Count || s.FilesWith || s.FilesWithout || s.OnlyMatching) {
		return errors.New("--fold cannot go with -c, -l, -L or -o")
	}
	if !flags.Changed("before-context") {
		s.Before = o.context
	}
	if !flags.Changed("after-context") {
		s.After = o.context
	}
	return nil
}
