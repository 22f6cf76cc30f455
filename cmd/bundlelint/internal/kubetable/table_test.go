package kubetable

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/internal/testcase"
)

var noon = time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC)

func showsAll(string) bool { return true }

func TestRows(t *testing.T) {
	testcase.Run(t, "rows.yaml", func(t *testing.T, c struct {
		Resource string
		Custom   *Custom
		Object   json.RawMessage
		Hidden   []string
		Want     map[string]string
	},
	) {
		table := For(c.Resource)
		if c.Custom != nil {
			table = ForCustom(c.Resource, *c.Custom)
		}
		shows := func(field string) bool { return !slices.Contains(c.Hidden, field) }
		got := map[string]string{}
		for i, cell := range table.Cells(Object{JSON: c.Object, Shows: shows, Now: noon}) {
			got[table.Columns()[i].Name] = fmt.Sprint(cell)
		}
		for column, want := range c.Want {
			if cell, ok := got[column]; !ok || cell != want {
				t.Errorf("%s: want %q in %q", column, want, got)
			}
		}
	})
}

func TestEveryTableTakesOddObjects(t *testing.T) {
	for resource := range definitions() {
		table := For(resource)
		for _, object := range []string{`{}`, `[`, `{"metadata": 1, "spec": [null], "status": {"conditions": "x", "tags": [{}]}, "subsets": [null]}`} {
			o := Object{JSON: []byte(object), Shows: showsAll, Now: noon}
			if row := fmt.Sprint(table.Cells(o), table.Fields(o)); strings.Contains(row, "{") || strings.Contains(row, "%!") {
				t.Errorf("%s of %s: %s", resource, object, row)
			}
		}
	}
}

func FuzzPath(f *testing.F) {
	f.Add(`.a[?(@.b=="c")].d[-1]['e.f'].*`)
	f.Add(`.a[99999999999999999999]`)
	f.Fuzz(func(t *testing.T, text string) {
		if p, ok := parsePath(text); ok && slices.Contains(p.find(map[string]any{"a": []any{nil, "b"}}), nil) {
			t.Errorf("%q finds a null", text)
		}
	})
}
