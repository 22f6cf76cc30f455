package rules

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// some is a list that may be written as its only item.
type some[T any] []T

func (s *some[T]) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.SequenceNode {
		return node.Decode((*[]T)(s))
	}
	*s = make(some[T], 1)
	return node.Decode(&(*s)[0])
}

func (s some[T]) or(fallback T) []T {
	if len(s) == 0 {
		return []T{fallback}
	}
	return s
}

// field names one item in a mistake.
func (s some[T]) field(name string, i int) string {
	if len(s) == 1 {
		return name + "."
	}
	return fmt.Sprintf("%s.%d.", name, i)
}

// filter chooses among matches, in a source, a rule, a variant, a step or a need.
type filter struct {
	When   some[test] `yaml:"when"`
	Unless some[test] `yaml:"unless"`
}

// test gives globs for values of a match, by their names, which include the rule's own captures.
type test map[string]some[string]

// The two entries of a test that look at the text.
const (
	containsEntry = "contains"
	regexpEntry   = "regexp"
)

func (f filter) empty() bool { return len(f.When)+len(f.Unless) == 0 }

func (f filter) passes(m *match) bool {
	holds := func(t test) bool { return t.holds(m) }
	return (len(f.When) == 0 || slices.ContainsFunc(f.When, holds)) && !slices.ContainsFunc(f.Unless, holds)
}

func (t test) holds(m *match) bool {
	for name := range t {
		if !t.holdsFor(name, m) {
			return false
		}
	}
	return true
}

func (t test) holdsFor(name string, m *match) bool {
	switch name {
	case containsEntry:
		return sift.ContainsAny(m.text, t[name]...)
	case regexpEntry:
		return slices.ContainsFunc(t[name], func(expression string) bool { return compiled(expression).MatchString(m.text) })
	}
	return fits(t[name], m.value(name))
}

// fits lets a star cover slashes too, since no value is a path of ours.
func fits(globs []string, value string) bool {
	flat := func(text string) string { return strings.ReplaceAll(text, "/", "\x00") }
	return slices.ContainsFunc(globs, func(glob string) bool {
		if plain := strings.IndexFunc(glob, func(r rune) bool { return r == '*' || r == '?' || r == '[' || r == '\\' }); plain < 0 || !strings.HasPrefix(value, glob[:plain]) {
			return glob == value && plain < 0
		}
		ok, _ := path.Match(flat(glob), flat(value))
		return ok
	})
}

var regexps sync.Map

// compiled compiles a valid expression on first use: most never see a match.
func compiled(expression string) *sift.Regexp {
	compile, known := regexps.Load(expression)
	if !known {
		compile, _ = regexps.LoadOrStore(expression, sift.Lazy(expression))
	}
	return compile.(func() *sift.Regexp)()
}

func (f filter) validate(field string, captures []string) (fault *mistake) {
	for i, t := range f.When {
		fault = cmp.Or(fault, t.validate(f.When.field(field+"when", i), captures))
	}
	for i, t := range f.Unless {
		fault = cmp.Or(fault, t.validate(f.Unless.field(field+"unless", i), captures))
	}
	return fault
}

func (t test) validate(field string, captures []string) (fault *mistake) {
	for _, name := range slices.Sorted(maps.Keys(t)) {
		if len(t[name]) == 0 {
			return wrong(field+name, `missing: write "" for a value that is unknown`)
		}
		for _, wanted := range t[name] {
			fault = cmp.Or(fault, validateEntry(field+name, name, wanted, captures))
		}
	}
	return fault
}

func validateEntry(field, name, wanted string, captures []string) *mistake {
	value, builtIn := values[name]
	switch {
	case name == containsEntry:
		return nil
	case name == regexpEntry:
		_, fault := capturesOf(field, wanted)
		return fault
	case slices.Contains(captures, name), builtIn && value.choices == "":
		return validateGlobs(field, []string{wanted})
	case builtIn:
		return oneOf(field, wanted, strings.Fields(value.choices)...)
	}
	return wrong(field, "unknown value; there are %s", strings.Join(slices.Concat(captures, slices.Sorted(maps.Keys(values))), ", "))
}

func capturesOf(field, expression string) ([]string, *mistake) {
	parsed, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return nil, wrong(field, "%v", err)
	}
	return slices.DeleteFunc(parsed.CapNames(), func(name string) bool { return name == "" }), nil
}

func validateGlobs(field string, globs []string) *mistake {
	for _, glob := range globs {
		if _, err := path.Match(glob, ""); err != nil {
			return wrong(field, "%q: %v", glob, err)
		}
	}
	return nil
}
