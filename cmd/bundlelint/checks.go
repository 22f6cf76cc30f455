package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report"
)

func newChecksCommand(t terminal, files *ruleFiles) *cobra.Command {
	formats, output := []string{"text", "json", "markdown"}, ""
	command := &cobra.Command{
		Use: "checks [PATTERN...]", GroupID: groupChecks, Short: "List the checks", Example: "  bundlelint checks 'dns/*'", ValidArgsFunction: files.completeIDs,
		RunE: func(_ *cobra.Command, patterns []string) error {
			if !slices.Contains(formats, output) {
				return fmt.Errorf("--output %q: expected %s", output, oneOf(formats))
			}
			if len(patterns) == 0 {
				patterns = []string{"*"}
			}
			chosen, err := files.matching(patterns)
			if err != nil {
				return err
			}
			return report.Catalog(t.out, chosen, output)
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "text", "`FORMAT` of the list: "+oneOf(formats))
	completeFlag(command, "output", fixedValues(formats))
	return command
}

func newExplainCommand(t terminal, files *ruleFiles) *cobra.Command {
	return &cobra.Command{
		Use: "explain CHECK...", GroupID: groupChecks, Short: "Say what a check looks for, what it needs and what it advises",
		Example: "  bundlelint explain network/host-port-conflict", ValidArgsFunction: files.completeIDs,
		RunE: func(_ *cobra.Command, patterns []string) error {
			if len(patterns) == 0 {
				return errors.New("name a check; `bundlelint checks` lists them")
			}
			chosen, err := files.matching(patterns)
			if err != nil {
				return err
			}
			width, isTerminal := terminalWidth(t.out)
			return report.Explain(t.out, chosen, report.TextOptions{Color: isTerminal && wantsColor(), Width: min(width, 100)})
		},
	}
}

func (files *ruleFiles) matching(patterns []string) ([]*lint.Check, error) {
	all, err := files.withBuiltIn()
	if err != nil {
		return nil, err
	}
	return lint.Select(all, patterns...)
}
