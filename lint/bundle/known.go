package bundle

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/printed"
)

// Partial reports whether the object was read from a table or a description, which show only some of its fields.
func (o *Object) Partial() bool { return o.partial != nil }

// Tabled reports whether only tables show the object, so that its description would say more.
func (o *Object) Tabled() bool { return o.Partial() && !o.partial.described }

// Cell returns what a pasted table showed of the object in a column, such as "READY".
func (o *Object) Cell(column string) (text string, ok bool) {
	if o.Partial() {
		text, ok = o.partial.cells[column]
	}
	return text, ok
}

// placeOf returns where the JSON that follows its start was read.
func (o *Object) placeOf(start []byte) printed.Place {
	if !o.Partial() {
		return printed.Place{Path: o.Path, Line: o.line + bytes.Count(start, []byte("\n"))}
	}
	marks := o.partial.marks
	return marks[sort.Search(len(marks), func(i int) bool { return marks[i].Offset > len(start) })-1].Place
}

// Shows reports whether the input shows a field, so that it is empty if the object lacks it. The field is a dotted path
// without indexes, such as "spec.containers.ports". Ask for the very field that you rely on: one counts as shown if a part of it is.
func (o *Object) Shows(field string) bool {
	return !o.Partial() || slices.ContainsFunc(o.partial.shown, func(shown string) bool {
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
	for i, o := range objects {
		if i == 0 || o.Kind != objects[i-1].Kind || o.Namespace != objects[i-1].Namespace {
			l.covered[scope{o.Kind, o.Namespace}] = true
		}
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

// Partials returns the objects that were read from tables and descriptions, in a fixed order.
func (b *Bundle) Partials() []*Object { return b.partials }

// WithoutStatus returns the kinds of which the bundle has only rows that say nothing of their status.
func (b *Bundle) WithoutStatus() []Kind { return b.withoutStatus }

// Accounts reports whether the bundle has an object, or shows by a whole list that it is gone.
func (b *Bundle) Accounts(about Reference) bool {
	for kind := range b.wanted {
		if kind.Name == about.Kind && (b.Object(kind, about.Namespace, about.Name) != nil || b.Whole(kind, about.Namespace)) {
			return true
		}
	}
	return b.unread[about]
}

// Superseded reports whether a later event says that the object of a warning has got past it, or has been deleted.
func (b *Bundle) Superseded(warning *Event) bool {
	last := b.progress[warning.About]
	switch {
	case last == nil || last.Last.Before(warning.Last):
		// A probe fails a few times while a program starts.
		return last != nil && warning.Reason == "Unhealthy" && warning.Last.Sub(last.Last) < briefPause && b.Lasted(warning.Last, briefPause)
	case last.Reason == "Scheduled":
		return warning.Reason == "FailedScheduling"
	}
	return warning.Reason != "BackOff"
}

// showsState counts an event's reason, the addresses of Endpoints and a Service's selector as their status.
func showsState(o *Object) bool {
	return !o.Tabled() || len(o.Conditions) > 0 || slices.ContainsFunc([]string{"status", "reason", "subsets", "spec.selector"}, o.Shows)
}

// indexPrinted lists the partial objects, and keeps for each object the last of the printed events that tell of progress.
func (a *assembly) indexPrinted() {
	a.progress = map[Reference]*Event{}
	for _, kind := range a.kindsRead() {
		for _, o := range a.objects[kind] {
			if o.Partial() {
				a.partials = append(a.partials, o)
			}
		}
		if len(a.objects[kind]) > 0 && !slices.ContainsFunc(a.objects[kind], showsState) {
			a.withoutStatus = append(a.withoutStatus, kind)
		}
	}
	steps := []string{"Scheduled", "Started", "Completed", "SuccessfulCreate", "ProvisioningSucceeded", "NodeReady"}
	for _, o := range a.partials {
		e := o.event
		if e == nil {
			continue
		}
		if known := a.progress[e.About]; slices.Contains(steps, e.Reason) && (known == nil || e.Last.After(known.Last) || e.Last.Equal(known.Last) && e.Reason != "Scheduled") {
			a.progress[e.About] = e
		}
	}
}

// installByOperators knows an install from the operators alone: some have never reported a version, and none is older than an install takes.
func (a *assembly) installByOperators() (Change, bool) {
	var since time.Time
	var unversioned int
	operators := All[struct{ Status struct{ Versions []struct{} } }](a.Bundle, KindClusterOperator)
	for _, operator := range operators {
		if available := operator.Condition("Available").Since; IsDated(available) && (since.IsZero() || available.Before(since)) {
			since = available
		}
		if len(operator.Fields.Status.Versions) == 0 && operator.Tabled() {
			unversioned++
		}
	}
	some := unversioned > 0 && unversioned < len(operators)
	return Change{Kind: Install, Since: since}, some && len(a.Objects(KindClusterVersion)) == 0 && !a.Lasted(since, installTime)
}

// AwaitsInstall reports whether an object, which may be nil, is an operator's row during an install that is moving.
// Operators are unwell for most of an install, and the row does not say since when.
func (b *Bundle) AwaitsInstall(o *Object) bool {
	return o != nil && o.Kind == KindClusterOperator && o.Tabled() && b.Change.installMoves()
}
