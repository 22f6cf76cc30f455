package bootstrap_test

import (
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/checks/bootstrap"
	"github.com/bundlelint/bundlelint/checks/internal/checktest"
)

func TestFixtures(t *testing.T) {
	checktest.Run(t, bootstrap.Checks())
	checktest.RequireVariants(t, bootstrap.Checks())
}

func TestNoProgressIsShownUnlessTheInstallFailed(t *testing.T) {
	for _, fixture := range []string{"host-stalled/early-minutes", "host-stalled/api-down-after-install", "stage-failed/failed-then-succeeded"} {
		if report, _ := checktest.Lint(t, "testdata/"+fixture+".txtar", bootstrap.Checks()); len(report.Progress) > 0 {
			t.Errorf("%s: %v", fixture, report.Progress)
		}
	}
}

func TestAnAgentBasedInstallGetsTheAgentsCommands(t *testing.T) {
	report, _ := checktest.Lint(t, "testdata/stage-failed/agent-based.txtar", checks.All())
	remedy := report.Findings[0].Remedy
	if !strings.Contains(remedy, "openshift-install agent wait-for") || !strings.Contains(remedy, "agent-gather") || strings.Contains(remedy, "--bootstrap") {
		t.Error(remedy)
	}
}
