package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/diff"
)

// diffView is a comparison in the words that all formats for people share.
type diffView struct {
	Title, Outcome, Tone string
	Sides, Notices       []string
	Sections             []diffSection

	verbose bool
}

type diffSection struct {
	Title   string
	Entries []diffEntry
}

type diffEntry struct {
	Text    string
	Details []string
}

// What is shown unless the report is verbose.
const (
	shownEntries = 25
	shownFields  = 6
	shownErrors  = 8
)

func newDiffView(r *diff.Result, verbose bool) *diffView {
	v := &diffView{Title: r.Old.Name + " to " + r.New.Name, Sides: []string{describeSide("Old", r.Old), describeSide("New", r.New)}, verbose: verbose}
	for _, caution := range r.Cautions {
		v.Notices = append(v.Notices, "Caution: "+caution)
	}
	for _, reason := range r.Incomplete {
		v.Notices = append(v.Notices, "Incomplete: "+reason)
	}
	findings := func(state diff.State) []diff.Finding {
		return sift.Where(r.Findings, func(f diff.Finding) bool { return f.State == state && f.Severity != lint.Info })
	}
	changes := sift.Where(r.Changes, func(c diff.Change) bool { return !c.Routine })
	in := func(areas ...diff.Area) []diff.Change {
		return sift.Where(changes, func(c diff.Change) bool { return slices.Contains(areas, c.Area) })
	}
	addSection(v, "New findings", findings(diff.New), shownEntries, describeCompared)
	addSection(v, "Findings that are gone", findings(diff.Gone), shownEntries, describeCompared)
	addSection(v, "Findings that are still there", findings(diff.Remaining), shownEntries, describeCompared)
	addSection(v, "Old findings that the new bundle cannot show", findings(diff.Unknown), shownEntries, describeCompared)
	addSection(v, "New notes", sift.Where(r.Findings, func(f diff.Finding) bool { return f.State == diff.New && f.Severity == lint.Info }), shownErrors, describeCompared)
	addSection(v, "Versions and operators", in(diff.Versions, diff.Operators), shownEntries, v.describeChange)
	addSection(v, "Nodes", in(diff.Nodes), shownEntries, v.describeChange)
	addSection(v, "Configuration", in(diff.Configuration), shownEntries, v.describeChange)
	addSection(v, "New kinds of error line", r.NewErrors, shownErrors, func(e diff.ErrorKind) diffEntry {
		return diffEntry{phrase.Count(e.Count, "line") + " like this from " + e.Source, []string{shortenQuote(e.Evidence.Text), location(e.Evidence)}}
	})
	addSection(v, "Routine changes", sift.Where(r.Changes, func(c diff.Change) bool { return c.Routine }), 0, v.describeChange)
	addSection(v, "Not collected, so not compared", sift.Group(r.NotCollected, func(g diff.Gap) string { return g.MissingFrom }), 2, v.describeGaps)
	v.sumUp(r, findings, len(changes))
	return v
}

func describeSide(label string, b lint.BundleInfo) string {
	text := label + ": " + b.Name + ": " + describeBundle(b)
	if !b.CollectedAt.IsZero() {
		text += b.CollectedAt.UTC().Format(", 2006-01-02 15:04 UTC")
	}
	return text
}

func (v *diffView) sumUp(r *diff.Result, findings func(diff.State) []diff.Finding, changes int) {
	fresh, gone, remaining, errorKinds := len(findings(diff.New)), len(findings(diff.Gone)), len(findings(diff.Remaining)), len(r.NewErrors)+r.MoreErrors
	v.Tone = "warning"
	v.Outcome = fmt.Sprintf("Findings: %d new, %d gone, %d still there. %s, %s of error line.",
		fresh, gone, remaining, phrase.Count(changes, "change"), phrase.Count(errorKinds, "new kind"))
	switch {
	case fresh > 0:
		v.Tone = "error"
	case gone+changes+errorKinds > 0:
	case len(r.Incomplete)+len(r.NotCollected)+len(findings(diff.Unknown)) > 0:
		v.Outcome = "No change in what both bundles hold."
	case remaining > 0:
		v.Outcome = "No change, with " + phrase.Count(remaining, "finding") + " still there."
	default:
		v.Outcome, v.Tone = "No change.", "good"
	}
}

func addSection[T any](v *diffView, title string, items []T, limit int, describe func(T) diffEntry) {
	section := diffSection{Title: title}
	for i, item := range items {
		if i == limit && !v.verbose {
			section.Entries = append(section.Entries, diffEntry{Text: fmt.Sprintf("%d not shown (--verbose shows them)", len(items)-i)})
			break
		}
		section.Entries = append(section.Entries, describe(item))
	}
	if len(items) > 0 {
		v.Sections = append(v.Sections, section)
	}
}

func describeCompared(f diff.Finding) diffEntry {
	entry := diffEntry{Text: fmt.Sprintf("%s: %s [%s]", f.Severity, describeNote(&f.Finding), f.Check)}
	if f.State != diff.New || f.Severity == lint.Info {
		return entry
	}
	if f.Unseen {
		entry.Details = append(entry.Details, "The old bundle could not show it, so it may be older.")
	}
	if len(f.CausedBy) > 0 {
		entry.Details = append(entry.Details, "A symptom of another finding: "+why(&f.Finding, 0))
	} else if len(f.Evidence) > 0 {
		entry.Details = append(entry.Details, location(f.Evidence[0]))
	}
	for _, s := range f.Suspects {
		entry.Details = append(entry.Details, "Suspect: "+s.Summary)
	}
	return entry
}

func (v *diffView) describeChange(c diff.Change) diffEntry {
	entry := diffEntry{Text: fmt.Sprintf("%s %s", c.Subject, c.State)}
	if c.Author != "" {
		entry.Text += " by " + c.Author
	}
	if !c.Time.IsZero() {
		entry.Text += c.Time.UTC().Format(" at 2006-01-02 15:04:05 UTC")
	}
	for i, f := range c.Fields {
		if i == shownFields && !v.verbose {
			entry.Details = append(entry.Details, "and "+phrase.Count(len(c.Fields)-i, "more field"))
			break
		}
		entry.Details = append(entry.Details, describeField(f))
	}
	return entry
}

func describeField(f bundle.Field) string {
	value := func(text string) string { return cmp.Or(strings.Join(strings.Fields(text), " "), "(none)") }
	switch {
	case f.Hidden:
		return f.Name + ": changed (contents not shown)"
	case f.OldUnknown:
		return f.Name + ": " + value(f.New)
	case f.Lines:
		return fmt.Sprintf("%s, in the lines that differ: %s -> %s", f.Name, value(f.Old), value(f.New))
	}
	return fmt.Sprintf("%s: %s -> %s", f.Name, value(f.Old), value(f.New))
}

func (v *diffView) describeGaps(gaps []diff.Gap) diffEntry {
	slices.SortStableFunc(gaps, func(a, b diff.Gap) int { return b.Count - a.Count })
	var parts []string
	for i, gap := range gaps {
		if i == shownErrors && !v.verbose {
			parts = append(parts, "and "+phrase.Count(len(gaps)-i, "more kind"))
			break
		}
		parts = append(parts, strings.TrimSuffix(fmt.Sprintf("%s (%d)", gap.What, gap.Count), " (1)"))
	}
	return diffEntry{Text: "Not in the " + gaps[0].MissingFrom + " bundle: " + strings.Join(parts, ", ")}
}
