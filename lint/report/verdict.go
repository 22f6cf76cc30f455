package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
)

// verdict ends the report. It is one line however long, so that tail -1 and the end of a CI log show it whole.
func (t *textReport) verdict() {
	var word, text string
	tone := yellow
	switch {
	case t.Readiness.Verdict != "":
		word, text, tone = strings.ToLower(outlookLabel(t.Report)), t.lastOutlook(), outlookStyle(t.Report)
	case len(t.Problems) > 0:
		word, text, tone = string(lint.Problems), t.lastCause(), red
		if !slices.ContainsFunc(t.Problems, func(g *group) bool { return g.grave }) {
			word, tone = word+", warnings only", yellow
		}
	case t.Verdict == lint.Inconclusive:
		word, text = string(lint.Inconclusive), "No root cause found, but the bundle is incomplete, so that does not mean healthy."
	case unreserved(t.Report):
		word, text, tone = string(lint.Clean), t.lastCoverage(), green
	default:
		word, text = string(lint.Clean)+", with reservations", t.lastCoverage()
	}
	if len(t.Cautions) > 0 {
		text += " Mind CAUTION at the top."
	}
	t.line()
	t.line(t.paint(tone, "Verdict: "+word+"."), " ", text)
}

func lastWords(g *group) string {
	const longest = 300
	text := g.gist(longest) + " [" + g.Check + "]"
	if g.Confidence == lint.Likely {
		text += ", not confirmed"
	}
	if len(g.Alike) > 0 {
		text += fmt.Sprintf(", and %d more like it", len(g.Alike))
	}
	return text + "."
}

func (t *textReport) lastCause() string {
	text := "Probable root cause: " + lastWords(t.Problems[0])
	counts := map[lint.Severity]int{}
	for _, g := range t.Problems[1:] {
		counts[g.Severity] += g.Size()
	}
	if others := counted(nil, counts[lint.Error], "error", ""); len(t.Problems) > 1 {
		text += " It does not explain " + sentenceOf(counted(others, counts[lint.Warning], "warning", "")) + "."
	}
	if len(t.Incomplete) > 0 {
		text += " The bundle is incomplete."
	}
	return text
}

// lastCoverage says all that keeps finding nothing from meaning healthy.
func (t *textReport) lastCoverage() string {
	courses := map[lint.Course]int{}
	for _, g := range t.Notes {
		courses[g.Course] += g.Size()
	}
	parts := []string{"No root cause found by the " + phrase.Count(len(t.Checked), "check") + " that ran"}
	if len(t.NotChecked) > 0 {
		parts = append(parts, fmt.Sprintf("%d did not run", len(t.NotChecked)))
	}
	if len(t.NotChecked) >= len(t.Checked) {
		parts[len(parts)-1] += ", so that does not mean healthy"
	}
	parts = counted(parts, courses[lint.TooRecent], "finding", " too recent to judge")
	parts = counted(parts, courses[lint.Planned], "finding", " expected for now")
	parts = counted(parts, len(t.Silenced), "finding", " silenced")
	parts = counted(parts, len(t.Unreadable), "file", " unreadable")
	if changing(t.Report) {
		parts = append(parts, "the "+string(t.Change.Kind)+" has not ended")
	}
	return strings.Join(parts, "; ") + "."
}

func (t *textReport) lastOutlook() string {
	text := outlook(t.Report)
	text = strings.ToUpper(text[:1]) + text[1:]
	if all := t.Hindrances; len(all) > 0 && slices.Contains([]lint.Outlook{lint.NotReady, lint.AtRisk}, t.Readiness.Verdict) {
		text += " First: " + lastWords(all[0].Groups[0])
	}
	return text
}

// counted adds a part to a list unless its count is 0.
func counted(parts []string, n int, noun, state string) []string {
	if n == 0 {
		return parts
	}
	return append(parts, phrase.Count(n, noun)+state)
}
