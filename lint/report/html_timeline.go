package report

import (
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// What the page's timeline holds; the timeline command has the rest.
const (
	timelineFindings = 40
	timelineHosts    = 6
	stepsPerHost     = 8
)

// timeline shows when each finding began, and what its hosts did around then.
type timeline struct {
	axis
	Lanes []*lane
	// Omitted counts the findings that have no row.
	Omitted int
}

// lane is a host; the one without a name holds what belongs to several, or to none.
type lane struct {
	Host string
	Bars []*bar
}

// bar is a finding, or else a step of a host's own with its repeats.
type bar struct {
	Finding     *findingView
	Label, Tone string
	span
}

func newTimeline(v *reportView) *timeline {
	bars := findingBars(v)
	// Where the bundle's end is known but has no date, its times are only good for ages.
	if len(bars) == 0 || v.Bundle.CollectedAt.IsZero() && v.Bundle.TimeSource != "" {
		return nil
	}
	groups := make([]*group, len(bars))
	for i, b := range bars {
		groups[i] = b.Finding.group
	}
	shown, omitted := pick(groups, timelineFindings)
	t := &timeline{Omitted: countFindings(omitted)}
	bars = sift.Where(bars, func(b *bar) bool { return slices.Contains(shown, b.Finding.group) })
	t.axis = newAxis(bars, v.Bundle.CollectedAt)
	// Lanes are in rank order, so that the root cause and its hosts come first.
	var hosts []string
	for _, b := range bars {
		if hosts = append(hosts, b.Finding.Hosts...); len(b.Finding.Hosts) == 1 && b.Finding.Size() == 1 {
			t.add(b.Finding.Hosts[0], b)
		} else {
			t.add("", b)
		}
	}
	t.addSteps(v.Timeline, hosts)
	for _, l := range t.Lanes {
		slices.SortStableFunc(l.Bars, func(a, b *bar) int { return a.from.Compare(b.from) })
	}
	return t
}

func (t *timeline) add(host string, b *bar) {
	i := slices.IndexFunc(t.Lanes, func(l *lane) bool { return l.Host == host })
	if i < 0 {
		i, t.Lanes = len(t.Lanes), append(t.Lanes, &lane{Host: host})
	}
	t.place(&b.span)
	t.Lanes[i].Bars = append(t.Lanes[i].Bars, b)
}

// findingBars gives a bar to each group that has a time, in rank order.
func findingBars(v *reportView) (bars []*bar) {
	for _, f := range v.List {
		var times []time.Time
		for _, alike := range f.findings() {
			times = append(times, timesOf(alike)...)
		}
		if len(times) == 0 || f.Lead != nil {
			continue
		}
		b := &bar{Finding: f, Label: f.Summary, Tone: string(f.Severity)}
		if f.Size() > 1 {
			b.Label = phrase.Count(f.Size(), "finding") + " like this: " + f.Summary
		}
		b.from, b.to = slices.MinFunc(times, time.Time.Compare), slices.MaxFunc(times, time.Time.Compare)
		// A state is recorded only when it changes, and what has ended is no problem.
		goesOn := f.Severity != lint.Info || f.Course == lint.TooRecent || f.Course == lint.Planned
		if now := v.Bundle.CollectedAt.UTC(); goesOn && now.After(b.to) {
			b.to = now
		}
		bars = append(bars, b)
	}
	return bars
}

// timesOf falls back on the times of the evidence.
func timesOf(f *lint.Finding) (times []time.Time) {
	for _, p := range f.Periods {
		times = append(times, p.From.UTC(), p.To.UTC())
	}
	for _, onset := range f.Onsets {
		times = append(times, onset.At.UTC())
	}
	if !slices.ContainsFunc(times, bundle.IsDated) {
		for _, e := range f.Evidence {
			times = append(times, e.Time.UTC())
		}
	}
	return sift.Where(times, bundle.IsDated)
}

// addSteps takes the hosts of the findings in rank order. Where there are none, any host may have had a part.
func (t *timeline) addSteps(moments []lint.Moment, hosts []string) {
	steps := sift.Where(moments, func(m lint.Moment) bool { return tells(m) > 0 && !m.Time.Before(t.start) && !m.Time.After(t.end) })
	byHost := sift.Group(steps, func(m lint.Moment) string { return m.Host })
	if len(hosts) > 0 {
		byHost = sift.Where(byHost, func(of []lint.Moment) bool { return slices.Contains(hosts, of[0].Host) })
		slices.SortStableFunc(byHost, func(a, b []lint.Moment) int { return slices.Index(hosts, a[0].Host) - slices.Index(hosts, b[0].Host) })
	}
	for _, own := range byHost[:min(len(byHost), timelineHosts)] {
		repeats := sift.Group(own, repeatKey)
		slices.Reverse(repeats) // of those that tell as much, the later are kept
		slices.SortStableFunc(repeats, func(a, b []lint.Moment) int { return tells(b[0]) - tells(a[0]) })
		for _, same := range repeats[:min(len(repeats), stepsPerHost)] {
			first, last := same[0], same[len(same)-1]
			b := &bar{Label: stepLabel(last), Tone: "step", span: span{from: first.Time, to: last.Time}}
			if len(same) > 1 {
				b.Label = phrase.Count(len(same), "line") + ", last: " + b.Label
			}
			if first.Bad {
				b.Tone = "step warning"
			}
			t.add(first.Host, b)
		}
	}
}

// tells ranks what a moment says about its host. It is 0 for one that is not the host's own.
func tells(m lint.Moment) int {
	kind, _, _ := m.Subject.Split()
	switch own := kind == "host" || kind == "unit"; {
	case m.Host == "", m.Kind == lint.MomentFinding, !own && m.Kind != lint.MomentRestart:
		return 0
	case m.Kind == lint.MomentReboot, m.Kind == lint.MomentChange, m.Kind == lint.MomentCondition:
		return 4
	case m.Bad && own:
		return 3
	case m.Bad, m.Kind == lint.MomentStage:
		return 2
	}
	return 1
}

// repeatKey is equal for the moments of one row. systemd has several lines for one failure.
func repeatKey(m lint.Moment) string {
	if m.Kind == lint.MomentUnit && m.Bad {
		return string(m.Subject)
	}
	return errtext.Fingerprint(stepLabel(m))
}

func stepLabel(m lint.Moment) string {
	if _, _, name := m.Subject.Split(); m.Kind == lint.MomentStage {
		return name + ": " + m.Text
	}
	return m.Text
}
