package mustgather

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/internal/testcase"
)

func TestSince(t *testing.T) {
	now := time.Date(2024, 5, 1, 10, 0, 0, 0, time.UTC)
	type setting struct {
		Env   map[string]string
		Since time.Time
		Error string
	}
	testcase.Run(t, "since.yaml", func(t *testing.T, c setting) {
		got, err := Since(func(key string) string { return c.Env[key] }, now)
		if !got.Equal(c.Since) || (err != nil) != (c.Error != "") || !strings.Contains(fmt.Sprint(err), c.Error) {
			t.Errorf("got %v, %v", got, err)
		}
	})
}

func TestRoomStaysWithinOcsLimits(t *testing.T) {
	const size = 120 << 30
	for percent := range int64(100) {
		used := size * percent / 100
		got := room(used, size-used)
		// Twice, for the spool.
		if peak := 2 * got; peak > size*30/100 || peak > size-used || percent < 70 && used+peak > size*70/100 || got < 32<<20 {
			t.Errorf("%d%% full: room for %d bytes", percent, got)
		}
	}
	if got := room(size, 0); got == 0 {
		t.Error("a full disk has no limit")
	}
	if got := MaxSize(filepath.Join(t.TempDir(), "not", "yet")); runtime.GOOS == "linux" && got <= 0 {
		t.Errorf("a real disk has room for %d bytes", got)
	}
}

func TestExplainKeepsWhatThereIs(t *testing.T) {
	dir := t.TempDir()
	for _, cause := range []string{"no answer from https://me:s3cr3tpass@proxy.example", "a later failure"} {
		if err := Explain(dir, errors.New(cause)); err != nil {
			t.Fatal(err)
		}
	}
	report, _ := os.ReadFile(filepath.Join(dir, "report.txt"))
	version, _ := os.ReadFile(filepath.Join(dir, "version"))
	if !strings.Contains(string(report), "no answer") || strings.Contains(string(report), "s3cr3tpass") || !strings.HasPrefix(string(version), "bundlegather\n") {
		t.Errorf("report %q, version %q", report, version)
	}
}
