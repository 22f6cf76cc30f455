package install

import (
	"testing"

	"github.com/bundlelint/bundlelint/checks/internal/checktest"
)

func TestFixtures(t *testing.T) {
	checktest.Run(t, Checks())
	checktest.RequireVariants(t, Checks())
}

func TestRejectedValuesKeepTheirSecrets(t *testing.T) {
	checktest.RequireHidden(t, Checks(), "hunter2")
}
