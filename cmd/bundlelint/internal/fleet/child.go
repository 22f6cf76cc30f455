package fleet

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/lint"
)

// Child lints each bundle in a process of its own, which may crash or be killed.
type Child struct {
	// Program, given Args and a path, writes that bundle's JSON.
	Program string
	Args    []string
	// Timeout is 0 for none.
	Timeout time.Duration
}

// crashLine is where Go's runtime says why it gave up.
var crashLine = regexp.MustCompile(`(?m)^(?:panic|fatal error): .*`)

// Lint returns an error that names the bundle. A refusal has the same words as without a child.
func (c *Child) Lint(ctx context.Context, path string) (*lint.Report, error) {
	if c.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.Timeout)
		defer cancel()
	}
	var said bytes.Buffer
	command := exec.CommandContext(ctx, c.Program, append(slices.Clip(c.Args), path)...)
	command.Stderr = &said
	out, err := command.Output()
	// Findings give a status too, so it is the whole report that shows success.
	if result := new(lint.Report); json.Unmarshal(out, result) == nil {
		return result, nil
	}
	refusal, refused := strings.CutPrefix(strings.TrimSpace(said.String()), "bundlelint: ")
	switch crash := crashLine.FindString(said.String()); {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, fmt.Errorf("%s: not done after %s; raise it with --timeout", path, c.Timeout)
	case refused:
		return nil, errors.New(refusal)
	case strings.Contains(crash, "out of memory"), strings.Contains(crash, "cannot allocate memory"):
		return nil, fmt.Errorf("%s: bundlelint ran out of memory on it", path)
	case crash != "":
		return nil, fmt.Errorf("%s: bundlelint crashed on it: %s", path, crash)
	case err != nil:
		return nil, fmt.Errorf("%s: its process gave no report: %w", path, err)
	}
	return nil, fmt.Errorf("%s: its process gave no report", path)
}
