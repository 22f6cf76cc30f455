package controlplane

import (
	"testing"

	"github.com/bundlelint/bundlelint/checks/internal/checktest"
)

func TestFixtures(t *testing.T) { checktest.Run(t, Checks()) }

func TestEveryVariantHasAFixture(t *testing.T) { checktest.RequireVariants(t, Checks()) }
