package printed

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
)

var assigned = sift.Lazy(`Successfully assigned ([a-z0-9-]+)/([a-z0-9.-]+) to `)

// eventsOf reads the events below a description.
func (s *scanner) eventsOf(about *view, section *entry) (events []*view) {
	for _, row := range rowsBelow(section, builtIn().EventRow) {
		v, c := newView(s.named("events"), Place{s.path, row.line}, described)
		v.namespace = about.namespace
		applyKeys(c, builtIn().EventRow, row.children)
		c.setText("involvedObject.kind", about.kind.Kind)
		c.setText("involvedObject.name", about.name)
		nameEvent(v, about.kind)
		events = append(events, v)
	}
	return events
}

// identifyEvent completes a row of a table, which writes the kind of the event's object in lower case.
func (s *scanner) identifyEvent(c cursor) {
	written := c.node.text("involvedObject.kind")
	k := s.named(written)
	if k != nil {
		c.setText("involvedObject.kind", k.Kind)
	} else if written != "" {
		c.setText("involvedObject.kind", strings.ToUpper(written[:1])+written[1:])
	}
	nameEvent(c.view, k)
}

// nameEvent makes up a name that is the same in each view of the event. The kind of its object may be nil.
func nameEvent(v *view, about *kind) {
	hash := fnv.New64a()
	// A table has only the first line of a message.
	first, _, _ := strings.Cut(v.root.text("message"), "\n")
	fmt.Fprintln(hash, v.root.text("involvedObject.kind"), v.root.text("reason"), strings.Fields(strings.TrimSuffix(first, "...")))
	v.name = fmt.Sprintf("%s.%016x", v.root.text("involvedObject.name"), hash.Sum64())
	if v.aboutCluster = about != nil && (about.ClusterScoped || about.unlisted && v.namespace == ""); v.aboutCluster {
		v.namespace = "default"
	}
}

// subject is what an event is about.
type subject struct{ kind, namespace, name string }

func (v *view) subject() subject { return subject{v.kind.Kind, v.namespace, v.name} }

func (v *view) about() subject {
	s := subject{v.root.text("involvedObject.kind"), v.namespace, v.root.text("involvedObject.name")}
	if v.aboutCluster {
		s.namespace = ""
	}
	return s
}

// ageAt returns the age at a path, if there is one.
func (v *value) ageAt(path string) (time.Duration, bool) {
	if found := v.get(path); found != nil && found.age != nil {
		return *found.age, true
	}
	return 0, false
}

// history is the events of one object, the latest first.
type history []*view

func historiesOf(views []*view) map[subject]history {
	histories := map[subject]history{}
	for _, v := range slices.Backward(views) {
		if v.kind.is("Event") {
			histories[v.about()] = append(histories[v.about()], v)
		}
	}
	for _, h := range histories {
		slices.SortStableFunc(h, func(a, b *view) int {
			first, _ := a.root.ageAt("lastTimestamp")
			second, _ := b.root.ageAt("lastTimestamp")
			return cmp.Compare(first, second)
		})
	}
	return histories
}

// last returns the latest event with one of the reasons, or nil.
func (h history) last(reasons ...string) *value {
	for _, event := range h {
		if slices.Contains(reasons, event.root.text("reason")) {
			return event.root
		}
	}
	return nil
}

// began returns the earliest time of the events with one of the reasons, or with any, that say when they were first seen.
func (h history) began(reasons ...string) (first *value) {
	for _, event := range h {
		seen := event.root.get("firstTimestamp")
		if seen != nil && seen.age != nil && (first == nil || *seen.age > *first.age) && (reasons == nil || slices.Contains(reasons, event.root.text("reason"))) {
			first = seen
		}
	}
	return first
}
