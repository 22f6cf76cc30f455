package printed

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// column is one of a table's.
type column struct {
	name string
	// start counts characters, and is -1 where no header shows it.
	start    int
	optional bool
	rules    rules
}

// grid cuts the rows of one table into cells.
type grid struct {
	columns []column
	// loose finds the cells of a row that has lost its alignment, by what each column may hold.
	loose  *regexp.Regexp
	groups []int
}

var (
	wideGap  = sift.Lazy(`\s*\t\s*| {2,}`)
	nonSpace = sift.Lazy(`\S+`)
)

// columnsOf reads a header. Where its gaps have shrunk to one space, only known names have several words.
func columnsOf(header string) (columns []column) {
	spaced, end := wideGap().MatchString(strings.TrimSpace(header)), 0
	for _, at := range nonSpace().FindAllStringIndex(header, -1) {
		word, last := header[at[0]:at[1]], len(columns)-1
		if last >= 0 && header[end:at[0]] == " " && (spaced && word == strings.ToUpper(word) || builtIn().phrases[columns[last].name+" "+word]) {
			columns[last].name += " " + word
		} else {
			columns = append(columns, column{name: word, start: at[0]})
		}
		end = at[1]
	}
	return columns
}

// cells returns a row as an entry with a child for each column, or nil if the line is no row of this table.
func (g *grid) cells(l line) *entry {
	for _, cut := range []func(string) []string{g.byPosition, g.byGaps, g.byContent} {
		if texts := cut(l.text); texts != nil && g.fits(texts) {
			row := &entry{line: l.number, cell: true}
			for i, c := range g.columns {
				row.children = append(row.children, &entry{key: c.name, value: texts[i], line: l.number, cell: true})
			}
			return row
		}
	}
	return nil
}

func (g *grid) fits(texts []string) bool {
	for i, c := range g.columns {
		if texts[i] == "" && !c.optional || texts[i] != "" && !c.rules.fits(texts[i]) {
			return false
		}
	}
	return true
}

func (g *grid) byPosition(text string) []string {
	runes := []rune(text)
	texts := make([]string, len(g.columns))
	for i, c := range g.columns {
		start, end := min(c.start, len(runes)), len(runes)
		if i+1 < len(g.columns) {
			end = min(g.columns[i+1].start, end)
		}
		if start < 0 || start > 0 && start < len(runes) && runes[start-1] != ' ' || i == 0 && strings.TrimSpace(string(runes[:start])) != "" {
			return nil
		}
		if texts[i] = strings.TrimRight(string(runes[start:end]), " "); strings.HasPrefix(texts[i], " ") && i+1 < len(g.columns) {
			return nil
		}
		texts[i] = strings.TrimSpace(texts[i])
	}
	return texts
}

func (g *grid) byGaps(text string) []string {
	if texts := wideGap().Split(strings.TrimSpace(text), -1); len(texts) == len(g.columns) {
		return texts
	}
	return nil
}

func (g *grid) byContent(text string) []string {
	if g.loose == nil {
		var source strings.Builder
		for _, c := range g.columns {
			if source.WriteString(`(?:\s+(?P<cell>` + c.rules.pattern() + `))`); c.optional {
				source.WriteString("?")
			}
		}
		g.loose = regexp.MustCompile("^" + source.String() + "$")
		g.groups = groupsNamed(g.loose, "cell")
	}
	match := g.loose.FindStringSubmatch(" " + text)
	if match == nil {
		return nil
	}
	texts := make([]string, len(g.groups))
	for i, group := range g.groups {
		texts[i] = strings.TrimSpace(match[group])
	}
	return texts
}

// mostColumns is more than any table has, with --label-columns too. It bounds the work on a row.
const mostColumns = 32

// rowsBelow reads the table in a section of a description. A line that is no row continues the message above it.
func rowsBelow(section *entry, keys map[string]rules) (rows []*entry) {
	lines := section.rawLines()
	if len(lines) == 0 {
		return nil
	}
	g := &grid{columns: columnsOf(lines[0].text)}
	if len(g.columns) > mostColumns {
		return nil
	}
	for i := range g.columns {
		c := &g.columns[i]
		c.rules, c.optional = keys[c.name], slices.Contains([]string{"Reason", "From", "Message"}, c.name)
	}
	var message *joiner
	edge := edgeOf(lines)
	for i, l := range lines[1:] {
		if strings.Trim(l.text, "- \t") == "" {
			continue
		}
		if row := g.cells(l); row != nil {
			message.close()
			rows, message = append(rows, row), joinerOf(row.child("Message"))
		} else if message != nil {
			gap, wrapped := edge.wraps(lines[i].text, l.text)
			if !wrapped || !edge.hard {
				gap = "\n"
			}
			message.add(gap, l.text)
		}
	}
	message.close()
	return rows
}

// joiner lengthens an entry's value line by line. Its methods do nothing on nil.
type joiner struct {
	entry *entry
	text  strings.Builder
}

func joinerOf(e *entry) *joiner {
	if e == nil {
		return nil
	}
	j := &joiner{entry: e}
	j.text.WriteString(e.value)
	return j
}

func (j *joiner) add(gap, text string) {
	if gap == " " {
		text = strings.TrimLeft(text, " ")
	}
	j.text.WriteString(gap + text)
}

func (j *joiner) close() {
	if j != nil {
		j.entry.value = strings.TrimSpace(j.text.String())
	}
}

// edge is the width of a text's longest lines.
type edge struct {
	width int
	// hard means that it is a terminal's, which breaks lines in the middle of words.
	hard bool
}

func edgeOf(lines []line) (e edge) {
	atEdge := 0
	for _, l := range lines {
		if width := utf8.RuneCountInString(l.text); width > e.width {
			e.width, atEdge = width, 1
		} else if width == e.width {
			atEdge++
		}
	}
	e.hard = atEdge > 2 || slices.Contains([]int{80, 120, 132}, e.width)
	return e
}

// wraps reports whether a terminal or a mail program moved the rest of a line to the next, and what stood between the two.
func (e edge) wraps(above, below string) (gap string, wrapped bool) {
	const narrowest = 60
	width := utf8.RuneCountInString(above)
	word, _, _ := strings.Cut(below, " ")
	if width < e.width || !e.hard {
		gap = " "
	}
	return gap, e.width >= narrowest && width+1+utf8.RuneCountInString(word) > e.width
}
