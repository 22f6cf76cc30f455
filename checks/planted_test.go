package checks_test

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/checks/internal/checktest"
	"github.com/bundlelint/bundlelint/internal/archive/archivetest"
	"github.com/bundlelint/bundlelint/lint"
)

// A file in testdata/planted is a txtar archive that says how to break a real, healthy must-gather, in the steps of
// plant_steps_test.go. Its header lists the roots that the report must then have, as
// "check: words of the summary"; with none it must be silent, and with "general" alone
// it may have any findings but those of specific checks.
//
// Each is planted whole in the smallest must-gather. PLANTED=all also takes the other two, and
// plants the log lines alone and the cause's object alone, which takes some minutes.
func TestPlantedFaultsAreRankedFirst(t *testing.T) {
	build, ok := debug.ReadBuildInfo()
	if testing.Short() || ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("lints a real must-gather many times, which is too slow for -short and -race")
	}
	clusters, strengths := []string{"mg-4.8-aws"}, []string{"whole"}
	if os.Getenv("PLANTED") == "all" {
		clusters, strengths = append(clusters, "mg-4.8-vsphere", "mg-4.18-gcp"), append(strengths, "lines", "cause")
	}
	plants, _ := filepath.Glob("testdata/planted/*.plant")
	if len(plants) == 0 {
		t.Fatal("nothing to plant")
	}
	for _, cluster := range clusters {
		t.Run(cluster, func(t *testing.T) {
			healthy := readHealthy(t, cluster)
			for _, file := range plants {
				for _, strength := range strengths {
					plant(t, healthy, file, strength)
				}
			}
		})
	}
}

func plant(t *testing.T, healthy *mustGather, file, strength string) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	recipe := txtar.Parse(healthy.expand(text))
	want := slices.DeleteFunc(strings.Split(string(recipe.Comment), "\n"), func(line string) bool { return line == "" || line[0] == '#' })
	steps := slices.DeleteFunc(slices.Clone(recipe.Files), func(step txtar.File) bool { return !belongs(step, strength) })
	if strength != "whole" && (len(want) != 1 || len(steps) == 0 || len(steps) == len(recipe.Files)) {
		return
	}
	t.Run(strings.TrimSuffix(filepath.Base(file), ".plant")+"/"+strength, func(t *testing.T) {
		broken := healthy.clone()
		for _, step := range steps {
			broken.apply(t, step)
		}
		report, err := lintBytes(t, archivetest.Tar(t, broken.files))
		if err != nil {
			t.Fatal(err)
		}
		outline, _ := checktest.Outline(report)
		t.Log("\n" + strings.Join(outline, "\n"))
		if !hasRoots(report, want, strength == "whole") {
			t.Errorf("want the roots %q", want)
		}
	})
}

func belongs(step txtar.File, strength string) bool {
	verb, _, _ := strings.Cut(step.Name, " ")
	return strength == "whole" || strength == verb || strength == "lines" && (verb == "log" || verb == "journal")
}

func hasRoots(report *lint.Report, want []string, withWords bool) bool {
	if slices.Equal(want, []string{"general"}) {
		return len(report.Roots()) > 0 && !slices.ContainsFunc(checks.All(), func(check *lint.Check) bool {
			return !check.General && slices.ContainsFunc(report.Findings, func(f lint.Finding) bool { return f.Check == check.ID && f.Severity != lint.Info })
		})
	}
	return slices.EqualFunc(report.Roots(), want, func(f *lint.Finding, want string) bool {
		check, words, _ := strings.Cut(want, ": ")
		return f.Check == check && (!withWords || strings.Contains(f.Summary, words))
	})
}

func TestCascadesShowAsOneRoot(t *testing.T) {
	checktest.Run(t, checks.All())
}
