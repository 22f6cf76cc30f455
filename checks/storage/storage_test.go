package storage

import (
	"testing"

	"github.com/bundlelint/bundlelint/checks/internal/checktest"
)

func TestFixtures(t *testing.T) { checktest.Run(t, Checks()) }

func TestTheFixFitsTheError(t *testing.T) {
	for text, want := range map[string]string{
		"exactly one storage type should be configured at the same time, got 2: [S3 PVC]": "several-types",
		"storage backend not configured":                         "not-configured",
		`persistentvolumeclaim "images" not found`:               "no-volume",
		"PVC images does not contain the necessary access modes": "not-shared",
		"filesystem: mkdir /registry/docker: permission denied":  "not-writable",
		"Swift authentication failed: Operation forbidden":       "other",
	} {
		if got := variantOf(text); got != want || fixFor(got).Text == "" {
			t.Errorf("got %s with the fix %q, want %s for %s", got, fixFor(got).Text, want, text)
		}
	}
}
