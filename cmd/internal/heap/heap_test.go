package heap

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

// goalNear returns the heap at which the next collection is due, in MiB, once that is near what is wanted.
func goalNear(want int) (goal int, near bool) {
	for try := 0; try < 500 && !near; try++ {
		runtime.GC()
		time.Sleep(10 * time.Millisecond) // the pace is set beside the test
		sample := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}}
		metrics.Read(sample)
		goal = int(sample[0].Value.Uint64() >> 20)
		near = goal >= want-5 && goal <= want+8
	}
	return goal, near
}

func TestThePaceFollowsWhatIsLiveUpAndDown(t *testing.T) {
	t.Setenv("GOGC", "")
	Pace{{0, 60}, {40, 60}, {80, 20}}.Keep()
	for _, step := range []struct{ live, goal int }{{20, 80}, {60, 100}, {120, 150}, {20, 80}} {
		live := make([]byte, step.live<<20)
		if got, near := goalNear(step.goal); !near {
			t.Errorf("with %d MiB live, a collection is due at %d, want %d", step.live, got, step.goal)
		}
		runtime.KeepAlive(live)
	}
}
