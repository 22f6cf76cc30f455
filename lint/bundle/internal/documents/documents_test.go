package documents

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bundlelint/bundlelint/internal/testcase"
)

const bareList = "apiVersion: v1\nitems:\n- metadata:\n    name: a\n- metadata:\n    name: b\nkind: PodList\nmetadata: {}\n"

//go:embed testdata/pod.yaml
var samplePod string

type sample struct {
	Name, Text, Want string
	Line             int // of the error, if one is expected
}

func asItem(text string) string {
	return "- " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n  ") + "\n"
}

func asList(items string) string { return "apiVersion: v1\nitems:\n" + items + "kind: PodList\n" }

// summary lists the documents as Kind/name@line, then the typed lists.
func summary(t *testing.T, result Result) string {
	t.Helper()
	var words []string
	for _, d := range result.Documents {
		if !json.Valid(d.JSON) {
			t.Errorf("invalid JSON: %q", d.JSON)
		}
		words = append(words, fmt.Sprintf("%s/%s@%d", d.Kind, d.Name, d.Line))
	}
	for _, list := range result.Lists {
		words = append(words, fmt.Sprintf("[%s %s]", list.APIVersion, list.Kind))
	}
	return strings.Join(words, " ")
}

func TestShapesAndDamage(t *testing.T) {
	for _, test := range append(testcase.Load[sample](t, "shapes.yaml"), testcase.Load[sample](t, "damage.yaml")...) {
		t.Run(test.Name, func(t *testing.T) {
			result, err := Split([]byte(test.Text), Options{})
			if got := summary(t, result); got != test.Want {
				t.Errorf("got %q, want %q", got, test.Want)
			}
			if (err != nil || test.Line > 0) && !strings.HasPrefix(fmt.Sprint(err), fmt.Sprintf("line %d: ", test.Line)) {
				t.Errorf("got error %v, want one on line %d", err, test.Line)
			}
		})
	}
}

func TestConversions(t *testing.T) {
	for _, test := range testcase.Load[sample](t, "conversions.yaml") {
		t.Run(test.Name, func(t *testing.T) {
			input := []byte(test.Text)
			result, err := Split(input, Options{})
			if err != nil || len(result.Documents) != 1 {
				t.Fatalf("got %q, %v; want one document", summary(t, result), err)
			}
			clear(input)
			if diff := cmp.Diff(test.Want, string(result.Documents[0].JSON)); diff != "" {
				t.Error(diff)
			}
		})
	}
}
