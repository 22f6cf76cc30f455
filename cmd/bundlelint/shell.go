package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/kubeserver"
	"github.com/bundlelint/bundlelint/internal/hook"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const shellHelp = `Run your shell, or one command, with KUBECONFIG set so that oc, kubectl and k9s read the bundle.

The exit status is the command's, or 2 if the bundle cannot be read.`

const shellExamples = `  bundlelint shell must-gather.tar.gz
  bundlelint shell must-gather.tar.gz -- oc get clusteroperators`

// A start-up file that sets KUBECONFIG would send the user's commands to a live cluster.
const shellGreeting = `In this shell oc and kubectl read %s until you exit.
Check that "oc config current-context" says bundlelint: your start-up files may set KUBECONFIG again.
`

func newShellCommand(t terminal) *cobra.Command {
	var o serveOptions
	command := &cobra.Command{
		Use: "shell BUNDLE [-- COMMAND...]", Short: "Run a shell or a command in which oc and kubectl read a bundle",
		Long: shellHelp, Example: shellExamples, GroupID: groupExplore,
		RunE: func(command *cobra.Command, args []string) error {
			switch dash := command.ArgsLenAtDash(); {
			case len(args) == 0 || dash == 0:
				return errors.New("name a bundle to serve")
			case len(args) > 1 && dash != 1:
				return errors.New("name one bundle, and put -- before the command")
			case len(args) == 1 && args[0] == "-":
				return errors.New("a shell needs standard input for itself: name a file, or give a command after --")
			}
			return o.while(command.Context(), args[0], t, func(b *bundle.Bundle, server *kubeserver.Server) error {
				argv := args[1:]
				if len(argv) == 0 {
					argv = []string{userShell()}
					fmt.Fprintf(t.err, shellGreeting, describeServed(b))
				}
				return runAgainst(command.Context(), server, exec.Command(argv[0], argv[1:]...), b.Name, t)
			})
		},
	}
	o.bind(command.Flags())
	return command
}

func userShell() string {
	if runtime.GOOS == "windows" {
		return cmp.Or(os.Getenv("COMSPEC"), "cmd.exe")
	}
	return cmp.Or(os.Getenv("SHELL"), "/bin/sh")
}

// runAgainst returns the child's status.
func runAgainst(ctx context.Context, server *kubeserver.Server, child *exec.Cmd, bundleName string, t terminal) error {
	// From here on a signal is for the child, which needs the server until it has ended.
	signal.Reset(os.Interrupt, syscall.SIGTERM)
	if ctx.Err() != nil {
		return errInterrupted
	}
	relay := hook.NewRelay()
	defer relay.Close()
	dir, err := os.MkdirTemp("", "bundlelint-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	kubeconfig := filepath.Join(dir, "kubeconfig")
	if err := server.WriteKubeconfig(kubeconfig); err != nil {
		return err
	}
	child.Stdin, child.Stdout, child.Stderr = t.in, t.out, t.err
	// Clients would otherwise leave this server's discovery in ~/.kube/cache.
	child.Env = append(os.Environ(), "KUBECONFIG="+kubeconfig, "KUBECACHEDIR="+filepath.Join(dir, "cache"), "BUNDLELINT_BUNDLE="+oneLine(bundleName))
	end, err := relay.Run(child)
	if err != nil {
		t.complain(err)
	}
	return status(end.Status)
}
