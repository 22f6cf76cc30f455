//go:build e2e

package e2e

import "testing"

// The lab's logs remember every fault, so the test of the healthy lab is in the file that runs first.
func TestBasics(t *testing.T) { runScripts(t, "basics") }
