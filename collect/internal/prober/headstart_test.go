package prober

import (
	"context"
	"io"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
)

// countingShell counts the scripts that hold a word.
type countingShell struct {
	word  string
	count atomic.Int32
}

func (c *countingShell) Start(ctx context.Context, script string) (io.ReadCloser, error) {
	if strings.Contains(script, c.word) {
		c.count.Add(1)
	}
	return hostshell.Stream(ctx, func(ctx context.Context, out io.Writer) error {
		bash := exec.CommandContext(ctx, "bash", "-s")
		bash.Stdin, bash.Stdout = strings.NewReader(script), out
		return bash.Run()
	}), nil
}

func TestACommandWithAHeadStartRunsOnceAndGivesItsAnswer(t *testing.T) {
	for _, tool := range []string{"bash", "timeout"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	shell, say := &countingShell{word: "WORD=early"}, command{"bash", `echo "$WORD"; exit 3`}
	var start headStart
	start.begin(t.Context(), shell, say.argv("WORD", "early"))
	var asked batch
	var early, late answer
	asked.add(say, func(a answer) { early = a }, "WORD", "early")
	asked.add(say, func(a answer) { late = a }, "WORD", "late")
	start.runWith(t.Context(), shell, asked.commands)
	if early != (answer{"early\n", 3}) || late != (answer{"late\n", 3}) || shell.count.Load() != 1 {
		t.Errorf("got %v after %d runs, and %v", early, shell.count.Load(), late)
	}
}
