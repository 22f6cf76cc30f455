package cloud

import (
	"testing"

	"github.com/bundlelint/bundlelint/checks/internal/checktest"
)

func TestFixtures(t *testing.T) {
	checktest.Run(t, Checks())
	checktest.RequireVariants(t, Checks())
}
