package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// TextOptions configure the text report.
type TextOptions struct {
	Color bool
	// Width is the column at which prose wraps; 0 means 100.
	Width int
	// Verbose shows every finding in full, and every check that could not run.
	Verbose bool
}

// What the report shows unless it is verbose, so that the cause fits the first screen.
const (
	shownEvidence   = 3
	evidenceLines   = 6
	shownSymptoms   = 8
	shownInFull     = 4
	shownUnreadable = 3
)

type textReport struct {
	*page
	*lint.Report
	verbose bool
	// root is left out of the paths of evidence, and said once.
	root string
}

// Text writes the report for a person at a terminal.
func Text(w io.Writer, r *lint.Report, opts TextOptions) error {
	t := &textReport{page: newPage(opts), Report: r, verbose: opts.Verbose, root: sharedRoot(r)}
	t.header()
	roots := r.Roots()
	switch {
	case r.Readiness.Verdict != "":
		t.readiness()
	case len(roots) == 0:
		t.noProblem()
		t.progress()
	default:
		t.rootCause(roots[0])
		t.progress()
		t.otherFindings(roots[1:])
	}
	t.notes()
	t.silenced()
	t.gaps()
	_, err := io.WriteString(w, t.String())
	return err
}

func (t *textReport) header() {
	t.line(t.paint(bold, t.Bundle.Name), ": ", describeBundle(t.Bundle))
	if when := asOf(t.Bundle); when != "" {
		t.line(t.paint(faint, when))
	}
	if t.root != "" {
		t.line(t.paint(faint, "Files are below "+t.root))
	}
	for _, n := range notices(t.Report) {
		t.paragraph(strings.ToUpper(n.Label)+": ", map[bool]style{true: green, false: yellow}[n.Calm], n.Text, plain)
	}
}

// sharedRoot returns the folders above the bundle's layout, if all evidence has
// the same. A must-gather's take over a hundred characters.
func sharedRoot(r *lint.Report) string {
	const worthOmitting = 16
	var paths []string
	root := ""
	for _, f := range r.Findings {
		for _, e := range f.Evidence {
			paths, root = append(paths, e.Path), cmp.Or(root, layout.Classify(e.Path).Root)
		}
	}
	if len(root) < worthOmitting || slices.ContainsFunc(paths, func(path string) bool { return !strings.HasPrefix(path, root) }) {
		return ""
	}
	return root
}

func describeBundle(b lint.BundleInfo) string {
	names := map[string]string{
		"bundlegather": "bundlegather bundle", "log-bundle": "installer log bundle", "inspect": "oc adm inspect output",
		"ci-artifacts": "CI artifacts", "files": "loose files", "insights": "Insights archive",
		"support-bundle": "troubleshoot.sh support bundle", "cluster-info-dump": "kubectl cluster-info dump",
	}
	parts := []string{cmp.Or(names[b.Kind], b.Kind)}
	if b.Version != "" {
		parts = append(parts, "OpenShift "+b.Version)
	}
	if b.Platform != "" {
		parts = append(parts, "platform "+b.Platform)
	}
	if b.Hosts > 0 {
		parts = append(parts, phrase.Count(b.Hosts, "host"))
	}
	return strings.Join(parts, ", ")
}

func (t *textReport) noProblem() {
	t.line()
	found := fmt.Sprintf("No problem found by the %s that could run.", phrase.Count(len(t.Checked), "check"))
	switch {
	case t.Verdict == lint.Inconclusive:
		t.paragraph("INCONCLUSIVE: ", yellow, found+" That does not mean healthy: see above for what is missing.", plain)
	case len(t.NotChecked) > len(t.Checked):
		t.paragraph("", plain, found+" Most did not, so that does not mean healthy.", yellow)
	case !unreserved(t.Report):
		t.line(t.paint(yellow, found))
	default:
		t.line(t.paint(green, found))
	}
	for _, n := range standing(t.Report) {
		t.paragraph(n.Label+": ", bold, n.Text+".", plain)
	}
}

func severityStyle(s lint.Severity) style {
	if s == lint.Error {
		return red
	}
	return yellow
}

func label(f *lint.Finding) string {
	return fmt.Sprintf("[%s, %s, %s]", f.Check, f.Severity, f.Confidence)
}

func (t *textReport) rootCause(f *lint.Finding) {
	t.line()
	t.line(t.paint(severityStyle(f.Severity), "PROBABLE ROOT CAUSE"), " ", t.paint(faint, label(f)+" "+f.ID))
	t.paragraph("  ", plain, f.Summary, bold)
	t.details(f, "  ", shownEvidence, true)
}

// details writes evidence, remedy and symptoms; spaced sets them apart by blank lines.
func (t *textReport) details(f *lint.Finding, indent string, evidence int, spaced bool) {
	heading := func(title string) {
		if spaced {
			t.line()
		}
		t.line(indent, t.paint(bold, title))
	}
	if len(f.Evidence) > 0 {
		heading("Evidence")
		t.evidence(f.Evidence, indent+"  ", evidence)
	}
	if len(f.Suspects) > 0 {
		heading(suspectsTitle)
		t.suspects(f.Suspects, indent+"  ")
	}
	if len(f.Steps) > 0 {
		heading("What to do")
		t.steps(f.Steps, indent+"  ")
	}
	if symptoms := beneath(t.Report, f); len(symptoms) > 0 {
		heading("It explains")
		t.symptoms(symptoms, indent+"  ")
	}
}

func location(e bundle.Evidence) string {
	if e.Line > 0 {
		return fmt.Sprintf("%s:%d", e.Path, e.Line)
	}
	return e.Path
}

func (t *textReport) evidence(all []bundle.Evidence, indent string, limit int) {
	var shown []string
	start := t.Len()
	for _, e := range all {
		text := e.Text
		if !t.verbose {
			// The same line from a second host adds nothing on a first screen.
			text = errtext.Shorten(text, 3*(t.width-len(indent)-16))
			if len(shown) == limit || slices.Contains(shown, text) || strings.Count(t.String()[start:], "\n") > evidenceLines {
				continue
			}
		}
		shown = append(shown, text)
		t.line(indent, t.paint(cyan, strings.TrimPrefix(location(e), t.root)))
		t.paragraph(indent+"  ", plain, text, plain)
	}
}

func (t *textReport) steps(steps []lint.Step, indent string) {
	for i, step := range steps {
		t.paragraph(fmt.Sprintf("%s%d. ", indent, i+1), plain, step.Text, plain)
		if step.Risk != "" {
			t.paragraph(indent+"   Risk: ", yellow, step.Risk, plain)
		}
		if step.Command != "" {
			t.line(indent, "   ", t.paint(faint, "$ "), t.paint(cyan, string(step.Command)))
		}
	}
}

func (t *textReport) symptoms(all []symptom, margin string) {
	for i, f := range all {
		switch indent := margin + f.Indent; {
		case t.verbose:
			t.paragraph(indent+"- ", plain, f.Summary+" "+label(f.Finding)+" "+f.ID, plain)
			t.paragraph(indent+"  Why: ", faint, why(f.Finding, 0), faint)
			t.evidence(f.Evidence, indent+"  ", 0)
			t.steps(f.Steps, indent+"  ")
		case i < shownSymptoms:
			t.paragraph(indent+"- ", plain, gist(f.Summary, 2*t.width)+" ("+why(f.Finding, 0)+") ["+f.Check+"]", plain)
		case i == shownSymptoms:
			t.line(margin, t.paint(faint, fmt.Sprintf("and %d more (--verbose shows them)", len(all)-i)))
		}
	}
}

func (t *textReport) progress() {
	if len(t.Progress) == 0 {
		return
	}
	t.section("HOW FAR EACH HOST GOT")
	width := 0
	for _, p := range t.Progress {
		width = max(width, len(p.Host))
	}
	for _, p := range t.Progress {
		t.paragraph(fmt.Sprintf("  %-*s  ", width, p.Host), plain, describeProgress(p), plain)
	}
}

func (t *textReport) otherFindings(roots []*lint.Finding) {
	if len(roots) == 0 {
		return
	}
	t.section("OTHER FINDINGS")
	for i, f := range roots {
		inFull := i < shownInFull || t.verbose
		if i > 0 && i <= shownInFull || t.verbose {
			t.line()
		}
		t.paragraph("  "+string(f.Severity)+": ", severityStyle(f.Severity), f.Summary+" ["+f.Check+", "+string(f.Confidence)+"] "+f.ID, plain)
		if inFull {
			t.details(f, "    ", 1, false)
		}
	}
	if len(roots) > shownInFull && !t.verbose {
		t.line("  ", t.paint(faint, "--verbose shows evidence and remedies for all of them."))
	}
}

func (t *textReport) notes() {
	for i, f := range notes(t.Report, t.verbose) {
		if i == 0 {
			t.section("NOTES")
		}
		t.paragraph("  - ", plain, describeNote(f)+" ["+f.Check+"]", plain)
		if t.verbose {
			t.details(f, "    ", 0, false)
		}
	}
}
