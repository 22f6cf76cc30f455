package runtime_test

import (
	"testing"

	"github.com/bundlelint/bundlelint/checks/internal/checktest"
	"github.com/bundlelint/bundlelint/checks/runtime"
)

func TestFixtures(t *testing.T) { checktest.Run(t, runtime.Checks()) }

func TestEveryVariantHasAFixture(t *testing.T) { checktest.RequireVariants(t, runtime.Checks()) }
