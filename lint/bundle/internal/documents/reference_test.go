package documents

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	sigsyaml "sigs.k8s.io/yaml"
)

// The checks here compare a result with references that share no code with the fast path.

func checkAgainstLibrary(data []byte, got Result) error {
	s := newSplitter(Options{})
	s.libraryOnly = true
	want, err := s.split(data)
	if err != nil {
		return fmt.Errorf("the library says: %w", err)
	}
	if !reflect.DeepEqual(want, got) {
		return fmt.Errorf("differs from the library:\n%s", cmp.Diff(want, got))
	}
	return nil
}

// checkValues compares the objects with what sigs.k8s.io/yaml makes of a file of one document.
func checkValues(data []byte, got Result) error {
	if bytes.Contains(data, []byte("\n---\n")) {
		return nil
	}
	text := data
	if !json.Valid(data) {
		var err error
		if text, err = sigsyaml.YAMLToJSON(data); err != nil {
			return err
		}
	}
	var root any
	if err := json.Unmarshal(text, &root); err != nil {
		return err
	}
	want := flatten(root)
	if len(want) != len(got.Documents) {
		return fmt.Errorf("got %d objects, want %d", len(got.Documents), len(want))
	}
	for i, d := range got.Documents {
		var object map[string]any
		if err := json.Unmarshal(d.JSON, &object); err != nil {
			return err
		}
		metadata, _ := want[i]["metadata"].(map[string]any)
		annotations, _ := metadata["annotations"].(map[string]any)
		status, _ := want[i]["status"].(map[string]any)
		delete(metadata, "managedFields")
		delete(annotations, lastApplied)
		if status["nodeInfo"] != nil {
			delete(status, "images")
		}
		if !reflect.DeepEqual(want[i], object) {
			return fmt.Errorf("line %d: %s", d.Line, cmp.Diff(want[i], object))
		}
		if name, _ := metadata["name"].(string); name != d.Name {
			return fmt.Errorf("line %d: name %q, want %q", d.Line, d.Name, name)
		}
	}
	return nil
}

func flatten(value any) (objects []map[string]any) {
	switch v := value.(type) {
	case []any:
		for _, element := range v {
			objects = append(objects, flatten(element)...)
		}
	case map[string]any:
		kind, _ := v["kind"].(string)
		if items, ok := v["items"]; ok || strings.HasSuffix(kind, "List") {
			return flatten(items)
		}
		objects = append(objects, v)
	}
	return objects
}

var leadingKey = regexp.MustCompile(`^[,{]*"([a-zA-Z]{6,})":`)

// checkKeyLines looks up in the source each key that starts a line of the JSON.
func checkKeyLines(data []byte, got Result) error {
	source := bytes.Split(data, []byte("\n"))
	for _, d := range got.Documents {
		for i, line := range bytes.Split(d.JSON, []byte("\n")) {
			key := leadingKey.FindSubmatch(line)
			if at := d.Line + i; key != nil && (at > len(source) || !bytes.Contains(source[at-1], key[1])) {
				return fmt.Errorf("key %s is not on line %d", key[1], at)
			}
		}
	}
	return nil
}

// checkSelection verifies that skipping early selects what filtering afterwards would.
func checkSelection(data []byte, all Result) error {
	wanted := func(apiVersion, kind, namespace, name string) bool {
		return len(apiVersion+kind+namespace+name)%2 == 0
	}
	want := Result{Lists: all.Lists, Wrapped: all.Wrapped}
	for _, d := range all.Documents {
		if wanted(d.APIVersion, d.Kind, d.Namespace, d.Name) {
			want.Documents = append(want.Documents, d)
		} else {
			want.Skipped++
		}
	}
	got, err := Split(data, Options{Want: wanted})
	if err != nil {
		return err
	}
	if !reflect.DeepEqual(want, got) {
		return fmt.Errorf("selection differs:\n%s", cmp.Diff(want, got, cmpopts.EquateEmpty()))
	}
	return nil
}
