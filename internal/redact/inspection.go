package redact

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// Inspection removes the values of the environment from a container's inspection, as decoded from JSON, in place.
// The runtime has filled them in from Secrets, under names that need not look secret, and the kubelet has expanded
// them into the arguments. There they become $(NAME) again.
func Inspection(doc any) {
	names := map[string]string{} // by value
	eachField("", doc, func(field string, v any) any {
		if !strings.EqualFold(field, "env") && field != "envs" {
			return v
		}
		name, value, emptied := emptyVariable(v)
		if len(value) >= 4 && !slices.Contains(rules.Switches, value) && !isPath(value) && !platformVariable().MatchString(name) {
			names[value] = min(cmp.Or(names[value], name), name)
		}
		return emptied
	})
	// The longest goes first, since one value may hold another.
	values := slices.SortedFunc(maps.Keys(names), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	eachField("", doc, func(field string, v any) any {
		if arg, ok := v.(string); ok && commandField().MatchString(field) {
			return unexpand(arg, values, names)
		}
		return v
	})
}

var (
	platformVariable = sift.Lazy(`^(?:PATH|HOME|HOSTNAME|TERM|container)$|_SERVICE_(?:HOST|PORT)|_PORT(?:$|_\d+_)`)
	commandField     = sift.Lazy(`(?i)^(?:args|cmd|entrypoint|(?:create)?command)$`)
)

// eachField replaces each value by what visit makes of it. The items of a list count as values of its field.
func eachField(field string, v any, visit func(field string, v any) any) any {
	switch v := v.(type) {
	case []any:
		for i := range v {
			v[i] = eachField(field, v[i], visit)
		}
		return v
	case map[string]any:
		for key := range v {
			v[key] = eachField(key, v[key], visit)
		}
	}
	return visit(field, v)
}

func emptyVariable(v any) (name, value string, emptied any) {
	switch v := v.(type) {
	case string:
		if name, value, ok := strings.Cut(v, "="); ok {
			return name, value, name + "="
		}
	case map[string]any:
		if value, ok := v["value"].(string); ok {
			v["value"] = ""
			return variableName(v), value, v
		}
	}
	return "", "", v
}

// unexpand takes a short value only as a whole word, since it may be part of another by chance.
func unexpand(arg string, values []string, names map[string]string) string {
	const long = 8
	values = slices.DeleteFunc(slices.Clone(values), func(value string) bool { return !strings.Contains(arg, value) })
	var edits []edit
	for i := 0; i < len(arg) && len(values) > 0; i++ {
		for _, value := range values {
			end := i + len(value)
			if strings.HasPrefix(arg[i:], value) && (len(value) >= long || !alnumChars[byteAt(arg, i-1)] && !alnumChars[byteAt(arg, end)]) {
				edits, i = append(edits, edit{i, end, "$(" + names[value] + ")"}), end-1
				break
			}
		}
	}
	return apply(arg, 0, len(arg), edits)
}
