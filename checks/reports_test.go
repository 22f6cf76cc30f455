package checks_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"

	"sigs.k8s.io/yaml"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/checks/internal/checktest"
	"github.com/bundlelint/bundlelint/lint"
)

// outcome is what a user with a rebuilt report's problem gets from the first root.
type outcome string

const (
	namedCause     outcome = "cause"
	namedComponent outcome = "component"
	misled         outcome = "misled"
	saidNothing    outcome = "nothing"
)

var outcomes = []outcome{namedCause, namedComponent, misled, saidNothing}

// rebuilt is the header of a file in testdata/reports, whose README describes it.
type rebuilt struct {
	Source, Batch, Cause string
	Want                 struct {
		Check     string
		Says, Fix []string
	}
	FirstTry outcome `json:"first_try"`
	Now      outcome
}

// judge cannot tell whether a specific check that is not the wanted one helps or misleads, so there the label decides.
func (r rebuilt) judge(report *lint.Report, all []*lint.Check) outcome {
	roots := report.Roots()
	if len(roots) == 0 {
		return saidNothing
	}
	first := roots[0]
	lacks := func(text string, parts []string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(text, part) })
	}
	general := slices.ContainsFunc(all, func(c *lint.Check) bool { return c.ID == first.Check && c.General })
	switch {
	case first.Check == r.Want.Check && !lacks(first.Summary, r.Want.Says) && !lacks(first.Remedy, r.Want.Fix):
		return namedCause
	case r.Now == namedComponent, general && r.Now != misled:
		return namedComponent
	}
	return misled
}

// TestReports holds each rebuilt report to its recorded outcome. With ACCURACY set, it prints the counts.
func TestReports(t *testing.T) {
	files, _ := filepath.Glob("../testdata/reports/*.txtar")
	all, firstTry, today := checks.All(), tally{}, tally{}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar"), func(t *testing.T) {
			dir, header := checktest.Unpack(t, file)
			var r rebuilt
			if err := yaml.UnmarshalStrict(header, &r); err != nil {
				t.Fatal(err)
			}
			if !strings.HasPrefix(r.Source, "http") || r.Batch == "" || r.Cause == "" || !slices.Contains(outcomes, r.FirstTry) {
				t.Error("the header needs source, batch, cause and first_try")
			}
			report, err := lint.Run(t.Context(), dir, lint.Options{Checks: all})
			if err != nil {
				t.Fatal(err)
			}
			if roots := report.Roots(); len(roots) > 0 {
				t.Logf("%s: %s\n%s", roots[0].Check, roots[0].Summary, roots[0].Remedy)
			}
			got := r.judge(report, all)
			if want := cmp.Or(r.Now, namedCause); got != want {
				t.Errorf("the outcome is %q, and the header says %q", got, want)
			}
			firstTry.add(r.Batch, r.FirstTry)
			today.add(r.Batch, got)
		})
	}
	if os.Getenv("ACCURACY") != "" {
		firstTry.print(t, "At first try, as recorded")
		today.print(t, "Today, after work on them")
	}
}

// tally counts outcomes by batch.
type tally map[string]map[outcome]int

func (c tally) add(batch string, o outcome) {
	for _, row := range []string{batch, "All"} {
		if c[row] == nil {
			c[row] = map[outcome]int{}
		}
		c[row][o]++
	}
}

func (c tally) print(t *testing.T, title string) {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s\tReports\tCause and fix\tOnly the component\tMisled\tSaid nothing\n", title)
	for _, batch := range slices.Sorted(maps.Keys(c)) {
		cells, total := "", 0
		for _, o := range outcomes {
			cells, total = fmt.Sprintf("%s\t%d", cells, c[batch][o]), total+c[batch][o]
		}
		fmt.Fprintf(table, "%s\t%d%s\n", batch, total, cells)
	}
	fmt.Fprintln(table)
	if err := table.Flush(); err != nil {
		t.Error(err)
	}
}
