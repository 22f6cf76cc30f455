package bundle

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// Event is an Event object of either API group.
type Event struct {
	*Object
	Type, Reason, Message string
	Count                 int
	First, Last           time.Time
	// About is the involved object; About.Kind has no group.
	About Reference
	// Host is the node that reported it, if one did.
	Host string

	messageLine int
}

// Evidence returns the event as evidence.
func (e *Event) Evidence() Evidence {
	return Evidence{Path: e.Path, Line: e.messageLine, Text: e.Message, Time: e.Last}
}

// Events returns all events, sorted by namespace and name. In a large bundle, EventsWhere takes far less memory.
func (b *Bundle) Events() []*Event {
	return Derived(b, func(b *Bundle) allEvents { return b.EventsWhere(func(*Event) bool { return true }) })
}

type allEvents []*Event

// EventsWhere returns those of Events that pass a test. The test must not keep the event that it is shown.
func (b *Bundle) EventsWhere(test func(*Event) bool) (found []*Event) {
	for held, e := range b.eachEvent() {
		if test(e) {
			found = append(found, held.event())
		}
	}
	return found
}

// eachEvent shows each event until the next.
func (b *Bundle) eachEvent() iter.Seq2[*heldEvent, *Event] {
	return func(yield func(*heldEvent, *Event) bool) {
		room := newEvent()
		for _, held := range b.events {
			e := held.whole.Load()
			if e == nil {
				e = held.fill(room)
			}
			if !yield(held, e) {
				return
			}
		}
	}
}

type eventObjects []*Object

func objectsOfEvents(b *Bundle) (objects eventObjects) {
	for _, e := range b.Events() {
		objects = append(objects, e.Object)
	}
	return objects
}

// heldEvent is an Event in a quarter of the room. Events are most of a bundle's objects, and checks ask for few of them.
type heldEvent struct {
	*eventSource
	name, sort, reason, message string
	// The times are in microseconds, as fine as the API's.
	created, first, last int64
	version              uint64
	count                int
	line, messageLine    int32
	// whole is set once it was asked for, so that all callers get the same one.
	whole atomic.Pointer[Event]
}

// eventSource is what the events about one object, which follow one another in a list, have in common.
type eventSource struct {
	path, namespace, host string
	about                 Reference
	rendered              bool
}

type heldEvents []heldEvent

func (list heldEvents) with(e *Event) heldEvents {
	var source *eventSource
	if own, n := (eventSource{e.Path, e.Namespace, e.Host, e.About, e.Rendered}), len(list); n > 0 && own == *list[n-1].eventSource {
		source = list[n-1].eventSource
	} else {
		source = new(own)
	}
	return append(list, heldEvent{
		eventSource: source, name: e.Name, sort: e.Type, reason: e.Reason, message: e.Message,
		created: e.Created.UnixMicro(), first: e.First.UnixMicro(), last: e.Last.UnixMicro(),
		version: e.version, count: e.Count, line: int32(e.line), messageLine: int32(e.messageLine),
	})
}

func newEvent() *Event {
	e := &Event{Object: &Object{Kind: KindEvent}}
	e.event = e
	return e
}

func (h *heldEvent) fill(e *Event) *Event {
	e.Namespace, e.Name, e.Path, e.Rendered, e.version, e.line = h.namespace, h.name, h.path, h.rendered, h.version, int(h.line)
	e.Type, e.Reason, e.Message, e.Count, e.About, e.Host, e.messageLine = h.sort, h.reason, h.message, h.count, h.about, h.host, int(h.messageLine)
	e.Created, e.First, e.Last = time.UnixMicro(h.created).UTC(), time.UnixMicro(h.first).UTC(), time.UnixMicro(h.last).UTC()
	return e
}

func (h *heldEvent) event() *Event {
	if h.whole.Load() == nil {
		h.whole.CompareAndSwap(nil, h.fill(newEvent()))
	}
	return h.whole.Load()
}

// eventIndex holds events by their namespace, with all their copies.
type eventIndex map[string][]*heldEvent

func (x eventIndex) add(events heldEvents) {
	for i := range events {
		x[events[i].namespace] = append(x[events[i].namespace], &events[i])
	}
}

// addWhole is for events that have more than a heldEvent can hold, such as their JSON.
func (x eventIndex) addWhole(objects []*Object) {
	held := make(heldEvents, 0, len(objects))
	for i, o := range objects {
		held = held.with(o.event)
		held[i].whole.Store(o.event)
	}
	x.add(held)
}

func (x eventIndex) removeFiles(chosen func(path string) bool) {
	for namespace, events := range x {
		x[namespace] = slices.DeleteFunc(events, func(h *heldEvent) bool { return chosen(h.path) })
	}
}

// sorted returns the best copy of each, by namespace and name.
func (x eventIndex) sorted() []*heldEvent {
	namespaces := slices.Sorted(maps.Keys(x))
	parts := make([][]*heldEvent, len(namespaces))
	inParallel(len(parts), func(i int) {
		events, ofA, ofB := x[namespaces[i]], newEvent(), newEvent()
		slices.SortStableFunc(events, func(a, b *heldEvent) int {
			if a.name == b.name {
				return compareCopies(a.fill(ofA).Object, b.fill(ofB).Object)
			}
			return strings.Compare(a.name, b.name)
		})
		parts[i] = slices.CompactFunc(events, func(a, b *heldEvent) bool { return a.name == b.name })
	})
	return slices.Concat(parts...)
}

func (b *Bundle) eventNamed(namespace, name string) *Object {
	at, found := slices.BinarySearchFunc(b.events, name, func(h *heldEvent, name string) int {
		return cmp.Or(strings.Compare(h.namespace, namespace), strings.Compare(h.name, name))
	})
	if !found {
		return nil
	}
	return b.events[at].event().Object
}
