// Bundlegather collects objects and logs from a broken OpenShift or Kubernetes cluster into a bundle.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"k8s.io/klog/v2"

	"github.com/bundlelint/bundlelint/cmd/internal/heap"
	"github.com/bundlelint/bundlelint/collect"
	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/internal/version"
)

const (
	exitComplete   = 0
	exitNothing    = 1
	exitUsage      = 2
	exitIncomplete = 3
)

// An exit is an error that has its own exit status. Without a cause, all has been said already.
type exit struct {
	status int
	cause  error
}

func (e exit) Error() string { return fmt.Sprint(e.cause) }

func main() {
	// client-go logs what the manifest says anyway, and without redaction.
	klog.SetLogger(klog.Logger{})
	// A closed pipe on standard error must not cost the bundle.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	heap.Pace{{LiveMiB: 0, GarbageMiB: 64}, {LiveMiB: 128, GarbageMiB: 64}}.Keep()
	os.Exit(run(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	cmd := commandFor(os.Args[0], args)
	cmd.SetOut(stdout)
	cmd.SetErr(stderr)
	err := cmd.ExecuteContext(ctx)
	if err == nil {
		return exitComplete
	}
	e, ok := errors.AsType[exit](err)
	if !ok {
		e = exit{exitUsage, fmt.Errorf("%w (see bundlegather --help)", err)}
	}
	if e.cause != nil {
		fmt.Fprintln(stderr, "bundlegather:", strings.ReplaceAll(redact.Printable(e.cause.Error()), "\n", " "))
	}
	return e.status
}

func newCommand() *cobra.Command {
	var flags gatherFlags
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "bundlegather [flags]",
		Short: "Collect objects and logs from a broken OpenShift cluster",
		Long: `Collect objects and logs from a broken OpenShift cluster into a bundle for bundlelint.

It changes nothing. What the API cannot give is fetched over SSH, and secrets are left out.
The hosts also test their names, ports and certificates within the cluster, unless you pass --no-probes.

Exit status: 0 complete; 3 written but incomplete; 1 nothing could be collected; 2 usage.`,
		Example: `  bundlegather
  bundlegather --dir ./install-dir
  bundlegather --master 192.0.2.10 --key ~/.ssh/id_ed25519 --jump me@bastion`,
		Version: version.String(), Args: cobra.NoArgs, SilenceErrors: true, SilenceUsage: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			opts, err := flags.options()
			if err != nil {
				return err
			}
			if dryRun {
				return plan(cmd, opts)
			}
			result, err := flags.anonymize.gather(cmd, opts)
			switch {
			case err != nil:
				return exit{exitNothing, err}
			case !result.Complete():
				return exit{status: exitIncomplete}
			}
			return nil
		},
	}
	flags.bind(cmd.Flags())
	flags.anonymize.bind(cmd.Flags())
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show what would be collected, and write nothing")
	return cmd
}

func plan(cmd *cobra.Command, opts collect.Options) error {
	text, err := collect.Plan(cmd.Context(), opts)
	if err != nil {
		return exit{exitNothing, err}
	}
	fmt.Fprint(cmd.OutOrStdout(), text)
	return nil
}

// gather collects, and prints a summary.
func gather(cmd *cobra.Command, opts collect.Options) (*collect.Result, error) {
	result, err := collectWithProgress(cmd, opts)
	if err == nil {
		fmt.Fprint(cmd.OutOrStdout(), result.Summary())
	}
	return result, err
}

// collectWithProgress ends with a valid bundle on a signal too.
func collectWithProgress(cmd *cobra.Command, opts collect.Options) (*collect.Result, error) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), signals...)
	defer stop()
	// After the first signal, a second one kills.
	context.AfterFunc(ctx, stop)
	progress := newProgress(cmd.ErrOrStderr())
	opts.Progress, opts.Waiting, opts.SSH.Passphrase = progress.event, progress.waiting, progress.passphrasePrompt(ctx)
	result, err := collect.Run(ctx, opts)
	progress.close()
	return result, err
}
