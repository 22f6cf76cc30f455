package report

import (
	"fmt"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// summarizeInput says what the parts of the input were taken for, and how many lines could not be placed. It may be empty.
func summarizeInput(r *lint.Report) string {
	const mostForms = 8
	var forms []string
	var unplaced int
	var worst bundle.Part
	for _, p := range r.Input {
		if unplaced += p.Unplaced; p.Unplaced > worst.Unplaced {
			worst = p
		}
	}
	placed := sift.Where(r.Input, func(p bundle.Part) bool { return p.Unplaced == 0 && p.Line > 0 })
	// "table of pods" and "table of nodes" are one item.
	for _, group := range sift.Group(placed, func(p bundle.Part) string { form, _, _ := strings.Cut(p.ReadAs, " of "); return form }) {
		form, _, typed := strings.Cut(group[0].ReadAs, " of ")
		var kinds []string
		for _, same := range sift.Group(group, func(p bundle.Part) string { return p.ReadAs }) {
			kinds = append(kinds, strings.TrimPrefix(same[0].ReadAs, form+" of "))
		}
		if len(group) > 1 {
			form += fmt.Sprintf(" (%d)", len(group))
		}
		if len(kinds) > mostForms {
			kinds = append(kinds[:mostForms-1], fmt.Sprintf("%d more kinds", len(kinds)-mostForms+1))
		}
		if typed {
			form += " of " + strings.Join(kinds, ", ")
		}
		forms = append(forms, form)
	}
	if notText := len(sift.Where(r.Input, func(p bundle.Part) bool { return p.Line == 0 })); notText > 0 {
		forms = append(forms, phrase.Count(notText, "file")+" passed over")
	}
	if unplaced > 0 {
		forms = append(forms, fmt.Sprintf("%s not placed, most at %s", phrase.Count(unplaced, "line"), stretch(worst)))
	}
	return strings.Join(forms, "; ")
}

func stretch(p bundle.Part) string {
	switch p.Line {
	case 0:
		return p.Path
	case p.LastLine:
		return fmt.Sprintf("%s:%d", p.Path, p.Line)
	}
	return fmt.Sprintf("%s:%d-%d", p.Path, p.Line, p.LastLine)
}

func describeQuestion(q lint.Question) string {
	return fmt.Sprintf("the input does not show %s. Add the output of: %s", q.Text, q.Command)
}

func (t *textReport) input() {
	switch summary := summarizeInput(t.Report); {
	case summary == "":
	case !t.verbose:
		t.paragraph("Read as: ", bold, summary, plain)
	default:
		t.line(t.paint(bold, "READ AS"))
		for _, p := range t.Input {
			t.paragraph("  - ", plain, stretch(p)+": "+p.ReadAs, plain)
		}
	}
}
