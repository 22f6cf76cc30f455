//go:build linux || darwin

package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestSignalStopsABlockedProgram(t *testing.T) {
	manyReports := append([]string{"-o=html"}, slices.Repeat([]string{demoBundle}, 50)...)
	for name, c := range map[string]struct {
		signal os.Signal
		args   []string
	}{
		"standard input": {os.Interrupt, []string{"-"}},
		"one of many":    {syscall.SIGTERM, []string{"-", demoBundle}},
		"rules":          {syscall.SIGTERM, []string{"--rules=/dev/stdin", demoBundle}},
		"output":         {os.Interrupt, manyReports},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// Only a program that hangs meets this limit.
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			var said strings.Builder
			program := exec.CommandContext(ctx, "bundlelint", c.args...)
			program.Stderr = &said
			in, inErr := program.StdinPipe()
			out, outErr := program.StdoutPipe()
			err := errors.Join(inErr, outErr, program.Start())
			// Once bytes move the program catches signals. Its input then never ends, or its output is never read.
			if name == "output" {
				_, outErr = out.Read(make([]byte, 1))
			} else {
				_, inErr = in.Write([]byte(strings.Repeat("# more than a pipe holds\n", 10_000)))
			}
			if err := errors.Join(err, inErr, outErr, program.Process.Signal(c.signal)); err != nil {
				t.Fatal(err, &said)
			}
			if err := program.Wait(); program.ProcessState.ExitCode() != exitCannotLint || said.String() != "bundlelint: interrupted\n" {
				t.Errorf("%v: %q", err, &said)
			}
		})
	}
}
