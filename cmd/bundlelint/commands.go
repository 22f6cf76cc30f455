package main

import (
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
)

// The tasks by which --help groups the commands.
const (
	groupDiagnose = "diagnose"
	groupExplore  = "explore"
	groupShare    = "share"
	groupChecks   = "checks"
)

// addGroups follows the adding of the commands, so that no group is shown empty.
func addGroups(root *cobra.Command) {
	for _, group := range []*cobra.Group{
		{ID: groupDiagnose, Title: "Ask another question:"},
		{ID: groupExplore, Title: "Check and continue a diagnosis:"},
		{ID: groupShare, Title: "Send a bundle:"},
		{ID: groupChecks, Title: "Learn about the checks:"},
	} {
		if slices.ContainsFunc(root.Commands(), func(c *cobra.Command) bool { return c.GroupID == group.ID }) {
			root.AddGroup(group)
		}
	}
}

// commandFor returns the command that takes args. A sole argument that names both
// a file and a command that needs a bundle is that file, as it was before there was such a command.
func commandFor(args []string, t terminal) *cobra.Command {
	root := newLintCommand(t)
	root.SetArgs(args)
	named, _, err := root.Find(args)
	if err != nil || named.GroupID == "" || named.GroupID == groupChecks {
		return root
	}
	// Flags that repeat would keep their values, so they are tried on another copy.
	trial := newLintCommand(terminal{out: io.Discard, err: io.Discard})
	if trial.ParseFlags(args) == nil && trial.Flags().NArg() == 1 {
		if _, err := os.Stat(named.Name()); err == nil {
			root.RemoveCommand(named)
		}
	}
	return root
}
