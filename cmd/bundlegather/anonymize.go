package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bundlelint/bundlelint/cmd/internal/anonymize"
	"github.com/bundlelint/bundlelint/collect"
)

// anonymizeFlags make of a collection one with pseudonyms. Names are known only once all is collected, so that is a second step.
type anonymizeFlags struct {
	on      bool
	mapFile string
	words   []string
}

func (f *anonymizeFlags) bind(fs *pflag.FlagSet) {
	fs.BoolVar(&f.on, "anonymize", false, "replace names, domains, addresses and ids by pseudonyms")
	fs.StringVar(&f.mapFile, "map", "", "with --anonymize, read and write the pseudonyms in this private `FILE` (default: beside the bundle)")
	fs.StringSliceVar(&f.words, "word", nil, "with --anonymize, also replace this `WORD` (repeatable)")
}

// validate finds before the collection what would fail after it.
func (f *anonymizeFlags) validate(opts collect.Options) error {
	switch {
	case !f.on && (f.mapFile != "" || len(f.words) > 0):
		return errors.New("--map and --word need --anonymize")
	case !f.on:
		return nil
	}
	return f.options(opts).Validate()
}

// options names the bundle after no cluster.
func (f *anonymizeFlags) options(opts collect.Options) anonymize.Options {
	dest := opts.DestFile
	if opts.DestDir != "" {
		dest = filepath.Clean(opts.DestDir)
	} else if info, err := os.Stat(dest); dest == "" || err == nil && info.IsDir() {
		dest = filepath.Join(dest, "bundle-anonymized-"+time.Now().UTC().Format("20060102T150405Z")+".tar.gz")
	}
	return anonymize.Options{Dest: dest, Unpacked: opts.DestDir != "", Map: cmp.Or(f.mapFile, anonymize.MapBeside(dest)), Words: f.words}
}

// gather is the function of that name, with pseudonyms if they are asked for. If that step fails, what was collected is kept under another name.
func (f *anonymizeFlags) gather(cmd *cobra.Command, opts collect.Options) (*collect.Result, error) {
	if !f.on {
		return gather(cmd, opts)
	}
	second := f.options(opts)
	private, err := os.MkdirTemp(filepath.Dir(second.Dest), "not-anonymized-")
	if err != nil {
		return nil, fmt.Errorf("cannot write the bundle: %w", err)
	}
	defer os.Remove(private) // only if it is empty
	if second.Unpacked {
		opts.DestDir = filepath.Join(private, "bundle") // in the same form, for which --max-size is meant
	} else {
		opts.DestFile = filepath.Join(private, "bundle.tar.gz")
	}
	result, err := collectWithProgress(cmd, opts)
	if err != nil {
		return nil, err
	}
	// The signal that ended the collection does not end this, but another does.
	ctx, stop := signal.NotifyContext(context.WithoutCancel(cmd.Context()), os.Interrupt, syscall.SIGTERM)
	defer stop()
	signal.Ignore(syscall.SIGHUP) // which would leave the real names behind
	second.Input = result.Path
	done, err := anonymize.Run(ctx, second)
	if err != nil {
		return nil, fmt.Errorf("%w; what was collected is in %s, with its real names: bundlelint anonymize takes it from there", err, result.Path)
	}
	result.Path = second.Dest
	fmt.Fprint(cmd.OutOrStdout(), result.Summary(), "\n", done.Summary())
	return result, os.RemoveAll(second.Input)
}
