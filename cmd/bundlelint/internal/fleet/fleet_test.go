package fleet_test

import (
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/fleet"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report"
)

func TestEveryBundleIsInOneShard(t *testing.T) {
	var paths []string
	for i := range 10 {
		paths = append(paths, fmt.Sprintf("runs/%d.tar", i))
	}
	for count := 1; count < 13; count++ {
		var linted []string
		for index := range count {
			// Each shard gets the list in another order, and with a repeat.
			given := slices.Concat(paths[index%10:], paths[:index%10], []string{"runs//3.tar"})
			list, picks := (&fleet.Shard{Index: index, Count: count}).Pick(given)
			for _, pick := range picks {
				linted = append(linted, strings.ReplaceAll(list[pick.Position], "//", "/"))
			}
			if n := len(picks); n < 10/count || n > 10/count+1 {
				t.Errorf("shard %d/%d has %d of 10 bundles", index, count, n)
			}
		}
		if slices.Sort(linted); !slices.Equal(linted, paths) {
			t.Errorf("%d shards lint %v", count, linted)
		}
	}
}

func TestAChildsEndIsPutInWords(t *testing.T) {
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip(err)
	}
	for script, want := range map[string]string{
		`printf 'panic: no such index\n\ngoroutine 7\n' >&2; exit 2`:                    "a.tar: bundlelint crashed on it: panic: no such index",
		`printf 'runtime: a detail\nfatal error: runtime: out of memory\n' >&2; exit 2`: "a.tar: bundlelint ran out of memory on it",
		`printf '{"verdict": "clean"'; kill -9 $$`:                                      "a.tar: its process gave no report: signal: killed",
		`true`: "a.tar: its process gave no report",
	} {
		child := fleet.Child{Program: shell, Args: []string{"-c", script}}
		if _, err := child.Lint(t.Context(), "a.tar"); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// Whatever a file holds, it gives a result or a stand-in, and every format can show that.
func FuzzMerge(f *testing.F) {
	f.Add([]byte(`[{"schemaVersion":1,"verdict":"problems","bundle":{"name":"a","collectedAt":"9999-01-01T00:00:00Z"},"findings":[
{"id":"F1","check":"a/b","severity":"error","subjects":["","host/"],"evidence":[{}],"suspects":[{}],"periods":[{"from":"2001-01-01T00:00:00Z"}]},
{"id":"F2","check":"c","severity":"info","course":"planned","causedBy":["F1","F9"]}],"input":[{}],"shard":{"count":2,"bundles":3}}]`))
	f.Add([]byte("text\n{\"schemaVersion\":1,\n{}"))
	f.Add([]byte("["))
	f.Add([]byte{})
	f.Fuzz(func(t *testing.T, data []byte) {
		merged, err := fleet.Merge(t.Context(), fleet.Inputs{Paths: []string{"-"}, Stdin: bytes.NewReader(data)})
		if err != nil {
			t.Fatal(err)
		}
		defer merged.Close()
		reports := 0
		err = merged.Each(t.Context(), slices.Clone, func(r *lint.Report) error {
			reports++
			for _, format := range report.Formats() {
				if err := report.Write(io.Discard, r, report.Options{Format: format}); err != nil {
					return fmt.Errorf("%s: %w", format, err)
				}
			}
			return nil
		})
		if err != nil || reports == 0 {
			t.Errorf("%d reports: %v", reports, err)
		}
	})
}
