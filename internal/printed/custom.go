package printed

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// customKind returns the kind that a description names, as those of custom resources do.
func (s *scanner) customKind(apiVersion, name string) *kind {
	k := unlistedKind(apiVersion, name, strings.ToLower(name))
	if i := slices.IndexFunc(s.kinds(), func(known *kind) bool { return known.typeOf() == k.typeOf() }); i >= 0 {
		return s.kinds()[i]
	}
	return k
}

// readCustom reads what kubectl prints of an object that it has no describer for: every field, under its name in words.
func readCustom(c cursor, root *entry) {
	c.setText("apiVersion", root.valueOf("API Version"))
	for _, e := range root.children {
		switch e.key {
		case "Name", "Namespace", "Annotations", "API Version", "Kind", "":
		case "Labels":
			builtIn().Common.Labels[e.key].apply(c, e)
		case "Events": // it comes last, so nothing was cut off
			for _, name := range []string{"metadata", "spec", "status"} {
				c.show(name)
			}
		default:
			readField(c, e)
		}
	}
}

func readField(c cursor, e *entry) {
	name := fieldName(e.key)
	if len(e.children) == 0 && isNone(e.value) || name == "managedFields" {
		return
	}
	c = c.on(e.line).field(name, true)
	if len(e.children) == 0 || e.value != "" {
		c.set("", customScalar(name, e.value))
		return
	}
	if !slices.ContainsFunc(e.children, func(child *entry) bool { return child.key != "" }) {
		for _, child := range e.children {
			item := c.on(child.line)
			item.node = item.item("")
			item.set("", customScalar(name, child.text))
		}
		return
	}
	items := itemsOf(e.children)
	for _, fields := range items {
		item := c.on(fields[0].line)
		if len(items) > 1 || slices.Contains(builtIn().Lists, name) {
			item.node = item.item("")
		}
		for _, field := range fields {
			readField(item, field)
		}
	}
}

// itemsOf finds the items of a list, which nothing marks: each has its keys in order, so a new one starts where the order does.
func itemsOf(fields []*entry) (items [][]*entry) {
	last := ""
	seen := map[string]bool{}
	repeats := false
	for _, field := range fields {
		name := fieldName(field.key)
		if field.key == "" {
			continue
		}
		if repeats, seen[name] = repeats || seen[name], true; name <= last || items == nil {
			items = append(items, nil)
		}
		items[len(items)-1], last = append(items[len(items)-1], field), name
	}
	// The case of a key's first letter is lost, and with it the order of a map's.
	if !repeats {
		return [][]*entry{slices.Concat(items...)}
	}
	return items
}

// fieldName undoes what turns "apiServerURL" into "API Server URL" and "control-plane" into "Control - Plane".
func fieldName(label string) string {
	if strings.ContainsFunc(label, func(r rune) bool { return !unicode.IsLetter(r) && r != ' ' && r != '-' }) {
		return label
	}
	words := strings.Fields(label)
	for i, word := range words {
		if i == 0 || words[i-1] == "-" {
			words[i] = strings.ToLower(word)
		}
	}
	return strings.Join(words, "")
}

func customScalar(name, text string) value {
	past := strings.HasPrefix(name, "last") || slices.Contains([]string{"creationTimestamp", "renewTime", "startedTime", "completionTime"}, name)
	if t := parseTime(text); past && !t.IsZero() {
		return value{time: t}
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if typed := text == "true" || text == "false" || err == nil && strconv.FormatInt(n, 10) == text; typed && !slices.Contains(builtIn().Texts, name) {
		return value{literal: text}
	}
	return value{literal: quote(text)}
}
