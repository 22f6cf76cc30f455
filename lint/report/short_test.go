package report_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/report"
	"github.com/bundlelint/bundlelint/lint/report/internal/reporttest"
)

// mustFit counts the rows of a terminal, on which a long command takes several.
func mustFit(t *testing.T, r *lint.Report) string {
	t.Helper()
	var text string
	for _, width := range []int{80, 140, 100} {
		text = write(t, r, report.Options{Format: "text", Text: report.TextOptions{Width: width}})
		lines, rows := strings.Split(strings.TrimSuffix(text, "\n"), "\n"), 0
		for _, line := range lines {
			rows += max((utf8.RuneCountInString(line)+width-1)/width, 1)
		}
		if rows > 100 || !strings.HasPrefix(lines[len(lines)-1], "Verdict: ") {
			t.Errorf("%d rows at a width of %d:\n%s", rows, width, text)
		}
	}
	// Of an update, five findings are in full.
	most := map[bool]int{true: 120, false: 320}[r.Readiness.Verdict == ""]
	if lines := strings.Count(write(t, r, report.Options{Format: "markdown"}), "\n"); lines > most {
		t.Errorf("%d lines are too many for a ticket", lines)
	}
	return squeezed(text)
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestLargeBrokenClustersFitTwoScreens(t *testing.T) {
	const n = 60
	for shape, want := range map[string][]string{
		"namespaces": {"59 more like it, in 59 namespaces (team-", "shown for pod team-kala/kala-0; for the others", "oc -n team-kala get secrets"},
		"quotas":     {"59 more like it, in 59 namespaces (team-", "shown for deployment team-0/web; for the others"},
		"bare-pods":  {"59 more like it, in 3 namespaces (batch-1: 20, batch-2: 20 and batch-0: 19)"},
		"replicas":   {"60 pods in namespace shop", "shown for pod shop/web-kala"},
		"dead-nodes": {"60 hosts", "shown for host worker-0"},
		"secrets":    {"warnings of workload/missing-config-ref", "does not exist"},
		"errors":     {"errors of workload/crash-loop", "table is corrupt"},
		"unreadable": {"57 more files did not give all their objects"},
		"mixed":      {"node/not-ready", "workload/crash-loop", "workload/missing-config-ref", "workload/quota-denied"},
	} {
		t.Run(shape, func(t *testing.T) {
			r := reporttest.Shape(t, shape, n, lint.Options{Checks: checks.All()})
			text := mustFit(t, r)
			mustHold(t, text, want...)
			if roots := r.Roots(); len(roots) > 0 {
				mustHold(t, text, roots[0].Summary, roots[0].Evidence[0].Text, string(roots[0].Steps[0].Command))
			}
			if strings.Contains(want[0], "like it") {
				for _, format := range []string{"markdown", "html"} {
					mustHold(t, write(t, r, report.Options{Format: format}), want[0])
				}
			} else if shape != "mixed" && strings.Contains(text, "like it") {
				t.Errorf("unlike faults were merged: %s", text)
			}
			mustKeepEverything(t, r)
		})
	}
}

func mustKeepEverything(t *testing.T, r *lint.Report) {
	t.Helper()
	for _, format := range []string{"text", "json", "junit", "sarif", "html"} {
		out := write(t, r, report.Options{Format: format, Text: report.TextOptions{Verbose: true}})
		if format == "text" {
			out = squeezed(out)
		}
		for _, f := range r.Findings {
			if sentence, _, _ := strings.Cut(f.Summary, ": "); !strings.Contains(out, sentence) {
				t.Fatalf("%s lacks %s: %s", format, f.ID, sentence)
			}
		}
	}
}

// overgrown returns a report in which every list is long, and so is every text. Each of its checks finds errors that nothing explains.
func overgrown(checks, each int) *lint.Report {
	r, long := &lint.Report{Verdict: lint.Problems}, strings.Repeat("it goes on and on, ", 9)
	add := func(check string, severity lint.Severity, course lint.Course, causes ...string) string {
		id := "F" + strconv.Itoa(len(r.Findings)+1)
		r.Findings = append(r.Findings, lint.Finding{
			ID: id, Check: check, Severity: severity, Course: course, CausedBy: causes, Summary: "it fails: " + long + id,
			Subjects: []lint.Subject{lint.Pod("shop", id)}, Evidence: []bundle.Evidence{{Path: "a.log", Text: long}},
			Steps: slices.Repeat([]lint.Step{{Text: long, Command: "oc get pods"}}, 3),
		})
		return id
	}
	for i := range checks * each {
		check := fmt.Sprintf("area/fault-%02d", i/each)
		root := add(check, lint.Error, "")
		for range 1 + 200/(1+i*i) {
			add("area/symptom", lint.Warning, "", root)
		}
		add(check+"-slow", lint.Warning, "")
		add(check+"-note", lint.Info, []lint.Course{"", lint.TooRecent, lint.Planned, lint.Recovered}[i%4])
		r.Incomplete, r.Cautions = append(r.Incomplete, root+" is damaged"), append(r.Cautions, "mind "+root)
		r.Unreadable = append(r.Unreadable, bundle.Fault{Path: root, Error: long})
		r.Progress = append(r.Progress, lint.HostProgress{Host: root, Reached: "stage " + strconv.Itoa(i%12)})
		r.Silenced, r.NotChecked = append(r.Silenced, lint.Silenced{Check: check}), append(r.NotChecked, lint.NotChecked{Check: check})
	}
	return r
}

func TestEveryListIsBoundedAndNoErrorGoesUncounted(t *testing.T) {
	for _, size := range [][2]int{{1, 150}, {190, 1}} {
		r := overgrown(size[0], size[1])
		text := mustFit(t, r)
		_, others, _ := strings.Cut(text, "OTHER FINDINGS")
		counted, _ := strconv.Atoi(regexp.MustCompile(`Not shown: (\d+) errors`).FindStringSubmatch(others)[1])
		if shown := strings.Count(others, " error: "); 1+shown+counted != size[0]*size[1] {
			t.Errorf("%d errors are shown and %d counted of %v:\n%s", 1+shown, counted, size, text)
		}
		r.Readiness = lint.Readiness{Verdict: lint.NotReady, Unchecked: r.Cautions[:40]}
		for i, f := range r.Roots() {
			f.Hindrance = []lint.Hindrance{lint.Blocks, lint.Stalls, lint.Endangers}[i%3]
		}
		mustFit(t, r)
	}
}

func TestSixtyFaultsAreAllNamed(t *testing.T) {
	r := &lint.Report{Findings: overgrown(60, 1).Findings}
	text := mustFit(t, r)
	for i := range 60 {
		if check := regexp.MustCompile(fmt.Sprintf(`area/fault-%02d[^-]`, i)); !check.MatchString(text) {
			t.Errorf("no %s in %s", check, text)
		}
	}
}

func TestHostsThatGotEquallyFarAreOneLine(t *testing.T) {
	r := &lint.Report{Progress: []lint.HostProgress{{Host: "bootstrap", Reached: "the end"}}}
	for i := range 250 {
		r.Progress = append(r.Progress, lint.HostProgress{Host: fmt.Sprint("worker-", i), Reached: "Ignition", Next: "the kubelet"})
	}
	mustHold(t, mustFit(t, r), "bootstrap the end", "250 hosts Ignition; not reached: the kubelet (worker-0, worker-1, worker-2 and 247 more)")
}
