package report

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/redact"
)

// style is the parameter of an SGR escape sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	cyan   style = "36"
)

// page lays text out for a terminal.
type page struct {
	strings.Builder
	width int
	color bool
	// rows counts those that the text takes on a screen of that width.
	rows int
}

func newPage(opts TextOptions) *page {
	return &page{width: cmp.Or(max(opts.Width, 0), 100), color: opts.Color}
}

// section starts a part of the page.
func (p *page) section(title string) {
	p.line()
	p.line(p.paint(bold, title))
}

func (p *page) paint(s style, text string) string {
	if !p.color || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// line writes text that must stay in one piece, such as a command or a path.
func (p *page) line(parts ...string) {
	text := strings.Join(parts, "")
	p.WriteString(text + "\n")
	if p.color {
		text = redact.Printable(text)
	}
	p.rows += 1 + max(utf8.RuneCountInString(text)-1, 0)/p.width
}

// paragraph wraps text after lead; the following lines are indented as far.
func (p *page) paragraph(lead string, leadStyle style, text string, textStyle style) {
	indent := utf8.RuneCountInString(lead)
	lead = p.paint(leadStyle, lead)
	for _, line := range wrap(text, max(p.width-indent, 30)) {
		p.line(lead, p.paint(textStyle, line))
		lead = strings.Repeat(" ", indent)
	}
}

// wrap never breaks a word, so that names and URLs can be copied.
func wrap(text string, width int) []string {
	lines := []string{""}
	for word := range strings.FieldsSeq(text) {
		switch last := &lines[len(lines)-1]; {
		case *last == "":
			*last = word
		case utf8.RuneCountInString(*last)+1+utf8.RuneCountInString(word) <= width:
			*last += " " + word
		default:
			lines = append(lines, word)
		}
	}
	return lines
}

// gist shortens the error that a summary quotes, and keeps the sentence before it.
func gist(summary string, limit int) string {
	sentence, quoted, found := strings.Cut(summary, ": ")
	if !found || len(summary) <= limit {
		return summary
	}
	return sentence + ": " + errtext.Shorten(quoted, max(limit-len(sentence), limit/2))
}
