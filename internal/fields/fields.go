// Package fields compares Kubernetes objects field by field, and shows no secret in doing so.
package fields

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/bundlelint/bundlelint/internal/redact"
)

// Change is a field that differs. Old or New is empty where the field is not set.
type Change struct {
	Name, Old, New string
	Lines          bool
	Hidden         bool
	OldUnknown     bool
}

// Set is the settings of one object by their paths, such as "spec.containers[web].image". It leaves out status and bookkeeping.
type Set struct {
	// exact decides what differs, and shown gives the values.
	exact map[string]string
	shown func() map[string]string
}

// Of takes an object as decoded from JSON, and may change it.
func Of(kind string, object map[string]any) *Set {
	return &Set{flatten(object), sync.OnceValue(func() map[string]string {
		if kind == "Secret" || object == nil {
			return nil
		}
		object["kind"] = kind
		redact.Object(object)
		return flatten(object)
	})}
}

type flat map[string]string

func flatten(object map[string]any) flat {
	f := flat{}
	for key, value := range object {
		if key != "status" && key != "kind" && key != "apiVersion" {
			f.add(key, value)
		}
	}
	maps.DeleteFunc(f, func(path, _ string) bool { return isBookkeeping(path) })
	return f
}

func (f flat) add(path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			if path != "metadata" || key == "labels" || key == "annotations" {
				f.add(path+"."+key, inner)
			}
		}
		if len(value) == 0 && strings.HasSuffix(path, "Selector") { // it selects everything
			f[path] = "{}"
		}
	case []any:
		f.addList(path, value)
	case string:
		// Operators keep whole configurations and pods as JSON in a ConfigMap.
		var document map[string]any
		if strings.HasPrefix(path, "data.") && strings.HasPrefix(value, `{"`) && json.Unmarshal([]byte(value), &document) == nil {
			f.add(path, document)
		} else {
			f[path] = scalar(value)
		}
	case nil:
	default:
		f[path] = scalar(value)
	}
}

// addList names items by their keys, so that a new item does not shift the others. Plain values become the lines of one field.
func (f flat) addList(path string, items []any) {
	var lines []string
	taken := map[string]bool{}
	for i, item := range items {
		members, isMap := item.(map[string]any)
		if !isMap {
			lines = append(lines, scalar(item))
			continue
		}
		key, name := keyOf(members)
		if name == "" || taken[name] {
			key, name = "", strconv.Itoa(i)
		}
		taken[name] = true
		before := len(f)
		for member, value := range members {
			if member != key {
				f.add(path+"["+name+"]."+member, value)
			}
		}
		if len(f) == before {
			f[path+"["+name+"]"] = "{}"
		}
	}
	if len(lines) > 0 {
		f[path] = strings.Join(lines, "\n")
	}
}

// keyOf returns the member that tells an item from the others, as the API merges them.
func keyOf(item map[string]any) (key, name string) {
	for _, key := range []string{"mountPath", "containerPort", "name", "port", "path", "key", "source", "type"} {
		switch value := item[key].(type) {
		case string, float64:
			if key != "name" || item["port"] == nil {
				return key, scalar(value)
			}
		}
	}
	return "", ""
}

func scalar(value any) string {
	if text, isText := value.(string); isText && text != "" {
		return text
	}
	text, _ := json.Marshal(value) // it came from JSON
	return string(text)
}

// Since returns what differs from old, sorted by name.
func (s *Set) Since(old *Set) []Change {
	paths := slices.AppendSeq(slices.Collect(maps.Keys(s.exact)), maps.Keys(old.exact))
	slices.Sort(paths)
	return s.changes(old, slices.Compact(paths))
}

// Drift is Since for an old set that states only some fields, and so says nothing of the others.
func (s *Set) Drift(stated *Set) []Change {
	return s.changes(stated, slices.Sorted(maps.Keys(stated.exact)))
}

func (s *Set) changes(old *Set, paths []string) []Change {
	var changes []Change
	for _, path := range paths {
		if !same(path, old.exact[path], s.exact[path]) && !s.redactedAlike(old, path) {
			changes = append(changes, s.change(old, path))
		}
	}
	return changes
}

// redactedAlike reports whether two values may differ only in how they were redacted when they were collected.
func (s *Set) redactedAlike(old *Set, path string) bool {
	was, is := decoded(old.exact[path]), decoded(s.exact[path])
	if !strings.Contains(was+is, marker) || s.shown() == nil || was == "" || is == "" {
		return false
	}
	// A withheld file has a digest, which compares only with those under the same key.
	a, b := withheld().FindStringSubmatch(was), withheld().FindStringSubmatch(is)
	switch {
	case a != nil && b != nil:
		return a[1] == b[1] && a[2] != b[2]
	case a != nil:
		return a[1] == strconv.Itoa(len(is))
	case b != nil:
		return b[1] == strconv.Itoa(len(was))
	}
	return old.shown()[path] == s.shown()[path]
}

func same(path, a, b string) bool {
	if a != b && strings.Contains(path, ".resources.") { // the API server rewrites 0.5 as 500m
		first, errFirst := resource.ParseQuantity(a)
		second, errSecond := resource.ParseQuantity(b)
		return errFirst == nil && errSecond == nil && first.Equal(second)
	}
	return a == b
}

func (s *Set) change(old *Set, path string) Change {
	c := Change{Name: nameOf(path)}
	if old.exact[path] != "" {
		c.Old = readable(old.shown()[path])
	}
	if s.exact[path] != "" {
		c.New = readable(s.shown()[path])
	}
	if c.Old == c.New || (c.Old == "") != (old.exact[path] == "") || (c.New == "") != (s.exact[path] == "") {
		if s.renamed(path) || old.renamed(path) {
			c.Name = itemName().ReplaceAllString(c.Name, "["+marker+"]")
		}
		return Change{Name: c.Name, Hidden: true}
	}
	if was, is := differingLines(c.Old, c.New); c.Old != "" && c.New != "" && (was != c.Old || is != c.New) {
		c.Old, c.New, c.Lines = was, is, true
	}
	return c
}

// renamed reports whether redaction took the path away, as it does where an item is named by a secret.
func (s *Set) renamed(path string) bool {
	return s.exact[path] != "" && s.shown() != nil && s.shown()[path] == ""
}

// differingLines drops the lines that both texts have, unless only their order differs.
func differingLines(a, b string) (onlyA, onlyB string) {
	without := func(text, other string) string {
		shared := map[string]bool{}
		for line := range strings.SplitSeq(other, "\n") {
			shared[line] = true
		}
		return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return shared[line] || line == "" }), "\n")
	}
	if onlyA, onlyB = without(a, b), without(b, a); onlyA == onlyB {
		return a, b
	}
	return onlyA, onlyB
}

// Owned returns the present values of the fields that an entry of managedFields names, or of all if it names none.
func (s *Set) Owned(fieldsV1 map[string]any) []Change {
	owned := map[string]bool{}
	addOwned(owned, "", fieldsV1)
	var changes []Change
	for _, path := range slices.Sorted(maps.Keys(s.exact)) {
		if len(fieldsV1) == 0 || isBelow(path, owned) {
			c := s.change(&Set{}, path)
			c.OldUnknown = true
			changes = append(changes, c)
		}
	}
	return changes
}

func addOwned(owned map[string]bool, path string, tree map[string]any) {
	if len(tree) == 0 {
		owned[strings.TrimPrefix(path, ".")] = true
	}
	for step, below := range tree {
		inner, _ := below.(map[string]any)
		switch form, name, _ := strings.Cut(step, ":"); form {
		case "f":
			addOwned(owned, path+"."+name, inner)
		case "k":
			var item map[string]any
			_ = json.Unmarshal([]byte(name), &item) // a key of another form names no field
			_, name = keyOf(item)
			addOwned(owned, path+"["+name+"]", inner)
		case "v":
			addOwned(owned, path, nil)
		}
	}
}

func isBelow(path string, owned map[string]bool) bool {
	for i, c := range path {
		if (c == '.' || c == '[') && owned[path[:i]] {
			return true
		}
	}
	return owned[path]
}
