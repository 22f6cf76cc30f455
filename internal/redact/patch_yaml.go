package redact

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// yamlPatch compares a document with its redacted value, and notes the scalars that differ.
type yamlPatch struct {
	nesting
	source string
	lines  []int // where each starts
	edits  []edit
	lost   bool // a scalar was not where the parser said
}

// patchYAML changes only the scalars and comments that hold secrets. It reports false if s is not one YAML document.
func (n nesting) patchYAML(s string) (string, bool) {
	var root yaml.Node
	// The parser counts these as line breaks too.
	if strings.Contains(s, "\u0085") || strings.Contains(s, "\u2028") || strings.Contains(s, "\u2029") || strings.Contains(s, "\r") ||
		yaml.Unmarshal([]byte(s), &root) != nil || len(root.Content) != 1 {
		return "", false
	}
	w := walker{nesting: n}
	p := yamlPatch{nesting: n, source: s}
	if doc := w.value("", plainValue(root.Content[0])); w.changed {
		at := 0
		for line := range strings.Lines(s) {
			p.lines, at = append(p.lines, at), at+len(line)
		}
		p.follow(root.Content[0], doc)
	}
	if p.lost {
		return "", false
	}
	return n.withCleanComments(apply(s, 0, len(s), p.edits), &root), true
}

func (n nesting) withCleanComments(s string, node *yaml.Node) string {
	for _, comment := range [...]string{node.HeadComment, node.LineComment, node.FootComment} {
		if comment == "" {
			continue
		}
		clean := strings.Split(n.text(comment), "\n")
		for i, line := range strings.Split(comment, "\n") {
			if clean[i] != line {
				s = strings.Replace(s, line, clean[i], 1)
			}
		}
	}
	for _, child := range node.Content {
		s = n.withCleanComments(s, child)
	}
	return s
}

// plainValue is a node as JSON would decode it. An alias is nil: its anchor is redacted where it stands.
func plainValue(node *yaml.Node) any {
	switch {
	case node.Kind == yaml.MappingNode:
		m := make(map[string]any, len(node.Content)/2)
		for i := 0; i+1 < len(node.Content); i += 2 {
			m[node.Content[i].Value] = plainValue(node.Content[i+1])
		}
		return m
	case node.Kind == yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			items[i] = plainValue(item)
		}
		return items
	case node.Kind != yaml.ScalarNode, node.Tag == "!!null", node.Tag == "!!bool":
		return nil
	case node.Tag == "!!int", node.Tag == "!!float":
		return json.Number(node.Value)
	}
	return node.Value
}

func (p *yamlPatch) follow(node *yaml.Node, want any) {
	for i, child := range node.Content {
		if node.Kind == yaml.SequenceNode {
			p.follow(child, partOf(want, "", i))
		} else if i%2 == 1 {
			p.follow(child, partOf(want, node.Content[i-1].Value, 0))
		}
	}
	if clean, ok := want.(string); ok && node.Kind == yaml.ScalarNode && clean != node.Value && node.Value != "" {
		p.replace(node, clean)
	}
}

var (
	nodeProperties = sift.Lazy(`^(?:[&!]\S*\s+)*`)
	safeUnquoted   = sift.Lazy(`^(?:` + marker + `|data:[\w,;/+=%.~-]*[\w=])$`)
)

func (p *yamlPatch) replace(node *yaml.Node, clean string) {
	start := p.lines[node.Line-1]
	for range node.Column - 1 {
		_, size := utf8.DecodeRuneInString(p.source[start:])
		start += size
	}
	start += len(nodeProperties().FindString(ahead(p.source, start, 128)))
	end, ok := scalarEnd(p.source, start, node)
	if p.lost = p.lost || !ok; !ok {
		return
	}
	old := p.source[start:end]
	if node.Style&yaml.LiteralStyle != 0 {
		if block, ok := sameBlock(old, node.Value, clean); ok {
			p.edits = append(p.edits, edit{start, end, block})
			return
		}
	}
	if node.Style != 0 || !safeUnquoted().MatchString(clean) || oneOf(byteAt(p.source, end), ",]}") {
		clean = jsonString(clean)
	}
	p.edits = append(p.edits, edit{start, end, clean + strings.Repeat("\n", strings.Count(old, "\n"))})
}

// scalarEnd uses that, outside quotes, only white space differs between a scalar and its value.
func scalarEnd(s string, start int, node *yaml.Node) (int, bool) {
	if node.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0 {
		for i := start + 1; i < len(s); i++ {
			if s[start] == '"' && s[i] == '\\' || s[start] == '\'' && strings.HasPrefix(s[i:], "''") {
				i++
			} else if s[i] == s[start] {
				return i + 1, true
			}
		}
		return 0, false
	}
	end := start
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		end += max(0, strings.IndexByte(s[start:], '\n'))
	}
	for word := range strings.FieldsFuncSeq(node.Value, func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' }) {
		rest, ok := strings.CutPrefix(strings.TrimLeft(s[end:], " \t\n"), word)
		if !ok {
			return 0, false
		}
		end = len(s) - len(rest)
	}
	return end, true
}

// sameBlock writes clean as the literal block that held value, if it has the same lines.
func sameBlock(block, value, clean string) (string, bool) {
	split := func(s string) []string { return strings.Split(strings.TrimRight(s, " \t\n"), "\n") }
	lines, before, after := split(block), split(value), split(clean)
	if len(before) != len(after) || len(lines) != len(before)+1 || clean == "" {
		return "", false
	}
	for i := range before {
		lines[i+1] = strings.TrimSuffix(lines[i+1], before[i]) + after[i]
	}
	return strings.Join(lines, "\n"), true
}
