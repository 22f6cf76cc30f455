package workload

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/checks/internal/checktest"
	"github.com/bundlelint/bundlelint/checks/node"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/finder"
	"github.com/bundlelint/bundlelint/lint/rules"
)

func TestFixtures(t *testing.T) { checktest.Run(t, Checks()) }

func TestWorkloadsThatWaitForOneRackAreSiblings(t *testing.T) {
	report, _ := checktest.Lint(t, "testdata/dead-rack.txtar", append(Checks(), node.Checks()...))
	outline, _ := checktest.Outline(report)
	if len(report.Findings) != 6 || report.Findings[0].Check != "node/not-ready" {
		t.Fatalf("want the nodes and five workloads, got:\n%s", strings.Join(outline, "\n"))
	}
	for _, f := range report.Findings[1:] {
		if !slices.Equal(f.CausedBy, []string{"F1"}) {
			t.Errorf("%s is caused by %v, not by the nodes alone", f.Summary, f.CausedBy)
		}
	}
}

func TestEachVariantHasAnErrorThatChoosesIt(t *testing.T) {
	table, err := os.ReadFile("testdata/pending-variants.txt")
	if err != nil {
		t.Fatal(err)
	}
	examples := pending()
	examples.Needs, examples.Find = nil, func(_ *lint.Pass, report finder.Report) {
		for line := range strings.Lines(string(table)) {
			fields := strings.SplitN(line, " ", 3)
			subjects := []lint.Subject{lint.Subject("variant/" + fields[0])}
			report(finder.Match{Severity: lint.Info, Subjects: subjects, Text: fields[2], Captures: finder.Captures{"stage": fields[1]}})
		}
	}
	report, _ := checktest.Lint(t, "testdata/dead-rack.txtar", rules.MustParseFS(ruleFiles, oomKilled(), examples))
	chosen := map[string]bool{}
	for _, f := range report.Findings {
		if chosen[f.Variant] = true; string(f.Subjects[0]) != "variant/"+f.Variant {
			t.Errorf("got %s, want %s for %s", f.Variant, f.Subjects[0], f.Summary)
		}
	}
	rule, _ := ruleFiles.ReadFile("pending.yaml")
	if all := strings.Count(string(rule), "- name: "); len(chosen) != all {
		t.Errorf("only %d of %d variants have an example", len(chosen), all)
	}
}
