package rules_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"go.yaml.in/yaml/v3"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

const head = "id: site/test\nsteps: [{text: Look.}]\n"

func readYAML[T any](t *testing.T, path string) (value T) {
	t.Helper()
	data, err := os.ReadFile(path)
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := errors.Join(err, decoder.Decode(&value)); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestMistakesNameFileLineAndField(t *testing.T) {
	for _, c := range readYAML[[]struct{ Rule, Error string }](t, "testdata/mistakes.yaml") {
		if _, err := rules.Parse("r.yaml", []byte(c.Rule)); err == nil || !strings.HasPrefix(err.Error(), c.Error) {
			t.Errorf("%s\ngot  %v\nwant %s", c.Rule, err, c.Error)
		}
	}
}

// suite is an input, which is one file or a txtar archive, and the start of a rule that each case completes.
type suite struct {
	Input, Rule string
	// A list that a case gives holds a part of each of the report's entries.
	Cases []struct {
		More                           string
		Findings, Cautions, Incomplete []string
		NotChecked                     []string `yaml:"notChecked"`
	}
}

func TestRuns(t *testing.T) {
	files, _ := filepath.Glob("testdata/runs/*.yaml")
	for _, file := range files {
		s := readYAML[suite](t, file)
		for _, c := range s.Cases {
			report := run(t, s.Rule+c.More, s.Input)
			compare := func(got, want []string) {
				if want != nil && !slices.EqualFunc(got, want, strings.Contains) {
					t.Errorf("%s: %s\ngot  %q\nwant %q", file, c.More, got, want)
				}
			}
			var findings, notChecked []string
			for _, f := range report.Findings {
				e := f.Evidence[0]
				findings = append(findings, fmt.Sprintf("%s %s %s; %s:%d %s; %v", f.Severity, f.Variant, f.Summary, e.Path, e.Line, e.Text, f.Steps))
			}
			for _, skipped := range report.NotChecked {
				notChecked = append(notChecked, skipped.Reason)
			}
			compare(findings, c.Findings)
			compare(notChecked, c.NotChecked)
			compare(report.Cautions, c.Cautions)
			compare(report.Incomplete, c.Incomplete)
		}
	}
}

func run(t *testing.T, rule, input string) *lint.Report {
	t.Helper()
	checks, err := rules.Parse("r.yaml", []byte(rule))
	archive, dir := txtar.Parse([]byte(input)), t.TempDir()
	if len(archive.Files) == 0 {
		archive.Files = []txtar.File{{Name: "input", Data: []byte(input)}}
	}
	if err = errors.Join(err, txtar.Write(archive, dir)); err != nil {
		t.Fatal(err)
	}
	if len(archive.Files) == 1 {
		dir = filepath.Join(dir, archive.Files[0].Name)
	}
	report, err := lint.Run(t.Context(), dir, lint.Options{Checks: checks})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestLoadReadsADirectory(t *testing.T) {
	dir := t.TempDir()
	if _, err := rules.Load(dir); err == nil || !strings.Contains(err.Error(), "no .yaml") {
		t.Errorf("an empty directory gave %v", err)
	}
	for name, text := range map[string]string{
		"a.yaml":    "\ufeff- id: a/one\r\n  summary: x\r\n  logs: [{contains: [boom!]}]\r\n  steps: [{text: x}]\r\n",
		"b.yml":     head + "summary: x\nlogs: [{contains: [boom!]}]\n---\n",
		"notes.txt": "not a rule",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if checks, err := rules.Load(dir); err != nil || len(checks) != 2 {
		t.Errorf("got %d checks, %v", len(checks), err)
	}
}

func TestEmbeddedRulesAreVerifiedOnRequest(t *testing.T) {
	const start = "id: site/test\ntitle: A test\nlogs: [{contains: [boom!]}]\nvariants:\n  - {name: other, steps: [{text: Look., command: 'ping ${host}'}], "
	sound := rules.MustParseFS(fstest.MapFS{"a.yaml": {Data: []byte(start + "summary: '${hosts} says ${clue}'}")}})[0]
	want := []lint.Variant{{Name: "other", Summary: "HOSTS says ERROR", Steps: []lint.Step{{Text: "Look.", Command: "ping HOST"}}}}
	if err := sound.Verify(); err != nil || !reflect.DeepEqual(sound.Variants(), want) {
		t.Errorf("got %v and %+v", err, sound.Variants())
	}
	for rest, mistake := range map[string]string{
		"summary: '${hots}'}":                                "a.yaml:5: rule.variants.0.summary: unknown placeholder",
		"summary: x}\nobject: {kind: Pod, where: 'object.'}": "a.yaml:6: rule.object.where",
	} {
		check := rules.MustParseFS(fstest.MapFS{"a.yaml": {Data: []byte(start + rest)}})[0]
		if err := check.Verify(); err == nil || !strings.HasPrefix(err.Error(), mistake) {
			t.Errorf("got %v, want %s", err, mistake)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(head + "summary: ${d}\nlogs: [{regexp: 'lost (?P<d>.+)', clearedBy: {contains: [found]}, minDuration: 1m}]")
	f.Add(head + "summary: x\nobject: {kind: Pod, where: 'has(object.a)', captures: {a: object.a}}")
	f.Add("- &a {id: a/b}\n- *a\n")
	f.Fuzz(func(t *testing.T, text string) {
		checks, err := rules.Parse("r.yaml", []byte(text))
		if err != nil && !strings.HasPrefix(err.Error(), "r.yaml") {
			t.Errorf("the error does not name the file: %v", err)
		}
		for _, check := range checks {
			for _, pattern := range check.Patterns {
				if err := pattern.Validate(); err != nil {
					t.Errorf("accepted a pattern that cannot be used: %v", err)
				}
			}
		}
	})
}
