package main

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bundlelint/bundlelint/internal/mustgather"
)

// commandFor returns what the program is under the name by which it was started, ready to execute.
func commandFor(program string, args []string) *cobra.Command {
	name := strings.TrimSuffix(filepath.Base(program), ".exe")
	if name == mustgather.Program {
		cmd := newMustGatherCommand()
		cmd.SetArgs(args)
		return cmd
	}
	cmd := newCommand()
	cmd.AddCommand(newHookCommand(args))
	switch host, _, _ := strings.Cut(name, "-"); host {
	case "kubectl", "oc":
		cmd.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: host + " bundlegather"}
	case "kubectl_complete", "oc_complete":
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	}
	cmd.SetArgs(args)
	completeFlags(cmd)
	return cmd
}

// completeFlags tells a shell the values of the flags that take no file.
func completeFlags(cmd *cobra.Command) {
	// These fail only for a flag that the command does not have.
	for name, values := range map[string][]string{
		"ssh": {"auto", "only", "never"}, "host-key-check": {"accept-new", "strict", "off"},
		"with": {"all-nodes", "etcd-count", "insights", "network-daemons", "ovn-db", "all"},
	} {
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	}
	for _, name := range []string{"dir", "dest-dir", "artifact-dir"} {
		_ = cmd.MarkFlagDirname(name)
	}
	for _, sub := range cmd.Commands() {
		completeFlags(sub)
	}
}

// setDefault gives a shared flag another default for one command.
func setDefault(fs *pflag.FlagSet, name, value string) {
	flag := fs.Lookup(name)
	if err := flag.Value.Set(value); err != nil {
		panic(err)
	}
	flag.DefValue = value
}
