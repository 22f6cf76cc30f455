package rules

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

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
		return checkFields(node, shapes()[t], below)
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

// shapes holds the fields of each struct in a rule by their YAML names.
var shapes = sync.OnceValue(func() map[reflect.Type][]shapeField {
	all := map[reflect.Type][]shapeField{}
	var add func(t reflect.Type)
	add = func(t reflect.Type) {
		if t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
			add(t.Elem())
		} else if t.Kind() == reflect.Struct && all[t] == nil {
			for _, field := range reflect.VisibleFields(t) {
				if name := field.Tag.Get("yaml"); name != "" && !field.Anonymous {
					all[t] = append(all[t], shapeField{name, field.Type})
					add(field.Type)
				}
			}
		}
	}
	add(reflect.TypeFor[rule]())
	return all
})

type shapeField struct {
	name string
	of   reflect.Type
}

func checkFields(node *yaml.Node, fields []shapeField, below func(name string) string) *mistake {
	for pair := range slices.Chunk(node.Content, 2) {
		i := slices.IndexFunc(fields, func(f shapeField) bool { return f.name == pair[0].Value })
		if i < 0 {
			var names []string
			for _, f := range fields {
				names = append(names, f.name)
			}
			return wrong(below(pair[0].Value), "unknown field; expected one of %s", strings.Join(names, ", "))
		}
		if fault := checkShape(pair[1], fields[i].of, below(fields[i].name)); fault != nil {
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
