package redact

import (
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// yamlBlock follows a secret value that comes on later lines than its name.
type yamlBlock struct {
	awaitsValue secrecy // after "name: PASSWORD", for "value: ..."
	awaitsItem  secrecy // after "- --password", for "- ..."

	open         bool // lines indented deeper than the name are its value
	prefixFields int  // the log prefix that comes before the indentation
	indent       int
	quote        byte // closes the value, if it is quoted
	mayBeMapping bool
}

// blockUnder starts the block of the name at i.
func blockUnder(s string, i int, quote byte) yamlBlock {
	before := strings.TrimRight(behind(s, i, 512), `"'`)
	prefix := strings.TrimRight(before, "- \t")
	return yamlBlock{open: true, prefixFields: countFields(prefix), indent: len(before) - len(prefix), quote: quote}
}

var (
	valueLine = sift.Lazy(`(?:^|\s)"?(value)"?: +`)
	itemLine  = sift.Lazy(`^\s*"|(?:^|\s)- +`)
)

func (b *yamlBlock) follow(line string) string {
	switch {
	case b.open:
		return b.removeIndented(line)
	case b.awaitsValue != "":
		if m := xmlValueElement().FindStringSubmatchIndex(ahead(line, 0, maxElement)); m != nil && b.awaitsValue.covers(line[m[2]:m[3]]) {
			line = line[:m[2]] + marker + line[m[3]:]
		}
		if m := valueLine().FindStringSubmatchIndex(ahead(line, 0, 512)); m != nil {
			return b.removeAwaited(line, assignment{secrecy: b.awaitsValue, start: m[2], ownLine: true}, m[1])
		}
	case b.awaitsItem != "":
		if m := itemLine().FindStringIndex(ahead(line, 0, 512)); m != nil && !strings.HasPrefix(strings.TrimLeft(line[m[1]:], `"'`), "-") {
			n := len(strings.TrimSuffix(line[:m[1]], `"`))
			return b.removeAwaited(line, assignment{secrecy: b.awaitsItem, start: n, ownLine: true}, n)
		}
	}
	*b = yamlBlock{}
	return line
}

func (b *yamlBlock) removeAwaited(line string, a assignment, i int) string {
	sc := scanner{lineRedactor: &lineRedactor{}, s: line}
	sc.valueAt(a, i)
	*b = sc.yaml
	return apply(line, 0, len(line), sc.edits)
}

func (b *yamlBlock) removeIndented(line string) string {
	prefixEnd := 0
	for range b.prefixFields {
		prefixEnd = fieldChars.end(line, blankChars.end(line, prefixEnd))
	}
	start := blankChars.end(line, prefixEnd)
	if start == len(line) {
		return line
	}
	value := line[start:]
	isMapping := strings.Contains(value, ": ") || strings.HasSuffix(value, ":") || hasAnyPrefix(value, "- ", "#", "{", "[")
	if start-prefixEnd <= b.indent || b.mayBeMapping && isMapping {
		*b = yamlBlock{}
		return line
	}
	end := len(line)
	if b.quote != 0 {
		if end = (quote{mark: b.quote}).closing(line, start); end < len(line) {
			*b = yamlBlock{}
		}
	}
	if end == start {
		return line
	}
	return line[:start] + marker + line[end:]
}

// maxLookahead is how far the kind of a manifest is sought after its data.
const maxLookahead = 64 << 10

// secretManifestLines follows the data of a Secret that is written as YAML.
// Columns count from 1, so that 0 means none.
type secretManifestLines struct {
	kindColumn  int // of "kind: Secret", while its mapping lasts
	dataColumn  int // of "data:", while its mapping lasts
	entryColumn int
	keepEntry   bool
}

func keyColumn(line string) int { return len(line) - len(strings.TrimLeft(line, " ->")) + 1 }

func opensData(line string) bool {
	if !strings.HasSuffix(line, "ata:") {
		return false
	}
	key := strings.TrimLeft(line, " ->")
	return key == "data:" || key == "stringData:"
}

// lookAhead finds the kind of the manifest whose data opens on line, since sorted
// keys put it later. It reports false if more text than rest is needed.
func (m *secretManifestLines) lookAhead(line, rest string, limit int) bool {
	column := keyColumn(line)
	for next := range strings.Lines(ahead(rest, 0, limit)) {
		key := strings.Trim(next, " \t\r\n>")
		if key == "kind: Secret" && keyColumn(next) == column && strings.HasSuffix(next, "\n") {
			m.kindColumn = column
		}
		if strings.HasSuffix(next, "\n") && key != "" && marginChars.end(next, 0) < column && !strings.HasPrefix(key, "immutable:") {
			return true
		}
	}
	return len(rest) >= limit
}

func (m *secretManifestLines) follow(line string) string {
	if m.kindColumn == 0 && !strings.HasSuffix(line, "kind: Secret") {
		return line
	}
	indent, column := marginChars.end(line, 0), keyColumn(line)
	switch {
	case indent == len(line) || line[indent] == '#' && indent < m.entryColumn:
		return line
	case m.dataColumn > 0 && indent >= m.dataColumn:
		return m.removeEntry(line, indent)
	case line[column-1:] == "kind: Secret" && (m.kindColumn == 0 || column <= m.kindColumn):
		*m = secretManifestLines{kindColumn: column}
	case column == m.kindColumn && opensData(line):
		*m = secretManifestLines{kindColumn: column, dataColumn: column}
	case indent+1 < m.kindColumn || strings.HasPrefix(line, "---"):
		*m = secretManifestLines{}
	default:
		m.dataColumn, m.entryColumn = 0, 0
	}
	return line
}

func (m *secretManifestLines) removeEntry(line string, indent int) string {
	start := indent
	if m.entryColumn == 0 || indent < m.entryColumn {
		key, value, _ := strings.Cut(line, ": ")
		m.entryColumn, start = indent+1, len(line)-len(value)
		plain, _ := decodeBase64(ahead(value, 0, 64))
		m.keepEntry = isCertificateKey(key) || lengthOnly().MatchString(plain) || lengthOnly().MatchString(value)
		if value == "" || value == `""` || oneOf(value[0], "|>") {
			return line
		}
	}
	if m.keepEntry {
		return line
	}
	return line[:start] + marker
}
