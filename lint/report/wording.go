package report

import (
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
)

// wording is what the templates of every format share.
func wording() template.FuncMap {
	return template.FuncMap{
		"count": phrase.Count, "location": location, "describe": describeBundle, "asOf": asOf, "nothingFound": nothingFound,
		"input": summarizeInput, "stretch": stretch, "standing": standing, "unreserved": unreserved, "why": why, "note": describeNote,
		"outlook": outlook, "outlookLabel": outlookLabel,
		"progress": describeProgress, "silenced": summarizeSilenced, "notChecked": summarizeNotChecked,
	}
}

// asOf says against which moment ages were judged, or nothing.
func asOf(b lint.BundleInfo) string {
	switch {
	case b.TimeSource == "":
		return ""
	case b.CollectedAt.IsZero():
		return "As of " + b.TimeSource
	}
	return "As of " + b.CollectedAt.UTC().Format("2006-01-02 15:04 UTC, ") + b.TimeSource
}

// nothingFound is the outcome of a report without a root.
func nothingFound(r *lint.Report) string {
	found := fmt.Sprintf("No problem found by the %s that ran", phrase.Count(len(r.Checked), "check"))
	if r.Verdict == lint.Inconclusive {
		return found + ", but the bundle is incomplete, so that does not mean healthy"
	}
	return found
}

func describeProgress(p lint.HostProgress) string {
	if p.Next == "" {
		return p.Reached
	}
	return p.Reached + "; not reached: " + p.Next
}

// plainFinding is a finding in full, for formats that hold only a block of text.
func plainFinding(r *lint.Report, f *lint.Finding) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s %s %s\n", f.ID, f.Summary, label(f))
	for i, cause := range causesOf(r, f) {
		fmt.Fprintf(&text, "Caused by %s: %s [%s; %s]\n", cause.ID, cause.Summary, cause.Check, why(f, i))
	}
	for _, e := range f.Evidence {
		fmt.Fprintf(&text, "\n%s\n    %s\n", location(e), strings.ReplaceAll(e.Text, "\n", "\n    "))
	}
	text.WriteString(plainSuspects(f.Suspects))
	if f.Remedy != "" {
		fmt.Fprintf(&text, "\nWhat to do:\n%s\n", f.Remedy)
	}
	return text.String()
}

func causesOf(r *lint.Report, f *lint.Finding) []*lint.Finding {
	var causes []*lint.Finding
	for _, id := range f.CausedBy {
		if i := slices.IndexFunc(r.Findings, func(cause lint.Finding) bool { return cause.ID == id }); i >= 0 {
			causes = append(causes, &r.Findings[i])
		}
	}
	return causes
}

// summarizeSilenced gives the count and the checks.
func summarizeSilenced(r *lint.Report) string {
	var ids []string
	for _, s := range r.Silenced {
		ids = append(ids, s.Check)
	}
	return phrase.Count(len(ids), "finding") + " of " + phrase.List(slices.Compact(ids))
}
