package bundle

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
)

// objectIndex finds objects by their key. Many small maps grow, and sort, more cheaply than one large one.
type objectIndex map[scope]map[string]*Object

func (x objectIndex) get(key objectKey) *Object { return x[scope{key.kind, key.namespace}][key.name] }

func (x objectIndex) put(o *Object) {
	where := scope{o.Kind, o.Namespace}
	if x[where] == nil {
		x[where] = map[string]*Object{}
	}
	x[where][o.Name] = o
}

func (x objectIndex) remove(o *Object) {
	where := scope{o.Kind, o.Namespace}
	if delete(x[where], o.Name); len(x[where]) == 0 {
		delete(x, where)
	}
}

// all has no order.
func (x objectIndex) all() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for _, named := range x {
			for _, o := range named {
				if !yield(o) {
					return
				}
			}
		}
	}
}

// sorted orders by kind, namespace and name.
func (x objectIndex) sorted() []*Object {
	scopes := slices.SortedFunc(maps.Keys(x), func(a, b scope) int {
		return cmp.Or(strings.Compare(a.kind.Name, b.kind.Name), strings.Compare(a.kind.Group, b.kind.Group), strings.Compare(a.namespace, b.namespace))
	})
	parts := make([][]*Object, len(scopes))
	inParallel(len(scopes), func(i int) {
		parts[i] = slices.AppendSeq(make([]*Object, 0, len(x[scopes[i]])), maps.Values(x[scopes[i]]))
		slices.SortFunc(parts[i], func(a, b *Object) int { return strings.Compare(a.Name, b.Name) })
	})
	return slices.Concat(parts...)
}
