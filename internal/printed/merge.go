package printed

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// UnknownNamespace stands for a namespace that neither a command nor its output names.
const UnknownNamespace = "NAMESPACE"

// Full is an object of which the input has more than a view.
type Full struct {
	Type
	Namespace, Name string
	// Created may be zero.
	Created time.Time
}

// Scope is the objects of a type in a namespace, or in all if that is empty.
type Scope struct {
	Type
	Namespace string
}

// Merged is what all blocks of an input say together.
type Merged struct {
	// Whole holds the scopes of which some block lists every object.
	Whole []Scope
	// End is the earliest time at which the text can have been printed, or zero if it has no date.
	// Pinned means that it was printed within a minute or so of that.
	End    time.Time
	Pinned bool

	views     []*view
	histories map[subject]history
}

type identity struct {
	Scope
	name string
}

func (v *view) identity() identity { return identity{Scope{v.kind.typeOf(), v.namespace}, v.name} }

// Merge joins the views of each object. Within a file, what was printed later counts.
func Merge(blocks []Block, full []Full) *Merged {
	slices.SortStableFunc(blocks, func(a, b Block) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line)) })
	placeInNamespaces(blocks, full)
	m, c := &Merged{}, &clock{}
	latest := map[identity]*view{}
	for _, v := range m.liveViews(blocks) {
		if known := latest[v.identity()]; known != nil {
			known.absorb(v, c)
		} else {
			latest[v.identity()], m.views = v, append(m.views, v)
		}
	}
	m.views = slices.DeleteFunc(m.views, func(v *view) bool { return v.aside })
	for _, o := range full {
		if v := latest[identity{Scope{o.Type, o.Namespace}, o.Name}]; v != nil {
			c.compare(&value{time: o.Created, strength: described}, v.root.get("metadata.creationTimestamp"))
		}
	}
	m.histories = historiesOf(m.views)
	for _, v := range m.views {
		c.observe(v, m.histories[v.subject()])
	}
	c.settle()
	complete(m.views, m.histories)
	m.End, m.Pinned = c.end, c.pinned
	return m
}

// liveViews notes the whole lists, and leaves out the objects that a later one in their file no longer has.
func (m *Merged) liveViews(blocks []Block) (views []*view) {
	type listing struct {
		Scope
		path string
	}
	relisted, later := map[listing]bool{}, map[identity]bool{}
	for _, b := range slices.Backward(blocks) {
		for _, v := range slices.Backward(b.views) {
			id := v.identity()
			gone := relisted[listing{id.Scope, b.Path}] || relisted[listing{Scope{Type: id.Type}, b.Path}]
			if !gone || later[id] || v.kind.is("Event") || v.kind != b.kind {
				views, later[id] = append(views, v), later[id] || !v.aside
			}
		}
		if !b.whole {
			continue
		}
		scope := Scope{b.kind.typeOf(), b.namespace}
		if b.everywhere {
			scope.Namespace = ""
		}
		// One description is only a part of its command's list.
		m.Whole, relisted[listing{scope, b.Path}] = append(m.Whole, scope), relisted[listing{scope, b.Path}] || b.Form != "description"
	}
	slices.Reverse(views)
	return views
}

// absorb adds a later view of the same object.
func (v *view) absorb(later *view, c *clock) {
	was, is := v.root.condition("Ready").text("status"), later.root.condition("Ready").text("status")
	switch {
	case v.kind.is("Event") && v.root.strength > later.root.strength:
		delete(later.root.fields, "message")
	case v.root.strength == described && later.root.strength == described && !v.kind.is("Event"):
		if created := v.root.get("metadata.creationTimestamp"); created != nil {
			v.root.fields = map[string]*value{"metadata": {at: v.root.at, fields: map[string]*value{"creationTimestamp": created}}}
		} else {
			v.root.fields = nil
		}
	case was != "" && is != "" && (was == "True") != (is == "True"):
		delete(v.root.fields, "status")
		clear(v.cells)
		maps.DeleteFunc(v.shown, func(path string, _ bool) bool { return steps(path)[0] == "status" })
	}
	if v.root.fields == nil {
		v.root.fields = map[string]*value{}
	}
	if later.root.fields != nil {
		v.root = overlay(v.root, later.root, c)
	}
	maps.Copy(v.shown, later.shown)
	maps.Copy(v.cells, later.cells)
	if v.aside, v.current = v.aside && later.aside, v.current || later.current; later.latest.After(v.latest) {
		v.latest = later.latest
	}
}

// Object is all that the views of an object show.
type Object struct {
	Type
	Namespace, Name string
	JSON            []byte
	// Marks are in the order of their offsets. The first is at 0.
	Marks []Mark
	// Shown holds the dotted paths of the fields that are printed, be they empty. It is sorted.
	Shown []string
	// Described is false for an object that only tables show.
	Described bool
	// Cells holds its last rows as they were printed, by the heads of their columns.
	Cells map[string]string
}

// Objects returns the objects with their ages counted back from end, and the Unix times that came of that.
func (m *Merged) Objects(end time.Time) (objects []Object, counted map[int64]bool) {
	counted = map[int64]bool{}
	for _, v := range m.views {
		c := cursor{view: v, node: v.root, at: v.root.at, strength: tabled}
		c.setText("apiVersion", cmp.Or(v.root.text("apiVersion"), v.kind.APIVersion))
		c.setText("kind", v.kind.Kind)
		if c.setText("metadata.name", v.name); v.namespace != "" {
			c.setText("metadata.namespace", v.namespace)
		}
		if v.kind.is("Event") && !v.aboutCluster {
			c.setText("involvedObject.namespace", v.namespace)
		}
		if v.kind.is("Pod") {
			predateEvents(v.root.get("metadata.creationTimestamp"), m.histories[v.subject()], end)
		}
		e := encoder{end: end, counted: counted}
		e.write(v.root)
		objects = append(objects, Object{
			v.kind.typeOf(), v.namespace, v.name, e.text, e.marks, slices.Sorted(maps.Keys(v.shown)), v.root.strength == described, v.cells,
		})
	}
	return objects, counted
}
