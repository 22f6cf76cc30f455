package workload

import (
	"slices"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/checks/internal/checktest"
	"github.com/bundlelint/bundlelint/checks/node"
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

func TestEveryVariantHasAFixture(t *testing.T) { checktest.RequireVariants(t, Checks()) }
