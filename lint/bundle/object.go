package bundle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	fastjson "github.com/go-json-experiment/json"

	"github.com/bundlelint/bundlelint/internal/printed"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/documents"
)

// Object is one Kubernetes object, with the fields that all kinds share.
type Object struct {
	Kind            Kind
	Namespace, Name string
	Labels          map[string]string
	Annotations     map[string]string
	// Created and Deleted are zero when not set.
	Created, Deleted time.Time
	Generation       int64
	Owners           []Owner
	Conditions       []Condition
	// Rendered marks one of the installer's manifests: what was intended, not what was seen.
	Rendered bool
	// decoded means that the fields above are set.
	decoded bool

	Path string
	line int
	// json keeps the line structure of the source, so that a position in it gives a line there.
	json []byte
	// stored holds the JSON in its place.
	stored *storedJSON
	// version is the resourceVersion, or 0.
	version uint64
	// event is set for an Event, which is decoded as soon as it is read.
	event *Event
	// partial is set for one that was read from a table or a description.
	partial *partial
}

type partial struct {
	// shown holds the fields that its text shows.
	shown []string
	// cells holds its rows as they were printed.
	cells map[string]string
	// marks say where each part of its JSON was read, and described whether that was in more than tables.
	marks     []printed.Mark
	described bool
}

// Owner is an entry of ownerReferences.
type Owner struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
}

// Condition is an entry of status.conditions.
type Condition struct {
	Type    string `json:"type"`
	Status  string `json:"status"`
	Reason  string `json:"reason"`
	Message string `json:"message"`
	// Since is zero when the condition has no time.
	Since time.Time `json:"-"`
}

type objectKey struct {
	kind            Kind
	namespace, name string
}

func (o *Object) key() objectKey { return objectKey{o.Kind, o.Namespace, o.Name} }

// Objects returns all objects of a kind, sorted by namespace and name.
// It panics for a kind that was not asked for when the bundle was read, since
// an empty answer would pass for a healthy one.
func (b *Bundle) Objects(kind Kind) []*Object {
	if b.mustHaveRead(kind); kind == KindEvent {
		return Derived(b, objectsOfEvents)
	}
	return b.objects[kind]
}

// Object returns the named object, or nil.
func (b *Bundle) Object(kind Kind, namespace, name string) *Object {
	if b.mustHaveRead(kind); kind == KindEvent {
		return b.eventNamed(namespace, name)
	}
	return b.byName.get(objectKey{kind, namespace, name})
}

// Listed reports whether the bundle holds objects of the kind or an empty list of them.
func (b *Bundle) Listed(kind Kind) bool {
	return kind == KindEvent && len(b.events) > 0 || len(b.Objects(kind)) > 0 || b.listed[kind]
}

func (b *Bundle) mustHaveRead(kind Kind) {
	if !b.wanted[kind] && b.spool == nil {
		panic(fmt.Sprintf("the kind %s was not declared", kind))
	}
}

// Decode unmarshals the whole object into v, as encoding/json does.
// An Event can be decoded only if KindEvent was asked for by name.
func (o *Object) Decode(v any) (err error) {
	o.withJSON(func(text []byte) {
		// The newer decoder takes a third of the time, but gives up at the first field of an unexpected type.
		if fastjson.Unmarshal(text, v, documents.LikeStandardJSON) != nil {
			err = json.Unmarshal(text, v)
		}
	})
	if err != nil {
		return fmt.Errorf("%s:%d: %s %s: %w", o.Path, o.line, o.Kind.Name, o.Name, err)
	}
	return nil
}

// Typed is an object together with the fields that a check reads from it.
type Typed[T any] struct {
	*Object
	Fields T
}

type typedKey struct {
	kind   Kind
	fields reflect.Type
}

// All returns the objects of a kind decoded into T, once for all callers.
// Fields of an unexpected type stay zero, so that one odd object costs nothing else.
func All[T any](b *Bundle, kind Kind) []Typed[T] {
	objects := b.Objects(kind)
	decode, _ := b.typed.LoadOrStore(typedKey{kind, reflect.TypeFor[T]()}, sync.OnceValue(func() []Typed[T] {
		all := make([]Typed[T], len(objects))
		for i, object := range objects {
			all[i].Object = object
			_ = object.Decode(&all[i].Fields)
		}
		return all
	}))
	return decode.(func() []Typed[T])()
}

// Condition returns the condition of that type, or a zero one.
func (o *Object) Condition(conditionType string) Condition {
	for _, c := range o.Conditions {
		if c.Type == conditionType {
			return c
		}
	}
	return Condition{}
}

// Cite returns evidence with the given text. Its line is found by following
// trail through the object: each string is looked for after the one before.
// Without a trail, the text itself is looked for.
func (o *Object) Cite(text string, trail ...string) Evidence {
	if len(trail) == 0 {
		trail = []string{text}
	}
	var place printed.Place
	o.withJSON(func(object []byte) {
		at := 0
		for _, step := range trail {
			if i := find(object[at:], step); i >= 0 {
				at += i
			}
		}
		place = o.placeOf(object[:at])
	})
	return Evidence{Path: place.Path, Line: place.Line, Text: text}
}

// find prefers a whole key or value to a part of one.
func find(object []byte, text string) int {
	if len(object) == 0 {
		return -1
	}
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(text) != nil {
		return -1
	}
	quoted := bytes.TrimSpace(buffer.Bytes())
	for _, needle := range [][]byte{quoted, quoted[1 : len(quoted)-1]} {
		if i := bytes.Index(object, needle); i >= 0 {
			return i
		}
	}
	return -1
}

// CiteCondition returns a condition as evidence, in the form "Degraded=True: message".
func (o *Object) CiteCondition(c Condition) Evidence {
	text := c.Type + "=" + c.Status
	if detail := cmp.Or(c.Message, c.Reason); detail != "" {
		text += ": " + strings.TrimSpace(detail)
	}
	evidence := o.Cite(text, "conditions", cmp.Or(c.Message, c.Type))
	evidence.Time = c.Since
	return evidence
}

// Bad reports whether the condition says that something is wrong or unfinished.
func (c Condition) Bad() bool {
	switch c.Type {
	case "ClusterTransferAvailable", "RemoteConfigurationAvailable", "SCAAvailable", "UploadDegraded":
		// The Insights operator says these of Red Hat's services, in most healthy clusters.
		return false
	}
	for _, suffix := range []string{"Degraded", "Failing", "Failure", "Failed", "Pressure", "Unavailable", "Error"} {
		if strings.HasSuffix(c.Type, suffix) {
			return c.Status == "True"
		}
	}
	for _, suffix := range []string{"Available", "Ready", "Scheduled", "Accepted", "Exists", "Created"} {
		if strings.HasSuffix(c.Type, suffix) {
			return c.Status == "False" || c.Status == "Unknown"
		}
	}
	return false
}

// Unwell reports whether any condition of the object is bad.
func (o *Object) Unwell() bool {
	return slices.ContainsFunc(o.Conditions, Condition.Bad)
}
