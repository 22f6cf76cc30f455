package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Formats returns the names that Write and NewBatch take.
func Formats() []string { return []string{"text", "json", "markdown", "html", "junit", "sarif"} }

// Options configure Write and NewBatch.
type Options struct {
	// Format is one of Formats.
	Format string
	Text   TextOptions
	// Checks describe the rules in SARIF, and tell a batch which findings name a cause.
	Checks []*lint.Check
	// FailOn is the lowest severity that fails a JUnit test: by default, error. Any text that is no severity fails none.
	FailOn lint.Severity
	// Aside, if set, gets a batch's table of causes where the format has no place for it.
	Aside io.Writer
}

// Write writes one report in any of the formats.
func Write(w io.Writer, r *lint.Report, opts Options) error {
	switch opts.Format {
	case "text":
		return Text(w, r, opts.Text)
	case "markdown":
		return writeMarkdown(w, "report", r)
	case "html":
		return HTML(w, r)
	}
	opts.Aside = nil
	batch, err := NewBatch(w, opts)
	if err != nil {
		return err
	}
	if err := batch.Add(r); err != nil {
		return err
	}
	return batch.Close()
}

// Batch writes the reports of many bundles as they come, with a table of their root causes.
// The output is one document, except in JSON, which has a line for each bundle.
type Batch struct {
	encoder encoder
	tally   *tally
	aside   io.Writer
}

type encoder interface {
	add(outcome) error
	end(*tally) error
}

// outcome is a bundle's report or, with a failure, an inconclusive stand-in for it.
type outcome struct {
	*lint.Report
	Failure string
}

// The kinds of stand-in: for one bundle, and for a file or shard whose results did not reach a merge.
const (
	kindUnreadable = "unreadable"
	kindMissing    = "missing"
)

// FailureLabel stands before the failure.
func (o outcome) FailureLabel() string {
	if o.Bundle.Kind == kindMissing {
		return "Results missing"
	}
	return "Could not be linted"
}

// NewBatch starts a batch. Its output is whole once Close has returned.
func NewBatch(w io.Writer, opts Options) (*Batch, error) {
	b := &Batch{tally: newTally(opts.Checks, opts.Text.Verbose)}
	var err error
	switch opts.Format {
	case "text":
		b.encoder = textBatch{w, opts.Text}
	case "markdown":
		b.encoder = markdownBatch{w}
	case "html":
		b.encoder, err = newHTMLBatch(w)
	case "json":
		b.encoder, b.aside = jsonBatch{w}, opts.Aside
	case "junit":
		b.aside = opts.Aside
		b.encoder, err = newJUnitBatch(w, opts.FailOn)
	case "sarif":
		b.aside = opts.Aside
		b.encoder, err = newSARIFBatch(w, opts.Checks)
	default:
		err = fmt.Errorf("unknown format %q: expected one of %s", opts.Format, strings.Join(Formats(), ", "))
	}
	if err != nil {
		return nil, err
	}
	return b, nil
}

// Add writes one bundle's report, or a stand-in for one.
func (b *Batch) Add(r *lint.Report) error {
	o := outcome{Report: r}
	if kind := r.Bundle.Kind; (kind == kindUnreadable || kind == kindMissing) && len(r.Unreadable) > 0 {
		o.Failure = r.Unreadable[0].Error
	}
	b.tally.add(o)
	return b.encoder.add(o)
}

// AddFailure records a bundle that could not be linted.
func (b *Batch) AddFailure(name string, cause error) error { return b.Add(StandIn(name, cause)) }

// StandIn returns the inconclusive report, of kind "unreadable", by which a batch shows a bundle that could not be linted.
func StandIn(name string, cause error) *lint.Report {
	clean := func(text string) string {
		return strings.Join(strings.Fields(redact.Text(redact.Printable(text))), " ")
	}
	name, failure := clean(name), clean(cause.Error())
	return &lint.Report{
		SchemaVersion: 1, Verdict: lint.Inconclusive, Bundle: lint.BundleInfo{Name: name, Kind: kindUnreadable},
		Incomplete: []string{"it could not be linted: " + failure}, Unreadable: []bundle.Fault{{Path: name, Error: failure}},
		Findings: []lint.Finding{}, Checked: []string{}, NotChecked: []lint.NotChecked{},
	}
}

// Close ends the output.
func (b *Batch) Close() error {
	if err := b.encoder.end(b.tally); err != nil || b.aside == nil {
		return err
	}
	return textBatch{w: b.aside}.end(b.tally)
}

type jsonBatch struct{ w io.Writer }

func (j jsonBatch) add(o outcome) error { return JSON(j.w, o.Report) }

func (jsonBatch) end(*tally) error { return nil }
