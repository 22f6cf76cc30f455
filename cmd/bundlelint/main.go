// Command bundlelint reads a cluster's bundle offline and names the root cause of its failure.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/bundlelint/bundlelint/cmd/internal/heap"
)

// The exit statuses.
const (
	exitClean        = 0
	exitFindings     = 1
	exitCannotLint   = 2
	exitInconclusive = 3
)

// stopGrace is how long the work has after a signal to end its output in good order.
const stopGrace = 500 * time.Millisecond

// status ends the program with a status whose reason has already been shown.
type status int

func (s status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	// Tight where a large bundle would pass 512 MiB, and roomy before and after, since each collection marks all that is live.
	heap.Pace{
		{LiveMiB: 0, GarbageMiB: 48}, {LiveMiB: 100, GarbageMiB: 48}, {LiveMiB: 200, GarbageMiB: 165},
		{LiveMiB: 335, GarbageMiB: 28}, {LiveMiB: 372, GarbageMiB: 24},
		{LiveMiB: 430, GarbageMiB: 170}, {LiveMiB: 580, GarbageMiB: 220},
	}.Keep()
	os.Exit(run(os.Args[1:], terminal{os.Stdin, os.Stdout, os.Stderr}))
}

func run(args []string, t terminal) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	command := commandFor(args, t)
	ended := make(chan int, 2)
	go func() { ended <- t.conclude(command.ExecuteContext(ctx)) }()
	select {
	case code := <-ended:
		return code
	case <-ctx.Done():
	}
	// No context reaches a read or a write that blocks. Standard error may block too, so saying why gets a limit of its own.
	defer time.AfterFunc(stopGrace, func() { ended <- t.conclude(errInterrupted) }).Stop()
	select {
	case code := <-ended:
		return code
	case <-time.After(2 * stopGrace):
		return exitCannotLint
	}
}

// conclude shows an error that has not been shown, and returns the exit status.
func (t terminal) conclude(err error) int {
	if code, ok := errors.AsType[status](err); ok {
		return int(code)
	}
	if err != nil {
		t.complain(err)
		return exitCannotLint
	}
	return exitClean
}
