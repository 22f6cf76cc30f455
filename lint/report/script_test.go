package report_test

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report"
	"github.com/bundlelint/bundlelint/lint/report/internal/reporttest"
)

// TestScripts gives the scripts two commands:
//
//	write FORMAT [-verbose] [-color] REPORT...   writes one report; each REPORT is the name of a fixture, or JSON that changes it
//	tally FILE                                   writes the table of causes for a report on each line, or a name that could not be linted
func TestScripts(t *testing.T) {
	fixtures := map[string]*lint.Report{"demo": demo(t), "clean": reporttest.Clean(t), "cascade": reporttest.Cascade(t)}
	write := func(ts *testscript.TestScript, _ bool, args []string) {
		var r lint.Report
		for _, arg := range args[1:] {
			if fixture := fixtures[arg]; fixture != nil {
				arg = string(must(json.Marshal(fixture)))
			}
			if !strings.HasPrefix(arg, "-") {
				ts.Check(json.Unmarshal([]byte(arg), &r))
			}
		}
		text := report.TextOptions{Verbose: slices.Contains(args, "-verbose"), Color: slices.Contains(args, "-color")}
		ts.Check(report.Write(ts.Stdout(), &r, report.Options{Format: args[0], Text: text}))
	}
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"write": write, "tally": tally},
	})
}

func tally(ts *testscript.TestScript, _ bool, args []string) {
	checks := []*lint.Check{{ID: "pod/crash", General: true}}
	batch := must(report.NewBatch(io.Discard, report.Options{Format: "json", Aside: ts.Stdout(), Checks: checks}))
	for line := range strings.Lines(ts.ReadFile(args[0])) {
		var r lint.Report
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			ts.Check(batch.AddFailure(line, err))
		} else {
			ts.Check(batch.Add(&r))
		}
	}
	ts.Check(batch.Close())
}
