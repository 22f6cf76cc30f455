package report

import (
	"embed"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/lint"
)

//go:embed markdown
var markdownTemplates embed.FS

func writeMarkdown(w io.Writer, name string, data any) error {
	templates, err := template.New("").Funcs(wording()).Funcs(template.FuncMap{
		"inline": inline, "cell": cell, "code": codeSpan, "fenced": fenced, "prose": prose, "more": more, "ticket": newTicket,
		"shorten": shortenQuote, "replace": strings.ReplaceAll, "trimSuffix": strings.TrimSuffix,
		"min":     func(a, b int) int { return min(a, b) },
		"ordinal": func(i int) string { return fmt.Sprintf("%d. ", i+1) },
	}).ParseFS(markdownTemplates, "markdown/*")
	if err != nil {
		return err
	}
	return templates.ExecuteTemplate(w, name, data)
}

// ticket is a root cause with as much evidence as fits a ticket.
type ticket struct {
	*lint.Finding
	Folder, Quoted string
	Beneath        []symptom
}

func newTicket(r *lint.Report, f *lint.Finding) ticket {
	t := ticket{Finding: f, Folder: sharedRoot(r), Beneath: beneath(r, f)}
	var quoted, lines []string
	for _, e := range f.Evidence {
		if text := shortenQuote(e.Text); len(quoted) < shownEvidence && !slices.Contains(quoted, text) {
			quoted, lines = append(quoted, text), append(lines, strings.TrimPrefix(location(e), t.Folder), "  "+text)
		}
	}
	t.Quoted = strings.Join(lines, "\n")
	return t
}

func shortenQuote(text string) string { return errtext.Shorten(text, 400) }

// more ends a list that shows only its first items.
func more(items, shown int) string {
	if items <= shown {
		return ""
	}
	return fmt.Sprintf("- and %d more\n", items-shown)
}

var (
	// activeWord is one that Markdown, or a ticket system's links, mentions and emoji, could act on.
	activeWord = regexp.MustCompile("[\\\\`*_\\[\\]<>|&#~$@{}]|://|(?i:www\\.)|:\\w+:")
	// blockMarker would start a list, a rule or a heading at the start of a line.
	blockMarker = regexp.MustCompile(`^([-+=]+|\d+[.)])$`)
	backticks   = regexp.MustCompile("`+")
)

// inline puts active words into code spans. Unlike backslashes, these also stop
// automatic links, and read well where the Markdown is not rendered.
func inline(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		if activeWord.MatchString(word) || i == 0 && blockMarker.MatchString(word) {
			words[i] = codeSpan(word)
		}
	}
	return strings.Join(words, " ")
}

// cell is inline for a table, where a pipe ends the cell even inside a code span.
func cell(text string) string {
	parts := strings.Split(text, "|")
	for i, part := range parts {
		parts[i] = inline(part)
	}
	return strings.Join(parts, "&#124;")
}

func fenceFor(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func codeSpan(text string) string {
	fence := fenceFor(text, 1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

func fenced(indent int, language, text string) string {
	fence, margin := fenceFor(text, 3), strings.Repeat(" ", indent)
	return margin + strings.Join([]string{fence + language, text, fence}, "\n"+margin)
}

// prose keeps the code spans that a check's author wrote.
func prose(doc string) string {
	if strings.Contains(doc, "`") {
		return strings.TrimSpace(doc)
	}
	return inline(doc)
}

type markdownBatch struct{ w io.Writer }

func (b markdownBatch) add(o outcome) error { return writeMarkdown(b.w, "member", o) }

func (b markdownBatch) end(t *tally) error { return writeMarkdown(b.w, "tally", t) }
