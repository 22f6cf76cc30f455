package kubetable

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// path is as much of JSONPath as printer columns use. The library for it is part of client-go, which this program does not link.
type path []step

// step takes a member, an element, or all elements that pass a test.
type step struct {
	member string
	index  *int
	// An element passes if it has a value at test, and one that compares so to the literal if there is an operator.
	test              path
	operator, literal string
}

var (
	memberStep = regexp.MustCompile(`^(?:\.((?:\\.|[^.\[\\*])+)|\.?\[['"]([^'"]+)['"]\])`)
	indexStep  = regexp.MustCompile(`^\[(-?\d+)(?::)?\]`)
	everyStep  = regexp.MustCompile(`^(?:\[\*\]|\[:\]|\.\*)`)
	testStep   = regexp.MustCompile(`^\[\?\(\s*@([^=!\s)]*)\s*(?:(==|!=)\s*(?:"([^"]*)"|'([^']*)'|([^\s)]+)))?\s*\)\]`)
)

func parsePath(text string) (p path, ok bool) {
	for text = strings.TrimPrefix(strings.TrimSpace(text), "$"); text != "" && text != "."; {
		var s step
		var m []string
		if m = memberStep.FindStringSubmatch(text); m != nil {
			s.member = strings.ReplaceAll(m[1]+m[2], `\`, "")
		} else if m = indexStep.FindStringSubmatch(text); m != nil {
			index, _ := strconv.Atoi(m[1]) // one that is too large finds nothing either way
			s.index = &index
		} else if m = testStep.FindStringSubmatch(text); m != nil {
			s.operator, s.literal = m[2], cmp.Or(m[3], m[4], m[5])
			if s.test, ok = parsePath(m[1]); !ok {
				return nil, false
			}
		} else if m = everyStep.FindStringSubmatch(text); m == nil {
			return nil, false
		}
		p, text = append(p, s), text[len(m[0]):]
	}
	return p, true
}

// field returns the path without its indexes, such as "spec.containers.image".
func (p path) field() string {
	var names []string
	for _, s := range p {
		if s.member != "" {
			names = append(names, s.member)
		}
	}
	return strings.Join(names, ".")
}

// find returns the values at the path in decoded JSON. A null counts as missing.
func (p path) find(root any) []any {
	values := []any{root}
	for _, s := range p {
		var next []any
		for _, value := range values {
			next = append(next, s.take(value)...)
		}
		values = next
	}
	return slices.DeleteFunc(values, func(value any) bool { return value == nil })
}

func (s step) take(value any) []any {
	members, _ := value.(map[string]any)
	elements, _ := value.([]any)
	switch {
	case s.member != "":
		return []any{members[s.member]}
	case s.index != nil:
		i := *s.index
		if i < 0 {
			i += len(elements)
		}
		if i < 0 || i >= len(elements) {
			return nil
		}
		return elements[i : i+1]
	}
	elements = slices.Clone(elements)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		elements = append(elements, members[name])
	}
	return slices.DeleteFunc(elements, func(element any) bool {
		found := s.test.find(element)
		return len(found) == 0 || s.operator != "" && (text(found[0]) == s.literal) != (s.operator == "==")
	})
}
