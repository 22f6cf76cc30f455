// Package testcase reads the tables of tests from YAML files.
package testcase

import (
	"os"
	"path/filepath"
	"testing"

	"sigs.k8s.io/yaml"
)

// Load decodes a file in the package's testdata directory. An unknown field or an empty table fails the test.
func Load[Case any](tb testing.TB, name string) []Case {
	tb.Helper()
	var cases []Case
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err == nil {
		err = yaml.UnmarshalStrict(data, &cases)
	}
	if err != nil || len(cases) == 0 {
		tb.Fatalf("%s has no cases: %v", name, err)
	}
	return cases
}
