package testcase

import (
	"os"
	"path/filepath"
	"testing"

	"sigs.k8s.io/yaml"
)

// Run reads a YAML map of names to cases from testdata/, and runs each as a subtest.
func Run[Case any](t *testing.T, file string, test func(*testing.T, Case)) {
	t.Helper()
	var cases map[string]Case
	data, err := os.ReadFile(filepath.Join("testdata", file))
	if err == nil {
		err = yaml.UnmarshalStrict(data, &cases)
	}
	if err != nil || len(cases) == 0 {
		t.Fatalf("%s has no cases: %v", file, err)
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { test(t, c) })
	}
}
