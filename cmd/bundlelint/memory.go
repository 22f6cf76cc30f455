package main

import (
	"os"
	"runtime/debug"
)

// tuneCollector lets garbage reach 48 MiB plus a fifth of the live heap. The default,
// as much again as is live, collects constantly at first and doubles the peak on a large bundle.
// The caller keeps the ballast alive: it counts as live heap but is never touched, so it takes no memory.
func tuneCollector() (ballast []byte) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(-1) // or the ballast itself would start a collection
		ballast = make([]byte, 240<<20)
		debug.SetGCPercent(20)
	}
	return ballast
}
