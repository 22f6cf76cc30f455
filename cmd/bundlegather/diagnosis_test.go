package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const demo = "../../testdata/port-9443.tar.gz"

func TestCauseIsPrintedLastAndSaved(t *testing.T) {
	dir := t.TempDir()
	for _, stem := range []string{filepath.Join(dir, "report"), filepath.Join(dir, "missing", "report")} {
		var out strings.Builder
		if err := diagnose(t.Context(), demo, stem, &out); err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(strings.TrimSpace(out.String()), "\n")
		if last := lines[len(lines)-1]; !strings.HasPrefix(last, "Verdict: problems. Probable root cause: ") || !strings.Contains(last, "9443") {
			t.Errorf("the last line is %q", last)
		}
		if strings.Contains(stem, "missing") != strings.Contains(out.String(), "could not be saved") {
			t.Errorf("saving to %s printed\n%s", stem, &out)
		}
	}
	for _, name := range []string{"report.txt", "report.json", "report.html"} {
		if content, err := os.ReadFile(filepath.Join(dir, name)); !strings.Contains(string(content), "9443") {
			t.Errorf("%s lacks the port: %v", name, err)
		}
	}
}

func TestDiagnosisEndsWithItsContextWhileOutputIsBlocked(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	reader, out := io.Pipe()
	defer reader.Close()
	go func() {
		_, _ = reader.Read(make([]byte, 1)) // the report has begun
		cancel()
	}()
	if err := diagnose(ctx, demo, filepath.Join(t.TempDir(), "report"), out); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
