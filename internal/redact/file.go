package redact

import (
	"encoding/json"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// File returns a whole file without its secrets, with every line in its place. JSON, and Kubernetes objects
// in YAML, are redacted by their structure, and the rest as text. Digests are made with key.
func File(name, content string, key []byte) string {
	n := nesting{key: key}
	if isKeyFile(name) && strings.TrimSpace(content) != "" && !digestForm().MatchString(content) {
		return n.digest(content) + strings.Repeat("\n", strings.Count(content, "\n"))
	}
	if clean, ok := n.patchJSON(content); ok {
		return clean
	}
	if !strings.Contains(content, "kind: ") && !strings.Contains(content, "variant: ") {
		return n.text(content)
	}
	var edits []edit
	start := 0
	for _, end := range sectionEnds(content) {
		if clean := n.section(content[start:end]); clean != content[start:end] {
			edits = append(edits, edit{start, end, clean})
		}
		start = end
	}
	return apply(content, 0, len(content), edits)
}

func isKeyFile(name string) bool {
	return isSecretFile(name) || hasAnySuffix(path.Base(name), ".key", ".secrets", "chrony.keys") || hasAnySuffix(name, "etc/shadow", "etc/gshadow")
}

var topLevelKey = sift.Lazy(`^[\w.-]+:(?:\s|$)`)

// sectionEnds divides text into documents, the items of lists, and what is around them, such as a shell's prompts.
// Each is parsed only if need be, and damage to one does not keep the others from being understood.
func sectionEnds(s string) (ends []int) {
	const other, document, items, jsonDocument = 0, 1, 2, 3
	state, at := other, 0
	for line := range strings.Lines(s) {
		next, cut := state, false
		switch {
		case oneOf(line[0], " \t\r\n#"):
		case state == jsonDocument && line[0] == '}':
			ends, next = append(ends, at+len(line)), other
		case line == "{\n":
			next, cut = jsonDocument, true
		case strings.HasPrefix(line, "- "):
			cut = state == items
		case line == "items:\n" && !strings.Contains(s, "\nkind: SecretList\n"): // whose items need not say what they are
			next = items
		case topLevelKey().MatchString(line):
			next, cut = document, state != document
		default:
			next, cut = other, state != other
		}
		if cut {
			ends = append(ends, at)
		}
		state, at = next, at+len(line)
	}
	return append(ends, len(s))
}

// section parses YAML only where reading it as text finds a secret or cannot be trusted to, since parsing is slow.
func (n nesting) section(s string) string {
	if clean, ok := n.patchJSON(s); ok {
		return clean
	}
	r := lineRedactor{nesting: n, lookahead: maxLookahead}
	asText, _ := r.lines(s, true)
	kind, telling := outline(s)
	if kind != "" && (asText != s || (telling || r.unfinished) && kind != "CustomResourceDefinition") {
		if clean, ok := n.patchYAML(s); ok {
			return clean
		}
	}
	return asText
}

// outline returns the kind of an object in YAML, and whether it has parts whose secrets only their place gives away.
func outline(s string) (kind string, telling bool) {
	kindColumn := len(s)
	for line := range strings.Lines(s) {
		column := keyColumn(line)
		key, value, _ := strings.Cut(strings.TrimSuffix(line[column-1:], "\n"), ": ")
		switch {
		case key == "kind":
			if value = strings.Trim(value, `"' `); column < kindColumn {
				kind, kindColumn = value, column
			}
			telling = telling || rules.Fields[value] != nil || slices.Contains([]string{"Secret", "SecretList", "MachineConfig", "ControllerConfig"}, value)
		case key == "variant" && column == 1:
			return "Butane", true
		case key == "value" && strings.HasSuffix(line[:column-1], "- "), strings.Contains(value, `"value":`): // before its name
			telling = true
		case key == "binaryData:", slices.Contains(rules.Annotations, key), value != "" && column <= len("    a") && isSecretFile(key),
			isBase64(value) && isToken(ahead(value, 0, 64)) && !strings.HasPrefix(value, "LS0t"): // text knows PEM
			telling = true
		}
	}
	return kind, telling
}

// patchJSON changes only the strings that hold secrets. It reports false if s is not one or more JSON documents.
func (n nesting) patchJSON(s string) (string, bool) {
	if trimmed := strings.TrimSpace(s); !hasAnyPrefix(trimmed, "{", "[") || !hasAnySuffix(trimmed, "}", "]") {
		return "", false
	}
	decoder := json.NewDecoder(strings.NewReader(s))
	decoder.UseNumber()
	p := jsonPatch{}
	for {
		start := int(decoder.InputOffset())
		var doc any
		if err := decoder.Decode(&doc); err != nil {
			return apply(s, 0, len(s), p.edits), errors.Is(err, io.EOF)
		}
		text := s[start:decoder.InputOffset()]
		w := walker{nesting: n}
		if doc = w.value("", doc); w.changed {
			p.text, p.offset, p.tokens = text, start, json.NewDecoder(strings.NewReader(text))
			p.tokens.UseNumber()
			p.follow(doc)
		}
	}
}

// jsonPatch reads a valid document beside its redacted value, and notes where they differ.
type jsonPatch struct {
	text   string
	offset int
	tokens *json.Decoder
	edits  []edit
}

func (p *jsonPatch) follow(want any) {
	start := int(p.tokens.InputOffset())
	token, _ := p.tokens.Token() // it has been decoded once
	if opener, ok := token.(json.Delim); ok {
		for i := 0; p.tokens.More(); i++ {
			var key json.Token
			if opener == '{' {
				key, _ = p.tokens.Token()
			}
			name, _ := key.(string)
			p.follow(partOf(want, name, i))
		}
		_, _ = p.tokens.Token()
	} else if clean, ok := want.(string); ok && token != clean {
		start = len(p.text) - len(strings.TrimLeft(p.text[start:], " \t\r\n:,"))
		p.edits = append(p.edits, edit{p.offset + start, p.offset + int(p.tokens.InputOffset()), jsonString(clean)})
	}
}

// partOf returns a field or an item. Where a string has taken the place of a structure, it stands for each part.
func partOf(v any, name string, i int) any {
	switch v := v.(type) {
	case map[string]any:
		return v[name]
	case []any:
		if i < len(v) {
			return v[i]
		}
		return marker // under a key that came twice
	}
	return v
}

func jsonString(s string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string cannot fail
	return strings.TrimSuffix(out.String(), "\n")
}
