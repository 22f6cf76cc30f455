package bundle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"strconv"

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
	if m.Created.IsZero() && !bytes.Contains(o.json, []byte(`"metadata":`)) {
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

func decodeCommon(o *Object) error {
	var wire struct {
		Metadata wireMetadata `json:"metadata"`
		Status   struct {
			Conditions []struct {
				Condition
				Changed documents.LooseTime `json:"lastTransitionTime"`
				Updated documents.LooseTime `json:"lastUpdateTime"`
			} `json:"conditions"`
		} `json:"status"`
	}
	err := decodeLeniently(o, &wire)
	wire.Metadata.fill(o)
	for _, c := range wire.Status.Conditions {
		c.Since = cmp.Or(c.Changed.Time, c.Updated.Time)
		o.Conditions = append(o.Conditions, c.Condition)
	}
	return err
}

func decodePod(o *Object) (*Pod, error) {
	pod := &Pod{Object: o}
	wire := struct {
		Metadata wireMetadata      `json:"metadata"`
		Spec     *corev1.PodSpec   `json:"spec"`
		Status   *corev1.PodStatus `json:"status"`
	}{Spec: &pod.Spec, Status: &pod.Status}
	err := decodeLeniently(o, &wire)
	wire.Metadata.fill(o)
	for _, c := range pod.Status.Conditions {
		o.Conditions = append(o.Conditions, Condition{string(c.Type), string(c.Status), c.Reason, c.Message, c.LastTransitionTime.UTC()})
	}
	return pod, err
}

func decodeNode(o *Object) (*Node, error) {
	node := &Node{Object: o}
	wire := struct {
		Spec   *corev1.NodeSpec   `json:"spec"`
		Status *corev1.NodeStatus `json:"status"`
	}{&node.Spec, &node.Status}
	return node, errors.Join(decodeCommon(o), decodeLeniently(o, &wire))
}

// settle does what can be done for an object as soon as it is read. Events are
// most of a bundle's objects, so their JSON is let go unless a check wants it.
func (o *Object) settle(keepEventJSON bool) *Object {
	o.version = resourceVersion(o)
	if o.Kind != KindEvent {
		return o
	}
	if event, err := decodeEvent(o); err == nil {
		if o.event = event; !keepEventJSON {
			o.json = nil
		}
	}
	return o
}

func decodeEvent(o *Object) (*Event, error) {
	if o.event != nil {
		return o.event, nil
	}
	var wire struct {
		Metadata struct {
			Created documents.LooseTime `json:"creationTimestamp"`
		} `json:"metadata"`
		Type           string              `json:"type"`
		Reason         string              `json:"reason"`
		Message        string              `json:"message"`
		Note           string              `json:"note"`
		Count          int                 `json:"count"`
		FirstTimestamp documents.LooseTime `json:"firstTimestamp"`
		LastTimestamp  documents.LooseTime `json:"lastTimestamp"`
		EventTime      documents.LooseTime `json:"eventTime"`
		InvolvedObject Reference           `json:"involvedObject"`
		Regarding      Reference           `json:"regarding"`
		// The newer API keeps these of an event that was written through the older one.
		DeprecatedCount                                   int
		DeprecatedFirstTimestamp, DeprecatedLastTimestamp documents.LooseTime
		Source, DeprecatedSource                          struct{ Host string }
		Series                                            struct {
			Count            int                 `json:"count"`
			LastObservedTime documents.LooseTime `json:"lastObservedTime"`
		} `json:"series"`
	}
	err := decodeLeniently(o, &wire)
	o.Created = wire.Metadata.Created.Time
	last := cmp.Or(wire.Series.LastObservedTime.Time, wire.LastTimestamp.Time, wire.DeprecatedLastTimestamp.Time)
	first := cmp.Or(wire.FirstTimestamp.Time, wire.DeprecatedFirstTimestamp.Time, wire.EventTime.Time, o.Created, last)
	message := o.placeOf(max(bytes.Index(o.json, []byte(`"message":`)), bytes.Index(o.json, []byte(`"note":`)), 0))
	o.Path = message.Path
	return &Event{
		Object: o, Type: wire.Type, Reason: wire.Reason, Message: cmp.Or(wire.Message, wire.Note),
		Count: max(wire.Count, wire.DeprecatedCount, wire.Series.Count, 1),
		First: first, Last: cmp.Or(last, first),
		About: cmp.Or(wire.InvolvedObject, wire.Regarding), Host: cmp.Or(wire.Source.Host, wire.DeprecatedSource.Host),
		messageLine: message.Line,
	}, err
}

// resourceVersion returns 0 when the object has none. It is needed before decoding, to choose among duplicates.
func resourceVersion(o *Object) uint64 {
	_, metadata, _ := bytes.Cut(o.json, []byte(`"metadata":`))
	_, value, _ := bytes.Cut(metadata, []byte(`"resourceVersion":`))
	var digits []byte
	for _, c := range value {
		if '0' <= c && c <= '9' {
			digits = append(digits, c)
		} else if len(digits) > 0 || c == ',' || c == '}' {
			break
		}
	}
	version, _ := strconv.ParseUint(string(digits), 10, 64)
	return version
}
