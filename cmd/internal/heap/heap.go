// Package heap sets the pace of the garbage collector for programs through which much passes and in which little stays.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const piece = 1 << 20

// Tune lets garbage reach so many MiB or a percentage of the live heap, whichever is more. The default,
// as much again as is live, collects constantly at first and doubles the peak on a large bundle.
func Tune(mebibytes, percent int) {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(-1) // or the ballast itself would start a collection
	b := &ballast{floor: mebibytes * 100 / percent}
	// In pieces, since one that starts in memory that was used before is cleared whole.
	for range b.floor {
		b.pieces = append(b.pieces, make([]byte, piece))
	}
	debug.SetGCPercent(percent)
	b.trimLater()
}

// ballast makes up the live heap to a floor, and only ever shrinks. It is never touched, so it takes no memory.
type ballast struct {
	pieces [][]byte
	floor  int
}

// trimLater waits for the next collection, and holds the ballast until then.
func (b *ballast) trimLater() { runtime.AddCleanup(new(*ballast), (*ballast).trim, b) }

func (b *ballast) trim() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	excess := min(max(int(live[0].Value.Uint64()/piece)-b.floor, 0), len(b.pieces))
	clear(b.pieces[:excess])
	if b.pieces = b.pieces[excess:]; len(b.pieces) > 0 {
		b.trimLater()
	}
}
