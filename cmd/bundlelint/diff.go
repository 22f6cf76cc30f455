package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/diff"
	"github.com/bundlelint/bundlelint/lint/report"
)

const diffHelp = `Compare two bundles of one cluster, of any kinds.

It shows the findings that are new, gone and still there; versions, nodes and
operators that changed; changes of configuration by field; and new kinds of
error line. What only one bundle collected is listed apart, and is no change.

Exit status:
  0  no new finding at or above --fail-on
  1  a new finding
  2  could not compare: usage, unreadable input, nothing recognised, over a limit
  3  no such finding, but inconclusive: a bundle is cut short, corrupt or incomplete`

func newDiffCommand(t terminal, rules *ruleFiles) *cobra.Command {
	o := lintOptions{jobs: 1}
	command := &cobra.Command{
		Use: "diff OLD NEW", Short: "Show what changed between two bundles", Long: diffHelp, GroupID: groupDiagnose,
		Example: "  bundlelint diff before.tar.gz after.tar.gz",
		RunE: func(command *cobra.Command, bundles []string) error {
			if len(bundles) != 2 {
				return errors.New("name two bundles, the old one first (see --help)")
			}
			if !slices.Contains(report.DiffFormats(), o.output) {
				return fmt.Errorf("--output %q: expected %s", o.output, oneOf(report.DiffFormats()))
			}
			if err := o.validate(bundles); err != nil {
				return err
			}
			o.rules = *rules
			if err := o.complete(); err != nil {
				return err
			}
			return o.runDiff(command.Context(), bundles, t)
		},
	}
	flags := command.Flags()
	flags.StringVarP(&o.output, "output", "o", "text", "`FORMAT` of the comparison: "+oneOf(report.DiffFormats()))
	flags.StringVar(&o.failOn, "fail-on", "error", "lowest `SEVERITY` of a new finding that gives exit status 1: "+oneOf(failOnValues()))
	flags.BoolVarP(&o.verbose, "verbose", "v", false, "show every change in full, and routine ones")
	flags.StringSliceVar(&o.lint.Only, "only", nil, "run only these `CHECKS`: ids or patterns such as 'dns/*'")
	flags.StringSliceVar(&o.lint.Skip, "skip", nil, "do not run these `CHECKS`")
	flags.StringVar(&o.config, "config", "", "silence the findings listed in this `FILE`")
	bindLimits(flags, &o.lint.Limits)
	completeFlag(command, "output", fixedValues(report.DiffFormats()))
	completeFlag(command, "fail-on", fixedValues(failOnValues()))
	completeFlag(command, "only", rules.completePatterns)
	completeFlag(command, "skip", rules.completePatterns)
	return command
}

func (o *lintOptions) runDiff(ctx context.Context, paths []string, t terminal) error {
	bar := startProgress(ctx, t.err, len(paths))
	defer bar.stop()
	var sides [2]*diff.Side
	for i, path := range paths {
		var err error
		sides[i], err = diff.Read(o.lint, func(opts lint.Options) (*lint.Report, error) {
			one := lintOptions{lint: opts}
			return one.lintOne(ctx, path, t, bar.tracker(i))
		})
		if bar.finished(i); err != nil {
			return err
		}
	}
	result := diff.Compare(sides[0], sides[1])
	bar.stop()
	names := bundleNames(paths)
	result.Old.Name, result.New.Name = names[0], names[1]
	if err := report.Diff(t.out, result, o.reportOptions(t)); err != nil {
		return fmt.Errorf("writing the comparison: %w", err)
	}
	fresh := &lint.Report{Incomplete: result.Incomplete}
	for _, f := range result.Findings {
		if f.State == diff.New {
			fresh.Findings = append(fresh.Findings, f.Finding)
		}
	}
	return status(o.statusOf(fresh))
}
