package rules

import (
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"
)

// fieldOf returns the value of a mapping's field, or nil.
func fieldOf(mapping *yaml.Node, name string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if mapping.Kind == yaml.MappingNode && pair[0].Value == name {
			return pair[1]
		}
	}
	return nil
}

// keepBase reports whether a document is a base rather than a rule. It leaves the map of a copied parser as it was.
func (p *parser) keepBase(node *yaml.Node) bool {
	name := fieldOf(node, "base")
	if name != nil {
		bases := map[string]*yaml.Node{}
		maps.Copy(bases, p.bases)
		bases[name.Value], p.bases = node, bases
	}
	return name != nil
}

// inherit completes a rule or a base with the fields of the base that it is like.
func (p *parser) inherit(node *yaml.Node) (*yaml.Node, *mistake) {
	like := fieldOf(node, "like")
	if like == nil {
		return node, nil
	}
	if p.bases[like.Value] == nil {
		return node, wrong("like", "no base named %q stands before this rule", like.Value)
	}
	return merge(node, p.bases[like.Value]), nil
}

// merge adds to a mapping the fields that only the base has. Lists that both have are joined, except that the base's logs complete each of the rule's.
func merge(own, base *yaml.Node) *yaml.Node {
	merged := *own
	merged.Content = slices.Clone(own.Content)
	for pair := range slices.Chunk(base.Content, 2) {
		name, value := pair[0].Value, fieldOf(own, pair[0].Value)
		switch {
		case name == "base", own.Kind != yaml.MappingNode:
		case value == nil:
			merged.Content = append(merged.Content, pair...)
		case value.Kind == yaml.SequenceNode && pair[1].Kind == yaml.SequenceNode:
			list := *value
			if list.Content = slices.Concat(value.Content, pair[1].Content); name == "logs" {
				list.Content = mergeEach(value.Content, pair[1].Content)
			}
			merged.Content[slices.Index(own.Content, value)] = &list
		}
	}
	return &merged
}

func mergeEach(items, bases []*yaml.Node) []*yaml.Node {
	items = slices.Clone(items)
	for i := range items {
		for _, base := range bases {
			items[i] = merge(items[i], base)
		}
	}
	return items
}
