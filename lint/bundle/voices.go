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
	for _, e := range b.events {
		about := e.About
		if last = latest(last, e.Last); about.Kind == KindPod.Name {
			about.Namespace = cmp.Or(about.Namespace, e.Namespace)
		}
		// A static pod keeps its name when it is replaced.
		pod := b.Pod(about.Namespace, about.Name)
		replaced := pod != nil && !e.Last.IsZero() && e.Last.Before(pod.Created)
		if e.Type == "Warning" && !replaced {
			v.warnings[about] = append(v.warnings[about], e)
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
