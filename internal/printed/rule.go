package printed

import (
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// rule turns a cell of a table, or an entry of a description, into fields. The head of kinds.yaml describes it.
type rule struct {
	Is, In, Each, When, Cell string
	Inferred                 bool
	Shows                    []string
	Keys                     map[string]rules
	Then                     rules

	form func() form
}

// rules are all applied. In YAML they are a list, one rule, or only its form.
type rules []*rule

// UnmarshalYAML leaves the forms to be compiled on first use: an input needs few of them.
func (rs *rules) UnmarshalYAML(node *yaml.Node) error {
	r := &rule{Is: node.Value}
	r.form = sync.OnceValue(func() form { return compileForm(r.Is) })
	switch node.Kind {
	case yaml.SequenceNode:
		var several []rules
		err := node.Decode(&several)
		*rs = slices.Concat(several...)
		return err
	case yaml.MappingNode:
		*rs = rules{r}
		return node.Decode(r)
	}
	*rs = rules{r}
	return nil
}

func (rs rules) apply(c cursor, e *entry) {
	for _, r := range rs {
		r.apply(c, e)
	}
}

func (r *rule) apply(c cursor, e *entry) {
	if r.Inferred {
		c = c.inferring()
	}
	c = c.on(e.line)
	for _, path := range r.Shows {
		c.show(path)
	}
	if isNone(e.value) && len(e.children) == 0 && (e.value != "" || e.cell || r.Each == "") {
		r.showEmpty(c)
		return
	}
	for _, item := range r.items(e) {
		r.applyToItem(c.on(item.line), item)
	}
}

// showEmpty notes the fields that the rule would have set.
func (r *rule) showEmpty(c cursor) {
	switch {
	case len(r.Shows) > 0:
	case r.In != "":
		c.show(r.In)
	case r.Is != "":
		for _, s := range r.form().slots {
			for _, path := range s.paths {
				if path != "" && path[0] != '~' {
					c.show(path)
				}
			}
		}
	}
}

// items returns the parts of an entry to which the rule applies in turn.
func (r *rule) items(e *entry) (items []*entry) {
	switch r.Each {
	case "line":
		for _, line := range e.lines() {
			items = append(items, &entry{value: line.text, line: line.number})
		}
	case "comma":
		for text := range strings.SplitSeq(e.value, ",") {
			items = append(items, &entry{value: strings.TrimSpace(text), line: e.line})
		}
	case "child":
		for _, child := range e.children {
			items = append(items, &entry{value: child.text, line: child.line, children: child.children})
		}
	case "row":
		return rowsBelow(e, r.Keys)
	default:
		return []*entry{e}
	}
	return items
}

func (r *rule) applyToItem(c cursor, e *entry) {
	if r.When != "" && !slices.ContainsFunc(e.children, func(child *entry) bool { return strings.HasPrefix(child.key+": "+child.value, r.When) }) {
		return
	}
	if r.Is == "" {
		c = c.in(r.In)
	} else if match := r.form().expression.FindStringSubmatchIndex(e.value); match != nil {
		c = r.form().write(c.in(r.In), e.value, match)
	} else {
		return
	}
	applyKeys(c, r.Keys, e.children)
	r.Then.apply(c, e)
}

func applyKeys(c cursor, keys map[string]rules, entries []*entry) {
	for _, e := range entries {
		keys[e.key].apply(c, e)
	}
}

// pattern returns the regular expression of a cell.
func (rs rules) pattern() string {
	text := "{word}"
	if len(rs) > 0 && rs[0].Cell != "" {
		text = rs[0].Cell
	} else if len(rs) > 0 && rs[0].Is != "" && rs[0].Each == "" {
		text = rs[0].Is
	}
	source, _ := expand(text, "")
	return source + "|<none>|<unset>|<unknown>"
}

// fits reports whether a cell that is not blank could be of this column.
func (rs rules) fits(text string) bool {
	if len(rs) == 0 || rs[0].Is == "" || rs[0].Each != "" || rs[0].Cell != "" || isNone(text) || text == "<unknown>" {
		return true
	}
	return rs[0].form().expression.MatchString(text)
}
