package redact

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// JSON returns a JSON document, or a series of them, without its secrets. If
// there were any, the keys of the result are sorted. Other input is treated as text.
func JSON(data []byte) []byte {
	return []byte(nesting{key: runKey()}.document(string(data)))
}

// document redacts s by its structure where it has one, since the names around a value say most about it.
func (n nesting) document(s string) string {
	if n.depth > maxDepth {
		return marker
	}
	if clean, ok := n.jsonDocuments(s); ok {
		return clean
	}
	if strings.Contains(s, "kind:") && secretManifest().MatchString(s) {
		s = n.yamlDocuments(s)
	}
	return n.text(s)
}

func (n nesting) jsonDocuments(s string) (string, bool) {
	trimmed := strings.TrimSpace(s)
	if !hasAnyPrefix(trimmed, "{", "[", `"`) || !hasAnySuffix(trimmed, "}", "]", `"`) {
		return "", false
	}
	decoder := json.NewDecoder(strings.NewReader(s))
	decoder.UseNumber()
	var edits []edit
	for {
		start := len(s) - len(strings.TrimLeft(s[decoder.InputOffset():], " \t\r\n"))
		var doc any
		if err := decoder.Decode(&doc); err != nil {
			return apply(s, 0, len(s), edits), errors.Is(err, io.EOF)
		}
		w := walker{nesting: n.deeper()}
		if doc = w.value("", doc); !w.changed {
			continue
		}
		end := int(decoder.InputOffset())
		var out bytes.Buffer
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		if strings.Contains(s[start:end], "\n") {
			encoder.SetIndent("", "  ")
		}
		if encoder.Encode(doc) != nil {
			return "", false
		}
		edits = append(edits, edit{start, end, strings.TrimSuffix(out.String(), "\n")})
	}
}

// secretManifest finds YAML whose secrets only the kind gives away.
var secretManifest = sift.Lazy(`(?m)^[ -]*kind: *["']?(?:Secret|MachineConfig|OAuthClient|EncryptionConfiguration)\b`)

// yamlDocuments returns s if it is not YAML or holds no secret.
func (n nesting) yamlDocuments(s string) string {
	decoder := yaml.NewDecoder(strings.NewReader(s))
	w := walker{nesting: n.deeper()}
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	for {
		var doc map[string]any
		err := decoder.Decode(&doc)
		if errors.Is(err, io.EOF) && w.changed && encoder.Close() == nil {
			return out.String()
		}
		if err != nil || encoder.Encode(w.value("", doc)) != nil {
			return s
		}
	}
}
