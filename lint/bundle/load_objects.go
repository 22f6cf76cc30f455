package bundle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/documents"
)

type resourceName struct{ group, resource string }

// The install config is the one ConfigMap that every bundle is searched for.
const installConfigNamespace, installConfigName = "kube-system", "cluster-config-v1"

// unwantedObjects reports whether the path alone shows that no check reads the file.
func (l *loader) unwantedObjects(m layout.Meaning) bool {
	if m.Content != layout.Objects || m.Resource == "" || l.spool != nil {
		return false
	}
	_, wanted := l.kindAt(m)
	return !wanted
}

// kindAt returns the wanted kind that a path stands for.
func (l *loader) kindAt(m layout.Meaning) (Kind, bool) {
	if m.Group == "" && m.Resource == "configmaps" && (m.Namespace == installConfigNamespace || m.Namespace == "") {
		return kindConfigMap, true
	}
	if m.Group == "events.k8s.io" {
		m.Group = ""
	}
	kind, ok := l.byResource[resourceName{m.Group, m.Resource}]
	return kind, ok
}

// jsonBuffers hold the JSON of a file's objects, of which only some is kept as it is.
var jsonBuffers = sync.Pool{New: func() any { return new([]byte) }}

// detach copies the JSON that still lies in such a buffer.
func detach(objects []*Object) {
	for _, o := range objects {
		o.json = bytes.Clone(o.json)
	}
}

// objectText is a file of objects, or a part of one.
type objectText struct {
	data      []byte
	firstLine int
	// cut means that reading failed before the end.
	cut bool
}

func (l *loader) addObjects(f file, text objectText) error {
	if len(bytes.TrimSpace(text.data)) == 0 {
		if !text.cut {
			l.with(func() { l.emptyLists = append(l.emptyLists, f.path) })
			l.lose(f, errEmpty, nil, 0)
		}
		return nil
	}
	byPath, typedByPath := l.kindAt(f.meaning)
	l.shelf.put(f, byPath, text)
	buffer := jsonBuffers.Get().(*[]byte)
	defer jsonBuffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], min(len(text.data), heldSize)) // little of a larger file may be wanted
	result, err := l.split(f.meaning, text, buffer)
	if over := yamlLimitError(err, f.path); over != nil {
		return over
	}
	if err != nil && len(result.Documents) == 0 && noSuchObjects.Match(errorIn(text.data)) {
		return nil
	}
	err = cmp.Or(l.flawIn(f, text.data, &result), err)
	sound := err == nil && !text.cut
	objects, events := l.objectsOf(f, byPath, result.Documents)
	if err != nil {
		l.reject(f.path, err)
		l.lose(f, err, objects, result.Skipped)
	}
	l.with(func() {
		l.events.add(events)
		for i, o := range objects {
			if !l.holds(o.Kind) {
				l.keep(o)
			}
			if i == 0 || o.Kind != objects[i-1].Kind {
				l.whole[o.Kind] = l.whole[o.Kind] || sound && !f.meaning.Filtered
			}
		}
		if sound { // a damaged list does not show that there is nothing of its kind
			var lists []Kind
			for _, list := range result.Lists {
				kind := kindOf(list.APIVersion, list.Kind)
				l.listed[kind], lists = true, append(lists, kind)
			}
			l.cover(f, objects, lists, result.Wrapped || len(result.Documents)+result.Skipped > 1)
			l.listed[byPath] = l.listed[byPath] || typedByPath
		}
		if result.Skipped+len(objects) > 0 || sound && len(result.Lists) > 0 {
			l.understood++
			l.families.Add(f.meaning)
		}
	})
	return nil
}

// objectsOf returns those that are wanted, which no longer point into the documents.
// Events that are held without their JSON have one blank object for each run of them.
func (l *loader) objectsOf(f file, byPath Kind, found []documents.Document) (objects []*Object, events heldEvents) {
	var room *Event
	shared := words{}
	for i, d := range found {
		if f.meaning.Family == layout.Insights && byPath == KindEvent {
			d = restoreInsightsEvent(d, f.meaning.Namespace)
		}
		kind := kindFor(byPath, d.APIVersion, d.Kind)
		if kind.Name == "" {
			named, _ := kindInName(f.path)
			kind = cmp.Or(kindByShape(d.JSON), named)
		}
		if d.Name == "" || !l.wants(kind, d.Namespace, d.Name) {
			continue
		}
		n := len(objects)
		runsOn := n > 0 && objects[n-1].Kind == kind && objects[n-1].Namespace == d.Namespace
		if runsOn {
			kind, d.Namespace = objects[n-1].Kind, objects[n-1].Namespace // one copy of their texts
		}
		o := Object{
			Kind: kind, Namespace: d.Namespace, Name: d.Name, Path: f.path, line: d.Line, json: d.JSON, version: d.Version,
			Rendered: f.meaning.Content == layout.RenderedObjects,
		}
		if !l.holds(kind) {
			objects = append(objects, new(o).settle(shared))
			continue
		}
		if room == nil {
			room, events = newEvent(), make(heldEvents, 0, len(found)-i)
		}
		*room.Object = o
		room.decode(shared)
		if events = events.with(room); !runsOn {
			objects = append(objects, &Object{Kind: kind, Namespace: d.Namespace})
		}
	}
	if l.spool == nil {
		l.packer.compact(objects)
	}
	detach(objects)
	return objects, events
}

// holds reports whether objects of a kind become heldEvents, and lose their JSON.
func (l *loader) holds(kind Kind) bool { return kind == KindEvent && !l.keepEventJSON }

func (l *loader) split(m layout.Meaning, text objectText, buffer *[]byte) (documents.Result, error) {
	byPath, typed := l.kindAt(m)
	if m.Family == layout.Insights && byPath == KindCSR {
		text.data = restoreInsightsCSR(text.data)
	}
	result, err := documents.Split(text.data, documents.Options{
		MaxDepth: l.limits.YAMLDepth, MaxAliasExpansion: l.limits.YAMLAliases, KeepHistory: l.spool != nil, Above: text.firstLine - 1,
		Buffer: buffer, Expected: typed && l.wanted[byPath],
		Want: func(apiVersion, kind, namespace, name string) bool {
			return kind == "" || kind == kindStatus.Name || l.wants(kindFor(byPath, apiVersion, kind), namespace, name)
		},
	})
	// Half an object is often valid YAML, and would show a pod or node without its status.
	if n := len(result.Documents); text.cut && err == nil && n > 0 {
		result.Documents = result.Documents[:n-1]
	}
	return result, err
}

func (l *loader) wants(kind Kind, namespace, name string) bool {
	return l.wanted[kind] || l.keepsAny(kind) || kind == kindConfigMap && namespace == installConfigNamespace && name == installConfigName
}

// kindFor lets the path stand in for what an object does not say about its type.
func kindFor(byPath Kind, apiVersion, name string) Kind {
	if name == "" || apiVersion == "" && name == byPath.Name {
		return byPath
	}
	return kindOf(apiVersion, name)
}

// kindByShape knows the common kinds by a field that only they have. Programs that save objects often lose the kind.
func kindByShape(text []byte) Kind {
	type present *struct{}
	var shape struct {
		InvolvedObject present
		Spec           struct{ Containers []present }
		Status         struct {
			Phase                    string
			NodeInfo                 present
			DesiredNumberScheduled   *int
			RelatedObjects, Versions []present
		}
	}
	_ = json.Unmarshal(text, &shape) // a field of another type belongs to another kind
	switch status := shape.Status; {
	case shape.InvolvedObject != nil:
		return KindEvent
	case len(shape.Spec.Containers) > 0 && status.Phase != "":
		return KindPod
	case status.NodeInfo != nil:
		return KindNode
	case status.DesiredNumberScheduled != nil:
		return KindDaemonSet
	case len(status.RelatedObjects) > 0 && len(status.Versions) > 0:
		return KindClusterOperator
	}
	return Kind{}
}

func (l *loader) filteredKinds() map[Kind]bool {
	filtered := map[Kind]bool{}
	if l.families.Has(layout.Insights) {
		for _, kind := range []Kind{KindPod, KindEvent, KindCSR} {
			filtered[kind] = !l.whole[kind]
		}
	}
	for kind, whole := range l.whole {
		filtered[kind] = !whole
	}
	return filtered
}

// addInstallConfig takes a bare install-config.yaml for the ConfigMap that the cluster makes of it.
func (l *loader) addInstallConfig(f file, data []byte) {
	text, _ := json.Marshal(string(data)) // a string always has a JSON form
	l.with(func() {
		l.understood++
		l.families.Add(f.meaning)
		l.keep(&Object{
			Kind: kindConfigMap, Namespace: installConfigNamespace, Name: installConfigName, Path: f.path, line: f.above + 1,
			Rendered: f.meaning.Family != layout.Insights, json: fmt.Appendf(nil, `{"data":{"install-config":%s}}`, text),
		})
	})
}
