package printed

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
)

// Place is a line of the input.
type Place struct {
	Path string
	Line int
}

// strength says how well a value is known. Where views differ, it decides.
type strength uint8

const (
	// inferred values follow from what is printed, or are only a part of their field. They do not count as shown.
	inferred strength = iota
	tabled
	described
)

// value is a node of an object that remembers where it was read.
type value struct {
	at       Place
	strength strength

	// One of these is set, or none for an empty object.
	literal string // as JSON
	time    time.Time
	age     *time.Duration
	fields  map[string]*value
	items   []*value
}

// get follows a dotted path of field names, and returns nil where there is none.
func (v *value) get(path string) *value {
	for name := range strings.SplitSeq(path, ".") {
		if v == nil {
			break
		}
		v = v.fields[name]
	}
	return v
}

// text returns the string at a path, or "".
func (v *value) text(path string) (text string) {
	if found := v.get(path); found != nil {
		_ = json.Unmarshal([]byte(found.literal), &text) // any other type has no text
	}
	return text
}

func (v *value) list(path string) []*value {
	if found := v.get(path); found != nil {
		return found.items
	}
	return nil
}

// condition returns the condition of that type, or nil.
func (v *value) condition(name string) *value {
	conditions := v.list("status.conditions")
	if i := slices.IndexFunc(conditions, func(c *value) bool { return c.text("type") == name }); i >= 0 {
		return conditions[i]
	}
	return nil
}

func (v *value) put(name string, child *value) {
	if v.fields == nil {
		v.fields = map[string]*value{}
	}
	v.fields[name] = child
}

func quote(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // it replaces the bytes that are not UTF-8
	return string(quoted)
}

// overlay returns what is known of a field once a later view has shown it again.
func overlay(earlier, later *value, clock *clock) *value {
	switch {
	case earlier == nil:
		return later
	case earlier.fields != nil && later.fields != nil:
		for name, field := range later.fields {
			earlier.fields[name] = overlay(earlier.fields[name], field, clock)
		}
		if later.strength >= earlier.strength {
			earlier.at, earlier.strength = later.at, later.strength
		}
		return earlier
	case clock.compare(earlier, later):
		return surerTime(earlier, later)
	case clock.compare(later, earlier):
		return surerTime(later, earlier)
	case later.strength < earlier.strength && (later.strength == inferred || later.items != nil):
		return earlier
	}
	return later
}

func surerTime(dated, aged *value) *value {
	if dated.strength == inferred && aged.strength != inferred {
		return aged
	}
	return dated
}

// Mark says where the JSON from an offset on was read.
type Mark struct {
	Offset int
	Place
}

// encoder writes values as JSON, with sorted keys as the API's clients print them.
type encoder struct {
	end   time.Time
	text  []byte
	marks []Mark
	// counted holds the Unix times that were counted back from end.
	counted map[int64]bool
}

func (e *encoder) mark(at Place) {
	if n := len(e.marks); n == 0 || e.marks[n-1].Place != at {
		e.marks = append(e.marks, Mark{len(e.text), at})
	}
}

func (e *encoder) write(v *value) {
	e.mark(v.at)
	switch {
	case v.literal != "":
		e.text = append(e.text, v.literal...)
	case v.age != nil:
		counted := e.end.Add(-*v.age)
		e.counted[counted.Unix()] = true
		e.writeTime(counted)
	case !v.time.IsZero():
		e.writeTime(v.time)
	case v.items != nil:
		for i, item := range v.items {
			e.text = append(e.text, "[,"[min(i, 1)])
			e.write(item)
		}
		e.text = append(e.text, ']')
	default:
		e.text = append(e.text, '{')
		for i, name := range slices.Sorted(maps.Keys(v.fields)) {
			e.text = append(e.text, ","[:min(i, 1)]...)
			e.mark(v.fields[name].at)
			e.text = append(append(e.text, quote(name)...), ':')
			e.write(v.fields[name])
		}
		e.text = append(e.text, '}')
	}
}

func (e *encoder) writeTime(t time.Time) {
	e.text = append(t.UTC().AppendFormat(append(e.text, '"'), time.RFC3339), '"')
}

// view is what one row or description says of one object.
type view struct {
	kind            *kind
	namespace, name string
	root            *value
	// shown holds the dotted paths of the fields that the text shows, be they empty.
	shown map[string]bool
	// cells holds its rows as they were printed, by the heads of their columns.
	cells map[string]string
	// latest is the last date in it, and current means that something reported then which does so all the time.
	latest  time.Time
	current bool
	// aside marks a mention in another object's description. It adds to an object, and makes none.
	aside bool
	// aboutCluster marks an event whose object has no namespace.
	aboutCluster bool
}

func newView(k *kind, at Place, s strength) (*view, cursor) {
	v := &view{kind: k, root: &value{at: at, strength: s}, shown: map[string]bool{}, cells: map[string]string{}}
	return v, cursor{view: v, node: v.root, at: at, strength: s}
}

// cursor writes into a view at one of its nodes.
type cursor struct {
	view     *view
	node     *value
	path     string
	at       Place
	strength strength
	// key stands for "$" in a path.
	key string
}

func (c cursor) on(line int) cursor {
	c.at.Line = line
	return c
}

func (c cursor) inferring() cursor {
	c.strength = inferred
	return c
}

// steps splits a path at its dots. A last step in single quotes may hold dots.
func steps(path string) []string {
	plain, quoted, _ := strings.Cut(path, "'")
	all := strings.FieldsFunc(plain, func(r rune) bool { return r == '.' })
	if quoted != "" {
		all = append(all, strings.TrimSuffix(quoted, "'"))
	}
	return all
}

// in moves to a path, making what is missing. In a list, "[]" is a new item, "[last]" the last one and
// "[type=Ready]" the one with that field. "*" is an object's only field, and "$" the cursor's key.
func (c cursor) in(path string) cursor {
	for _, step := range steps(path) {
		name, selector, isList := strings.Cut(step, "[")
		if name == "*" && len(c.node.fields) == 1 {
			name = slices.Collect(maps.Keys(c.node.fields))[0]
		}
		keyed := strings.Contains(name, "$")
		if c = c.field(strings.Replace(name, "$", c.key, 1), !keyed); isList {
			c.node = c.item(strings.TrimSuffix(selector, "]"))
		}
	}
	return c
}

// field moves to a field. The key of a map is no part of the path that counts as shown.
func (c cursor) field(name string, inPath bool) cursor {
	if c.node.fields[name] == nil {
		c.node.put(name, &value{at: c.at, strength: c.strength})
	}
	if c.node = c.node.fields[name]; inPath {
		c.path = strings.TrimPrefix(c.path+"."+name, ".")
	}
	return c
}

func (c cursor) item(selector string) *value {
	items, item := c.node.items, &value{at: c.at, strength: c.strength}
	if selector == "last" && len(items) > 0 {
		return items[len(items)-1]
	}
	if key, want, keyed := strings.Cut(selector, "="); keyed {
		if i := slices.IndexFunc(items, func(v *value) bool { return v.text(key) == want }); i >= 0 {
			return items[i]
		}
		item.put(key, &value{at: c.at, strength: c.strength, literal: quote(want)})
	}
	items = append(items, item)
	c.node.items = items
	return item
}

// set gives the node at a path its value.
func (c cursor) set(path string, v value) {
	c = c.in(path)
	v.at, v.strength = c.at, c.strength
	*c.node = v
	if v.time.After(c.view.latest) {
		c.view.latest = v.time
	}
	c.show("")
}

func (c cursor) setText(path, text string) { c.set(path, value{literal: quote(text)}) }

// show notes that a field is printed, whether or not it has a value.
func (c cursor) show(path string) {
	if c.strength == inferred {
		return
	}
	full := c.path
	for _, step := range steps(path) {
		if name, _, _ := strings.Cut(step, "["); name != "$" {
			full += "." + name
		}
	}
	c.view.shown[strings.TrimPrefix(full, ".")] = true
}
