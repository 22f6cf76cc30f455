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
		"inline": inline, "cell": cell, "code": codeSpan, "fenced": fenced, "prose": prose, "countHosts": countHosts, "ticket": newTicket,
		"shorten": shortenQuote, "replace": strings.ReplaceAll, "trimSuffix": strings.TrimSuffix,
		"min":     func(a, b int) int { return min(a, b) },
		"ordinal": func(i int) string { return fmt.Sprintf("%d. ", i+1) },
	}).ParseFS(markdownTemplates, "markdown/*")
	if err != nil {
		return err
	}
	return templates.ExecuteTemplate(w, name, data)
}

// ticket is a report cut to what fits a ticket.
type ticket struct {
	*outline
	room room
	// hint ends each count of what is left out.
	hint string
	// Folder is left out of the paths of evidence.
	Folder string
}

func newTicket(r *lint.Report) ticket {
	return ticket{newOutline(r, false), ticketRoom(), " (the text report shows them with --verbose)", sharedRoot(r)}
}

// listing is the items of a list, and a count of those that it leaves out, or "".
type listing struct {
	InFull, Items []*group
	Title, Rest   string
}

func (t ticket) list(shown, rest []*group) listing {
	if len(rest) == 0 {
		return listing{Items: shown}
	}
	return listing{Items: shown, Rest: notShown(rest, t.room.checks) + t.hint}
}

func (t ticket) Notices() []notice { return t.notices(t.room, t.hint) }

func (t ticket) Stages() []stage { return stages(t.Progress, t.room.stages) }

func (t ticket) NotesBelow() listing { return t.list(pick(t.notesBelow(t.room), t.room.notes)) }

// Obstacles returns what hinders an update. The first few of all get their evidence and steps.
func (t ticket) Obstacles() (all []listing) {
	t.room.inFull = 5
	for _, h := range t.Hindrances {
		l := t.Choose(h.Groups)
		l.Title, t.room.inFull = h.Title, t.room.inFull-len(l.InFull)
		all = append(all, l)
	}
	return all
}

// Choose lists roots.
func (t ticket) Choose(roots []*group) listing {
	s := choose(roots, t.room)
	l := t.list(s.InBrief, s.Rest)
	l.InFull = s.InFull
	return l
}

// ticketEntry is a root with as much evidence as fits a ticket.
type ticketEntry struct {
	*group
	Folder, Quoted string
	Explained      listing
}

func (t ticket) Entry(g *group) ticketEntry {
	var quoted, lines []string
	for _, e := range g.Evidence {
		if text := shortenQuote(e.Text); len(quoted) < shownEvidence && !slices.Contains(quoted, text) {
			quoted, lines = append(quoted, text), append(lines, strings.TrimPrefix(location(e), t.Folder), "  "+text)
		}
	}
	return ticketEntry{g, t.Folder, strings.Join(lines, "\n"), t.list(pickSymptoms(g, t.room.symptoms))}
}

func shortenQuote(text string) string { return errtext.Shorten(text, 400) }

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
