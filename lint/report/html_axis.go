package report

import (
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
)

// axis is the time that a timeline covers.
type axis struct {
	start, end time.Time
	// Dates names its days, with the year.
	Dates string
	Ticks []tick
}

// tick is a label of the axis. A minor one is left out where the page is narrow.
type tick struct {
	X, Label, Anchor string
	Minor            bool
}

// span is a period, and its place on an axis.
type span struct {
	from, to time.Time
	// X and Width are percentages. Clipped means that it began before the axis does.
	X, Width     string
	Clipped      bool
	When, Length string
}

// newAxis leaves out the start of a few bars that are far older than the rest, which would squeeze the outage into a sliver.
func newAxis(bars []*bar, now time.Time) axis {
	a := axis{end: now.UTC()}
	var starts []time.Time
	for _, b := range bars {
		if starts = append(starts, b.from); b.to.After(a.end) {
			a.end = b.to
		}
	}
	slices.SortFunc(starts, time.Time.Compare)
	usual := max(a.end.Sub(starts[(len(starts)-1)/2]), 10*time.Minute)
	oldest := slices.IndexFunc(starts, func(start time.Time) bool { return a.end.Sub(start)/8 <= usual })
	length := max(a.end.Sub(starts[oldest]), time.Minute)
	// There is room for the steps that led up to it.
	a.start = a.end.Add(-length).Add(-length / 4)
	if a.Dates = a.start.Format(time.DateOnly); a.Dates != a.end.Format(time.DateOnly) {
		a.Dates += " to " + a.end.Format(time.DateOnly)
	}
	layout := a.layout(a.start)
	for i, anchor := range []string{"start", "middle", "middle", "middle", "end"} {
		if at := a.start.Add(a.end.Sub(a.start) / 4 * time.Duration(i)); i%2 == 0 || len(layout) <= len(time.TimeOnly) {
			a.Ticks = append(a.Ticks, tick{fmt.Sprintf("%d%%", 25*i), at.Format(layout), anchor, i%2 == 1})
		}
	}
	return a
}

// layout is the shortest that tells a time from the axis's end.
func (a axis) layout(at time.Time) string {
	switch {
	case at.Year() != a.end.Year() && a.end.Sub(at) < 5*24*time.Hour:
		return "2006-01-02 15:04"
	case at.Year() != a.end.Year():
		return time.DateOnly
	case at.YearDay() != a.end.YearDay():
		return "Jan 2 15:04"
	case a.end.Sub(a.start) < 10*time.Minute:
		return time.TimeOnly
	}
	return "15:04"
}

func (a axis) place(s *span) {
	const narrowest = 0.8
	percent := func(at time.Time) float64 {
		return max(100*at.Sub(a.start).Seconds()/a.end.Sub(a.start).Seconds(), 0)
	}
	x := min(percent(s.from), 100-narrowest)
	s.X, s.Width = fmt.Sprintf("%.2f%%", x), fmt.Sprintf("%.2f%%", max(percent(s.to)-x, narrowest))
	s.Clipped = s.from.Before(a.start)
	layout := a.layout(slices.MinFunc([]time.Time{s.from, a.start}, time.Time.Compare))
	if s.When = s.from.Format(layout); s.to.Format(layout) != s.When {
		s.When += " – " + s.to.Format(layout)
	}
	if s.Length = "one moment"; s.to.Sub(s.from) >= time.Second {
		s.Length = phrase.Duration(s.to.Sub(s.from))
	}
}
