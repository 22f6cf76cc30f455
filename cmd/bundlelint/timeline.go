package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/browse"
	"github.com/bundlelint/bundlelint/lint"
)

const timelineHelp = `Print what happened, oldest first: events, changes of conditions, restarts, reboots, units,
bootstrap stages, changes of configuration, and when each finding began. Times are UTC, and ! marks
a failure or a warning. Objects keep only the last change of a condition and a container's last exit.`

const timelineExamples = `  bundlelint timeline bundle.tar.gz --since 30m --bad
  bundlelint timeline bundle.tar.gz --host master-0 --kind unit,reboot -o json`

func momentKinds() (names []string) {
	for _, kind := range []lint.MomentKind{
		lint.MomentEvent, lint.MomentCondition, lint.MomentRestart, lint.MomentReboot, lint.MomentUnit, lint.MomentStage, lint.MomentChange, lint.MomentFinding,
	} {
		names = append(names, string(kind))
	}
	return names
}

type timelineOptions struct {
	browseOptions
	timeline browse.Timeline
	format   string
}

func newTimelineCommand(t terminal, shared *lintOptions, root *cobra.Command) *cobra.Command {
	o := timelineOptions{browseOptions: browseOptions{lintOptions: shared}}
	command := &cobra.Command{
		Use: "timeline BUNDLE", GroupID: groupExplore, Short: "Print what happened, in time order", Long: timelineHelp, Example: timelineExamples,
		RunE: func(command *cobra.Command, args []string) error {
			if err := o.take(args); err != nil {
				return err
			}
			return o.open(command.Context(), args[0], t, func(s session) error { return o.print(command.Context(), s, t) })
		},
	}
	flags := command.Flags()
	flags.StringVarP(&o.format, "output", "o", "text", "`FORMAT`: text or json")
	flags.StringSliceVar(&o.timeline.Kinds, "kind", nil, "only these `KINDS`: "+oneOf(momentKinds()))
	flags.BoolVar(&o.timeline.OnlyBad, "bad", false, "only failures and warnings")
	flags.BoolVarP(&o.timeline.Cite, "verbose", "v", false, "end each line with its place, for show")
	completeFlag(command, "output", fixedValues([]string{"text", "json"}))
	completeFlag(command, "kind", fixedValues(momentKinds()))
	bindFilter(flags, &o.timeline.Filter)
	o.bind(command)
	shareDiagnosisFlags(command, root)
	return command
}

func (o *timelineOptions) take(args []string) error {
	unknown := slices.IndexFunc(o.timeline.Kinds, func(kind string) bool { return !slices.Contains(momentKinds(), kind) })
	switch o.timeline.JSON, o.lint.Timeline = o.format == "json", true; {
	case len(args) != 1:
		return errors.New("name one bundle (see timeline --help)")
	case o.format != "text" && o.format != "json":
		return fmt.Errorf("--output %q: expected text or json", o.format)
	case unknown >= 0:
		return fmt.Errorf("--kind %q: expected %s", o.timeline.Kinds[unknown], oneOf(momentKinds()))
	}
	if err := o.timeline.Filter.Validate(); err != nil {
		return err
	}
	return o.complete()
}

func (o *timelineOptions) print(ctx context.Context, s session, t terminal) error {
	result, err := o.lintOne(ctx, s.in.Path, t, nil)
	if err != nil {
		return err
	}
	o.timeline.Out, o.timeline.Paint = s.out, s.paint
	shown, err := o.timeline.Print(result)
	switch {
	case err != nil:
		return err
	case len(result.Timeline) == 0:
		t.complain(errors.New("nothing in the bundle has a date"))
	case shown == 0:
		t.complain(fmt.Errorf("none of the %d entries fits the filters", len(result.Timeline)))
	}
	for _, reason := range result.Incomplete {
		t.complain(errors.New("incomplete: " + reason))
	}
	if len(result.Incomplete) > 0 {
		return status(exitInconclusive)
	}
	return nil
}
