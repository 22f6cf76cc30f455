package bundle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/lint/bundle/internal/documents"
)

type wireMetadata struct {
	Labels      map[string]string   `json:"labels"`
	Annotations map[string]string   `json:"annotations"`
	Created     documents.LooseTime `json:"creationTimestamp"`
	Deleted     documents.LooseTime `json:"deletionTimestamp"`
	Generation  int64               `json:"generation"`
	Owners      []Owner             `json:"ownerReferences"`
}

func (m *wireMetadata) fill(o *Object) {
	if m.Created.IsZero() && !bytes.Contains(o.loaded().json, []byte(`"metadata":`)) {
		_ = o.Decode(m) // an old kubectl dumps these fields at the top
	}
	o.Labels, o.Annotations, o.Owners, o.Generation = m.Labels, m.Annotations, m.Owners, m.Generation
	o.Created, o.Deleted = m.Created.Time, m.Deleted.Time
}

// decodeLeniently keeps the rest of an object when one field has an unexpected type.
func decodeLeniently(o *Object, v any) error {
	err := o.Decode(v)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
		return nil
	}
	return err
}

// decodeCommon passes over the rest of an object, which in a ConfigMap is nearly all.
func decodeCommon(o *Object) error {
	if o.decoded {
		return nil
	}
	var wire struct {
		Metadata   wireMetadata
		Conditions []struct {
			Condition
			Changed documents.LooseTime `json:"lastTransitionTime"`
			Updated documents.LooseTime `json:"lastUpdateTime"`
		}
	}
	metadata, conditions := []byte("null"), []byte("null")
	part := *o
	o.withJSON(func(text []byte) {
		for m := range documents.Members(text) {
			if m.Is("metadata") {
				metadata = m.Value
			} else if m.Is("status") {
				if listed := documents.Get(m.Value, "conditions"); listed != nil {
					conditions = listed
				}
			}
		}
		part.stored, part.json = nil, fmt.Appendf(nil, `{"Metadata":%s,"Conditions":%s}`, metadata, conditions)
	})
	err := decodeLeniently(&part, &wire)
	wire.Metadata.fill(o)
	o.decoded, o.Conditions = err == nil, nil
	for _, c := range wire.Conditions {
		c.Since = cmp.Or(c.Changed.Time, c.Updated.Time)
		o.Conditions = append(o.Conditions, c.Condition)
	}
	return err
}

func decodeNode(o *Object) (*Node, error) {
	node := &Node{Object: o}
	wire := struct {
		Spec   *corev1.NodeSpec   `json:"spec"`
		Status *corev1.NodeStatus `json:"status"`
	}{&node.Spec, &node.Status}
	return node, errors.Join(decodeCommon(o), decodeLeniently(o, &wire))
}

// settle does what can be done for an object as soon as it is read.
func (o *Object) settle(shared words) *Object {
	if o.Kind == KindEvent {
		o.event = &Event{Object: o}
		o.event.decode(shared)
	}
	return o
}
