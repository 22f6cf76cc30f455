package prober

import (
	"context"
	"io"
	"slices"
	"sync"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
)

// A headStart is a slow command that runs before the plan can ask for it.
type headStart struct {
	argv    []string
	output  hostshell.Output
	running sync.WaitGroup
}

// begin returns when the command has a shell, so that it gets the one which is open already.
func (s *headStart) begin(ctx context.Context, host hostshell.Runner, argv []string) {
	s.argv = argv
	started, announce := context.WithCancel(ctx)
	s.running.Go(func() {
		defer announce()
		hostshell.Together(ctx, announcing{host, announce}, Limit, []hostshell.Command{s.output.Capture(argv...)})
	})
	<-started.Done()
}

// runWith runs the commands at once, but for the one that is under way.
func (s *headStart) runWith(ctx context.Context, host hostshell.Runner, commands []hostshell.Command) {
	begun := func(c hostshell.Command) bool { return slices.Equal(c.Argv, s.argv) }
	hostshell.Together(ctx, host, Limit, slices.DeleteFunc(slices.Clone(commands), begun))
	if i := slices.IndexFunc(commands, begun); i >= 0 {
		s.running.Wait()
		s.output.Replay(commands[i])
	}
}

type announcing struct {
	hostshell.Runner
	started func()
}

func (a announcing) Start(ctx context.Context, script string) (io.ReadCloser, error) {
	defer a.started()
	return a.Runner.Start(ctx, script)
}
