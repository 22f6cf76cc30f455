//go:build e2e

package e2e

import "testing"

func TestChanges(t *testing.T) { runScripts(t, "changes") }
