package report

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/bundlelint/bundlelint/lint/diff"
)

//go:embed html/diff.html
var diffTemplate string

// DiffFormats returns the formats that Diff can write.
func DiffFormats() []string { return []string{"text", "json", "markdown", "html"} }

// Diff writes a comparison of two bundles.
func Diff(w io.Writer, r *diff.Result, opts Options) error {
	switch opts.Format {
	case "text", "":
		return newDiffView(r, opts.Text.Verbose).writeText(w, opts.Text)
	case "markdown":
		return writeMarkdown(w, "diff", newDiffView(r, opts.Text.Verbose))
	case "html":
		return newDiffView(r, true).writeHTML(w)
	case "json":
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(r)
	}
	return fmt.Errorf("a comparison has no format %q", opts.Format)
}

func (v *diffView) writeText(w io.Writer, opts TextOptions) error {
	p := newPage(opts)
	for _, side := range v.Sides {
		p.line(side)
	}
	for _, notice := range v.Notices {
		p.paragraph("", plain, notice, yellow)
	}
	p.line()
	p.paragraph("", plain, v.Outcome, map[string]style{"error": red, "warning": yellow, "good": green}[v.Tone])
	for _, section := range v.Sections {
		p.section(strings.ToUpper(section.Title))
		for _, entry := range section.Entries {
			p.paragraph("  - ", plain, entry.Text, plain)
			for _, detail := range entry.Details {
				p.paragraph("      ", plain, detail, plain)
			}
		}
	}
	_, err := io.WriteString(w, p.String())
	return err
}

func (v *diffView) writeHTML(w io.Writer) error {
	templates, err := parseTemplates()
	if err == nil {
		_, err = templates.Parse(diffTemplate)
	}
	if err != nil {
		return err
	}
	return errors.Join(
		templates.ExecuteTemplate(w, "top", newFrame(v.Title)),
		templates.ExecuteTemplate(w, "diff", v),
		templates.ExecuteTemplate(w, "bottom", newFrame("")))
}
