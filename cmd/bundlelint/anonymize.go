package main

import (
	"cmp"
	"errors"
	"fmt"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/bundlelint/bundlelint/cmd/internal/anonymize"
	"github.com/bundlelint/bundlelint/internal/archive"
)

const anonymizeHelp = `Write a copy of a bundle that is safe to send, and gives the same diagnosis.

Secrets are removed. Host names, the cluster's name, domains, IP and MAC addresses, user
names, e-mail addresses, cloud and cluster ids and the words that you list get pseudonyms,
in paths and content, also where they are compressed or encoded. Binary files are left out.

The map undoes the pseudonyms: keep it, and do not send it. Given again, it keeps them
the same in another bundle. bundlelint --map FILE puts the real names back.

Exit status:
  0  written
  2  nothing was written
  3  written, but a part of the input is damaged`

const anonymizeExamples = `  bundlelint anonymize must-gather.tar.gz --dest-file to-send.tar.gz --map site-map.json --word acme
  bundlelint --map site-map.json to-send.tar.gz
  bundlelint --map site-map.json < reply.txt`

func newAnonymizeCommand(t terminal, o *lintOptions, lintCommand *cobra.Command) *cobra.Command {
	var opts anonymize.Options
	command := &cobra.Command{
		Use: "anonymize BUNDLE --dest-file FILE --map FILE", Short: "Write a copy without secrets, and with pseudonyms for names and addresses",
		Long: anonymizeHelp, Example: anonymizeExamples, GroupID: groupShare,
		RunE: func(command *cobra.Command, bundles []string) error {
			switch {
			case len(bundles) != 1:
				return errors.New("name one bundle: an archive, a directory, a file, or - for standard input (see anonymize --help)")
			case opts.Dest == "" || opts.Dest == "-":
				return errors.New("name the copy with --dest-file, such as --dest-file to-send.tar.gz")
			}
			limits := o.lint.Limits
			if err := validateLimits(limits); err != nil {
				return err
			}
			opts.Limits = archive.LimitsOf(limits)
			if opts.Input, opts.Map = bundles[0], cmp.Or(opts.Map, anonymize.MapBeside(opts.Dest)); opts.Input == "-" {
				opts.Input, opts.Stream = "stdin", t.in
			}
			signal.Ignore(syscall.SIGHUP) // which would leave the folder with the real names behind
			result, err := anonymize.Run(command.Context(), opts)
			if over, ok := errors.AsType[*archive.LimitError](err); ok {
				err = fmt.Errorf("%s: %w; raise it with --max-%s", opts.Input, err, over.Limit)
			}
			if err != nil {
				return readError(command.Context(), err)
			}
			if fmt.Fprint(t.out, result.Summary()); result.Incomplete() {
				return status(exitInconclusive)
			}
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&opts.Dest, "dest-file", "", "write the copy to this `FILE`.tar.gz")
	flags.StringVar(&opts.Map, "map", "", "read and write the pseudonyms in this private `FILE` (default: beside the copy)")
	flags.StringSliceVar(&opts.Words, "word", nil, "also replace this `WORD`, in any case and within other words (repeatable)")
	for _, name := range []string{"max-expanded-size", "max-ratio", "max-filler", "max-entries", "max-depth"} {
		flags.AddFlag(lintCommand.Flags().Lookup(name))
	}
	return command
}
