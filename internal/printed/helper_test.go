package printed_test

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/printed"
)

// tester is what both testing and rapid offer.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func newReader() *printed.Reader {
	return printed.NewReader(map[printed.Type]string{{Group: "example.com", Kind: "Widget"}: "widgets"})
}

// read returns the objects of a text whose every line must be understood.
func read(t tester, text string, request printed.Request, end time.Time) []printed.Object {
	t.Helper()
	lines := strings.Split(text, "\n")
	blocks, used := newReader().Read(printed.Place{Path: "paste", Line: 1}, lines, request)
	for i, line := range lines {
		if !used[i] && strings.TrimSpace(line) != "" {
			t.Fatalf("line %d was not read:\n%s", i+1, text)
		}
	}
	objects, _ := printed.Merge(blocks, nil).Objects(end)
	return objects
}

// decode finds the first object of a kind.
func decode[T any](t tester, objects []printed.Object, kind string) (decoded T) {
	t.Helper()
	i := slices.IndexFunc(objects, func(o printed.Object) bool { return o.Kind == kind })
	if i < 0 {
		t.Fatalf("no %s among %d objects", kind, len(objects))
	}
	if err := json.Unmarshal(objects[i].JSON, &decoded); err != nil {
		t.Fatalf("%v: %s", err, objects[i].JSON)
	}
	return decoded
}
