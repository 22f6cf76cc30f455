package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/bundlelint/bundlelint/collect"
	"github.com/bundlelint/bundlelint/internal/mustgather"
	"github.com/bundlelint/bundlelint/internal/version"
)

func newMustGatherCommand() *cobra.Command {
	var flags gatherFlags
	var noHostPods bool
	cmd := &cobra.Command{
		Use: mustgather.Program + " [flags]",
		Long: `Collect and lint from inside the pod of oc adm must-gather.

It starts one short-lived privileged pod on each master, for the host files that the API cannot serve.`,
		Example: "  oc adm must-gather --image=IMAGE -- gather --no-host-pods",
		Version: version.String(), Args: cobra.NoArgs, SilenceErrors: true, SilenceUsage: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			opts, err := flags.options()
			if err != nil {
				return err
			}
			// One stream keeps its order in the pod's log, and so the root cause last.
			cmd.SetErr(cmd.OutOrStdout())
			if !noHostPods {
				opts.HostPodsLike = mustgather.OwnPod()
			}
			if !cmd.Flags().Changed("max-size") {
				opts.MaxSize = mustgather.MaxSize(opts.DestDir)
			}
			if opts.Since.IsZero() {
				if opts.Since, err = mustgather.Since(os.Getenv, time.Now()); err != nil {
					fmt.Fprintf(cmd.ErrOrStderr(), "bundlegather: %v; going on without it\n", err)
				}
			}
			return mustGather(cmd, opts)
		},
	}
	cmd.CompletionOptions.DisableDefaultCmd = true
	fs := cmd.Flags()
	fs.BoolVar(&noHostPods, "no-host-pods", false, "start no pods and run nothing in any, and so go without resolv.conf, sockets, haproxy.cfg, probes and alerts")
	flags.bind(fs)
	setDefault(fs, "dest-dir", mustgather.Dir)
	setDefault(fs, "timeout", mustgather.Timeout.String())
	setDefault(fs, "ssh", "never")
	fs.Lookup("max-size").Usage = "keep the output below `SIZE` (default: within oc's limit on disk use)"
	for _, name := range []string{"dest-file", "dir", "bootstrap", "master", "worker", "ssh", "key", "ssh-user", "ssh-config", "jump", "host-key-check", "exec"} {
		fs.Lookup(name).Hidden = true
	}
	return cmd
}

func mustGather(cmd *cobra.Command, opts collect.Options) error {
	if opts.DestDir == "" {
		return errors.New("--dest-dir cannot be empty")
	}
	result, err := gather(cmd, opts)
	if err == nil {
		err = diagnose(cmd.Context(), result.Path, filepath.Join(result.Path, mustgather.Report), cmd.OutOrStdout())
	}
	switch {
	case err != nil:
		return exit{exitNothing, errors.Join(err, mustgather.Explain(opts.DestDir, err))}
	case !result.Complete():
		return exit{status: exitIncomplete}
	}
	return nil
}
