package redact

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
	kubeyaml "sigs.k8s.io/yaml"
)

func TestFileRemovesWhatObjectDoesAndKeepsTheLines(t *testing.T) {
	for place, template := range secretObjects {
		t.Run(place, func(t *testing.T) {
			secret := strings.ToLower(canary(place))
			object := parseObject(strings.ReplaceAll(template, "§", secret))
			forms := []string{toJSON(object)}
			if object["kind"] != nil && object["kind"] != "Custom" {
				forms = append(forms, string(must(kubeyaml.Marshal(object))))
			}
			Object(object)
			for _, in := range forms {
				out := File("a", in, runKey())
				assertRemoved(t, in, out, secret)
				var got map[string]any
				if err := yaml.Unmarshal([]byte(out), &got); err != nil || strings.Count(out, "\n") != strings.Count(in, "\n") {
					t.Fatalf("%v; from\n%s\nto\n%s", err, in, out)
				}
				if diff := cmp.Diff(object, got); diff != "" {
					t.Error(diff)
				}
			}
		})
	}
}

func TestDigestsTellVersionsApartUnderOneKey(t *testing.T) {
	digest := func(content, key string) string { return File("luks.key", content, []byte(key)) }
	one := digest("fake1", "a")
	if !strings.HasPrefix(one, "REDACTED-5-bytes-key-") || one != digest("fake1", "a") || one != digest(one, "b") {
		t.Errorf("%s is not stable", one)
	}
	if one == digest("fake2", "a") || one == digest("fake1", "b") {
		t.Errorf("%s depends too little on the content or the key", one)
	}
}

func TestDiffBlanksLinesThatAreQuotedAlone(t *testing.T) {
	for _, place := range []string{"file diff", "old file diff", "raw diff"} {
		var diff Diff
		for line := range strings.SplitSeq(secretTexts[place], "\n") {
			if out := string(diff.Line([]byte(line))); strings.Contains(out, "§") {
				t.Errorf("%s: %q stays", place, out)
			}
		}
	}
}

func TestLiteralsFitTheirIndex(t *testing.T) {
	if len(literals.buckets) > 256 {
		t.Errorf("%d buckets cannot be numbered with a byte", len(literals.buckets))
	}
}

func TestEveryPatternCompiles(t *testing.T) {
	patterns := slices.Concat(slices.Collect(maps.Values(rules.Tokens)), slices.Collect(maps.Values(rules.BareSettings)))
	for _, rule := range rules.Names {
		patterns = append(patterns, rule.Written)
	}
	for _, c := range rules.Commands {
		patterns = append(patterns, c.Needs)
	}
	for _, p := range patterns {
		if p != nil && p.get() == nil {
			t.Error("a pattern gives no expression")
		}
	}
}

func FuzzFile(f *testing.F) {
	for _, c := range load[[]struct{ In string }]("file") {
		f.Add(c.In)
	}
	f.Fuzz(func(t *testing.T, in string) {
		if out := File("a", in, nil); strings.Count(out, "\n") != strings.Count(in, "\n") {
			t.Errorf("the number of lines changed: %q", out)
		}
	})
}
