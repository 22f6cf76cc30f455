package etcd_test

import (
	"testing"

	"github.com/bundlelint/bundlelint/checks/etcd"
	"github.com/bundlelint/bundlelint/checks/internal/checktest"
)

func TestEveryVariantHasAFixture(t *testing.T) { checktest.RequireVariants(t, etcd.Checks()) }

func TestFixtures(t *testing.T) { checktest.Run(t, etcd.Checks()) }

func TestNoCautionWhileEveryMemberWorks(t *testing.T) {
	for _, fixture := range []string{"quorum-lost/nodes-without-network", "quorum-lost/growing", "member-failed/own-etcd", "slow-disk/fdatasync"} {
		if report, _ := checktest.Lint(t, "testdata/"+fixture+".txtar", etcd.Checks()); len(report.Cautions) > 0 {
			t.Errorf("%s: %q", fixture, report.Cautions)
		}
	}
}
