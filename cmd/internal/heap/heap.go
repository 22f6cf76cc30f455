// Package heap sets the pace of the garbage collector for programs through which much passes and in which little stays.
package heap

import (
	"os"
	"runtime/debug"
)

// Tune lets garbage reach 48 MiB plus a percentage of the live heap. The default,
// as much again as is live, collects constantly at first and doubles the peak on a large bundle.
// The caller keeps the ballast alive: it counts as live heap but is never touched, so it takes no memory.
func Tune(percent int) (ballast []byte) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(-1) // or the ballast itself would start a collection
		ballast = make([]byte, 48<<20/percent*100)
		debug.SetGCPercent(percent)
	}
	return ballast
}
