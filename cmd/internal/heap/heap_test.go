package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"
)

// settledGoal is the heap at which the next collection is due, in MiB, once the ballast has been trimmed.
func settledGoal(atMost int) (goal int) {
	for range 500 {
		runtime.GC()
		sample := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}}
		metrics.Read(sample)
		if goal = int(sample[0].Value.Uint64() / piece); goal <= atMost {
			break
		}
		time.Sleep(10 * time.Millisecond) // cleanups run beside the test
	}
	return goal
}

func TestTheBallastMakesWayForWhatIsLive(t *testing.T) {
	t.Setenv("GOGC", "")
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	Tune(10, 25)
	var live [][]byte
	// A floor of 40 MiB and a quarter, until more than that is live.
	for _, step := range []struct{ live, goal int }{{0, 50}, {20, 50}, {80, 100}} {
		for len(live) < step.live {
			live = append(live, make([]byte, piece))
		}
		if got := settledGoal(step.goal + 4); got < step.goal-2 || got > step.goal+4 {
			t.Errorf("with %d MiB live, a collection is due at %d, want %d", step.live, got, step.goal)
		}
	}
	runtime.KeepAlive(live)
}
