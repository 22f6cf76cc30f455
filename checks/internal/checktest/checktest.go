// Package checktest runs checks against fixtures.
//
// A fixture is a txtar file: a small bundle, below a header that says what the
// report must be. An area keeps the fixtures of "area/name" in testdata/name/.
//
//	# Lines like this one say what the fixture shows.
//	error confirmed dns/missing-local-nameserver: words of the summary
//	  error likely dns/api-int-unresolvable: indented beneath its cause
//	not-checked dns/no-resolver: words of the reason
//	variant dns/api-int-unresolvable: name of a finding's variant
//	caution: words of a caution
//	verdict: inconclusive
//	undecided: words of a question or its command
//	read 2-9: what those lines were taken for
//	cites 7: words of the evidence on that line
//	progress master-0: words of the milestone
//	plan 4.17: is not-ready (asks about that update, or with "next" about the default one)
//	-- bootstrap/network/resolv.conf --
//	nameserver 10.0.0.1
//
// The findings must be exactly those listed, in that order. A header without any is a near miss.
// Since journalctl's markers look like txtar's, a fixture writes them as "~~ Reboot ~~".
package checktest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/bundlelint/bundlelint/lint"
)

// Run verifies the checks' rules, then lints every fixture below testdata with the checks, and compares.
func Run(t *testing.T, checks []*lint.Check) {
	t.Helper()
	files, _ := filepath.Glob("testdata/*/*.txtar")
	if len(files) == 0 {
		t.Fatal("no fixtures in testdata/*/")
	}
	for _, check := range checks {
		if check.Verify == nil {
			continue
		}
		if err := check.Verify(); err != nil {
			t.Fatal(err)
		}
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(file), "testdata/"), ".txtar"), func(t *testing.T) {
			t.Parallel()
			report, header := Lint(t, file, checks)
			compare(t, report, header)
		})
	}
}

// RequireVariants fails the test for each variant that no fixture below testdata expects.
func RequireVariants(t *testing.T, checks []*lint.Check) {
	t.Helper()
	files, _ := filepath.Glob("testdata/*/*.txtar")
	var headers []string
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		headers = append(headers, strings.Split(string(archive.Comment), "\n")...)
	}
	for _, check := range checks {
		if check.Variants == nil {
			continue
		}
		for _, v := range check.Variants() {
			if want := fmt.Sprintf("variant %s: %s", check.ID, v.Name); v.Name != "" && !slices.Contains(headers, want) {
				t.Errorf("no fixture expects %q", want)
			}
		}
	}
}

// RequireHidden fails the test if a text is in the report on any fixture below testdata that holds it, or if none holds it.
func RequireHidden(t *testing.T, checks []*lint.Check, secret string) {
	t.Helper()
	files, _ := filepath.Glob("testdata/*/*.txtar")
	files = slices.DeleteFunc(files, func(file string) bool {
		data, err := os.ReadFile(file)
		return err == nil && !strings.Contains(string(data), secret)
	})
	if len(files) == 0 {
		t.Fatalf("no fixture holds %q", secret)
	}
	for _, file := range files {
		report, _ := Lint(t, file, checks)
		if text, err := json.Marshal(report); err != nil || strings.Contains(string(text), secret) {
			t.Errorf("%s: the report holds %q: %s (%v)", file, secret, text, err)
		}
	}
}

// Lint returns the report on one fixture, and the lines of its header. It fails
// the test for a check that broke and for a finding that lacks one of its parts.
func Lint(t *testing.T, fixture string, checks []*lint.Check) (*lint.Report, []string) {
	t.Helper()
	dir, comment := Unpack(t, fixture)
	report, err := lint.Run(t.Context(), dir, lint.Options{Checks: checks, Plan: planIn(string(comment))})
	if err != nil {
		t.Fatal(err)
	}
	for _, fault := range report.Unreadable {
		t.Errorf("%s is unreadable: %s", fault.Path, fault.Error)
	}
	for _, skipped := range report.NotChecked {
		if strings.HasPrefix(skipped.Reason, "the check failed") {
			t.Errorf("%s: %s", skipped.Check, skipped.Reason)
		}
	}
	for _, finding := range report.Findings {
		verifyParts(t, finding, dir)
	}
	var header []string
	for line := range strings.SplitSeq(string(comment), "\n") {
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") {
			header = append(header, line)
		}
	}
	return report, header
}

// Unpack writes a fixture's files into a new directory, and returns that and the text above them.
func Unpack(t *testing.T, fixture string) (dir string, comment []byte) {
	t.Helper()
	archive, err := txtar.ParseFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	markers := strings.NewReplacer("~~ ", "-- ", " ~~", " --")
	for i, file := range archive.Files {
		archive.Files[i].Data = []byte(markers.Replace(string(file.Data)))
	}
	dir = t.TempDir()
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	return dir, archive.Comment
}

func planIn(header string) *lint.Plan {
	_, rest, planned := strings.Cut("\n"+header, "\nplan ")
	if !planned {
		return nil
	}
	to, _, _ := strings.Cut(rest, ":")
	return &lint.Plan{To: strings.TrimPrefix(to, "next")}
}

func verifyParts(t *testing.T, f lint.Finding, dir string) {
	t.Helper()
	if !slices.ContainsFunc(f.Steps, func(s lint.Step) bool { return s.Command != "" }) && f.Severity != lint.Info {
		t.Errorf("%s has no command to run", f.Check)
	}
	if len(f.Evidence) == 0 && f.Severity != lint.Info {
		t.Errorf("%s has no evidence", f.Check)
	}
	if strings.Contains(f.Summary+f.Remedy, "%!") {
		t.Errorf("%s has a formatting mistake: %s\n%s", f.Check, f.Summary, f.Remedy)
	}
	for _, e := range f.Evidence {
		data, err := os.ReadFile(filepath.Join(dir, e.Path))
		if err != nil || e.Line > strings.Count(string(data), "\n") {
			t.Errorf("%s cites %s:%d, which is not in the bundle", f.Check, e.Path, e.Line)
		}
	}
}

func compare(t *testing.T, report *lint.Report, header []string) {
	t.Helper()
	findings, others := Outline(report)
	var wantFindings []string
	for _, want := range header {
		if word, _, _ := strings.Cut(strings.TrimSpace(want), " "); slices.Contains([]string{"error", "warning", "info"}, word) {
			wantFindings = append(wantFindings, want)
		} else if !slices.ContainsFunc(others, func(got string) bool { return fits(got, want) }) {
			t.Errorf("want %q among:\n%s", want, strings.Join(others, "\n"))
		}
	}
	if !slices.EqualFunc(findings, wantFindings, fits) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(findings, "\n"), strings.Join(wantFindings, "\n"))
	}
}

// fits compares the part before the colon exactly, and looks for the rest.
func fits(got, want string) bool {
	gotHead, gotText, _ := strings.Cut(got, ":")
	wantHead, wantText, _ := strings.Cut(want, ":")
	return gotHead == wantHead && strings.Contains(gotText, strings.TrimSpace(wantText))
}

// Outline writes a report in the form of a fixture's header.
func Outline(report *lint.Report) (findings, others []string) {
	depth := map[string]int{}
	for _, f := range report.Findings {
		if len(f.CausedBy) > 0 {
			depth[f.ID] = depth[f.CausedBy[0]] + 1
		}
		others = append(others, fmt.Sprintf("variant %s: %s", f.Check, f.Variant))
		findings = append(findings, fmt.Sprintf("%s%s %s %s: %s", strings.Repeat("  ", depth[f.ID]), f.Severity, f.Confidence, f.Check, f.Summary))
	}
	for _, skipped := range report.NotChecked {
		others = append(others, fmt.Sprintf("not-checked %s: %s", skipped.Check, skipped.Reason))
	}
	if r := report.Readiness; r.Verdict != "" {
		others = append(others, fmt.Sprintf("plan %s: is %s", r.To, r.Verdict), fmt.Sprintf("plan next: is %s", r.Verdict))
	}
	others = append(others, "verdict: "+string(report.Verdict))
	for _, q := range report.Undecided {
		others = append(others, fmt.Sprintf("undecided: %s; %s", q.Text, q.Command))
	}
	for _, p := range report.Input {
		others = append(others, fmt.Sprintf("read %d-%d: %s", p.Line, p.LastLine, p.ReadAs))
	}
	for _, f := range report.Findings {
		for _, e := range f.Evidence {
			others = append(others, fmt.Sprintf("cites %d: %s", e.Line, e.Text))
		}
	}
	for _, caution := range report.Cautions {
		others = append(others, "caution: "+caution)
	}
	for _, p := range report.Progress {
		others = append(others, fmt.Sprintf("progress %s: %s; next: %s", p.Host, p.Reached, p.Next))
	}
	return findings, others
}
