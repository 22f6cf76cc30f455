package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/fleet"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
)

const mergeHelp = `Join the JSON of many runs into the report that one run over all their bundles gives.

REPORT is a file from bundlelint -o json, a folder of such files, or - for standard input.
A result that is given twice counts once. Give the same --rules as the runs had.
JSON lacks the lines around evidence and most of the timeline, so HTML has less of both.

Exit status:
  0  nothing at or above --fail-on
  1  findings
  2  a bundle could not be linted, a file is cut off or no report, or a shard is missing
  3  no such findings, but a bundle is inconclusive`

const mergeExamples = `  bundlelint merge shard-*.json
  bundlelint merge -o html results/ > fleet.html`

func newMergeCommand(t terminal, o *lintOptions, lintCommand *cobra.Command) *cobra.Command {
	command := &cobra.Command{
		Use: "merge REPORT...", Short: "Join the JSON of many runs into one report by cause", Long: mergeHelp, Example: mergeExamples,
		GroupID: groupDiagnose,
		RunE: func(command *cobra.Command, inputs []string) error {
			if len(inputs) == 0 {
				return errors.New("name a file from bundlelint -o json, a folder of them, or - for standard input (see merge --help)")
			}
			if err := o.validate(inputs); err != nil {
				return err
			}
			if err := o.complete(); err != nil {
				return err
			}
			return o.dest.write(t, func(t terminal) error { return o.runMerge(command.Context(), inputs, t) })
		},
	}
	for _, name := range []string{"output", "fail-on", "verbose", "map", "dest-file"} {
		command.Flags().AddFlag(lintCommand.Flags().Lookup(name))
	}
	return command
}

func (o *lintOptions) runMerge(ctx context.Context, inputs []string, t terminal) error {
	merged, err := fleet.Merge(ctx, fleet.Inputs{Paths: inputs, Stdin: t.in, Outputs: o.outputFiles(t)})
	if err != nil {
		return readError(ctx, err)
	}
	defer merged.Close()
	if passed := merged.PassedOver; len(passed) > 0 {
		t.complain(fmt.Errorf("passed over %s not named *.json, *.jsonl or *.ndjson: %s", phrase.Count(len(passed), "file"), phrase.List(passed)))
	}
	batch, err := o.newBatch(t)
	if err != nil {
		return err
	}
	titles := map[string]string{}
	for _, check := range o.lint.Checks {
		titles[check.ID] = check.Title
	}
	err = merged.Each(ctx, bundleNames, func(result *lint.Report) error {
		o.names.restoreReport(result)
		result.Titles = titles
		return batch.add(ctx, result)
	})
	if err != nil {
		return readError(ctx, err)
	}
	return batch.end(ctx)
}

// outputFiles may lie among the inputs, as in: merge results/ > results/all.json.
func (o *lintOptions) outputFiles(t terminal) (files []fs.FileInfo) {
	if file, ok := t.out.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			files = append(files, info)
		}
	}
	if info, err := os.Stat(string(o.dest)); err == nil {
		files = append(files, info)
	}
	return files
}
