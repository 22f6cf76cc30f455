package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/browse"
)

// browseOptions are what show, grep and timeline share.
type browseOptions struct {
	*lintOptions
	color       string
	showSecrets bool
}

func colorValues() []string { return []string{"auto", "always", "never"} }

func (o *browseOptions) bind(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&o.color, "color", "auto", "`WHEN` to use colour: "+oneOf(colorValues()))
	flags.Lookup("color").NoOptDefVal = "auto"
	completeFlag(command, "color", fixedValues(colorValues()))
	bindHiddenLimits(flags, &o.lint.Limits)
}

func (o *browseOptions) bindSecrets(flags *pflag.FlagSet) {
	flags.BoolVar(&o.showSecrets, "show-secrets", false, "do not redact what is printed")
}

// shareDiagnosisFlags gives a command the flags that decide which findings there are, and so their ids.
func shareDiagnosisFlags(command, root *cobra.Command) {
	for _, name := range []string{"now", "only", "skip", "config"} {
		command.Flags().AddFlag(root.Flags().Lookup(name))
	}
}

func bindFilter(flags *pflag.FlagSet, filter *browse.Filter) {
	flags.StringSliceVar(&filter.Hosts, "host", nil, "only these `HOSTS` and their pods; each list takes globs")
	flags.StringSliceVar(&filter.Namespaces, "namespace", nil, "only these `NAMESPACES`")
	flags.StringSliceVar(&filter.Pods, "pod", nil, "only these `PODS`")
	flags.StringSliceVar(&filter.Units, "unit", nil, "only these systemd `UNITS`")
	flags.StringVar(&filter.Since, "since", "", "only from this `TIME` (UTC), or from this long before the bundle's end, such as 30m")
	flags.StringVar(&filter.Until, "until", "", "only up to this `TIME`, likewise")
}

// session is one use of a bundle, with where its output goes.
type session struct {
	in    browse.Input
	out   io.Writer
	paint browse.Paint
}

func (o *browseOptions) open(ctx context.Context, path string, t terminal, use func(session) error) error {
	if !slices.Contains(colorValues(), o.color) {
		return fmt.Errorf("--color %q: expected %s", o.color, oneOf(colorValues()))
	}
	if err := validateLimits(o.lint.Limits); err != nil {
		return err
	}
	path, remove, err := t.rereadable(ctx, path, o.lint.Limits)
	if err != nil {
		return readError(ctx, err)
	}
	defer remove()
	_, isTerminal := terminalWidth(t.out)
	buffered := bufio.NewWriter(t.out)
	s := session{browse.Input{Path: path, Limits: o.lint.Limits, ShowSecrets: o.showSecrets}, buffered, o.color == "always"}
	if isTerminal {
		s.out, s.paint = t.out, s.paint || browse.Paint(o.color == "auto" && wantsColor())
	}
	err = use(s)
	return cmp.Or(buffered.Flush(), err)
}
