package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/fleet"
	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report"
)

// waitingPerJob bounds the reports that are held because an earlier bundle is slow.
const waitingPerJob = 8

func (o *lintOptions) runMany(ctx context.Context, paths []string, t terminal) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	paths, picks := o.many.shard.Pick(paths)
	names := bundleNames(paths)
	batch, err := o.newBatch(t)
	if err != nil {
		return err
	}
	bar := startProgress(ctx, t.err, len(picks))
	defer bar.stop()
	work := func(i int) *lint.Report {
		defer bar.finished(i)
		path, name := paths[picks[i].Position], names[picks[i].Position]
		result, err := o.lintGuarded(ctx, path, t, bar.tracker(i))
		if err != nil {
			result = report.StandIn(name, err)
		}
		result.Bundle.Name, result.Bundle.Path, result.Shard = name, recordedPath(path), picks[i].Shard
		return result
	}
	err = inOrder(len(picks), o.jobs, work, func(_ int, result *lint.Report) error {
		defer bar.hide()()
		return batch.add(ctx, result)
	})
	if bar.stop(); err != nil {
		return err
	}
	return batch.end(ctx)
}

// lintGuarded keeps a fault of this program from costing more than the one bundle.
// Only a process of its own also guards against a hang, a lack of memory and a panic on another goroutine.
func (o *lintOptions) lintGuarded(ctx context.Context, path string, t terminal, progress func(done, total int64)) (result *lint.Report, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			result, err = nil, fmt.Errorf("%s: bundlelint crashed on it: %v", path, cause)
		}
	}()
	switch {
	case ctx.Err() != nil:
		return nil, errInterrupted
	case o.many.child != nil:
		result, err = o.many.child.Lint(ctx, path)
		return result, readError(ctx, err)
	}
	return o.lintOne(ctx, path, t, progress)
}

// batch writes the reports of many bundles, whether they were linted or merged, and keeps their status.
type batch struct {
	out      *report.Batch
	t        terminal
	statusOf func(*lint.Report) int
	worst    int
}

func (o *lintOptions) newBatch(t terminal) (*batch, error) {
	out, err := report.NewBatch(t.out, o.reportOptions(t))
	return &batch{out: out, t: t, statusOf: o.statusOf}, writeError(err)
}

func (b *batch) add(ctx context.Context, result *lint.Report) error {
	if failure := fleet.Failure(result); failure != nil && ctx.Err() == nil {
		b.t.complain(failure)
	}
	b.worst = worse(b.worst, b.statusOf(result))
	return writeError(b.out.Add(result))
}

// end returns the status, unless the output is not whole.
func (b *batch) end(ctx context.Context) error {
	if err := b.out.Close(); err != nil {
		return writeError(err)
	}
	if ctx.Err() != nil {
		return errInterrupted
	}
	return status(b.worst)
}

func writeError(err error) error {
	if err != nil {
		return fmt.Errorf("writing the report: %w", err)
	}
	return nil
}

// inOrder works on up to jobs of the n items at a time, and hands their results to use in order, until that fails.
func inOrder[T any](n, jobs int, work func(i int) T, use func(i int, result T) error) error {
	jobs = min(jobs, n)
	running, results, quit := make(chan struct{}, jobs), make(chan chan T, jobs*waitingPerJob), make(chan struct{})
	defer close(quit)
	go func() {
		for i := range n {
			result := make(chan T, 1)
			select {
			case results <- result:
			case <-quit:
				return
			}
			running <- struct{}{}
			go func() {
				result <- work(i)
				<-running
			}()
		}
	}()
	for i := range n {
		if err := use(i, <-<-results); err != nil {
			return err
		}
	}
	return nil
}

// bundleNames gives a bundle its whole path where another has the same name, as in runs/*/must-gather.tar.
func bundleNames(paths []string) []string {
	names, uses := make([]string, len(paths)), map[string]int{}
	for i, path := range paths {
		if names[i] = filepath.Base(path); path == "-" {
			names[i] = "stdin"
		}
		uses[names[i]]++
	}
	for i, name := range names {
		if uses[name] > 1 {
			name = filepath.Clean(paths[i])
		}
		names[i] = oneLine(name)
	}
	return names
}

// recordedPath is what JSON keeps of a path, so that a merge can name the bundle as one run would.
func recordedPath(path string) string {
	if path = filepath.Clean(path); path == filepath.Base(path) {
		return ""
	}
	return oneLine(filepath.ToSlash(path))
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(redact.Text(redact.Printable(text))), " ")
}

// worse picks the status for several bundles.
func worse(a, b int) int {
	order := []int{exitClean, exitInconclusive, exitFindings, exitCannotLint}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}
