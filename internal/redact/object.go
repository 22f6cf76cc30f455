package redact

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// Object removes the secrets of a Kubernetes object or list, as decoded from JSON, in
// place. The object must have its kind set. It still decodes into its type afterwards.
func Object(object map[string]any) {
	w := walker{nesting: nesting{key: runKey()}}
	w.mapping("", object)
}

// walker redacts decoded JSON or YAML.
type walker struct {
	nesting
	changed bool
}

// value returns v, found under the given name, without its secrets.
func (w *walker) value(name string, v any) any {
	switch v := v.(type) {
	case map[string]any:
		w.mapping(name, v)
	case []any:
		w.list(name, v)
	case json.Number: // only in documents, where no Go type is at stake
		if len(v) > 3 && strings.HasSuffix(strings.ToLower(name), "password") {
			w.changed = true
			return marker
		}
	case string:
		return w.named(name, v)
	}
	return v
}

func (w *walker) mapping(parent string, m map[string]any) {
	if slices.Contains(rules.ResourceLists, parent) && allQuantities(m) {
		return
	}
	kind, _ := m["kind"].(string)
	w.byKind(kind, m)
	w.ignition(parent, m)
	if m["runtimeSpec"] != nil || m["HostConfig"] != nil { // from crictl, or from podman or docker
		Inspection(m)
		w.changed = true
	}
	if program, ok := m["command"].([]any); ok {
		arguments, _ := m["args"].([]any)
		w.commandLine(program, arguments)
	}
	for key, v := range m {
		name := key
		if key == "value" || key == "Value" {
			name = cmp.Or(variableName(m), parent)
		}
		if kind != "Secret" || key != "data" && key != "stringData" {
			m[key] = w.value(name, v)
		}
	}
}

var quantity = sift.Lazy(`^[\d.]+[a-zA-Z]{0,2}$`)

func allQuantities(m map[string]any) bool {
	for _, v := range m {
		if s, ok := v.(string); !ok || !quantity().MatchString(s) {
			return false
		}
	}
	return true
}

// variableName returns the name in a pair such as an environment variable or an HTTP header.
func variableName(pair map[string]any) string {
	if _, isTaint := pair["effect"]; isTaint {
		return ""
	}
	for _, key := range [...]string{"name", "key", "Name", "Key"} {
		if name, ok := pair[key].(string); ok {
			return name
		}
	}
	return ""
}

func (w *walker) list(name string, items []any) {
	w.commandLine(items, nil)
	before := ""
	for i, item := range items {
		if s, ok := item.(string); ok {
			items[i], before = w.item(name, before, s), s
		} else {
			items[i] = w.value(name, item)
		}
	}
}

// item redacts a string in a list, which may be a command line or NAME=value pairs.
func (w *walker) item(listName, before, s string) string {
	if name, value, ok := strings.Cut(s, "="); ok && name != "" && nameChars.all(name) && strings.Trim(value, "=") != "" {
		s = name + "=" + w.named(name, value)
	}
	if strings.HasPrefix(before, "-") && nameChars.all(before) && !strings.HasPrefix(s, "-") {
		listName = before
	}
	return w.named(listName, s)
}

// named redacts the string s, found under the given name.
func (w *walker) named(name, s string) string {
	clean := w.redactNamed(name, s)
	w.changed = w.changed || clean != s
	return clean
}

func (w *walker) redactNamed(name, s string) string {
	if slices.Contains(rules.Annotations, name) {
		return w.repeatedObject(s)
	}
	if from, to := classify(name).part(s); from < to {
		s = s[:from] + marker + s[to:]
	}
	if isBase64(s) {
		if clean := w.base64(s); clean != s {
			return clean
		}
	}
	return w.document(s)
}

// repeatedObject keeps an object as it was last applied, which shows what was edited since, without the
// secrets that its kind gives away. Anything else could be a secret with nothing to mark it.
func (w *walker) repeatedObject(s string) string {
	var object struct{ Kind string }
	if json.Unmarshal([]byte(s), &object) != nil || object.Kind == "" || object.Kind == "Secret" {
		return ""
	}
	return w.document(s)
}

var wrappedBase64Chars = only(alnums + "+/=\r\n")

func isBase64(s string) bool { return len(s) >= 12 && wrappedBase64Chars.all(s) }
