package installdir

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bundlelint/bundlelint/internal/testcase"

	"github.com/google/go-cmp/cmp"
)

func TestEachGeneration(t *testing.T) {
	type generation struct {
		Files map[string]string
		Want  Dir
	}
	testcase.Run(t, "generations.yaml", func(t *testing.T, tc generation) {
		dir := filepath.Join(t.TempDir(), "odd [name]")
		if err := os.MkdirAll(filepath.Join(dir, ".clusterapi_output"), 0o700); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(dir); err == nil {
			t.Error("an empty directory passes for an install directory")
		}
		for file, content := range tc.Files {
			if err := os.WriteFile(filepath.Join(dir, file), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		got, err := Read(dir)
		if diff := cmp.Diff(tc.Want, got); err != nil || diff != "" {
			t.Errorf("%v\n%s", err, diff)
		}
	})
}
