package printed

import "time"

// exactBelow is the age up to which printers give it to the minute.
const exactBelow = 3 * time.Hour

// clock finds when a text was printed, from the moments that it gives both as a date and as an age.
type clock struct {
	// end is the earliest time at which all of it can have been printed.
	end time.Time
	// pinned means that it was no more than a minute or so later.
	pinned bool
	// likely rests on dates that are only near the moment whose age is given.
	likely time.Time
}

func (c *clock) notBefore(t time.Time) {
	if t.After(c.end) {
		c.end = t
	}
}

// compare notes that a date and an age are of one moment, and reports whether the two are such. Either may be nil.
func (c *clock) compare(dated, aged *value) bool {
	if dated == nil || aged == nil || dated.time.IsZero() || aged.age == nil {
		return false
	}
	end := dated.time.Add(*aged.age)
	if dated.strength != inferred && aged.strength != inferred {
		c.notBefore(end)
		c.pinned = c.pinned || *aged.age < exactBelow
	} else if end.After(c.likely) {
		c.likely = end
	}
	return true
}

// observe reads an object's dates against the ages of its events.
func (c *clock) observe(v *view, h history) {
	c.notBefore(v.latest)
	c.pinned = c.pinned || v.current
	if created, first := v.root.get("metadata.creationTimestamp"), h.began(); created != nil && first != nil && created.strength == described {
		c.notBefore(created.time.Add(*first.age))
	}
	switch ready := v.root.condition("Ready"); {
	case v.kind.is("Pod") && v.root.get("status.startTime") != nil:
		// A StatefulSet's pod has the name of the one before it, whose events a table still lists.
		c.compare(v.root.get("status.startTime"), h.last("Scheduled").get("lastTimestamp"))
		if first := h.began("FailedMount", "FailedCreatePodSandBox", "Pulling", "Pulled", "Failed", "BackOff", "Unhealthy"); first != nil && first.strength == described {
			c.notBefore(v.root.get("status.startTime").time.Add(*first.age))
		}
	case v.kind.is("Node") && ready != nil && ready.text("status") != "True":
		c.compare(ready.get("lastTransitionTime"), h.last("NodeNotReady").get("lastTimestamp"))
	}
}

func (c *clock) settle() {
	if !c.pinned {
		c.notBefore(c.likely)
	}
}

// predateEvents keeps a pod from being younger than its own events, which would pass for those of an earlier pod of its name.
// Ages are rounded, and each command counts them from its own moment. The time of creation may be nil.
func predateEvents(created *value, h history, end time.Time) {
	if created == nil {
		return
	}
	age := end.Sub(created.time)
	if created.age != nil {
		age = *created.age
	}
	slack := 2*time.Minute + age/10
	for _, event := range h {
		seen, known := event.root.ageAt("lastTimestamp")
		if known && seen > age && (event.root.strength == described || seen < age+slack) {
			age, created.age = seen, &seen
		}
	}
}
