package rules

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/lint"
)

// template is text with placeholders such as ${host}.
type template string

// placeholder is ${name}, ${name|fallback} or ${list:name}.
type placeholder struct {
	name, fallback string
	list           bool
	// optional is true for ${name|}, too.
	optional bool
}

// split returns the plain parts and, between each two of them, a placeholder.
func (t template) split() (parts []string, placeholders []placeholder) {
	rest := string(t)
	for {
		before, after, opened := strings.Cut(rest, "${")
		inside, tail, closed := strings.Cut(after, "}")
		if !opened || !closed {
			return append(parts, rest), placeholders
		}
		var p placeholder
		inside, p.list = strings.CutPrefix(inside, "list:")
		p.name, p.fallback, p.optional = strings.Cut(inside, "|")
		parts, placeholders, rest = append(parts, before), append(placeholders, p), tail
	}
}

func (t template) validate(field string, captures []string) *mistake {
	unknown := func(name string) bool {
		return values[name].of == nil && phrases[name] == nil && !slices.Contains(captures, name)
	}
	_, placeholders := t.split()
	for _, p := range placeholders {
		if slices.ContainsFunc(strings.Split(p.name, ","), unknown) {
			known := slices.Concat(captures, slices.Sorted(maps.Keys(phrases)), slices.Sorted(maps.Keys(values)))
			return wrong(field, "unknown placeholder ${%s}; there are %s", p.name, strings.Join(known, ", "))
		}
	}
	return nil
}

func (t template) validateSubject(field string, captures []string) *mistake {
	if doubt := doubtAboutSubject(string(t)); doubt != "" {
		return wrong(field, "%s", doubt)
	}
	return t.validate(field, captures)
}

// validateQuoting refuses a placeholder inside quotes, where the quoting that it is given would not hold.
func (t template) validateQuoting(field string) *mistake {
	parts, placeholders := t.split()
	var quote rune
	for i, p := range placeholders {
		escaped := false
		for _, c := range parts[i] {
			switch {
			case escaped:
				escaped = false
			case c == '\\' && quote != '\'':
				escaped = true
			case c == quote:
				quote = 0
			case quote == 0 && strings.ContainsRune("'\"`", c):
				quote = c
			}
		}
		if quote != 0 || escaped {
			return wrong(field, "${%s} stands inside quotes; leave them out, since its value is quoted for you", p.name)
		}
	}
	return nil
}

func (t template) text(value func(placeholder) string) string {
	parts, placeholders := t.split()
	var text strings.Builder
	for i, p := range placeholders {
		text.WriteString(parts[i] + value(p))
	}
	return text.String() + parts[len(placeholders)]
}

// command writes an unknown value as its name in capitals, for the reader to fill in.
func (t template) command(words func(placeholder) []string) lint.Command {
	return lint.Command(strings.TrimSpace(t.text(func(p placeholder) string {
		if all := words(p); len(all) > 0 {
			return string(lint.Shell(strings.Repeat(" %s", len(all))[1:], all...))
		}
		return cmp.Or(p.fallback, strings.ToUpper(p.name))
	})))
}

// subject returns "" if the match lacks one of the values.
func (t template) subject(m *match) lint.Subject {
	whole := true
	text := t.text(func(p placeholder) string {
		value := cmp.Or(m.value(p.name), p.fallback)
		whole = whole && value != ""
		return value
	})
	if !whole {
		return ""
	}
	return lint.Subject(text)
}
