package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// These end a count of what is left out.
const (
	seeVerbose = " (--verbose shows them)"
	listsThem  = "; --verbose lists them"
)

func severityStyle(s lint.Severity) style {
	if s == lint.Error {
		return red
	}
	return yellow
}

func label(f *lint.Finding) string {
	return fmt.Sprintf("[%s, %s, %s]", f.Check, f.Severity, f.Confidence)
}

func (t *textReport) rootCause(g *group) {
	t.line()
	t.line(t.paint(severityStyle(g.Severity), "PROBABLE ROOT CAUSE"), " ", t.paint(faint, label(g.Finding)+" "+g.ID))
	t.paragraph("  ", plain, g.Summary, bold)
	t.details(g, "  ", true)
}

// details writes subjects, evidence, remedy and symptoms. The first root gets more of them, set apart by blank lines.
func (t *textReport) details(g *group, indent string, first bool) {
	heading := func(title string) {
		if first {
			t.line()
		}
		t.line(indent, t.paint(bold, title))
	}
	evidence, symptoms := 1, t.room.otherSymptoms
	if first {
		evidence, symptoms = shownEvidence, t.room.symptoms
	}
	t.subjects(g, indent)
	if len(g.Evidence) > 0 {
		heading("Evidence")
		t.evidence(g.Evidence, indent+"  ", evidence)
	}
	if leads := g.Leads(); len(leads) > 0 {
		heading(suspectsTitle)
		t.suspects(leads, indent+"  ")
	}
	if len(g.Steps) > 0 {
		if heading("What to do"); g.Example() != "" {
			t.paragraph(indent+"  ", plain, "("+g.Example()+")", faint)
		}
		t.steps(g.Steps, indent+"  ")
	}
	switch {
	case len(g.Symptoms) == 0:
	case symptoms == 0:
		t.line(indent, t.paint(bold, "It explains "), phrase.Count(g.Beneath, "finding"), seeVerbose)
	default:
		heading("It explains")
		t.symptoms(g, indent+"  ", symptoms)
	}
}

// subjects says whom a group is about beyond those that its summary names.
func (t *textReport) subjects(g *group, indent string) {
	switch reach := g.Reach(); {
	case len(g.Alike) > 0:
		t.paragraph(indent, plain, "And "+g.Likewise()+listsThem, plain)
	case reach == "":
	case t.verbose:
		names := make([]string, len(g.Subjects))
		for i, s := range g.Subjects {
			names[i] = string(s)
		}
		t.paragraph(indent+"Affects: ", bold, strings.Join(names, " "), plain)
	default:
		t.paragraph(indent+"Affects: ", bold, reach+listsThem, plain)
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
			if len(shown) == limit || strings.Count(t.String()[start:], "\n") > evidenceLines {
				break
			}
			// The same line from a second host adds nothing on a first screen.
			if text = errtext.Shorten(text, 3*(t.width-len(indent)-16)); slices.Contains(shown, text) {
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

func (t *textReport) symptoms(cause *group, margin string, limit int) {
	shown, rest := pickSymptoms(cause, limit)
	for _, g := range shown {
		indent := margin + g.Indent()
		if !t.verbose {
			t.paragraph(indent+"- ", plain, g.gist(min(t.room.sentence, 2)*t.width)+" ("+why(g.Finding, 0)+")"+g.andAlike()+" ["+g.Check+"]", plain)
			continue
		}
		t.paragraph(indent+"- ", plain, g.Summary+" "+label(g.Finding)+" "+g.ID, plain)
		t.paragraph(indent+"  Why: ", faint, why(g.Finding, 0), faint)
		t.subjects(g, indent+"  ")
		t.evidence(g.Evidence, indent+"  ", 0)
		t.steps(g.Steps, indent+"  ")
	}
	t.leftOut(margin, rest, min(t.room.checks, 2*fewSubjects))
}

func (t *textReport) leftOut(indent string, rest []*group, checks int) {
	if len(rest) > 0 {
		t.paragraph(indent, plain, notShown(rest, checks)+seeVerbose, faint)
	}
}

func (t *textReport) otherFindings(roots []*group) {
	if len(roots) > 0 {
		t.section("OTHER FINDINGS")
		t.roots(choose(roots, t.room), func(g *group) string { return string(g.Severity) + ": " })
	}
}

// roots writes a selection, and starts each item with its lead.
func (t *textReport) roots(s selection, lead func(*group) string) {
	item := func(g *group, text string) {
		t.paragraph("  "+lead(g), severityStyle(g.Severity), text+" ["+g.Check+", "+string(g.Confidence)+"] "+g.ID, plain)
	}
	for i, g := range s.InFull {
		if i > 0 {
			t.line()
		}
		item(g, describeNote(g.Finding))
		t.details(g, "    ", false)
	}
	if len(s.InBrief)+len(s.Rest) == 0 {
		return
	}
	if len(s.InFull) > 0 {
		t.line()
	}
	for _, g := range s.InBrief {
		item(g, g.Sentence(t.room.sentence*t.width)+g.Explains())
	}
	if len(s.Rest) > 0 {
		t.paragraph("  ", plain, notShown(s.Rest, t.room.checks), plain)
	}
	t.line("  ", t.paint(faint, "--verbose shows evidence and remedies for all of them."))
}
