package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report"
)

// waitingPerJob bounds the reports that are held because an earlier bundle is slow.
const waitingPerJob = 8

type linted struct {
	report *lint.Report
	err    error
}

func (o *lintOptions) runMany(ctx context.Context, paths []string, t terminal) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	batch, err := report.NewBatch(t.out, o.reportOptions(t))
	if err != nil {
		return fmt.Errorf("writing the report: %w", err)
	}
	bar := startProgress(ctx, t.err, len(paths))
	defer bar.stop()
	names, worst := bundleNames(paths), exitClean
	work := func(i int) (result linted) {
		defer bar.finished(i)
		if ctx.Err() != nil {
			return linted{err: errInterrupted}
		}
		result.report, result.err = o.lintOne(ctx, paths[i], t, bar.tracker(i))
		return result
	}
	err = inOrder(len(paths), o.jobs, work, func(i int, result linted) error {
		defer bar.hide()()
		if result.err == nil {
			result.report.Bundle.Name, worst = names[i], worse(worst, o.statusOf(result.report))
			return batch.Add(result.report)
		}
		if worst = exitCannotLint; ctx.Err() == nil {
			t.complain(result.err)
		}
		return batch.AddFailure(names[i], result.err)
	})
	if bar.stop(); err == nil {
		err = batch.Close()
	}
	switch {
	case err != nil:
		return fmt.Errorf("writing the report: %w", err)
	case ctx.Err() != nil:
		return errInterrupted
	}
	return status(worst)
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

func oneLine(text string) string {
	return strings.Join(strings.Fields(redact.Text(redact.Printable(text))), " ")
}

// worse picks the status for several bundles.
func worse(a, b int) int {
	order := []int{exitClean, exitInconclusive, exitFindings, exitCannotLint}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}
