package bundle

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Partial reports whether the object was read from a table or a description, which show only some of its fields.
func (o *Object) Partial() bool { return o.shown != nil }

// Shows reports whether the input shows a field, so that it is empty if the object lacks it. The field is a dotted path
// without indexes, such as "spec.containers.ports". Ask for the very field that you rely on: one counts as shown if a part of it is.
func (o *Object) Shows(field string) bool {
	return !o.Partial() || slices.ContainsFunc(o.shown, func(shown string) bool {
		return strings.HasPrefix(field+".", shown+".") || strings.HasPrefix(shown, field+".")
	})
}

// Whole reports whether the bundle holds every object of a kind in a namespace, so that one which it lacks does not exist.
// The namespace is empty for a kind that has none, and to ask about all namespaces.
func (b *Bundle) Whole(kind Kind, namespace string) bool {
	b.mustHaveRead(kind)
	return b.covered[scope{kind, namespace}] || b.covered[scope{kind, ""}]
}

// scope is the objects of a kind in a namespace, or in all.
type scope struct {
	kind      Kind
	namespace string
}

// cover notes what a sound file of objects lists whole. A file with one object, which is no list, shows nothing of the others.
func (l *loader) cover(f file, objects []*Object, lists []Kind, several bool) {
	byPath, typed := l.kindAt(f.meaning)
	if f.meaning.Filtered || !several && !typed && !namesObjects(f.path) {
		return
	}
	if typed && (several || f.meaning.Namespace != "") {
		l.covered[scope{byPath, f.meaning.Namespace}] = true
	}
	for _, o := range objects {
		l.covered[scope{o.Kind, o.Namespace}] = true
	}
	for _, kind := range lists {
		// A list that spans namespaces, or has none to show, was asked of all.
		if len(objects) == 0 || objects[0].Namespace != objects[len(objects)-1].Namespace {
			l.covered[scope{kind, f.meaning.Namespace}] = true
		}
	}
}

// Requested returns what the node's pods request in all, where a description of the node gives it.
func (n *Node) Requested() (corev1.ResourceList, bool) {
	var wire struct {
		Status struct{ Requested corev1.ResourceList }
	}
	_ = n.Decode(&wire) // what cannot be decoded is not known
	return wire.Status.Requested, len(wire.Status.Requested) > 0
}
