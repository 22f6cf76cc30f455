// Package hostshell runs many commands on a host in one stream, with nothing installed or written there.
package hostshell

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/stall"
)

// A Runner is a route to a host.
type Runner interface {
	// Start runs a bash script, as root if it can, and returns its standard output.
	// That need not end with the script, so the caller must know when it has read all. Reads fail once ctx ends.
	// Close ends the script, and the shell too unless the output is a Reusable that was told it had finished.
	Start(ctx context.Context, script string) (io.ReadCloser, error)
}

// A Reusable is an output whose shell can run another script.
type Reusable interface {
	// Finished says, before Close, that the script has ended and all its output has been read.
	Finished()
}

// Stream returns what run writes, followed by its error. Reads fail once ctx ends, even if run does not notice.
func Stream(ctx context.Context, run func(context.Context, io.Writer) error) io.ReadCloser {
	r, w := io.Pipe()
	ctx, cancel := context.WithCancel(ctx)
	context.AfterFunc(ctx, func() { w.CloseWithError(context.Cause(ctx)) })
	go func() { w.CloseWithError(run(ctx, w)) }()
	return stream{r, cancel}
}

type stream struct {
	io.Reader
	cancel context.CancelFunc
}

func (s stream) Close() error {
	s.cancel()
	return nil
}

// A Command is a program to run and a use for its output.
type Command struct {
	// Argv reaches the program word for word: the shell interprets none of it.
	Argv []string
	// Handle is called exactly once. Reading ends in io.EOF only if the program succeeded.
	Handle func(output io.Reader)
}

// ExitError is how reading ends when a program failed.
type ExitError struct {
	Status int
	Stderr string
}

func (e *ExitError) Error() string {
	switch {
	case e.Status == 124:
		return "the command timed out on the host"
	case e.Stderr != "":
		return e.Stderr
	}
	return fmt.Sprintf("exit status %d", e.Status)
}

// NotFound reports whether err means that the host has no such program or file.
func NotFound(err error) bool {
	e, ok := errors.AsType[*ExitError](err)
	return ok && e.Status == 127
}

// Cat is the command that reads a file.
func Cat(file string) []string { return []string{"readfile", file} }

// Within is argv, ended after a time. It suits short answers from daemons that may hang.
func Within(limit time.Duration, argv ...string) []string {
	return append([]string{"within", fmt.Sprint(int(limit.Seconds()) + 1)}, argv...)
}

// Merged is argv with its standard error in its output.
func Merged(argv ...string) []string { return append([]string{"merged"}, argv...) }

// Gzipped is argv with its output compressed for the way.
func Gzipped(argv ...string) []string { return append([]string{"gzipped"}, argv...) }

//go:embed prelude.sh
var prelude string

// Run runs the commands in order. One that is silent for longer than patience fails, and the rest go on.
func Run(ctx context.Context, host Runner, patience time.Duration, commands []Command) {
	for len(commands) > 0 {
		handled, err := runStream(ctx, host, patience, commands, inOrder)
		commands = commands[handled:]
		if _, stalled := errors.AsType[*stall.Error](err); !stalled || handled == 0 {
			Fail(commands, err)
			return
		}
	}
}

// Together runs the commands at once, and handles their outputs in order. Each must end by itself, and print little.
func Together(ctx context.Context, host Runner, patience time.Duration, commands []Command) {
	if len(commands) > 0 {
		handled, err := runStream(ctx, host, patience, commands, atOnce)
		Fail(commands[handled:], err)
	}
}

// Fail tells each command that it could not be run.
func Fail(commands []Command, err error) {
	for _, c := range commands {
		c.Handle(failing{err})
	}
}

func inOrder(calls []string) string { return strings.Join(calls, "\n") }

// atOnce is a pipeline, in which each stage prints its own output and then that of the stages before it.
// It has the usual priority again: on a busy host, a command that waits for the CPU would seem to wait for an answer.
func atOnce(calls []string) string {
	slices.Reverse(calls)
	return "( renice -n 0 -p $BASHPID >/dev/null 2>&1\n: | { " + strings.Join(calls, "; cat; } |\n{ ") + "; cat; } )"
}

func runStream(ctx context.Context, host Runner, patience time.Duration, commands []Command, join func([]string) string) (int, error) {
	if ctx.Err() != nil {
		return 0, context.Cause(ctx)
	}
	// Random, so that no file can hold it and pass its content off as another command's.
	marker := rand.Text()
	ctx, dog := stall.Watch(ctx, patience)
	defer dog.Stop()
	stream, err := host.Start(ctx, script(marker, commands, join))
	if err != nil {
		return 0, dog.Explain(err)
	}
	defer stream.Close()
	in := bufio.NewReaderSize(dog.Reader(stream), 128<<10)
	// The first frame is whatever a login script printed.
	if err := newFrame(in, marker).drain(); err != nil {
		return 0, err
	}
	for i, c := range commands {
		f := newFrame(in, marker)
		c.Handle(f)
		if err := f.drain(); err != nil {
			return i + 1, err
		}
	}
	if shell, ok := stream.(Reusable); ok {
		shell.Finished()
	}
	return len(commands), nil
}

func script(marker string, commands []Command, join func([]string) string) string {
	quoted := strings.NewReplacer("'", `'\''`, "\x00", "")
	calls := make([]string, len(commands))
	for i, c := range commands {
		calls[i] = "run"
		for _, word := range c.Argv {
			calls[i] += " '" + quoted.Replace(word) + "'"
		}
	}
	return "marker=" + marker + "\n" + prelude + "run true\n" + join(calls) + "\n"
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// Output is what a command printed, and how it ended.
type Output struct {
	Data []byte
	Err  error
}

// Capture returns a command that keeps up to 32 MiB of output in o.
func (o *Output) Capture(argv ...string) Command {
	return Command{Argv: argv, Handle: Whole(func(data []byte, err error) { o.Data, o.Err = data, err })}
}

// Replay hands what was captured to a command, as if that had run.
func (o *Output) Replay(c Command) {
	c.Handle(io.MultiReader(bytes.NewReader(o.Data), failing{cmp.Or(o.Err, io.EOF)}))
}

// Whole is a Handle that takes the output as ReadAll gives it.
func Whole(use func([]byte, error)) func(io.Reader) {
	return func(r io.Reader) { use(ReadAll(r)) }
}

// ReadAll reads a command's output, unless it is too large to hold.
func ReadAll(r io.Reader) ([]byte, error) {
	const most = 32 << 20
	data, err := io.ReadAll(io.LimitReader(r, most+1))
	if len(data) > most {
		return nil, errors.New("larger than 32 MiB")
	}
	return data, err
}
