package rules

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// checkShape names the field that does not fit, where the library would name a Go type.
func checkShape(node *yaml.Node, t reflect.Type, field string) *mistake {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	below := func(name string) string { return strings.TrimPrefix(field+"."+name, ".") }
	switch {
	case node.Kind == yaml.AliasNode, node.Tag == "!!null":
	case strings.HasPrefix(t.Name(), "some[") && node.Kind != yaml.SequenceNode:
		return checkShape(node, t.Elem(), field)
	case t.Kind() == reflect.Slice && node.Kind != yaml.SequenceNode:
		return wrong(field, "expected a list")
	case t.Kind() == reflect.Slice:
		for i, item := range node.Content {
			if fault := checkShape(item, t.Elem(), below(strconv.Itoa(i))); fault != nil {
				return fault
			}
		}
	case (t.Kind() == reflect.Struct || t.Kind() == reflect.Map) && node.Kind != yaml.MappingNode:
		return wrong(field, "expected fields, each as name: value")
	case t.Kind() == reflect.Struct:
		return checkFields(node, t, below)
	case t.Kind() == reflect.Map:
		for pair := range slices.Chunk(node.Content, 2) {
			if fault := checkShape(pair[1], t.Elem(), below(pair[0].Value)); fault != nil {
				return fault
			}
		}
	case node.Kind != yaml.ScalarNode:
		return wrong(field, "expected a single value; put it in quotes if it starts with { or [ or holds \": \"")
	case t.Kind() != reflect.String:
		if err := node.Decode(reflect.New(t).Interface()); err != nil {
			_, problem, _ := strings.Cut(err.Error(), "line ")
			return wrong(field, "%s", strings.TrimLeft(cmp.Or(problem, err.Error()), "0123456789: "))
		}
	}
	return nil
}

func checkFields(node *yaml.Node, t reflect.Type, below func(name string) string) *mistake {
	var names []string
	types := map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(t) {
		if name := field.Tag.Get("yaml"); name != "" && !field.Anonymous {
			names, types[name] = append(names, name), field.Type
		}
	}
	for pair := range slices.Chunk(node.Content, 2) {
		name := pair[0].Value
		if types[name] == nil {
			return wrong(below(name), "unknown field; expected one of %s", strings.Join(names, ", "))
		}
		if fault := checkShape(pair[1], types[name], below(name)); fault != nil {
			return fault
		}
	}
	return nil
}

// lineOf returns the line of a field, or of as much of its path as exists.
func lineOf(node *yaml.Node, field string) int {
	line := node.Line
	for name := range strings.SplitSeq(field, ".") {
		if i, err := strconv.ParseUint(name, 10, 16); err == nil && node.Kind == yaml.SequenceNode && int(i) < len(node.Content) {
			node, line = node.Content[i], node.Content[i].Line
			continue
		}
		for pair := range slices.Chunk(node.Content, 2) {
			if node.Kind == yaml.MappingNode && pair[0].Value == name {
				node, line = pair[1], pair[0].Line
				break
			}
		}
	}
	return line
}
