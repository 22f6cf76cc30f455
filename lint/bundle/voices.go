package bundle

import (
	"cmp"
	"slices"
	"time"
)

// voices holds what was said by and about each object.
type voices struct {
	logs     map[Reference][]*Log
	warnings map[Reference][]*Event
	// lag is how long a collection went on after it read the objects, judging by their last
	// event. A well cluster that was caught in a rollout must not seem stuck for that long.
	lag time.Duration
}

// Warnings returns the warning events about an object, the latest first.
func (b *Bundle) Warnings(about Reference) []*Event { return b.voices().warnings[about] }

// LogsOf returns the logs of a pod that are not empty.
func (b *Bundle) LogsOf(pod Reference) []*Log { return b.voices().logs[pod] }

func (b *Bundle) indexVoices() *voices {
	v := &voices{logs: map[Reference][]*Log{}, warnings: map[Reference][]*Event{}}
	for _, log := range b.Logs {
		if pod := (Reference{KindPod.Name, log.Namespace, log.Pod}); len(log.Tail) > 0 {
			v.logs[pod] = append(v.logs[pod], log)
		}
	}
	var last time.Time
	for held, e := range b.eachEvent() {
		if last = latest(last, e.Last); e.Type != "Warning" {
			continue
		}
		about := e.About
		if about.Kind == KindPod.Name {
			about.Namespace = cmp.Or(about.Namespace, e.Namespace)
		}
		// A static pod keeps its name when it is replaced.
		if pod := b.Pod(about.Namespace, about.Name); pod == nil || e.Last.IsZero() || !e.Last.Before(pod.Created) {
			v.warnings[about] = append(v.warnings[about], held.event())
		}
	}
	for _, events := range v.warnings {
		slices.SortStableFunc(events, func(x, y *Event) int { return y.Last.Compare(x.Last) })
	}
	if b.allWell {
		v.lag, _ = b.Age(last)
	}
	return v
}
