package report

import (
	"fmt"
	"strings"

	"github.com/bundlelint/bundlelint/lint"
)

// suspectsTitle heads a root's suspects in every format.
const suspectsTitle = "Suspects (leads, not causes)"

// suspects shows evidence and commands for the first alone, unless the report is verbose.
func (t *textReport) suspects(all []lint.Suspect, indent string) {
	for i, s := range all {
		t.paragraph(indent+"- ", plain, s.Summary, plain)
		if i > 0 && !t.verbose {
			continue
		}
		for j, e := range s.Evidence {
			if j == 0 || t.verbose {
				t.line(indent, "  ", t.paint(cyan, strings.TrimPrefix(location(e), t.root)))
			}
		}
		if s.Command != "" {
			t.line(indent, "  ", t.paint(faint, "$ "), t.paint(cyan, string(s.Command)))
		}
		if s.Undo != "" {
			t.line(indent, "  If that is it, undo it:")
			t.line(indent, "  ", t.paint(faint, "$ "), t.paint(cyan, string(s.Undo)))
		}
	}
}

// plainSuspects is for formats that hold only a block of text. It starts with an empty line, if there are any.
func plainSuspects(all []lint.Suspect) string {
	if len(all) == 0 {
		return ""
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\n%s:\n", suspectsTitle)
	for _, s := range all {
		fmt.Fprintf(&text, "- %s\n", s.Summary)
		for _, e := range s.Evidence {
			fmt.Fprintf(&text, "  %s\n", location(e))
		}
		if s.Command != "" {
			fmt.Fprintf(&text, "  $ %s\n", s.Command)
		}
		if s.Undo != "" {
			fmt.Fprintf(&text, "  If that is it, undo it:\n  $ %s\n", s.Undo)
		}
	}
	return text.String()
}

func quotesOf(s lint.Suspect) []quote {
	var view findingView
	for _, e := range s.Evidence {
		view.quote(e)
	}
	return view.Quotes
}
