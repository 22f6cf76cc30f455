package bundle

import (
	"cmp"
	"strconv"
	"time"

	"github.com/bundlelint/bundlelint/lint/bundle/internal/documents"
)

// words holds one copy of each text that the events of a file repeat. A nil one shares nothing.
type words map[string]string

// of returns "" for a value that is no string.
func (w words) of(value []byte) string {
	content := documents.Text(value)
	text, known := w[string(content)]
	if !known {
		if text = string(content); w != nil {
			w[text] = text
		}
	}
	return text
}

func (w words) reference(object []byte) (r Reference) {
	for m := range documents.Members(object) {
		switch {
		case m.Is("kind"):
			r.Kind = w.of(m.Value)
		case m.Is("namespace"):
			r.Namespace = w.of(m.Value)
		case m.Is("name"):
			r.Name = w.of(m.Value)
		}
	}
	return r
}

func timeIn(value []byte) time.Time {
	var t documents.LooseTime
	_ = t.UnmarshalJSON(value) // it never fails
	return t.Time
}

func countIn(value []byte) int {
	if len(value) == 0 || value[0] == 'n' {
		return 0
	}
	count, _ := strconv.Atoi(string(value)) // another value counts nothing
	return count
}

// decode picks from its object's JSON the few fields that are kept. Events are most of a bundle's objects, and unmarshalling takes four times as long.
// It reads both API groups; the newer keeps "deprecated" fields of an event that was written through the older one.
func (e *Event) decode(shared words) {
	o := e.Object
	*e = Event{Object: o, Count: 1}
	var happened, observed time.Time
	messageAt := 0
	for m := range documents.Members(o.json) {
		switch value := m.Value; {
		case m.Is("metadata"):
			o.Created = timeIn(documents.Get(value, "creationTimestamp"))
		case m.Is("type"):
			e.Type = shared.of(value)
		case m.Is("reason"):
			e.Reason = shared.of(value)
		case m.Is("message"), m.Is("note"):
			e.Message, messageAt = cmp.Or(e.Message, shared.of(value)), m.At
		case m.Is("count"), m.Is("deprecatedCount"):
			e.Count = max(e.Count, countIn(value))
		case m.Is("firstTimestamp"), m.Is("deprecatedFirstTimestamp"):
			e.First = cmp.Or(timeIn(value), e.First)
		case m.Is("lastTimestamp"), m.Is("deprecatedLastTimestamp"):
			e.Last = cmp.Or(timeIn(value), e.Last)
		case m.Is("eventTime"):
			happened = timeIn(value)
		case m.Is("involvedObject"), m.Is("regarding"):
			e.About = cmp.Or(e.About, shared.reference(value))
		case m.Is("source"), m.Is("deprecatedSource"):
			e.Host = cmp.Or(shared.of(documents.Get(value, "host")), e.Host)
		case m.Is("series"):
			e.Count, observed = max(e.Count, countIn(documents.Get(value, "count"))), timeIn(documents.Get(value, "lastObservedTime"))
		}
	}
	e.Last = cmp.Or(observed, e.Last)
	e.First = cmp.Or(e.First, happened, o.Created, e.Last)
	e.Last = cmp.Or(e.Last, e.First)
	message := o.placeOf(o.json[:messageAt])
	o.Path, e.messageLine = message.Path, message.Line
}
