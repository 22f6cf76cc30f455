package fields_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bundlelint/bundlelint/internal/fields"
	"github.com/bundlelint/bundlelint/internal/testcase"
)

func TestSince(t *testing.T) {
	testcase.Run(t, "since.yaml", func(t *testing.T, c struct {
		Kind     string
		Old, New map[string]any
		Want     []fields.Change
	}) {
		if diff := cmp.Diff(c.Want, fields.Of(c.Kind, c.New).Since(fields.Of(c.Kind, c.Old))); diff != "" {
			t.Error(diff)
		}
	})
}
