package kubeserver

import (
	"encoding/json"
	"maps"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/kubetable"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const eventsGroup = "events.k8s.io"

// newerEventFields gives for each field of an Event what events.k8s.io calls it.
var newerEventFields = map[string]string{
	"involvedObject": "regarding", "message": "note", "reportingComponent": "reportingController", "source": "deprecatedSource",
	"count": "deprecatedCount", "firstTimestamp": "deprecatedFirstTimestamp", "lastTimestamp": "deprecatedLastTimestamp",
}

// object is one that the bundle holds, or a stand-in.
type object struct {
	namespace, name string
	source          *bundle.Object
	standIn         *standIn

	// The first selector decodes these, so that later ones need not read the spool.
	decodeOnce sync.Once
	labels     labels.Set
	fields     fields.Set
}

func (o *object) key() string { return o.namespace + "/" + o.name }

// document is the top level of an object, whose kind is not known here.
type document map[string]json.RawMessage

func encode[T any](value T) json.RawMessage {
	data, _ := json.Marshal(value) // only types that cannot fail come here
	return data
}

// document returns the object under its own kind, with what the tool that saved it left out.
func (o *object) document() (document, error) {
	var d document
	if o.source == nil {
		return d, json.Unmarshal(o.standIn.json, &d)
	}
	if err := o.source.Decode(&d); err != nil {
		return nil, err
	}
	if o.source.Kind == bundle.KindEvent {
		for older, newer := range newerEventFields {
			d.rename(newer, older)
		}
	}
	if o.source.Kind == bundle.KindPod && o.source.Tabled() { // a row names no container, and `oc logs` crashes on a pod without any
		d.setIn("spec", document{"containers": json.RawMessage(`[{"name": ""}]`)})
	}
	if d["metadata"] == nil || o.namespace != o.source.Namespace {
		d.setIn("metadata", document{"name": encode(o.name), "namespace": encode(o.namespace)})
	}
	return d, nil
}

// setIn sets fields of a part, which may be missing.
func (d document) setIn(part string, fields document) {
	var held document
	if json.Unmarshal(d[part], &held) != nil || held == nil {
		held = document{}
	}
	maps.Copy(held, fields)
	d[part] = encode(held)
}

func (d document) rename(from, to string) {
	if value, ok := d[from]; ok {
		d[to] = value
		delete(d, from)
	}
}

// label gives the document the type that the request asks for.
func (d document) label(r request) document {
	if r.resource.Group == eventsGroup {
		for older, newer := range newerEventFields {
			d.rename(older, newer)
		}
		maps.DeleteFunc(d, func(_ string, value json.RawMessage) bool { return string(value) == `""` })
	}
	d["apiVersion"], d["kind"] = encode(r.apiVersion), encode(r.resource.Kind)
	return d
}

func (o *object) shows(field string) bool {
	switch {
	case field == "metadata.name", field == "metadata.namespace":
		return true
	case o.source == nil:
		return strings.HasPrefix(field, o.standIn.shows)
	}
	return o.source.Shows(field)
}

func (a *api) printable(o *object, d document) kubetable.Object {
	printable := kubetable.Object{JSON: encode(d), Shows: o.shows, Now: a.now}
	if o.source != nil {
		printable.Printed = o.source.Cell
	}
	return printable
}

// selection is what a list or watch asks of its objects.
type selection struct {
	labels labels.Selector
	fields fields.Selector
}

func (a *api) selects(s selection, r *resource, o *object) bool {
	if s.labels.Empty() && s.fields.Empty() {
		return true
	}
	o.decodeOnce.Do(func() {
		d, _ := o.document() // what cannot be read has no labels or fields
		var metadata struct{ Labels labels.Set }
		_ = json.Unmarshal(d["metadata"], &metadata)
		o.labels, o.fields = metadata.Labels, r.table().Fields(a.printable(o, d))
	})
	return s.labels.Matches(o.labels) && s.fields.Matches(o.fields)
}
