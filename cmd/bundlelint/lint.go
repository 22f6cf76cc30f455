package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/fleet"
	"github.com/bundlelint/bundlelint/internal/version"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/report"
)

const lintHelp = `Read a bundle offline and name the root cause, with evidence and a fix.

BUNDLE is an archive, a directory, a single file, or - for standard input.
Several are linted in parallel, and a table of their root causes follows.

Exit status:
  0  nothing at or above --fail-on
  1  findings
  2  could not lint: usage, unreadable input, nothing recognised, over a limit
  3  no such findings, but inconclusive: the bundle is cut short, corrupt or incomplete`

const lintExamples = `  bundlelint must-gather.tar.gz
  bundlelint -o html bundle.tar.gz > report.html
  bundlelint --only 'dns/*' log-bundle.tar.gz
  bundlelint runs/*.tar.gz
  bundlelint --shard 0/4 -o json runs/*.tar.gz > shard-0.json`

func failOnValues() []string { return []string{"error", "warning", "info", "never"} }

type lintOptions struct {
	output, failOn, now, config string
	verbose                     bool
	jobs                        int
	many                        manyOptions
	dest                        destFile
	rules                       ruleFiles
	names                       realNames
	lint                        lint.Options
}

func newLintCommand(t terminal) *cobra.Command {
	var o lintOptions
	command := &cobra.Command{
		Use: "bundlelint [flags] BUNDLE...", Long: lintHelp, Example: lintExamples, Version: version.String(),
		SilenceErrors: true, SilenceUsage: true, Args: cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, bundles []string) error { return o.run(command, bundles, t) },
	}
	command.SetOut(t.out)
	command.SetErr(t.err)
	o.bind(command)
	command.AddCommand(newUpgradeCommand(&o, command))
	command.AddCommand(newServeCommand(t), newShellCommand(t))
	command.AddCommand(newChecksCommand(t, &o.rules), newExplainCommand(t, &o.rules))
	command.AddCommand(newShowCommand(t, &o, command), newGrepCommand(t, &o), newTimelineCommand(t, &o, command))
	command.AddCommand(newAnonymizeCommand(t, &o, command))
	command.AddCommand(newDiffCommand(t, &o.rules), newMergeCommand(t, &o, command))
	addGroups(command)
	return command
}

func (o *lintOptions) run(command *cobra.Command, named []string, t terminal) error {
	bundles, err := o.many.complete(command, named, o.output, t)
	if err != nil {
		return err
	}
	if len(bundles) == 0 && o.names.path != "" {
		return o.dest.write(t, o.names.restoreText)
	}
	if err := o.validate(bundles); err != nil {
		return err
	}
	if err := o.complete(); err != nil {
		return err
	}
	return o.dest.write(t, func(t terminal) error {
		if len(bundles) == 1 && !o.many.isList() {
			return o.runOne(command.Context(), bundles[0], t)
		}
		return o.runMany(command.Context(), bundles, t)
	})
}

func (o *lintOptions) bind(command *cobra.Command) {
	command.PersistentFlags().StringArrayVar((*[]string)(&o.rules), "rules", nil, "add the YAML rules in this `FILE` or directory (repeatable)")
	flags := command.Flags()
	flags.StringVarP(&o.output, "output", "o", "text", "`FORMAT` of the report: "+oneOf(report.Formats()))
	flags.StringVar(&o.failOn, "fail-on", "error", "lowest `SEVERITY` that gives exit status 1: "+oneOf(failOnValues()))
	flags.StringVar(&o.now, "now", "", "judge ages against this `TIME` (RFC 3339) instead of the bundle's own")
	flags.BoolVarP(&o.verbose, "verbose", "v", false, "show every finding in full, and every check that could not run")
	flags.StringSliceVar(&o.lint.Only, "only", nil, "run only these `CHECKS`: ids or patterns such as 'dns/*'")
	flags.StringSliceVar(&o.lint.Skip, "skip", nil, "do not run these `CHECKS`")
	flags.StringVar(&o.config, "config", "", "silence the findings listed in this `FILE`")
	flags.StringVar(&o.names.path, "map", "", "show the real names from this `FILE` of anonymize; with no BUNDLE, in the text on standard input")
	flags.IntVarP(&o.jobs, "jobs", "j", min(runtime.GOMAXPROCS(0), 4), "lint at most `N` bundles at a time")
	flags.StringVar((*string)(&o.dest), "dest-file", "", "write the report to this `FILE`, which appears only when it is whole")
	o.many.bind(flags)
	bindLimits(flags, &o.lint.Limits)
	completeFlag(command, "output", fixedValues(report.Formats()))
	completeFlag(command, "fail-on", fixedValues(failOnValues()))
	completeFlag(command, "only", o.rules.completePatterns)
	completeFlag(command, "skip", o.rules.completePatterns)
}

func oneOf(values []string) string {
	return strings.Join(values[:len(values)-1], ", ") + " or " + values[len(values)-1]
}

func (o *lintOptions) validate(bundles []string) error {
	stdin := slices.Index(bundles, "-")
	switch {
	case len(bundles) == 0:
		return errors.New("name a bundle: an archive, a directory, a file, or - for standard input (see --help)")
	case stdin >= 0 && slices.Contains(bundles[stdin+1:], "-"):
		return errors.New("standard input can be read only once")
	case !slices.Contains(report.Formats(), o.output):
		return fmt.Errorf("--output %q: expected %s", o.output, oneOf(report.Formats()))
	case !slices.Contains(failOnValues(), o.failOn):
		return fmt.Errorf("--fail-on %q: expected %s", o.failOn, oneOf(failOnValues()))
	case o.jobs < 1:
		return fmt.Errorf("--jobs %d: expected 1 or more", o.jobs)
	}
	return validateLimits(o.lint.Limits)
}

func (o *lintOptions) complete() (err error) {
	if o.now != "" {
		if o.lint.Now, err = time.Parse(time.RFC3339, o.now); err != nil {
			return fmt.Errorf("--now %q: expected a time such as 2024-05-01T10:00:00Z", o.now)
		}
	}
	if o.lint.Checks, err = o.rules.withBuiltIn(); err != nil {
		return err
	}
	if o.config != "" {
		if o.lint.Silences, err = loadConfig(o.config, o.lint.Checks); err != nil {
			return err
		}
	}
	if err := o.names.load(); err != nil {
		return err
	}
	return o.lint.Validate()
}

func (o *lintOptions) runOne(ctx context.Context, path string, t terminal) error {
	bar := startProgress(ctx, t.err, 1)
	result, err := o.lintGuarded(ctx, path, t, bar.tracker(0))
	bar.stop()
	if err != nil {
		return err
	}
	result.Bundle.Path = recordedPath(path)
	if err := report.Write(t.out, result, o.reportOptions(t)); err != nil {
		return writeError(err)
	}
	return status(o.statusOf(result))
}

// lintOne returns an error that names the bundle.
func (o *lintOptions) lintOne(ctx context.Context, path string, t terminal, progress func(done, total int64)) (result *lint.Report, err error) {
	opts, source := o.lint, path
	if opts.Progress = progress; o.output == "html" {
		opts.Timeline, opts.Excerpts = true, report.PageContext
		var remove func()
		if source, remove, err = t.rereadable(ctx, path, opts.Limits); err != nil {
			return nil, readError(ctx, err)
		}
		defer remove()
	}
	if path == "-" {
		path = "stdin"
	}
	if source == "-" {
		result, err = lint.RunReader(ctx, path, t.in, opts)
	} else {
		result, err = lint.Run(ctx, source, opts)
	}
	_, isOver := errors.AsType[*bundle.LimitError](err)
	if err != nil && (isOver || errors.Is(err, bundle.ErrUnrecognised) || !strings.Contains(err.Error(), path)) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	if errors.Is(err, bundle.ErrUnrecognised) && o.names.path != "" {
		err = fmt.Errorf("%w; to read a report or a reply with real names, give it on standard input and name no bundle", err)
	}
	o.names.restoreReport(result)
	return result, readError(ctx, err)
}

var errInterrupted = errors.New("interrupted")

func (o *lintOptions) reportOptions(t terminal) report.Options {
	text := report.TextOptions{Verbose: o.verbose}
	if width, isTerminal := terminalWidth(t.out); isTerminal {
		text.Color, text.Width = wantsColor(), min(width, 140)
	}
	return report.Options{Format: o.output, Text: text, Checks: o.lint.Checks, FailOn: lint.Severity(o.failOn), Aside: t.err}
}

func (o *lintOptions) statusOf(result *lint.Report) int {
	fails := func(f lint.Finding) bool { return f.Severity.AtLeast(lint.Severity(o.failOn)) }
	switch {
	case fleet.Failure(result) != nil:
		return exitCannotLint
	case o.failOn != "never" && slices.ContainsFunc(result.Findings, fails):
		return exitFindings
	case len(result.Incomplete) > 0:
		return exitInconclusive
	}
	return exitClean
}
