package workload

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/checks/internal/checktest"
	"github.com/bundlelint/bundlelint/checks/node"
	"github.com/bundlelint/bundlelint/lint/bundle"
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
	chosen := map[string]bool{}
	for line := range strings.Lines(string(table)) {
		fields := strings.SplitN(line, " ", 3)
		want, stage, text := fields[0], bundle.Stage(fields[1]), fields[2]
		if got := variantOf(stage, text).Name; got != want {
			t.Errorf("got %s, want %s for %s", got, want, text)
		}
		chosen[want] = true
	}
	if len(chosen) != len(variants()) {
		t.Errorf("only %d of %d variants have an example", len(chosen), len(variants()))
	}
}
