package report_test

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report/internal/reporttest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func compileSchema(text string) *jsonschema.Schema {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("schema.json", must(jsonschema.UnmarshalJSON(strings.NewReader(text)))); err != nil {
		panic(err)
	}
	return compiler.MustCompile("schema.json")
}

func documentedSchema(name string) *jsonschema.Schema {
	return compileSchema(string(must(os.ReadFile("../../docs/" + name + ".schema.json"))))
}

func validate(schema *jsonschema.Schema, document string) error {
	return schema.Validate(must(jsonschema.UnmarshalJSON(strings.NewReader(document))))
}

func TestJSONFitsItsSchema(t *testing.T) {
	schema, lines := documentedSchema("report"), slices.Collect(strings.Lines(mixedBatch(t, "json")))
	var verdicts []lint.Verdict
	for i, line := range lines {
		if err := validate(schema, line); err != nil {
			t.Errorf("line %d: %v", i+1, err)
		}
		var r lint.Report
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		if verdicts = append(verdicts, r.Verdict); i == 1 {
			mustHold(t, r.Findings[0].Evidence[0].Text, reporttest.Markup)
		}
	}
	if want := []lint.Verdict{lint.Problems, lint.Problems, lint.Inconclusive, lint.Clean}; !slices.Equal(verdicts, want) {
		t.Errorf("verdicts %v, want %v", verdicts, want)
	}
	if validate(schema, strings.Replace(lines[0], `"severity":"error"`, `"severity":"grave"`, 1)) == nil {
		t.Error("the schema takes an unknown severity")
	}
}

func TestManifestFitsItsSchema(t *testing.T) {
	file := must(os.Open(demoBundle))
	defer file.Close()
	entries := tar.NewReader(must(gzip.NewReader(file)))
	for path.Base(must(entries.Next()).Name) != "manifest.json" {
		continue
	}
	schema, manifest := documentedSchema("manifest"), string(must(io.ReadAll(entries)))
	if err := validate(schema, manifest); err != nil {
		t.Error(err)
	}
	if validate(schema, strings.ReplaceAll(manifest, `"ok"`, `"fine"`)) == nil {
		t.Error("the schema takes an unknown status")
	}
}

// Go cannot list the constants of a type, so they are read from its source.
func TestManifestSchemaTakesEverySourceAndStatus(t *testing.T) {
	item := documentedSchema("manifest").Properties["items"].Items2020
	source := string(must(os.ReadFile("../../internal/layout/manifest.go")))
	constants := regexp.MustCompile(`(Source|Status) = "(.*)"`).FindAllStringSubmatch(source, -1)
	if len(constants) == 0 {
		t.Fatal("the constants have moved")
	}
	for _, constant := range constants {
		if err := item.Properties[strings.ToLower(constant[1])].Validate(constant[2]); err != nil {
			t.Errorf("%s: %v", constant[0], err)
		}
	}
}

func TestSchemasHaveTheFieldsOfTheTypes(t *testing.T) {
	compareFields(t, "report", documentedSchema("report"), reflect.TypeFor[lint.Report]())
	compareFields(t, "manifest", documentedSchema("manifest"), reflect.TypeFor[layout.Manifest]())
}

func compareFields(t *testing.T, at string, schema *jsonschema.Schema, of reflect.Type) {
	if schema.Ref != nil {
		schema = schema.Ref
	}
	if of.Kind() == reflect.Slice {
		compareFields(t, at+"[]", schema.Items2020, of.Elem())
	}
	if of.Kind() != reflect.Struct || of == reflect.TypeFor[time.Time]() {
		return
	}
	left := maps.Clone(schema.Properties)
	for field := range of.Fields() {
		name, optional, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case name == "-" || !field.IsExported():
		case left[name] == nil:
			t.Errorf("docs: the schema lacks %s.%s", at, name)
		case slices.Contains(schema.Required, name) == (optional != ""):
			t.Errorf("docs: the schema and the type disagree on whether %s.%s is required", at, name)
		default:
			compareFields(t, at+"."+name, left[name], field.Type)
		}
		delete(left, name)
	}
	for name := range left {
		t.Errorf("docs: the schema has %s.%s, which is never written", at, name)
	}
}
