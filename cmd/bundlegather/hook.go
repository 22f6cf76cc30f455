package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bundlelint/bundlelint/collect"
	"github.com/bundlelint/bundlelint/internal/hook"
)

type hookFlags struct {
	gatherFlags
	artifactDir string
	// failure is set in the process that collects.
	failure string
}

// newHookCommand needs the program's arguments to run itself again.
func newHookCommand(args []string) *cobra.Command {
	var flags hookFlags
	cmd := &cobra.Command{
		Use:   "hook [flags] -- openshift-install ARGS...",
		Short: "Run openshift-install, and collect and lint if it fails",
		Long: `Run openshift-install. If it fails and leaves something to look at, write DIR/bundle-*.tar.gz and print the cause.

Input, output and signals pass through. The exit status is the installer's.`,
		Example: `  bundlegather hook -- openshift-install create cluster --dir ./install-dir
  bundlegather hook --artifact-dir "$ARTIFACT_DIR" --key id_ed25519 -- openshift-install agent wait-for install-complete`,
		RunE: func(cmd *cobra.Command, installer []string) error {
			// Checked before the installer starts, while a mistake costs nothing.
			opts, err := flags.options()
			switch {
			case err != nil:
				return err
			case len(installer) == 0:
				return errors.New("name the installer's command after --")
			case flags.artifactDir != "" && opts.DestFile+opts.DestDir != "":
				return errors.New("--artifact-dir excludes --dest-file and --dest-dir")
			case flags.failure != "":
				return flags.collect(cmd, opts)
			}
			return wrap(cmd, installer, opts, args)
		},
	}
	fs := cmd.Flags()
	fs.SetInterspersed(false)
	fs.StringVar(&flags.artifactDir, "artifact-dir", "", "write the bundle and the report into `DIR` instead of the install directory")
	flags.bind(fs)
	flags.anonymize.bind(fs)
	setDefault(fs, "timeout", "10m")
	fs.Lookup("dest-file").Usage = "write this `FILE`.tar.gz (default DIR/bundle-CLUSTER-TIME.tar.gz)"
	fs.Lookup("dir").Usage = "the install `DIR`, if the installer's arguments do not name it"
	fs.StringVar(&flags.failure, "after-failure", "", "")
	fs.Lookup("after-failure").Hidden = true
	return cmd
}

func wrap(cmd *cobra.Command, argv []string, opts collect.Options, args []string) error {
	for _, key := range opts.SSH.KeyFiles {
		if _, err := os.ReadFile(key); err != nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "bundlegather: warning: --key: %v\n", err)
		}
	}
	relay := hook.NewRelay()
	defer relay.Close()
	install := hook.Before(argv, opts.InstallDir)
	installer := exec.Command(argv[0], argv[1:]...)
	installer.Stdin, installer.Stdout, installer.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	end, err := relay.Run(installer)
	if err != nil {
		return exit{end.Status, err}
	}
	failure, err := install.After(end)
	if failure != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "bundlegather: the installer exited with status %d; collecting (Ctrl-C keeps what there is)\n", end.Status)
		err = collectApart(cmd, relay, failure, opts.Timeout, args)
	}
	return exit{end.Status, err}
}

// collectApart collects in another process, so that not even a crash, a hang or the OOM killer can hide the installer's status.
func collectApart(cmd *cobra.Command, relay *hook.Relay, failure *hook.Failure, timeout time.Duration, args []string) error {
	self, err := os.Executable()
	if err != nil {
		return fmt.Errorf("cannot collect: %w", err)
	}
	ctx := cmd.Context()
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout+lintTimeout+time.Minute)
		defer cancel()
	}
	encoded, _ := json.Marshal(failure) // holds nothing that can fail
	collector := exec.CommandContext(ctx, self, append([]string{"--after-failure=" + string(encoded)}, args...)...)
	// Standard output stays the installer's alone.
	collector.Stdin, collector.Stdout, collector.Stderr = cmd.InOrStdin(), cmd.ErrOrStderr(), cmd.ErrOrStderr()
	switch end, err := relay.Run(collector); {
	case err != nil:
		return fmt.Errorf("cannot collect: %w", err)
	case end.Status != exitComplete && end.Status != exitNothing:
		return fmt.Errorf("the collection broke off (%s)", collector.ProcessState)
	}
	return nil
}

func (f *hookFlags) collect(cmd *cobra.Command, opts collect.Options) error {
	var failure hook.Failure
	if err := json.Unmarshal([]byte(f.failure), &failure); err != nil {
		return err
	}
	opts.InstallDir = failure.Dir
	opts.FailedInstall = &collect.FailedInstall{BootstrapGone: failure.BootstrapGone, LogBundle: failure.LogBundle}
	if opts.DestFile+opts.DestDir == "" {
		var err error
		if opts.DestFile, err = failure.Destination(f.artifactDir); err != nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "bundlegather: --artifact-dir: %v; writing to %s\n", err, opts.DestFile)
		}
	}
	result, err := f.anonymize.gather(cmd, opts)
	if err != nil {
		return exit{exitNothing, err}
	}
	stem := strings.TrimSuffix(filepath.Clean(result.Path), ".tar.gz") + ".report"
	if err := diagnose(cmd.Context(), result.Path, stem, cmd.OutOrStdout()); err != nil {
		return exit{exitNothing, err}
	}
	return nil
}
