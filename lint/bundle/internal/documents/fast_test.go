package documents

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"
	sigsyaml "sigs.k8s.io/yaml"

	"github.com/bundlelint/bundlelint/internal/testcase"
)

// subset is what the fast path must take by itself; a fallback would pass every other test.
func subset(tb testing.TB) []string {
	return append(testcase.Load[string](tb, "subset.yaml"), samplePod, asItem(samplePod))
}

// compareConverters fails if the fast path takes a text and the library disagrees.
func compareConverters(text []byte) (fast bool, err error) {
	s := newSplitter(Options{})
	if !convertFast(&s.out, piece{text, 1}) {
		return false, nil
	}
	got := s.out.extract(nil, 0)
	if err := s.convertWithLibrary(text, 1); err != nil {
		if bytes.Contains(text, []byte("managedFields")) {
			return true, nil // passed over unread
		}
		return true, fmt.Errorf("%q: got %q, but the library says: %w", text, got, err)
	}
	if want := s.out.extract(nil, 0); !bytes.Equal(got, want) || !json.Valid(got) {
		return true, fmt.Errorf("%q: got %q, want %q", text, got, want)
	}
	return true, nil
}

func TestFastPathTakesTheSubset(t *testing.T) {
	for _, text := range subset(t) {
		if fast, err := compareConverters([]byte(text)); !fast || err != nil {
			t.Errorf("%q: fast %t, %v", text, fast, err)
		}
	}
}

func awkwardText() *rapid.Generator[string] {
	words := []string{
		" ", " ", "  ", "\n", "\n\n", "\t", ": ", ":", " #", "#", "- ", "-", "'", `"`, `\`, "|", ">", "&", "*", "? ", "---", "{", "[",
		"true", "no", "~", "0", "12", "0x", "e", ".", "_", "+", "é", "😀", "\x01", "\u00a0", "word", "several words that make the line fold",
	}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(words), 0, 12), func(w []string) string { return strings.Join(w, "") })
}

func anyValue(depth int) *rapid.Generator[any] {
	choices := []*rapid.Generator[any]{
		awkwardText().AsAny(), awkwardText().AsAny(), rapid.Int().AsAny(), rapid.Bool().AsAny(),
		rapid.Float64Range(-1e30, 1e30).AsAny(), rapid.Just[any](nil),
	}
	if depth > 0 {
		inner := anyValue(depth - 1)
		key := rapid.OneOf(rapid.StringMatching(`[a-z]{1,4}`), awkwardText())
		choices = append(choices, rapid.SliceOfN(inner, 0, 3).AsAny(), rapid.MapOfN(key, inner, 0, 3).AsAny())
	}
	return rapid.OneOf(choices...)
}

func TestGeneratedListsAgreeWithLibrary(t *testing.T) {
	emitters := []func(any) ([]byte, error){sigsyaml.Marshal, yaml.Marshal, func(v any) ([]byte, error) { return json.MarshalIndent(v, "", "  ") }}
	spec := anyValue(3)
	rapid.Check(t, func(t *rapid.T) {
		var items []any
		for i, spec := range rapid.SliceOfN(spec, 1, 4).Draw(t, "specs") {
			items = append(items, map[string]any{"metadata": map[string]any{"name": strings.Repeat("x", i+1)}, "spec": spec})
		}
		for _, emit := range emitters {
			data, err := emit(map[string]any{"apiVersion": "v1", "kind": "PodList", "items": items})
			if err != nil || yaml.Unmarshal(data, new(yaml.Node)) != nil {
				continue // the emitters cannot write every string
			}
			result, err := Split(data, Options{})
			if err = errors.Join(err, checkAgainstLibrary(data, result), checkValues(data, result), checkSelection(data, result)); err != nil {
				t.Fatalf("%v\n%s", err, data)
			}
		}
	})
}

// Emitters write only tidy YAML, so this puts lines together at random.
func TestGeneratedLinesAgreeWithLibrary(t *testing.T) {
	pick := func(t *rapid.T, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "") }
	line := rapid.Custom(func(t *rapid.T) string {
		return pick(t, "", "", " ", "  ", "  ", "    ") +
			pick(t, "", "", "a: ", "b: ", "c:", "- ", "-", "- a: ", "- - ", "'k': ", "k : ") +
			pick(t, "", "", "x", "x y", "1", "|", "|-", "|+", "|1", "'q", "q'", "'q'", `"q`, `q"`, `\`, "{}", "#c", "\t") +
			pick(t, "\n", "\n", "\n", " \n", " # c\n", "\n\n", "")
	})
	rapid.Check(t, func(t *rapid.T) {
		text := pick(t, "a: ", "a:\n", "- ", "- a: ")
		for _, next := range rapid.SliceOfN(line, 1, 8).Draw(t, "lines") {
			text += next
			if _, err := compareConverters([]byte(text)); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestPlainScalarsAreTypedAsKubernetesDoes(t *testing.T) {
	scalars := rapid.StringMatching(`[-+.]?(0[xXoObB]?)?[0-9_]{0,21}([.acdf]|[eE][-+]?|[0-9]-)?[0-9]{0,3}`)
	rapid.Check(t, func(t *rapid.T) {
		data := []byte("a: " + scalars.Draw(t, "scalar") + "\n")
		want, invalid := sigsyaml.YAMLToJSON(data)
		result, err := Split(data, Options{})
		if (invalid != nil) != (err != nil) || err == nil && !bytes.Equal(result.Documents[0].JSON, want) {
			t.Fatalf("%q: got %s, %v; want %s, %v", data, result.Documents[0].JSON, err, want, invalid)
		}
	})
}

func FuzzFastPath(f *testing.F) {
	for _, text := range subset(f) {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if _, err := compareConverters(bytes.ToValidUTF8(text, nil)); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzSplit(f *testing.F) {
	for _, test := range append(testcase.Load[sample](f, "shapes.yaml"), testcase.Load[sample](f, "conversions.yaml")...) {
		f.Add([]byte(test.Text))
	}
	f.Add(prettyJSON(f, []byte(bareList)))
	f.Fuzz(func(t *testing.T, data []byte) {
		original := bytes.Clone(data)
		want := func(_, _, _, name string) bool { return name != "a" }
		for _, opts := range []Options{{MaxAliasExpansion: 1 << 12}, {MaxAliasExpansion: 1 << 12, Want: want}} {
			result, err := Split(data, opts)
			if err != nil && !strings.HasPrefix(err.Error(), "line ") {
				t.Errorf("the error names no line: %v", err)
			}
			for _, d := range result.Documents {
				if !json.Valid(d.JSON) || !utf8.Valid(d.JSON) || d.JSON[0] != '{' {
					t.Errorf("not a JSON object: %q", d.JSON)
				}
				if d.Line < 1 || d.Line+countLines(d.JSON) > countLines(data)+1 {
					t.Errorf("%q on line %d lies outside the source", d.JSON, d.Line)
				}
			}
		}
		if !bytes.Equal(data, original) {
			t.Error("the input was modified")
		}
	})
}

func FuzzJSON(f *testing.F) {
	f.Add([]byte(`{"a": [1.5e-3, -0, true, null, {}], "b": "\u00e9\ud83d\ude00\n\/", "a": {"c": []}}`))
	f.Fuzz(func(t *testing.T, value []byte) {
		data := fmt.Appendf(nil, `{"spec": %s}`, value)
		if !json.Valid(value) || !utf8.Valid(value) || json.Unmarshal(value, new(any)) != nil {
			return
		}
		result, err := Split(data, Options{MaxDepth: 1e5})
		if err = errors.Join(err, checkValues(data, result)); err != nil {
			t.Fatal(err)
		}
	})
}
