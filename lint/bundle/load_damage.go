package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/documents"
)

// loss is a file of objects that is not whole.
type loss struct {
	Fault
	// partial holds the kinds and namespaces of which it may have held more.
	partial []objectKey
	// doubtful means that nothing shows whether any check would have read it. Tools save many such
	// files, and the errors of some; among loose files, someone chose to send it.
	doubtful bool
}

var (
	// kindStatus is the API's answer to a request that failed.
	kindStatus = Kind{"", "Status"}

	noSuchObjects = regexp.MustCompile(`server doesn't have a resource type|No resources found|\(NotFound\)|"reason": ?"NotFound"`)

	errEmpty = errors.New("the file is empty")
)

// errorIn returns the error that a server or oc wrote in place of objects, or before or after them.
func errorIn(text []byte) []byte {
	const reach = 2 << 10
	if len(text) > reach { // a long file is of objects, and may end in an error
		text = bytes.TrimSpace(text[len(text)-reach:])
		text = text[bytes.LastIndexByte(text, '\n')+1:]
	}
	return errorLine(text)
}

func errorLine(text []byte) []byte {
	first, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	if start := string(first[:min(len(first), 16)]); hasPrefixAny(strings.ToLower(start), "<!doctype html", "<html") || hasPrefixAny(start, "error: ") {
		return first
	}
	for line := range strings.Lines(string(text)) {
		line = strings.TrimRight(line, "\r\n")
		byOC := hasPrefixAny(line, "error: You must be logged in", "Error from server", "No resources found", "Unable to connect to the server", "The connection to the server")
		if byOC || line == "Unauthorized" || line == "Forbidden" {
			return []byte(line)
		}
	}
	return nil
}

// contentOf lets its name show that a file should hold objects, where damage has left nothing else to show it.
func contentOf(name string, head []byte) layout.Content {
	content := sniff(name, head)
	formless := content == layout.Unknown || content == layout.Ignored
	if formless && hasObjectSuffix(name) && (namesObjects(name) || errorLine(head) != nil) {
		return layout.Objects
	}
	return content
}

// kindInName returns the standard kind that a file's name stands for, such as Pod for "etcd-pods.yaml".
func kindInName(name string) (Kind, bool) {
	stem := strings.TrimSuffix(name, path.Ext(name))
	lastWord := stem[strings.LastIndexAny(stem, "/!.-_")+1:]
	for _, kind := range standardKinds() {
		if strings.EqualFold(lastWord, kind.resource()) {
			return kind, hasObjectSuffix(name)
		}
	}
	return Kind{}, false
}

func namesObjects(name string) bool {
	_, named := kindInName(name)
	return named
}

func hasObjectSuffix(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name))
}

// flawIn looks for damage that leaves a file valid. It removes an object that the damage may have made look well.
func (l *loader) flawIn(f file, text []byte, read *documents.Result) error {
	if answer := errorIn(text); answer != nil && !noSuchObjects.Match(answer) {
		return fmt.Errorf("it holds an error in place of objects: %.120s", bytes.TrimSpace(answer))
	}
	if len(read.Documents) == 0 || f.meaning.Content == layout.RenderedObjects {
		return nil
	}
	byPath, typed := l.kindAt(f.meaning)
	last := read.Documents[len(read.Documents)-1]
	kind := kindFor(byPath, last.APIVersion, last.Kind)
	object := &Object{Kind: kind, json: last.JSON}
	switch {
	case kind == kindStatus && !noSuchObjects.Match(last.JSON):
		var status struct{ Message string }
		_ = object.Decode(&status) // it is a failure without its message too
		return fmt.Errorf("it holds the API's error in place of objects: %.120s", status.Message)
	case kind == kindStatus:
		return nil
	case last.Name == "" && len(read.Lists) == 0 && (typed && !f.meaning.Filtered || namesObjects(f.path)):
		return fmt.Errorf("line %d: expected an object with a name", last.Line)
	case last.Unclosed && kind != KindEvent && lacksEnd(object):
		if !object.Unwell() {
			read.Documents = read.Documents[:len(read.Documents)-1]
		}
		return fmt.Errorf("line %d: %s %s lacks its end, so the YAML is cut short", last.Line, kind.Name, last.Name)
	case last.Unclosed && len(read.Lists) == 0 && f.sniffed && f.meaning.Family == "" && lacksLastField(object):
		return fmt.Errorf("line %d: %s %s lacks the last fields of its status, so the YAML is cut short", last.Line, kind.Name, last.Name)
	}
	return nil
}

// lacksEnd reports whether an object from a server ends before the part that would show it to be well.
// It asks no more, since people abridge what they send. Tools sort the keys, and a condition's type comes last.
func lacksEnd(o *Object) bool {
	field := func(name string) bool { return bytes.Contains(o.json, []byte(`"`+name+`":`)) }
	condition := func(name string) bool { return o.Condition(name).Type != "" }
	// These two spare most files a second decoding.
	if !slices.Contains(standardKinds(), o.Kind) || o.Kind == KindPod && field("phase") {
		return false
	}
	if decodeCommon(o) != nil || o.Created.IsZero() {
		return false
	}
	if n := len(o.Conditions); n > 0 && o.Conditions[n-1].Type == "" {
		return true
	}
	if served := field("uid") && (field("generation") || o.Kind == KindNode || o.Kind == KindPod); field("status") && !served {
		return false
	}
	whole := true
	switch o.Kind {
	case KindNode:
		whole = condition("Ready") && (field("nodeInfo") || !field("daemonEndpoints"))
	case KindPod:
		whole = false
	case KindClusterOperator:
		whole = condition("Available") && condition("Degraded") || slices.ContainsFunc([]string{"extension", "relatedObjects", "versions"}, field)
	case KindClusterVersion:
		whole = condition("Failing") || field("desired") || field("history")
	case KindPool:
		whole = condition("Degraded") || field("machineCount")
	case KindDeployment, KindDaemonSet, KindStatefulSet, KindAPIService:
		whole = field("status")
	}
	return !whole && !o.Unwell() && o.Condition("Progressing").Status != "True"
}

// lacksLastField reports whether an object that nobody has abridged ends before the field that a server writes last.
// It is for what a person saved: a tool's bundle is not judged by it.
func lacksLastField(o *Object) bool {
	field := func(name string) bool { return bytes.Contains(o.json, []byte(`"`+name+`":`)) }
	if o.Kind == KindEvent || !field("resourceVersion") || !field("uid") {
		return false
	}
	switch o.Kind {
	case KindPod:
		return field("schedulerName") && (!field("qosClass") || field("hostIP") && !field("startTime"))
	case KindNode:
		return field("daemonEndpoints") && !field("systemUUID")
	case KindClusterVersion:
		return field("clusterID") && field("generation") && !field("versionHash")
	case KindPool:
		return field("machineConfigSelector") && field("status") && !field("updatedMachineCount")
	case KindDaemonSet:
		return field("revisionHistoryLimit") && !field("numberReady")
	case KindDeployment, KindStatefulSet:
		return field("revisionHistoryLimit") && field("availableReplicas") && !field("observedGeneration")
	}
	if !field("generation") || !field("conditions") {
		return false
	}
	decoded := Object{json: o.json}
	_ = decodeCommon(&decoded) // what cannot be decoded is reported when the object is
	// The conditions of some kinds have no type at all.
	if n := len(decoded.Conditions); n > 1 && decoded.Conditions[0].Type != "" && decoded.Conditions[n-1].Type == "" {
		return true
	}
	settled := decoded.Condition("Available").Status == "True" && decoded.Condition("Progressing").Status != "True"
	return o.Kind == KindClusterOperator && settled && !field("version")
}

// lose records that a file gave only these objects, and skipped others of kinds that are not read.
func (l *loader) lose(f file, err error, objects []*Object, skipped int) {
	lost := loss{Fault: Fault{f.path, err.Error()}}
	if kind, typed := l.kindAt(f.meaning); typed {
		lost.partial = append(lost.partial, objectKey{kind: kind, namespace: f.meaning.Namespace})
	}
	for _, o := range objects {
		lost.partial = append(lost.partial, objectKey{kind: o.Kind, namespace: o.Namespace})
	}
	lost.doubtful = len(lost.partial) == 0 && !namesObjects(f.path)
	unread := lost.doubtful && skipped > 0 || f.meaning.Content == layout.RenderedObjects
	if !unread {
		l.with(func() { l.losses = append(l.losses, lost) })
	}
}

// addLosses keeps an object that was lost with a file from being taken for one that does not exist.
func (a *assembly) addLosses(losses []loss, unopened []archive.Fault) {
	for _, fault := range unopened {
		if content := layout.Classify(fault.Path).Content; content == layout.Objects || content == layout.Unknown {
			a.DamagedObjects = append(a.DamagedObjects, Fault{fault.Path, fault.Err.Error()})
		}
	}
	for _, lost := range losses {
		if lost.doubtful && a.Kind != string(layout.Loose) {
			continue
		}
		a.DamagedObjects = append(a.DamagedObjects, lost.Fault)
		for _, key := range lost.partial {
			delete(a.covered, scope{key.kind, key.namespace})
			delete(a.covered, scope{key.kind, ""})
			if a.filtered[key.kind] = true; key.kind == KindPod {
				delete(a.podsListed, key.namespace)
			}
		}
	}
	a.DamagedObjects = sortFaults(a.DamagedObjects)
}
