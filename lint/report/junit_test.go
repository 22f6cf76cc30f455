package report_test

import (
	"maps"
	"strconv"
	"testing"

	"github.com/joshdk/go-junit"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report"
	"github.com/bundlelint/bundlelint/lint/report/internal/reporttest"
)

func TestJUnitHasACaseForEachCheck(t *testing.T) {
	for failOn, failed := range map[lint.Severity][]string{
		"":      {"test/cause", "test/symptom"},
		"info":  {"test/cause", "test/symptom", "test/other", "test/note"},
		"never": nil,
	} {
		want := map[string]junit.Status{"test/unchecked": junit.StatusSkipped}
		for _, name := range []string{"the bundle can be read in full", "test/cause", "test/symptom", "test/other", "test/note", "test/silenced"} {
			want[name] = junit.StatusPassed
		}
		for _, name := range failed {
			want[name] = junit.StatusFailed
		}
		suite := must(junit.Ingest([]byte(write(t, reporttest.Hostile(t), report.Options{Format: "junit", FailOn: failOn}))))[0]
		got := map[string]junit.Status{}
		for _, c := range suite.Tests {
			got[c.Name] = c.Status
		}
		if !maps.Equal(got, want) || len(suite.Tests) != len(want) {
			t.Errorf("failing on %q: got %v, want %v", failOn, got, want)
		}
	}
}

func TestJUnitSuites(t *testing.T) {
	suites := must(junit.Ingest([]byte(mixedBatch(t, "junit"))))
	if len(suites) != 4 {
		t.Fatalf("%d suites, want one for each of 4 bundles", len(suites))
	}
	for _, suite := range suites {
		counted := suite.Totals
		for name, n := range map[string]int{"tests": counted.Tests, "failures": counted.Failed, "errors": counted.Error, "skipped": counted.Skipped} {
			if suite.Properties[name] != strconv.Itoa(n) {
				t.Errorf("%s says %s=%q and has %d", suite.Name, name, suite.Properties[name], n)
			}
		}
	}
	mustHold(t, suites[0].Tests[0].Message, "haproxy holds port 9443")
	mustHold(t, suites[0].Tests[0].Error.Error(), "ss.txt:", "What to do")
	mustHold(t, suites[1].Tests[0].Message, reporttest.Markup)
	mustHold(t, suites[1].Tests[0].Error.Error(), reporttest.Markup)
	if suites[2].Totals.Error != 1 || suites[3].Totals.Passed != suites[3].Totals.Tests {
		t.Errorf("the unreadable bundle has %+v, the clean one %+v", suites[2].Totals, suites[3].Totals)
	}
}
