// Package heap sets the pace of the garbage collector for programs through which much passes and in which little stays.
package heap

import (
	"os"
	"runtime/debug"
)

// Tune lets garbage reach 48 MiB plus a percentage of the live heap. The default,
// as much again as is live, collects constantly at first and doubles the peak on a large bundle.
// The caller keeps the ballast alive: it counts as live heap but is never touched, so it takes no memory.
func Tune(percent int) (ballast [][]byte) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(-1) // or the ballast itself would start a collection
		// In pieces, since one that starts in memory that was used before is cleared whole.
		for range 48 * 100 / percent {
			ballast = append(ballast, make([]byte, 1<<20))
		}
		debug.SetGCPercent(percent)
	}
	return ballast
}
