package documents

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// header is what identifies an object or a list.
type header struct{ apiVersion, kind, namespace, name string }

// readHeader takes from an object in the writer the fields that h still lacks.
func (w *writer) readHeader(object int, h *header) {
	metadata := w.member(object, "metadata")
	if metadata == absent && w.member(object, "creationTimestamp") != absent {
		metadata = object // an old kubectl dumps Go's own form, with these fields at the top and the others capitalised
	}
	h.apiVersion = cmp.Or(h.apiVersion, w.text(w.member(object, "apiVersion")))
	h.kind = cmp.Or(h.kind, w.text(w.member(object, "kind")))
	h.namespace = cmp.Or(h.namespace, w.text(w.member(metadata, "namespace")))
	h.name = cmp.Or(h.name, w.text(w.member(metadata, "name")))
}

// text returns a scalar as text: a namespace called 2024 is not always quoted.
func (w *writer) text(i int) string {
	value := w.value(i)
	switch {
	case len(value) == 0 || w.nodes[i].bracket != 0 || string(value) == "null":
		return ""
	case value[0] != '"':
		return string(value)
	case bytes.IndexByte(value, '\\') < 0:
		return string(value[1 : len(value)-1])
	}
	var text string
	if json.Unmarshal(value, &text) != nil {
		return ""
	}
	return text
}

// atManagedFields reports whether the value to be written next is the managedFields of a document
// or of a lone item. addObject will erase it, so a reader may save the work and write null.
func (w *writer) atManagedFields() bool {
	depth := len(w.open)
	if w.keepHistory || depth != 2 && (depth != 3 || w.nodes[0].bracket != '[') {
		return false
	}
	return string(w.key(len(w.nodes)-1)) == "managedFields" && string(w.key(w.open[depth-1].node)) == "metadata"
}

// inherit completes the type of an item from its list.
func (h *header) inherit(list List) {
	if h.kind == "" || h.kind == list.Kind {
		h.kind, h.apiVersion = list.Kind, cmp.Or(h.apiVersion, list.APIVersion)
	}
}

// isList tells a list from an object that has a field called items or a kind such as AllowList.
func (h *header) isList(hasItems bool) bool {
	listKind, unnamed := strings.HasSuffix(h.kind, "List"), h.name == ""
	if hasItems {
		return listKind || unnamed
	}
	return listKind && unnamed
}

// enterList records a typed list and returns the type of its items.
func (s *splitter) enterList(h header) List {
	s.found, s.result.Wrapped = true, true
	kind, ok := strings.CutSuffix(h.kind, "List")
	if !ok || kind == "" {
		return List{}
	}
	list := List{APIVersion: h.apiVersion, Kind: kind}
	s.result.Lists = append(s.result.Lists, list)
	return list
}

// collect adds the finished objects at or below a node of the writer to the result.
func (s *splitter) collect(i int, list List) {
	w := &s.out
	switch w.nodes[i].bracket {
	case '[':
		for element := range w.children(i) {
			s.collect(element, list)
		}
	case '{':
		var h header
		w.readHeader(i, &h)
		items := max(w.member(i, "items"), w.member(i, "Items"))
		hasItems := items != absent && (w.nodes[items].bracket == '[' || string(w.value(items)) == "null")
		if h.isList(hasItems) {
			itemType := s.enterList(h)
			if hasItems {
				s.collect(items, itemType)
			}
		} else if w.nodes[i].end != 0 {
			h.inherit(list)
			s.addObject(i, h)
		}
	}
}

// skips counts an object as skipped if it is unwanted.
func (s *splitter) skips(h header) bool {
	if s.want == nil || s.want(h.apiVersion, h.kind, h.namespace, h.name) {
		return false
	}
	s.found = true
	s.result.Skipped++
	return true
}

func (s *splitter) addObject(i int, h header) {
	if s.skips(h) {
		return
	}
	w := &s.out
	metadata, status := w.member(i, "metadata"), w.member(i, "status")
	if !w.keepHistory {
		w.erase(metadata, "managedFields")
		w.erase(w.member(metadata, "annotations"), lastApplied)
	}
	// The nodes in an Insights archive have no kind.
	isNode := h.kind == "Node" || h.kind == "" && w.member(status, "nodeInfo") != absent
	if isNode && !w.keepHistory && !strings.Contains(h.apiVersion, "/") {
		w.erase(status, "images")
	}
	var version uint64
	if written := bytes.Trim(w.value(w.member(metadata, "resourceVersion")), `"`); len(written) > 0 {
		version, _ = strconv.ParseUint(string(written), 10, 64) // one of another form tells no order
	}
	var text []byte
	if s.buffer == nil {
		text = w.extract(nil, i)
	} else {
		start := len(*s.buffer)
		*s.buffer = w.extract(*s.buffer, i)
		text = slices.Clip((*s.buffer)[start:])
	}
	s.found = true
	s.result.Documents = append(s.result.Documents, Document{
		APIVersion: h.apiVersion, Kind: h.kind, Namespace: h.namespace, Name: h.name,
		Version: version, Line: w.nodes[i].line, JSON: text,
	})
}
