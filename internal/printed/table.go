package printed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

var (
	headerText = sift.Lazy(`^(?:NAMESPACE|NAME|LAST SEEN)\s[\sA-Z0-9()/._%-]{1,600}$`)
	objectName = sift.Lazy(`^(?:([a-zA-Z][\w.-]*)/)?([\w<*][\w.:<>*@-]*)(?: \(default\))?$`)
	// bareRow is a quick test for the rows of the kinds that are marked bare.
	bareRow = sift.Lazy(`^[a-z0-9][\w./-]*\s+(?:(?:[a-z0-9][\w./-]*\s+)?\d+/\d+\s+[A-Z]\S+\s+\d|(?:Not)?Ready\S*\s+\S+\s+\d|(?:\d\S+\s+)?(?:(?:True|False|Unknown)\s+){3}\d)`)
)

func isHeader(text string) bool {
	text = strings.TrimSpace(text)
	return (strings.HasPrefix(text, "NAME") || strings.HasPrefix(text, "LAST SEEN")) && headerText().MatchString(text)
}

func isBareRow(text string) bool {
	return len(text) < 2000 && sift.ContainsAny(text, "/", "Ready", "True", "False") && bareRow().MatchString(strings.TrimSpace(text))
}

// table is the rows of one kind.
type table struct {
	kind *kind
	grid
}

func newTable(k *kind, columns []column) *table {
	for i := range columns {
		c := &columns[i]
		declared := slices.Contains(k.Header, c.name) || c.name == "NAME" && !k.is("Event") || c.name == "NAMESPACE" && !k.is("Event")
		c.rules, c.optional = k.Columns[c.name], !declared
	}
	return &table{k, grid{columns: columns}}
}

// tableAt returns the table whose header is the line at i, or nil. Its kind is told by its rows, the command or the header.
func (s *scanner) tableAt(i int) *table {
	columns := columnsOf(s.lines[i].text)
	if len(columns) > mostColumns {
		return nil
	}
	var names []string
	for _, c := range columns {
		names = append(names, c.name)
	}
	k := s.asked()
	if prefix := s.prefixBelow(i, slices.Index(names, "NAME")); prefix != "" {
		k = s.named(prefix)
	} else if byHeader := s.byHeader(names); k == nil && (len(s.Resources) != 1 || len(s.wanted) > 1) || k != nil && byHeader != nil && !k.hasColumns(names) {
		k = byHeader
	}
	if k == nil || !k.hasColumns(names) {
		return nil
	}
	return newTable(k, columns)
}

func (k *kind) hasColumns(names []string) bool {
	return !slices.ContainsFunc(k.Header, func(name string) bool { return !strings.HasSuffix(name, "?") && !slices.Contains(names, name) })
}

// prefixBelow returns the kind that stands before the name in the first row, as when several kinds are asked for.
func (s *scanner) prefixBelow(header, column int) string {
	if header+1 == len(s.lines) || column < 0 || column > 1 {
		return ""
	}
	if words := strings.Fields(s.lines[header+1].text); column < len(words) {
		if m := objectName().FindStringSubmatch(words[column]); m != nil {
			return m[1]
		}
	}
	return ""
}

// headless returns a table that the line at i is a row of, or nil. grep and --no-headers leave such rows.
func (s *scanner) headless(i int) *table {
	if s.guesses == nil {
		s.guesses = []*table{}
		for _, k := range s.kinds() {
			// Three columns of any words would fit any line.
			telling := len(k.Header) > 3 || slices.Contains(k.Header, "AGE")
			if k == s.asked() && telling || k.Bare && s.asked() == nil {
				s.guesses = append(s.guesses, s.layoutsOf(k)...)
			}
		}
	}
	for _, t := range s.guesses {
		if row := t.cells(s.lines[i]); row != nil && filled(row) >= min(3, len(t.columns)) && s.namesObject(t, row) {
			return t
		}
	}
	return nil
}

// layoutsOf returns the tables that the command may have printed of a kind.
func (s *scanner) layoutsOf(k *kind) (tables []*table) {
	for _, wide := range []bool{false, true} {
		for _, everywhere := range []bool{false, true} {
			if s.asked() != nil && (wide != s.Wide || everywhere != (s.AllNamespaces && !k.ClusterScoped)) || everywhere && k.ClusterScoped {
				continue
			}
			var columns []column
			for _, name := range slices.Concat(only(everywhere, "NAMESPACE"), k.Header, only(wide, k.Wide...), only(s.Labels, "LABELS")) {
				columns = append(columns, column{name: strings.TrimSuffix(name, "?"), start: -1})
			}
			tables = append(tables, newTable(k, columns))
		}
	}
	return tables
}

func only(wanted bool, names ...string) []string {
	if wanted {
		return names
	}
	return nil
}

func filled(row *entry) int {
	return len(sift.Where(row.children, func(cell *entry) bool { return cell.value != "" }))
}

func (s *scanner) namesObject(t *table, row *entry) bool {
	if t.kind.is("Event") {
		return true
	}
	m := objectName().FindStringSubmatch(row.valueOf("NAME"))
	return m != nil && (m[1] == "" || s.named(m[1]) == t.kind)
}

// readTable reads the rows from i on, and returns where the table ends. Lines in it that are no rows stay unread.
func (s *scanner) readTable(t *table, first, i int) (end int) {
	b := s.newBlock(first, "table", t.kind)
	s.used[first], end = true, i
	var rows []*entry
	var message *joiner
	broken := false
lines:
	for apart := false; i < len(s.lines) && !isHeader(s.lines[i].text) && !s.startsDescription(i); i++ {
		l := s.lines[i]
		if l.text == "" {
			apart = true
			continue
		}
		row := t.cells(l)
		gap, wrapped := s.edge.wraps(s.lines[max(i-1, 0)].text, l.text)
		wrapped = wrapped && !apart && message != nil && s.used[i-1]
		// Where all cells may be blank, one word is a row only amid other rows, and a word before a message is none.
		isRow := row != nil && s.namesObject(t, row) &&
			(filled(row) >= min(3, len(t.columns)) || !apart && !broken && !wrapped && row.valueOf("MESSAGE") == "")
		switch {
		case isRow:
			message.close()
			rows, message = append(rows, row), joinerOf(row.child("MESSAGE"))
		case wrapped:
			message.add(gap, l.text)
		case apart:
			break lines
		default:
			broken = true
			continue
		}
		s.used[i], end, apart = true, i+1, false
	}
	message.close()
	for _, row := range rows {
		b.views = append(b.views, s.viewOfRow(t, row))
	}
	b.whole = s.listsAll() && !broken && len(rows) > 0 && !t.kind.unlisted
	s.closeBlock(b, end)
	return end
}

func (s *scanner) viewOfRow(t *table, row *entry) *view {
	v, c := newView(t.kind, Place{s.path, row.line}, tabled)
	if !t.kind.ClusterScoped {
		v.namespace = cmp.Or(row.valueOf("NAMESPACE"), s.Namespace)
	}
	for _, cell := range row.children {
		v.cells[cell.key] = cell.value
	}
	applyKeys(c, t.kind.Columns, row.children)
	if t.kind.is("Event") {
		s.identifyEvent(c)
		return v
	}
	v.name = objectName().FindStringSubmatch(row.valueOf("NAME"))[2]
	switch {
	case t.kind.is("Pod"):
		readPodRow(c, row)
	case t.kind.is("ClusterOperator"):
		readOperatorMessage(c, row.valueOf("MESSAGE"))
	}
	// A time alone, without the status that it is the time of, is no condition.
	if conditions := v.root.get("status.conditions"); conditions != nil {
		if conditions.items = slices.DeleteFunc(conditions.items, func(c *value) bool { return c.get("status") == nil }); len(conditions.items) == 0 {
			delete(v.root.get("status").fields, "conditions")
		}
	}
	return v
}

// readOperatorMessage gives the message to the gravest condition, whose message the column shows.
func readOperatorMessage(c cursor, message string) {
	for _, grave := range [][2]string{{"Available", "False"}, {"Degraded", "True"}, {"Progressing", "True"}} {
		if c.node.condition(grave[0]).text("status") == grave[1] && message != "" {
			c.setText("status.conditions[type="+grave[0]+"].message", message)
			return
		}
	}
}
