package documents

import (
	"io"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	sigsyaml "sigs.k8s.io/yaml"

	"github.com/bundlelint/bundlelint/internal/archive"
)

const corpusDir = "../../../../../shared/corpus"

func corpusBundles(tb testing.TB) []string {
	tb.Helper()
	bundles, err := filepath.Glob(filepath.Join(corpusDir, "*", "bundle*"))
	if err != nil || len(bundles) == 0 {
		tb.Skip("no corpus at " + corpusDir)
	}
	return bundles
}

// walkBundle visits the YAML and JSON files of a bundle.
func walkBundle(tb testing.TB, bundle string, visit func(name string, data []byte)) {
	tb.Helper()
	_, err := archive.Walk(tb.Context(), bundle, archive.Options{}, func(entry archive.Entry) error {
		if ext := path.Ext(entry.Path); ext != ".yaml" && ext != ".json" || strings.Contains(entry.Path, "!") {
			return nil
		}
		data, err := io.ReadAll(entry.Body)
		visit(entry.Path, data)
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
}

func TestCorpusAgreesWithLibrary(t *testing.T) {
	build, ok := debug.ReadBuildInfo()
	if testing.Short() || ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("reads the whole corpus with the YAML library, which is too slow for -short and -race")
	}
	for _, bundle := range corpusBundles(t) {
		t.Run(filepath.Base(filepath.Dir(bundle)), func(t *testing.T) {
			t.Parallel()
			files, objects := 0, 0
			walkBundle(t, bundle, func(name string, data []byte) {
				result, err := Split(data, Options{})
				if err != nil {
					if _, invalid := sigsyaml.YAMLToJSON(data); invalid == nil {
						t.Errorf("%s: %v", name, err)
					}
					t.Logf("%s: %v", name, err)
					return
				}
				for _, problem := range []error{
					checkAgainstLibrary(data, result), checkValues(data, result),
					checkKeyLines(data, result), checkSelection(data, result),
				} {
					if problem != nil {
						t.Errorf("%s: %v", name, problem)
					}
				}
				files, objects = files+1, objects+len(result.Documents)
			})
			if t.Logf("%d files, %d objects", files, objects); objects == 0 {
				t.Error("found no objects")
			}
		})
	}
}
