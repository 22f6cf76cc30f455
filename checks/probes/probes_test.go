package probes

import (
	"testing"

	"github.com/bundlelint/bundlelint/checks/internal/checktest"
)

func TestFixtures(t *testing.T) { checktest.Run(t, Checks()) }
