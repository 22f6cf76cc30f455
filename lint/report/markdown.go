package report

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
)

// What fits a ticket.
const (
	ticketEvidence = 3
	ticketQuote    = 400
	ticketItems    = 8
)

type ticket struct {
	strings.Builder
	*lint.Report
}

func writeMarkdown(w io.Writer, r *lint.Report) error {
	t := &ticket{Report: r}
	t.block("## bundlelint: %s", inline(r.Bundle.Name))
	t.block("%s", inline(strings.TrimSpace(describeBundle(r.Bundle)+". "+asOf(r.Bundle))))
	t.list("", "> - ", asLines(notices(r)))
	roots := r.Roots()
	if len(roots) == 0 {
		t.block("**%s.**", nothingFound(r))
		t.list("", "- ", asLines(standing(r)))
	} else {
		t.rootCause(roots[0])
		roots = roots[1:]
	}
	var progress, others, noted []string
	for _, p := range r.Progress {
		progress = append(progress, p.Host+": "+describeProgress(p))
	}
	for _, f := range roots {
		others = append(others, fmt.Sprintf("%s: %s (%s, %s%s)", f.Severity, gist(f.Summary, 240), f.Check, f.Confidence, explains(r, f)))
	}
	for _, f := range notes(r, false) {
		noted = append(noted, gist(describeNote(f), 160)+" ("+f.Check+")")
	}
	t.list("### How far each host got", "- ", atMost(progress, ticketItems))
	t.list("### Other findings", "- ", atMost(others, ticketItems))
	t.list("### Notes", "- ", atMost(noted, 3))
	t.gaps()
	_, err := io.WriteString(w, strings.TrimSuffix(t.String(), "\n"))
	return err
}

func explains(r *lint.Report, f *lint.Finding) string {
	if n := countBeneath(r, f); n > 0 {
		return fmt.Sprintf(", explains %d more", n)
	}
	return ""
}

func atMost(items []string, limit int) []string {
	if len(items) <= limit {
		return items
	}
	return append(items[:limit], fmt.Sprintf("and %d more", len(items)-limit))
}

func (t *ticket) block(format string, args ...any) { fmt.Fprintf(t, format+"\n\n", args...) }

func (t *ticket) list(heading, bullet string, items []string) {
	if len(items) == 0 {
		return
	}
	if heading != "" {
		t.block("%s", heading)
	}
	for _, item := range items {
		t.WriteString(bullet + inline(item) + "\n")
	}
	t.WriteString("\n")
}

func (t *ticket) rootCause(f *lint.Finding) {
	t.block("### Probable root cause")
	t.block("%s (%s, %s, %s)", inline(f.Summary), codeSpan(f.Check), f.Severity, f.Confidence)
	var quoted, lines []string
	folder := sharedRoot(t.Report)
	for _, e := range f.Evidence {
		if text := errtext.Shorten(e.Text, ticketQuote); len(quoted) < ticketEvidence && !slices.Contains(quoted, text) {
			quoted, lines = append(quoted, text), append(lines, strings.TrimPrefix(location(e), folder), "  "+text)
		}
	}
	if len(lines) > 0 {
		if folder != "" {
			folder = ", below " + codeSpan(folder)
		}
		t.block("**Evidence**%s\n\n%s", folder, fenced("", "text", lines...))
	}
	if len(f.Steps) > 0 {
		t.block("**What to do**")
		t.steps(f.Steps)
	}
	if beneath := countBeneath(t.Report, f); beneath > 0 {
		t.block("**It explains**")
		left := ticketItems
		if t.symptoms(f, "", &left); beneath > ticketItems {
			fmt.Fprintf(t, "- and %d more\n", beneath-ticketItems)
		}
		t.WriteString("\n")
	}
}

func (t *ticket) steps(steps []lint.Step) {
	for i, step := range steps {
		number := fmt.Sprintf("%d. ", i+1)
		t.WriteString(number + inline(step.Text))
		if step.Risk != "" {
			t.WriteString(" **Risk:** " + inline(step.Risk))
		}
		if step.Command != "" {
			t.WriteString("\n" + fenced(strings.Repeat(" ", len(number)), "sh", string(step.Command)))
		}
		t.WriteString("\n")
	}
	t.WriteString("\n")
}

func (t *ticket) symptoms(cause *lint.Finding, indent string, left *int) {
	for _, f := range t.Symptoms(cause) {
		if *left == 0 {
			return
		}
		*left--
		fmt.Fprintf(t, "%s- %s (%s; %s)\n", indent, inline(gist(f.Summary, 240)), codeSpan(f.Check), inline(why(f, 0)))
		t.symptoms(f, indent+"  ", left)
	}
}

func (t *ticket) gaps() {
	if len(t.Silenced) > 0 {
		t.block("**Silenced:** %s.", inline(summarizeSilenced(t.Report)))
	}
	if faults := t.Unreadable; len(faults) > 0 {
		t.block("**Unreadable:** %s, first %s", phrase.Count(len(faults), "file"), inline(errtext.Shorten(faults[0].Path+": "+faults[0].Error, ticketQuote)))
	}
	if len(t.NotChecked) > 0 {
		t.block("**Not checked:** %s.", inline(strings.Replace(summarizeNotChecked(t.Report), " (--verbose lists them)", "", 1)))
	}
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

func fenced(indent, language string, lines ...string) string {
	fence := fenceFor(strings.Join(lines, "\n"), 3)
	return indent + strings.Join(slices.Concat([]string{fence + language}, lines, []string{fence}), "\n"+indent)
}

type markdownBatch struct{ w io.Writer }

func (b markdownBatch) add(o outcome) error {
	if o.failure != "" {
		_, err := fmt.Fprintf(b.w, "## bundlelint: %s\n\n**Could not be linted:** %s\n\n", inline(o.Bundle.Name), inline(o.failure))
		return err
	}
	if err := writeMarkdown(b.w, o.Report); err != nil {
		return err
	}
	_, err := io.WriteString(b.w, "\n")
	return err
}

func (b markdownBatch) end(t *tally) error {
	var table strings.Builder
	fmt.Fprintf(&table, "## Root causes of %s\n\n| Root cause | Bundles | Which |\n|---|--:|---|\n", phrase.Count(t.Bundles, "bundle"))
	for _, row := range t.Rows() {
		fmt.Fprintf(&table, "| %s | %d | %s |\n", cell(row.Label), len(row.Members), cell(row.names()))
	}
	_, err := io.WriteString(b.w, table.String())
	return err
}
