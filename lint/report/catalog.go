package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/lint"
)

// entry is a check's documentation.
type entry struct {
	ID       string   `json:"id"`
	Title    string   `json:"title"`
	Doc      string   `json:"doc"`
	General  bool     `json:"general"`
	Needs    []string `json:"needs"`
	Explains []string `json:"explains"`

	Variants []lint.Variant `json:"variants"`
}

func entriesOf(checks []*lint.Check) []entry {
	entries := make([]entry, len(checks))
	for i, check := range checks {
		e := entry{check.ID, printableLine(check.Title), redact.Printable(check.Doc), check.General, []string{}, []string{}, variantsOf(check)}
		for _, need := range check.Needs {
			if name := redact.Printable(need.Name); !slices.Contains(e.Needs, name) {
				e.Needs = append(e.Needs, name)
			}
		}
		for _, effect := range check.Causes {
			e.Explains = append(e.Explains, redact.Printable(effect.Check))
		}
		slices.Sort(e.Explains)
		e.Explains = slices.Compact(e.Explains)
		entries[i] = e
	}
	return entries
}

func printableLine(text string) string {
	return strings.Join(strings.Fields(redact.Printable(text)), " ")
}

func variantsOf(check *lint.Check) []lint.Variant {
	variants := []lint.Variant{}
	if check.Variants == nil {
		return variants
	}
	for _, v := range check.Variants() {
		steps := make([]lint.Step, len(v.Steps))
		for i, s := range v.Steps {
			steps[i] = lint.Step{Text: printableLine(s.Text), Command: lint.Command(printableLine(string(s.Command))), Risk: printableLine(s.Risk)}
		}
		variants = append(variants, lint.Variant{Name: printableLine(v.Name), Severity: v.Severity, Summary: printableLine(v.Summary), Steps: steps})
	}
	return variants
}

// Named returns the variants, if there are several.
func (e entry) Named() []lint.Variant {
	if len(e.Variants) < 2 {
		return nil
	}
	return e.Variants
}

func (e entry) Needed() string {
	if len(e.Needs) < 2 {
		return cmp.Or(strings.Join(e.Needs, ""), "nothing in particular")
	}
	return "any of: " + strings.Join(e.Needs, "; ")
}

// Explained puts quote around each id.
func (e entry) Explained(quote string) string {
	if slices.Contains(e.Explains, "*") {
		return "related findings of any check"
	}
	return quote + strings.Join(e.Explains, quote+", "+quote) + quote
}

func (e entry) Caveat() string {
	if e.General {
		return "It names what is broken, not why, and so ranks below checks that know a cause."
	}
	return ""
}

// Catalog lists checks: as "text" with a line each, or in full as "json" or "markdown".
func Catalog(w io.Writer, checks []*lint.Check, format string) error {
	entries := entriesOf(checks)
	var text strings.Builder
	switch format {
	case "json":
		return json.NewEncoder(w).Encode(entries)
	case "markdown":
		return writeMarkdown(w, "catalog", entries)
	case "text":
		width := 0
		for _, e := range entries {
			width = max(width, len(e.ID))
		}
		for _, e := range entries {
			fmt.Fprintf(&text, "%-*s  %s\n", width, e.ID, e.Title)
		}
	default:
		return fmt.Errorf("unknown format %q: expected text, json or markdown", format)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// Explain writes the documentation of checks for a person at a terminal.
func Explain(w io.Writer, checks []*lint.Check, opts TextOptions) error {
	p := newPage(opts)
	for i, e := range entriesOf(checks) {
		if i > 0 {
			p.line()
		}
		p.paragraph(e.ID+": ", bold, e.Title, bold)
		for paragraph := range strings.SplitSeq(e.Doc, "\n\n") {
			p.line()
			p.paragraph("  ", plain, paragraph, plain)
		}
		if p.line(); e.General {
			p.paragraph("  ", plain, e.Caveat(), plain)
		}
		p.paragraph("  Needs        ", bold, e.Needed(), plain)
		if len(e.Explains) > 0 {
			p.paragraph("  Can explain  ", bold, e.Explained(""), plain)
		}
		for _, v := range e.Variants {
			explainVariant(p, v)
		}
	}
	_, err := io.WriteString(w, p.String())
	return err
}

func explainVariant(p *page, v lint.Variant) {
	heading := strings.TrimSuffix("Variant "+v.Name, "Variant ")
	if v.Severity != "" && v.Severity != lint.Error {
		heading = cmp.Or(heading, "Reports") + " (" + string(v.Severity) + ")"
	}
	p.line()
	p.line("  ", p.paint(bold, cmp.Or(heading, "Reports")))
	p.paragraph("    ", plain, v.Summary, plain)
	for i, s := range v.Steps {
		if p.paragraph(fmt.Sprintf("    %d. ", i+1), plain, s.Text, plain); s.Risk != "" {
			p.paragraph("       Risk: ", yellow, s.Risk, plain)
		}
		if s.Command != "" {
			p.line("       $ ", p.paint(cyan, string(s.Command)))
		}
	}
}
