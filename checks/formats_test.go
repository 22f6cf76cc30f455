package checks_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/bundlelint/bundlelint/internal/layout"
)

// Each bundle was collected in the lab with a port conflict and a pending CSR, so
// its diagnosis needs the objects, the hosts' files and the manifest's reasons.
func TestABundleOfEveryFormatVersionOpensWhole(t *testing.T) {
	for version := 1; version <= layout.SchemaVersion; version++ {
		report := lintPath(t, fmt.Sprintf("../testdata/format-%d.tar.gz", version))
		var found []string
		for _, f := range report.Findings {
			found = append(found, f.Check)
		}
		if want := []string{"network/host-port-conflict", "workload/crash-loop", "node/csr-pending"}; !slices.Equal(found, want) ||
			report.Bundle.Kind != "bundlegather" || report.Bundle.Hosts != 3 || len(report.Unreadable)+len(report.Incomplete) > 0 {
			t.Errorf("version %d: found %q in %+v; unreadable %v; incomplete %q", version, found, report.Bundle, report.Unreadable, report.Incomplete)
		}
	}
}
