package anonymize

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// The fixtures of the checks show whether one reads something that a pseudonym does not keep. There are
// too many for every run, so FIXTURES gives a pattern for their area and check, such as dns/* or */*.
func TestFixturesKeepTheirDiagnosis(t *testing.T) {
	fixtures, _ := filepath.Glob("../../../checks/*/testdata/*/*.txtar")
	more, _ := filepath.Glob("../../../checks/testdata/*/*.txtar")
	for _, fixture := range append(fixtures, more...) {
		name := strings.Replace(strings.TrimPrefix(filepath.ToSlash(fixture), "../../../checks/"), "/testdata/", "/", 1)
		if wanted, _ := filepath.Match(cmp.Or(os.Getenv("FIXTURES"), "dns/missing-local-nameserver")+"/*", name); !wanted {
			continue
		}
		t.Run(name, func(t *testing.T) {
			files, err := txtar.ParseFile(fixture)
			if err != nil {
				t.Fatal(err)
			}
			for i, file := range files.Files {
				files.Files[i].Data = []byte(strings.NewReplacer("~~ ", "-- ", " ~~", " --").Replace(string(file.Data)))
			}
			dir := t.TempDir()
			if err := txtar.Write(files, dir); err != nil {
				t.Fatal(err)
			}
			anonymizedAlike(t, dir)
		})
	}
}
