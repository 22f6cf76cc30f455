// Package heap sets the pace of the garbage collector for programs through which much passes and in which little stays.
// The runtime's own, as much garbage as is live, collects constantly at first and doubles the peak on a large bundle.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Pace says how much garbage may gather for how much that is live. It runs straight from mark
// to mark, and in proportion beyond the last. The first mark is for an empty heap.
type Pace []struct{ LiveMiB, GarbageMiB int }

// Keep holds the program to the pace, unless the user has set one.
func (p Pace) Keep() {
	if os.Getenv("GOGC") == "" {
		p.set()
	}
}

// set runs again after each collection.
func (p Pace) set() {
	const smallest = 4 // the runtime takes a smaller heap for one of this size
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(int(sample[0].Value.Uint64()>>20), smallest)
	debug.SetGCPercent(100 * p.garbage(live) / live)
	runtime.AddCleanup(new(Pace), Pace.set, p)
}

func (p Pace) garbage(live int) int {
	for i, to := range p[1:] {
		if from := p[i]; live < to.LiveMiB {
			return from.GarbageMiB + (to.GarbageMiB-from.GarbageMiB)*(live-from.LiveMiB)/(to.LiveMiB-from.LiveMiB)
		}
	}
	last := p[len(p)-1]
	return live * last.GarbageMiB / last.LiveMiB
}
