package bundle

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/bundlelint/bundlelint/lint/bundle/internal/documents"
)

// words holds one copy of each text that the events of a file repeat. A nil one shares nothing.
type words map[string]string

// of returns "" for a value that is no string.
func (w words) of(value gjson.Result) string {
	text, known := w[value.Str]
	if !known {
		if text = strings.Clone(value.Str); w != nil { // or it would hold on to the whole JSON
			w[text] = text
		}
	}
	return text
}

// members gives each key in lower case, since some tools save Go's own field names.
func members(object gjson.Result, visit func(key []byte, value gjson.Result)) {
	if !object.IsObject() {
		return
	}
	lower := make([]byte, 0, 32)
	object.ForEach(func(key, value gjson.Result) bool {
		lower = append(lower[:0], key.Str...)
		for i := range lower {
			lower[i] |= 'a' - 'A'
		}
		visit(lower, value)
		return true
	})
}

func memberOf(object gjson.Result, lowerKey string) (found gjson.Result) {
	members(object, func(key []byte, value gjson.Result) {
		if string(key) == lowerKey {
			found = value
		}
	})
	return found
}

func (w words) reference(object gjson.Result) (r Reference) {
	members(object, func(key []byte, value gjson.Result) {
		switch string(key) {
		case "kind":
			r.Kind = w.of(value)
		case "namespace":
			r.Namespace = w.of(value)
		case "name":
			r.Name = w.of(value)
		}
	})
	return r
}

// decodeEvent picks the few fields that are kept. Events are most of a bundle's objects, and unmarshalling takes three times as long.
// It reads both API groups; the newer keeps "deprecated" fields of an event that was written through the older one.
func decodeEvent(o *Object, shared words) *Event {
	e := &Event{Object: o, Count: 1}
	var happened, observed time.Time
	messageAt := 0
	members(gjson.ParseBytes(o.json), func(key []byte, value gjson.Result) {
		switch string(key) {
		case "metadata":
			o.Created = documents.ParseTime(memberOf(value, "creationtimestamp").Str)
		case "type":
			e.Type = shared.of(value)
		case "reason":
			e.Reason = shared.of(value)
		case "message", "note":
			e.Message, messageAt = cmp.Or(e.Message, shared.of(value)), max(messageAt, keyBefore(o.json, value.Index))
		case "count", "deprecatedcount":
			e.Count = max(e.Count, int(value.Num))
		case "firsttimestamp", "deprecatedfirsttimestamp":
			e.First = cmp.Or(documents.ParseTime(value.Str), e.First)
		case "lasttimestamp", "deprecatedlasttimestamp":
			e.Last = cmp.Or(documents.ParseTime(value.Str), e.Last)
		case "eventtime":
			happened = documents.ParseTime(value.Str)
		case "involvedobject", "regarding":
			e.About = cmp.Or(e.About, shared.reference(value))
		case "source", "deprecatedsource":
			e.Host = cmp.Or(shared.of(memberOf(value, "host")), e.Host)
		case "series":
			e.Count, observed = max(e.Count, int(memberOf(value, "count").Num)), documents.ParseTime(memberOf(value, "lastobservedtime").Str)
		}
	})
	e.Last = cmp.Or(observed, e.Last)
	e.First = cmp.Or(e.First, happened, o.Created, e.Last)
	e.Last = cmp.Or(e.Last, e.First)
	message := o.placeOf(o.json[:messageAt])
	o.Path, e.messageLine = message.Path, message.Line
	return e
}

// keyBefore returns an offset in the key of the value that starts there, which may stand on a later line.
func keyBefore(json []byte, value int) int {
	for value > 0 && json[value] != ':' {
		value--
	}
	return value
}
