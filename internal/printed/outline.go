package printed

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// line has no space at its end.
type line struct {
	number int
	text   string
}

// entry is a line of a description with the lines that are indented below it, or a row or cell of a table.
type entry struct {
	// key is empty for a line that is not "Key: value". Its value is then its text.
	key, value string
	// text is the line without its indentation, and raw with it.
	text, raw string
	line      int
	children  []*entry
	cell      bool
}

func (e *entry) child(key string) *entry {
	if i := slices.IndexFunc(e.children, func(c *entry) bool { return c.key == key }); i >= 0 {
		return e.children[i]
	}
	return nil
}

func (e *entry) valueOf(key string) string {
	if child := e.child(key); child != nil {
		return child.value
	}
	return ""
}

// rawLines returns the lines below the entry.
func (e *entry) rawLines() (lines []line) {
	var walk func(*entry)
	walk = func(parent *entry) {
		for _, child := range parent.children {
			lines = append(lines, line{child.line, child.raw})
			walk(child)
		}
	}
	walk(e)
	return lines
}

// lines returns the entry's value and the lines below it, without their indentation.
func (e *entry) lines() []line {
	lines := append([]line{{e.line, e.value}}, e.rawLines()...)
	for i := range lines {
		lines[i].text = strings.TrimSpace(lines[i].text)
	}
	return slices.DeleteFunc(lines, func(l line) bool { return l.text == "" })
}

var keyText = sift.Lazy(`^([\w][\w./()-]*(?: [\w./()-]+){0,8}):(?:\s+|$)`)

func entryOf(l line) *entry {
	e := &entry{raw: l.text, text: strings.TrimSpace(l.text), line: l.number}
	if m := keyText().FindStringSubmatch(e.text); m != nil {
		e.key, e.value = m[1], e.text[len(m[0]):]
	} else {
		e.value = e.text
	}
	return e
}

func indentOf(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }

// deepest is far more than objects nest. It bounds the recursion on made-up text.
const deepest = 64

// outliner arranges the lines of a description by their indentation.
type outliner struct {
	root   entry
	margin int
	open   []*entry
	// message is set within a field of that name, whose further lines the printers do not indent.
	message *joiner
}

// outline reads the description that starts at i, and returns it with the index of the line after it.
func (s *scanner) outline(i int) (root *entry, end int) {
	o := outliner{margin: indentOf(s.lines[i].text)}
	first := i
	for apart := false; i < len(s.lines); i++ {
		l := s.lines[i]
		if l.text == "" {
			apart = true
			continue
		}
		e := entryOf(l)
		if atMargin := indentOf(l.text) <= o.margin; i > first && atMargin && (s.startsDescription(i) || o.endsAt(e, apart)) {
			break
		}
		o.add(e, apart)
		end, apart = i+1, false
	}
	o.message.close()
	return &o.root, end
}

func (o *outliner) section() *entry {
	if len(o.open) == 0 {
		return &entry{}
	}
	return o.open[0]
}

// endsAt reports whether a line at the margin, perhaps after a blank one, is no longer of the description.
func (o *outliner) endsAt(e *entry, apart bool) bool {
	switch section := o.section(); {
	case section.key == "Events":
		return apart || section.value != "" || isHeader(e.text)
	case section.text == "Data", o.message != nil:
		return false
	}
	heading := slices.Contains([]string{"Data", "BinaryData", "Resource Quotas", "Resource Limits", "No resource quota.", "No LimitRange resource."}, e.text)
	return isHeader(e.text) || e.key == "apiVersion" || apart && e.key == "" && !heading
}

func (o *outliner) add(e *entry, apart bool) {
	indent, section := indentOf(e.raw), o.section()
	if o.message != nil && !o.followsMessage(e, indent) {
		o.message.add("\n", e.raw[min(indent, o.margin):])
		return
	}
	o.message.close()
	o.message = nil
	// These sections hold free text. Others take the lines that have lost their indentation.
	free := section.key == "Events" || section.text == "Data" && e.text != "BinaryData" && e.key != "Events"
	if free || indent <= o.margin && !apart && e.key == "" && (section.key == "Labels" || section.key != "" && section.value == "") {
		section.children = append(section.children, e)
		return
	}
	for len(o.open) > 0 && (indent <= indentOf(o.open[len(o.open)-1].raw) || len(o.open) == deepest) {
		o.open = o.open[:len(o.open)-1]
	}
	parent := &o.root
	if len(o.open) > 0 {
		parent = o.open[len(o.open)-1]
	}
	parent.children, o.open = append(parent.children, e), append(o.open, e)
	if strings.HasSuffix(e.key, "Message") && len(o.open) > 1 || e.key == "Description" && section.key == "Spec" {
		o.message = joinerOf(e)
	}
}

// followsMessage reports whether a line is the next field, rather than more of the message.
func (o *outliner) followsMessage(e *entry, indent int) bool {
	if indent <= o.margin {
		return slices.Contains([]string{"Spec", "Status", "Events"}, e.key) && (e.value == "" || e.value == "<none>")
	}
	return e.key != "" && slices.ContainsFunc(o.open, func(open *entry) bool { return indentOf(open.raw) == indent })
}
