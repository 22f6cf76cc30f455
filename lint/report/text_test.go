package report_test

import (
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report"
)

func textOf(t *testing.T, r *lint.Report, opts report.TextOptions) string {
	t.Helper()
	var text strings.Builder
	if err := report.Text(&text, r, opts); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestTheDemosFirstScreenTellsTheWholeStory(t *testing.T) {
	r, err := lint.Run(t.Context(), "../../testdata/port-9443.tar.gz", lint.Options{Checks: checks.All()})
	if err != nil {
		t.Fatal(err)
	}
	text := textOf(t, r, report.TextOptions{})
	rest := text
	for _, want := range []string{
		"port-9443.tar.gz: bundlegather bundle, OpenShift 4.5.0", "PROBABLE ROOT CAUSE", "haproxy holds port 9443",
		"Evidence", "control-plane/master-0/network/ss.txt:7", "What to do", "$ ssh core@master-0",
		"It explains\n    - ", "same pod)", "[workload/crash-loop]\n      - ", "Not checked: ",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", want, text)
		}
	}
	if lines := strings.Count(text, "\n"); lines > 40 || strings.Count(rest, "\n") != 1 {
		t.Errorf("%d lines, or more than one on what was not checked:\n%s", lines, text)
	}
	if strings.Contains(text, "\x1b") || !strings.Contains(textOf(t, r, report.TextOptions{Color: true}), "\x1b[1;31mPROBABLE") {
		t.Error("colour does not follow the option")
	}
}

func TestAnInconclusiveReportDoesNotReadAsHealthy(t *testing.T) {
	text := textOf(t, &lint.Report{Verdict: lint.Inconclusive, Incomplete: []string{"the archive is cut short"}}, report.TextOptions{})
	if lines := strings.Split(text, "\n"); lines[1] != "INCOMPLETE: the archive is cut short" || !strings.HasPrefix(lines[3], "INCONCLUSIVE: ") {
		t.Error(text)
	}
}

func TestALongCascadeIsCutUnlessVerbose(t *testing.T) {
	r := &lint.Report{Findings: []lint.Finding{{ID: "root", Severity: lint.Error, Summary: "the cause"}}}
	for _, id := range strings.Split("abcdefghijkl", "") {
		r.Findings = append(r.Findings, lint.Finding{ID: id, Severity: lint.Error, Summary: "a symptom", CausedBy: []string{"root"}})
	}
	short, long := textOf(t, r, report.TextOptions{}), textOf(t, r, report.TextOptions{Verbose: true})
	if strings.Count(short, "a symptom") != 8 || !strings.Contains(short, "and 4 more") || strings.Count(long, "a symptom") != 12 {
		t.Errorf("%s\n%s", short, long)
	}
}

func TestFindingNothingWithFewChecksDoesNotReadAsHealthy(t *testing.T) {
	r := &lint.Report{Verdict: lint.Clean, Checked: []string{"a/a"}, NotChecked: []lint.NotChecked{{Check: "a/b"}, {Check: "a/c"}}}
	if text := textOf(t, r, report.TextOptions{}); !strings.Contains(text, "does not mean healthy") {
		t.Error(text)
	}
}
