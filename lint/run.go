package lint

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Options configure a run.
type Options struct {
	Checks []*Check
	// Only and Skip hold ids or patterns such as "dns/*". The checks that they leave out are listed as not checked.
	Only, Skip []string
	Silences   []Silence
	// Plan, if set, asks whether the cluster is ready for that update.
	Plan *Plan
	// Now, if set, overrides the bundle's own time.
	Now    time.Time
	Limits bundle.Limits
	// Progress, if set, is told how many bytes of the input were read; total is -1 when unknown.
	Progress func(done, total int64)
	// Timeline fills the report's timeline.
	Timeline bool
	// Excerpts, if not 0, gives evidence an excerpt with that many lines on either side.
	// It costs a second pass over the input, so RunReader and a pipe give none.
	Excerpts int
	// Facts, if set, is given what was read, for a caller that asks more of it than the checks do. It may ask for the signals of Patterns.
	Facts    func(*bundle.Bundle)
	Patterns []*bundle.Pattern
}

// Run lints the archive, directory or single file at path. An error means that
// it could not be linted at all; damage to a part of it is in the report.
func Run(ctx context.Context, path string, opts Options) (*Report, error) {
	report, err := run(ctx, opts, func(o bundle.Options) (*bundle.Bundle, error) { return bundle.Open(ctx, path, o) })
	if err != nil || opts.Excerpts == 0 {
		return report, err
	}
	return report, addExcerpts(ctx, path, report, opts)
}

// RunReader lints an archive or single file from a stream.
func RunReader(ctx context.Context, name string, r io.Reader, opts Options) (*Report, error) {
	return run(ctx, opts, func(o bundle.Options) (*bundle.Bundle, error) { return bundle.Read(ctx, name, r, o) })
}

func run(ctx context.Context, opts Options, read func(bundle.Options) (*bundle.Bundle, error)) (*Report, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	all := opts.Checks
	var leftOut []NotChecked
	opts.Checks, leftOut = opts.choose()
	wanted := bundle.Options{Now: opts.Now, Limits: opts.Limits, Progress: opts.Progress, Patterns: slices.Clip(opts.Patterns), Edits: true}
	for _, check := range opts.Checks {
		wanted.Kinds, wanted.Patterns = append(wanted.Kinds, check.Kinds...), append(wanted.Patterns, check.Patterns...)
	}
	chronicle := newChronicle(opts.Timeline, &wanted)
	b, err := read(wanted)
	if err != nil {
		return nil, err
	}
	opts.Plan = opts.Plan.completed(b)
	if opts.Facts != nil {
		opts.Facts(b)
	}
	// A check cannot be stopped from outside, so one that is at work is left to end by itself.
	var passes []*Pass
	done := make(chan struct{})
	go func() {
		defer close(done)
		passes = runChecks(ctx, opts, b)
	}()
	select {
	case <-ctx.Done():
	case <-done:
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for i, check := range opts.Checks {
		passes[i].cautions = append(mistakesIn(check, all), passes[i].cautions...)
	}
	report, err := assemble(ctx, b, opts, passes, leftOut)
	if err != nil {
		return nil, err
	}
	if report.Titles = titlesOf(all); opts.Timeline {
		report.Timeline = chronicle.write(b, report.Findings)
	}
	return report, nil
}

func titlesOf(checks []*Check) map[string]string {
	titles := map[string]string{}
	for _, check := range checks {
		titles[check.ID] = check.Title
	}
	return titles
}

func runChecks(ctx context.Context, opts Options, b *bundle.Bundle) []*Pass {
	passes := make([]*Pass, len(opts.Checks))
	round := func(last bool, otherAlerts []*bundle.Alert) {
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i, check := range opts.Checks {
			if check.Last == last && ctx.Err() == nil {
				passes[i] = &Pass{Bundle: b, Plan: opts.Plan, otherAlerts: otherAlerts}
				group.Go(func() error { runCheck(check, passes[i]); return nil })
			}
		}
		_ = group.Wait() // a check's failure is in its pass
	}
	round(false, nil)
	round(true, corroborate(opts.Checks, passes, b))
	return passes
}

func runCheck(check *Check, pass *Pass) {
	b := pass.Bundle
	defer func() {
		if cause := recover(); cause != nil {
			pass.fail(fmt.Errorf("%v", cause))
		}
	}()
	lack := missing(check, b)
	if lack == "" || hasSignals(check, b) {
		if err := check.Run(pass); err != nil {
			pass.fail(err)
		}
	}
	if lack != "" && pass.skipped == "" && len(pass.findings) == 0 {
		pass.skipped = lack
	}
	if pass.skipped == "" && len(pass.findings) == 0 {
		pass.skipped = tooThin(check, b)
	}
}

func assemble(ctx context.Context, b *bundle.Bundle, opts Options, passes []*Pass, leftOut []NotChecked) (*Report, error) {
	report := &Report{
		SchemaVersion: 1, Bundle: describe(b), Change: b.Change, Overview: survey(b), Checked: []string{}, NotChecked: []NotChecked{},
		Unreadable: append([]bundle.Fault{}, slices.Concat(b.Damage, b.Unreadable)...),
	}
	var nodes []*node
	for i, pass := range passes {
		check := opts.Checks[i]
		if pass.skipped != "" {
			report.NotChecked = append(report.NotChecked, NotChecked{check.ID, pass.skipped})
		} else {
			report.Checked = append(report.Checked, check.ID)
		}
		for _, finding := range foldExcess(pass.findings) {
			nodes = append(nodes, complete(finding, check, b))
		}
		report.Cautions, report.Progress = append(report.Cautions, pass.cautions...), append(report.Progress, pass.progress...)
	}
	if ids := b.Cluster.Identities; len(ids) > 1 {
		report.Cautions = append(report.Cautions, fmt.Sprintf("The files come from different clusters (%s in %s, %s in %s), so findings may mix them up: lint each cluster's files apart.",
			ids[0].Text, ids[0].Path, ids[1].Text, ids[1].Path))
	}
	noteLeftOut(report, leftOut)
	nodes, report.Silenced = silence(nodes, opts.Silences)
	if err := link(ctx, nodes, b); err != nil {
		return nil, err
	}
	report.Findings = rank(nodes)
	markAlike(report.Findings)
	if err := addSuspects(ctx, report.Findings, nodes, b); err != nil {
		return nil, err
	}
	report.Incomplete = incompleteness(b, opts.Checks, passes)
	accountFor(report, b, passes)
	if opts.Plan != nil {
		assess(report, opts.Plan, opts.Checks, b)
	}
	switch {
	case len(report.Roots()) > 0:
		report.Verdict = Problems
	case len(report.Incomplete) > 0:
		report.Verdict = Inconclusive
	default:
		report.Verdict = Clean
	}
	sanitize(report)
	return report, nil
}

func describe(b *bundle.Bundle) BundleInfo {
	info := BundleInfo{Name: b.Name, Kind: b.Kind, Version: b.Cluster.Version, Platform: b.Cluster.Platform, Hosts: len(b.Hosts)}
	if !b.Now.Time.IsZero() {
		info.TimeSource = b.Now.Source
	}
	if bundle.IsDated(b.Now.Time) && !b.Now.Nominal() {
		info.CollectedAt = b.Now.Time.Truncate(time.Second)
	}
	return info
}
