package auth

import (
	"testing"

	"github.com/bundlelint/bundlelint/checks/internal/checktest"
)

func TestFixtures(t *testing.T) {
	checktest.Run(t, Checks())
	checktest.RequireVariants(t, Checks())
}

func TestUsersAreNotNamed(t *testing.T) { checktest.RequireHidden(t, Checks(), "hunter2") }
