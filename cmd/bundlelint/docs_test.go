package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"
)

var (
	// fencedBlock takes the paragraph before a block, its language and its body.
	fencedBlock = regexp.MustCompile("(?m)(.*)\n\n```(\\w*)\n((?s:.*?))^```$")
	namesFile   = regexp.MustCompile("`([\\w./-]+\\.\\w+)`:$")
)

// The files of a guide are the blocks that follow a file's name. In a console
// block, each line below a command must be in the command's output.
func TestExamplesOfTheGuides(t *testing.T) {
	for guide, commands := range map[string]int{"rules.md": 3, "reports.md": 2, "exploring.md": 3, "fleets.md": 3} {
		t.Run(guide, func(t *testing.T) {
			page, demo := readFile(t, "../../docs/"+guide), readFile(t, demoBundle)
			t.Chdir(t.TempDir())
			writeFile(t, "testdata/port-9443.tar.gz", demo)
			ran := 0
			for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
				if name := namesFile.FindStringSubmatch(block[1]); block[2] == "console" {
					ran += runSession(t, block[3])
				} else if name != nil {
					writeFile(t, name[1], block[3])
				}
			}
			if ran < commands {
				t.Errorf("found %d commands, want at least %d", ran, commands)
			}
		})
	}
}

func runSession(t *testing.T, session string) (commands int) {
	var output strings.Builder
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for line := range strings.Lines(session) {
		if args, ok := strings.CutPrefix(line, "$ bundlelint "); ok {
			output.Reset()
			run(strings.Fields(strings.ReplaceAll(args, "'", "")), terminal{out: &output, err: &output})
			commands++
		} else if !strings.Contains(squeeze(output.String()), squeeze(line)) {
			t.Errorf("no %q in:\n%s", line, &output)
		}
	}
	return commands
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestPageOfChecksIsCurrent(t *testing.T) {
	var want strings.Builder
	if status := run([]string{"checks", "-o", "markdown"}, terminal{out: &want, err: &want}); status != exitClean {
		t.Fatal(want.String())
	}
	if diff := cmp.Diff(readFile(t, "../../docs/checks.md"), want.String()); diff != "" {
		t.Errorf("docs/checks.md is stale; run `make docs`:\n%s", diff)
	}
}

func TestGuideHasEveryFlagAndLimit(t *testing.T) {
	newLintCommand(terminal{}).LocalFlags().VisitAll(func(flag *pflag.Flag) {
		guide, want := "docs/reports.md", "--"+flag.Name
		if strings.HasPrefix(flag.Name, "max-") {
			guide, want = "docs/inputs.md", "| `"+want+"` | "+flag.DefValue+" |"
		} else if slices.Contains([]string{"jobs", "shard", "bundles-from", "isolate", "timeout", "dest-file"}, flag.Name) {
			guide = "docs/fleets.md"
		}
		if !strings.Contains(readFile(t, "../../"+guide), want) {
			t.Errorf("%s lacks %s", guide, want)
		}
	})
}
