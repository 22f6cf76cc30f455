package checks_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/checks/internal/checktest"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
)

func TestChecksAreWellFormed(t *testing.T) {
	all := checks.All()
	id := regexp.MustCompile(`^[a-z]+/[a-z0-9-]+$`)
	for i, check := range all {
		if !id.MatchString(check.ID) || i > 0 && all[i-1].ID == check.ID {
			t.Errorf("%q is malformed or used twice", check.ID)
		}
		if check.Title == "" || check.Doc == "" || check.Layer == 0 || check.Run == nil {
			t.Errorf("%s lacks a title, documentation, a layer or a function", check.ID)
		}
		if len(check.Needs) == 0 && !strings.HasPrefix(check.ID, "bundle/") {
			t.Errorf("%s does not say what it needs, so it would pass on any input", check.ID)
		}
		for _, pattern := range check.Patterns {
			if err := pattern.Validate(); err != nil {
				t.Errorf("%s: %v", check.ID, err)
			}
		}
	}
}

func TestNoCheckNamesAnother(t *testing.T) {
	all := checks.All()
	for _, check := range all {
		if len(check.Causes)+len(check.SymptomOf) > 0 {
			t.Errorf("%s declares effects, and should say what it breaks", check.ID)
		}
	}
	sources, _ := filepath.Glob("*/*.*")
	shared, _ := filepath.Glob("internal/request/*.go")
	for _, path := range append(sources, shared...) {
		text, err := os.ReadFile(path)
		named := sift.Where(all, func(c *lint.Check) bool { return strings.Contains(string(text), c.ID) })
		declared := len(regexp.MustCompile(`(?m)^(?:- )?id: |\bID(?::| ==) +"|Finder\("`).FindAll(text, -1))
		if err != nil || len(named) > declared && !strings.HasSuffix(path, "_test.go") {
			t.Errorf("%s names %d checks and declares %d: %v", path, len(named), declared, err)
		}
	}
}

func TestEveryCheckHasAFixtureThatFiresAndANearMiss(t *testing.T) {
	for _, check := range checks.All() {
		t.Run(check.ID, func(t *testing.T) {
			t.Parallel()
			_, name, _ := strings.Cut(check.ID, "/")
			fixtures, _ := filepath.Glob(filepath.Join("*", "testdata", name, "*.txtar"))
			var fires, silent bool
			for _, fixture := range fixtures {
				report, _ := checktest.Lint(t, fixture, []*lint.Check{check})
				fired := slices.ContainsFunc(report.Findings, func(f lint.Finding) bool {
					return f.Remedy != "" && (f.Severity != lint.Info || strings.HasPrefix(f.Check, "bundle/"))
				})
				// A check that did not run has not shown that it can stay silent.
				fires, silent = fires || fired, silent || !fired && len(report.NotChecked) == 0
			}
			if !fires || !silent {
				t.Errorf("of %d fixtures, one fires: %t; one is checked and silent: %t", len(fixtures), fires, silent)
			}
		})
	}
}
