package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/kubeserver"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const serveHelp = `Serve a bundle as a read-only Kubernetes API, for oc, kubectl and k9s, until Ctrl-C.

It listens on a loopback port and needs a token, which is in the kubeconfig that it
creates and later removes. Ages in tables count to when the bundle was collected.
"bundlelint shell" does the same without a second terminal.`

const serveExamples = `  bundlelint serve must-gather.tar.gz --kubeconfig mg.kubeconfig
  oc --kubeconfig mg.kubeconfig get clusteroperators    # in another terminal`

// serveOptions are what serve and shell share.
type serveOptions struct {
	now    string
	limits bundle.Limits
}

func newServeCommand(t terminal) *cobra.Command {
	var o serveOptions
	var kubeconfig string
	command := &cobra.Command{
		Use: "serve BUNDLE --kubeconfig FILE", Short: "Serve a bundle to oc, kubectl and k9s", Long: serveHelp, Example: serveExamples,
		GroupID: groupExplore,
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case len(args) != 1:
				return errors.New("name one bundle to serve")
			case kubeconfig == "":
				return errors.New(`name a new file with --kubeconfig, or use "bundlelint shell", which needs none`)
			}
			return o.serve(command.Context(), args[0], kubeconfig, t)
		},
	}
	command.Flags().StringVar(&kubeconfig, "kubeconfig", "", "create this `FILE` for the clients; it must not exist")
	o.bind(command.Flags())
	return command
}

func (o *serveOptions) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.now, "now", "", "count ages to this `TIME` (RFC 3339) instead of the bundle's own")
	bindHiddenLimits(flags, &o.limits)
}

func (o *serveOptions) serve(ctx context.Context, path, kubeconfig string, t terminal) error {
	taken := fmt.Errorf("--kubeconfig %s exists, and is never overwritten: name a new file", kubeconfig)
	if _, err := os.Lstat(kubeconfig); err == nil { // before the bundle is read, which may take long
		return taken
	}
	if !signal.Ignored(syscall.SIGHUP) { // a terminal that is closed, unless under nohup
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stop()
	}
	return o.while(ctx, path, t, func(b *bundle.Bundle, server *kubeserver.Server) error {
		if err := server.WriteKubeconfig(kubeconfig); errors.Is(err, fs.ErrExist) {
			return taken
		} else if err != nil {
			return fmt.Errorf("--kubeconfig: %w", err)
		}
		absolute, _ := filepath.Abs(kubeconfig) // if it fails, the name as given will do
		// A closed pipe must fail the write, and not end the program with its kubeconfig left behind.
		signal.Ignore(syscall.SIGPIPE)
		fmt.Fprintf(t.err, "Serving %s at %s until Ctrl-C. In another terminal:\n", describeServed(b), server.URL)
		fmt.Fprintln(t.out, lint.Shell("export KUBECONFIG=%s", cmp.Or(absolute, kubeconfig)))
		<-ctx.Done()
		return server.RemoveKubeconfig(kubeconfig)
	})
}

// while reads the bundle and serves it for as long as use takes.
func (o *serveOptions) while(ctx context.Context, path string, t terminal, use func(*bundle.Bundle, *kubeserver.Server) error) error {
	b, err := o.read(ctx, path, t)
	if err != nil {
		return err
	}
	defer b.Close()
	server, err := kubeserver.Start(b)
	if err != nil {
		return err
	}
	defer server.Close()
	if faults := slices.Concat(b.Damage, b.DamagedObjects); len(faults) > 0 {
		t.complain(fmt.Errorf("what could not be read of %s is missing, such as %s: %s", phrase.Count(len(faults), "file"), faults[0].Path, faults[0].Error))
	}
	return use(b, server)
}

func (o *serveOptions) read(ctx context.Context, path string, t terminal) (b *bundle.Bundle, err error) {
	opts := kubeserver.ReadOptions()
	if o.now != "" {
		if opts.Now, err = time.Parse(time.RFC3339, o.now); err != nil {
			return nil, fmt.Errorf("--now %q: expected a time such as 2024-05-01T10:00:00Z", o.now)
		}
	}
	if err := validateLimits(o.limits); err != nil {
		return nil, err
	}
	bar := startProgress(ctx, t.err, 1)
	defer bar.stop()
	opts.Limits, opts.Progress = o.limits, bar.tracker(0)
	if path == "-" {
		path = "stdin"
		b, err = bundle.Read(ctx, path, t.in, opts)
	} else {
		b, err = bundle.Open(ctx, path, opts)
	}
	if err != nil && !strings.Contains(err.Error(), path) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return b, readError(ctx, err)
}

func describeServed(b *bundle.Bundle) string {
	if !bundle.IsDated(b.Now.Time) || b.Now.Nominal() {
		return oneLine(b.Name) + ", read-only,"
	}
	return fmt.Sprintf("%s, read-only and as of %s,", oneLine(b.Name), b.Now.Time.Format("2006-01-02 15:04:05 MST"))
}
