package monitoring

import (
	"testing"

	"github.com/bundlelint/bundlelint/checks/internal/checktest"
)

func TestEveryVariantHasAFixture(t *testing.T) { checktest.RequireVariants(t, Checks()) }

func TestFixtures(t *testing.T) { checktest.Run(t, Checks()) }
