package documents

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
)

func TestListCutAnywhereGivesOnlyWholeItems(t *testing.T) {
	for _, full := range [][]byte{sampleList(3), prettyJSON(t, sampleList(3))} {
		whole, err := Split(full, Options{})
		if err != nil || len(whole.Documents) != 3 {
			t.Fatalf("got %q, %v", summary(t, whole), err)
		}
		count := 0
		for end := bytes.Index(full, []byte("items")) + len("items:\n-"); end < bytes.LastIndex(full, []byte("kind")); end++ {
			cut, err := Split(full[:end], Options{})
			if err == nil || len(cut.Documents) < count {
				t.Fatalf("cut after %q: %d objects after %d, error %v", full[max(0, end-20):end], len(cut.Documents), count, err)
			}
			count = len(cut.Documents)
			for i, d := range cut.Documents {
				if !bytes.Equal(d.JSON, whole.Documents[i].JSON) {
					t.Fatalf("cut at %d gives a part: %s", end, d.JSON)
				}
			}
		}
		if count < 2 {
			t.Errorf("only %d objects survive a cut near the end", count)
		}
	}
}

func aliasBomb(level string) string {
	text := "kind: Bomb\na0: &a0 {k: v}\n"
	for i := 1; i < 30; i++ {
		text += fmt.Sprintf("a%d: &a%d "+level+"\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	return text
}

func TestLimits(t *testing.T) {
	small := Options{MaxDepth: 3, MaxAliasExpansion: 1000}
	depth, aliases := LimitError{limitDepth, DefaultMaxDepth}, LimitError{limitAliases, 1000}
	for _, test := range []struct {
		name, text string
		opts       Options
		want       LimitError
	}{
		{"aliases", aliasBomb("[%s]"), Options{}, LimitError{limitAliases, DefaultMaxAliasExpansion}},
		{"merges", aliasBomb("{<<: [%s]}"), Options{MaxAliasExpansion: 1000}, aliases},
		{"aliases over many documents", strings.Repeat("a: &a "+strings.Repeat("x", 100)+"\nb: *a\n---\n", 20), small, aliases},
		{"aliases between items", "items:\n- &a {a: " + strings.Repeat("x", 100) + "}\n" + strings.Repeat("- *a\n", 20), small, aliases},
		{"alias in itself", "a: &a [*a]\n", Options{}, depth},
		{"merge in itself", "a: &a {<<: *a}\n", Options{}, depth},
		{"JSON arrays", strings.Repeat("[", 1e5), Options{}, depth},
		{"JSON objects", strings.Repeat(`{"a":`, 1e5), Options{}, depth},
		{"flow", "a: " + strings.Repeat("[", 1e5), Options{}, depth},
		{"dashes", "a:\n" + strings.Repeat("- ", 1e5) + "x\n", Options{}, depth},
		{"lowered depth", "a:\n  b:\n    c:\n      d: 1\n", small, LimitError{limitDepth, 3}},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, err := Split([]byte(test.text), test.opts)
			if got, ok := errors.AsType[*LimitError](err); !ok || *got != test.want {
				t.Errorf("got %v, want %v", err, &test.want)
			}
		})
	}
	if _, err := Split([]byte("a:\n  b:\n    c: 1\n"), small); err != nil {
		t.Errorf("at the limit: %v", err)
	}
}

func TestWantSeesTheTypeOfTheList(t *testing.T) {
	want := func(apiVersion, kind, _, name string) bool { return apiVersion == "v1" && kind == "Pod" && name == "b" }
	for _, text := range [][]byte{[]byte(bareList), prettyJSON(t, []byte(bareList)), []byte(asList(asItem(bareList)))} {
		result, err := Split(text, Options{Want: want})
		if err != nil || result.Skipped != 1 || len(result.Documents) != 1 || result.Documents[0].Name != "b" {
			t.Errorf("got %q, %d skipped, %v from\n%s", summary(t, result), result.Skipped, err, text)
		}
	}
}

func TestConcurrentCallsShareTheInput(t *testing.T) {
	data := sampleList(20)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			result, err := Split(data, Options{})
			if err = errors.Join(err, checkValues(data, result)); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
}
