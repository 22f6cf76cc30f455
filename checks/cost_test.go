//go:build unix

package checks_test

import (
	"os"
	"runtime"
	"syscall"
	"testing"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// BenchmarkCostOfEdits reads BUNDLE in turn with and without what suspects need, which is all that they cost a healthy one.
func BenchmarkCostOfEdits(b *testing.B) {
	path := os.Getenv("BUNDLE")
	if path == "" {
		b.Skip("BUNDLE must name a healthy bundle")
	}
	var opts bundle.Options
	for _, check := range checks.All() {
		opts.Kinds, opts.Patterns = append(opts.Kinds, check.Kinds...), append(opts.Patterns, check.Patterns...)
	}
	var cpu, heap [2]float64
	for b.Loop() {
		for i := range 2 {
			opts.Edits = i == 1
			start := cpuTime(b)
			facts, err := bundle.Open(b.Context(), path, opts)
			if err != nil {
				b.Fatal(err)
			}
			cpu[i] += cpuTime(b) - start
			heap[i] += liveHeap()
			runtime.KeepAlive(facts)
			runtime.GC()
		}
	}
	b.ReportMetric(cpu[1]/cpu[0], "cpu-ratio")
	b.ReportMetric(heap[1]/heap[0], "heap-ratio")
}

func cpuTime(b *testing.B) float64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return float64(usage.Utime.Nano() + usage.Stime.Nano())
}

func liveHeap() float64 {
	// The second collection empties the pools.
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
