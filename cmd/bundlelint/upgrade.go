package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/bundlelint/bundlelint/lint"
)

const upgradeHelp = `Say whether the cluster of a bundle is ready to update: what would block, stall or
endanger the update, and what could not be checked.

Exit status:
  0  nothing was found to block or stall it
  1  something would; with --fail-on warning, also something that endangers it
  2  could not read the bundle, or usage
  3  nothing was found, but the bundle lacks too much to tell`

const upgradeExamples = `  bundlelint upgrade must-gather.tar.gz
  bundlelint upgrade must-gather.tar.gz --to 4.17.3 -o markdown`

// newUpgradeCommand shares the lint's options and flags, since it is a lint with a plan.
func newUpgradeCommand(o *lintOptions, lintCommand *cobra.Command) *cobra.Command {
	var plan lint.Plan
	command := &cobra.Command{
		Use: "upgrade BUNDLE [--to VERSION]", Short: "Say whether the cluster is ready to update", Long: upgradeHelp, Example: upgradeExamples,
		GroupID: groupDiagnose,
		RunE: func(command *cobra.Command, bundles []string) error {
			switch {
			case len(bundles) > 1:
				return errors.New("name one bundle, and give the version with --to")
			case command.Flags().Changed("to") && plan.To == "":
				return errors.New("--to is empty: expected a release such as 4.17.3, or a minor version such as 4.17")
			}
			o.lint.Plan = &plan
			return lintCommand.RunE(command, bundles)
		},
	}
	command.Flags().StringVar(&plan.To, "to", "", "the `VERSION` to update to, such as 4.17.3 or 4.17 (default: the requested release, else the next minor version)")
	command.Flags().AddFlagSet(lintCommand.LocalNonPersistentFlags())
	return command
}
