package sink

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	"go.yaml.in/yaml/v2"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/redact"
)

// An Object is a Kubernetes object, redacted and written as `oc get -o yaml` writes it.
type Object struct {
	yaml []byte
	// asItem is set where indenting yaml line by line would not give a list item.
	asItem []byte
}

// Encode redacts obj in place. The library is the one behind kubectl's output, without its detour through JSON.
func Encode(obj map[string]any) (Object, error) {
	redact.Object(obj)
	data, err := yaml.Marshal(obj)
	encoded := Object{yaml: data}
	// YAML takes these for line breaks too.
	if err == nil && (bytes.Contains(data, []byte("\u2028")) || bytes.Contains(data, []byte("\u2029")) || bytes.Contains(data, []byte("\u0085"))) {
		encoded.asItem, err = yaml.Marshal([]any{obj})
	}
	return encoded, err
}

// Object stores one object in a file of its own.
func (s *Sink) Object(path string, source layout.Source, obj Object) {
	s.put(layout.Item{Path: path, Source: source}, obj.yaml)
}

func (s *Sink) put(item layout.Item, redacted []byte) {
	item.Status = layout.StatusOK
	content := &spool{space: s.space}
	_, _ = content.Write(redacted)
	s.store(item, content)
}

// A List is a file of objects of one kind, written as they arrive.
type List struct {
	sink             *Sink
	item             layout.Item
	apiVersion, kind string
	content          *spool
	buf              []byte
}

// List starts a list file. The caller must Close it.
func (s *Sink) List(path string, source layout.Source, apiVersion, kind string) *List {
	return &List{
		sink: s, item: layout.Item{Path: path, Source: source, Status: layout.StatusOK},
		apiVersion: apiVersion, kind: kind, content: &spool{space: s.space},
	}
}

// Add appends an object.
func (l *List) Add(obj Object) {
	if l.content.total == 0 {
		l.write(append(yamlField("apiVersion", l.apiVersion), "items:\n"...))
	}
	if obj.asItem != nil {
		l.write(obj.asItem)
		return
	}
	indent := "- "
	l.buf = l.buf[:0]
	for line := range bytes.Lines(obj.yaml) {
		if len(line) > 1 {
			l.buf = append(l.buf, indent...)
		}
		l.buf, indent = append(l.buf, line...), "  "
	}
	l.write(l.buf)
}

// Close stores the list, as cut short if err is not nil.
func (l *List) Close(err error) {
	if l.content.total == 0 {
		l.write(append(yamlField("apiVersion", l.apiVersion), "items: []\n"...))
	}
	l.write(append(yamlField("kind", l.kind+"List"), "metadata: {}\n"...))
	if err != nil {
		l.item.Status, l.item.Reason = layout.StatusTruncated, err.Error()
	}
	l.sink.store(l.item, l.content)
}

func (l *List) write(p []byte) { _, _ = l.content.Write(p) }

func yamlField(key, value string) []byte {
	data, _ := yaml.Marshal(map[string]string{key: value}) // strings cannot fail
	return data
}

// Document stores a whole file that may hold JSON or Kubernetes objects. Those are redacted by their structure.
func (s *Sink) Document(path, host string, source layout.Source, data []byte) {
	redacted, err := redactDocument(data)
	if err != nil {
		s.Record(path, host, source, Skip(err))
		return
	}
	s.put(layout.Item{Path: path, Host: host, Source: source}, redacted)
}

// carriesSecrets matches kinds whose secrets cannot be told from other text without parsing.
var carriesSecrets = regexp.MustCompile(`kind"?\s*:\s*["']?(Secret|MachineConfig|ControllerConfig)\b`)

func redactDocument(data []byte) ([]byte, error) {
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, errors.New("a binary file cannot be redacted")
	}
	if json.Valid(data) {
		return redact.JSON(data), nil
	}
	if !bytes.Contains(data, []byte("kind")) {
		return []byte(redact.Text(string(data))), nil
	}
	var out [][]byte
	docs := utilyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(data)))
	for {
		doc, err := docs.Read()
		if errors.Is(err, io.EOF) {
			return bytes.Join(out, []byte("---\n")), nil
		}
		if err != nil {
			doc, out = data, nil
		}
		redacted, docErr := redactYAML(doc)
		if docErr != nil || err != nil {
			return redacted, docErr
		}
		out = append(out, redacted)
	}
}

func redactYAML(doc []byte) ([]byte, error) {
	var obj map[string]any
	if err := utilyaml.Unmarshal(doc, &obj); err == nil && obj["kind"] != nil {
		encoded, err := Encode(obj)
		return encoded.yaml, err
	}
	if kind := carriesSecrets.FindSubmatch(doc); kind != nil {
		return nil, fmt.Errorf("it holds a %s that does not parse, and so cannot be redacted", kind[1])
	}
	return []byte(redact.Text(string(doc))), nil
}
