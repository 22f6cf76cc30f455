package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report"
)

// lintTimeout bounds the linting, so that it cannot cost the bundle.
const lintTimeout = 90 * time.Second

// diagnose lints a bundle that has just been collected, for the modes in which nobody is there to do it.
// It saves the report as stem.txt, stem.json and stem.html, and prints it with the root cause last.
func diagnose(ctx context.Context, bundle, stem string, out io.Writer) error {
	ctx, cancel := context.WithTimeoutCause(ctx, lintTimeout, fmt.Errorf("it took more than %s", lintTimeout))
	defer cancel()
	// No context reaches a read or a write that blocks, so the work is left behind instead.
	done := make(chan error, 1)
	go func() { done <- lintAndReport(ctx, bundle, stem, out) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		return fmt.Errorf("the bundle is written, but was not linted: %w; run bundlelint on it", cmp.Or(context.Cause(ctx), err))
	}
	return nil
}

// lintAndReport still prints a report that cannot be saved.
func lintAndReport(ctx context.Context, bundle, stem string, out io.Writer) error {
	result, err := lint.Run(ctx, bundle, lint.Options{Checks: checks.All(), Timeline: true, Excerpts: report.PageContext})
	if err != nil {
		return err
	}
	if err := saveReport(result, stem); err != nil {
		fmt.Fprintln(out, "The report could not be saved:", err)
	}
	fmt.Fprintln(out)
	return report.Text(out, result, report.TextOptions{})
}

func saveReport(result *lint.Report, stem string) error {
	write := func(extension string, format func(io.Writer, *lint.Report) error) error {
		var content bytes.Buffer
		if err := format(&content, result); err != nil {
			return err
		}
		return os.WriteFile(stem+extension, content.Bytes(), 0o600)
	}
	text := func(w io.Writer, r *lint.Report) error { return report.Text(w, r, report.TextOptions{Verbose: true}) }
	return errors.Join(write(".txt", text), write(".json", report.JSON), write(".html", report.HTML))
}
