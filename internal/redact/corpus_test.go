package redact

import (
	"io"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// Every changed line counts, also those that do hold a secret. With -v it shows some.
func TestRealLogsLoseAtMostOneLineIn2000(t *testing.T) {
	bundles, _ := filepath.Glob("../../../shared/corpus/*/bundle*")
	if build, _ := debug.ReadBuildInfo(); len(bundles) == 0 || slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("needs ../shared/corpus, and is too slow for the race detector")
	}
	lines, changed := 0, 0
	for _, bundle := range bundles {
		must(archive.Walk(t.Context(), bundle, archive.Options{}, func(e archive.Entry) error {
			if content := layout.Classify(e.Path).Content; content != layout.Journal && !strings.Contains(filepath.Base(e.Path), ".log") {
				return nil
			}
			text := string(must(io.ReadAll(e.Body)))
			before, after := strings.Split(text, "\n"), strings.Split(Text(text), "\n")
			lines += len(before) - 1
			for i, line := range after {
				if line == before[i] {
					continue
				}
				if changed++; changed <= 100 {
					at := max(0, strings.Index(line, marker))
					t.Logf("%s:%d: %s%s", filepath.Base(e.Path), i+1, behind(line, at, 80), ahead(line, at, 40))
				}
			}
			return nil
		}))
	}
	if t.Logf("%d of %d lines changed", changed, lines); 2000*changed > lines {
		t.Error("that is too many")
	}
}
