package lint

import (
	"cmp"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	// reportingDelay is how much later than its symptom a cause may be recorded: operators report late.
	reportingDelay = time.Hour
	// drainTime is how long before a node's planned reboot its pods may be missed.
	drainTime = 30 * time.Minute
	// startTime is how long after a start a pod may still miss its peers.
	startTime = 5 * time.Minute
)

// onsets is when a finding began, subject by subject.
type onsets struct {
	of map[Subject]Onset
	// first is exact only if every onset is.
	first, last Onset
}

func onsetsOf(f *Finding) *onsets {
	all := slices.Clone(f.Onsets)
	for _, p := range f.Periods {
		if !slices.ContainsFunc(f.Onsets, func(o Onset) bool { return o.At.Equal(p.From) }) {
			all = append(all, Onset{Subject: p.Subject, At: p.From})
		}
	}
	all = slices.DeleteFunc(all, func(o Onset) bool { return !bundle.IsDated(o.At) })
	slices.SortStableFunc(all, func(a, b Onset) int { return a.At.Compare(b.At) })
	known := &onsets{of: map[Subject]Onset{}}
	for _, o := range all {
		if _, earlier := known.of[o.Subject]; !earlier {
			known.of[o.Subject], known.last = o, o
		}
	}
	if len(all) > 0 {
		known.first = all[0]
		known.first.Exact = !slices.ContainsFunc(all, func(o Onset) bool { return !o.Exact })
	}
	return known
}

// on returns the onset on a subject, or the stand-in if the finding gives none for it.
func (o *onsets) on(subject Subject, standIn Onset) Onset {
	if onset, known := o.of[subject]; known {
		return onset
	}
	return standIn
}

// olderThanCause reports whether the symptom provably began before its cause did.
func (e edge) olderThanCause() bool {
	cause, symptom := e.cause.onsets, e.symptom.onsets
	began, seen := cause.on(e.broken.Of, cause.first), symptom.on(e.subject, symptom.last)
	return began.Exact && !seen.At.IsZero() && began.At.Sub(seen.At) > reportingDelay
}

// reprieve is a reason why a general finding is no problem yet. It covers only what began after from.
type reprieve struct {
	course Course
	from   time.Time
}

// excuse takes out of the problems the general findings that can heal by themselves and have a reason to be there:
// a moving install, something planned that they follow from, such as a node's reboot, or a start that is only minutes old.
func (l *linker) excuse(nodes []*node, planned []edge) {
	offered := map[*node]reprieve{}
	for _, e := range planned {
		offered[e.symptom] = reprieve{Planned, e.cause.onsets.first.At.Add(-drainTime)}
	}
	granted := map[*node]reprieve{}
	var judge func(n *node) reprieve
	judge = func(n *node) reprieve {
		if r, known := granted[n]; known {
			return r
		}
		r, eligible := cmp.Or(l.ownReprieve(n), offered[n]), n.check.General && l.canHeal(n)
		for _, e := range n.causes {
			ofCause := judge(e.cause)
			r, eligible = cmp.Or(r, ofCause), eligible && ofCause.course != ""
		}
		if began := n.onsets.first.At; !eligible || !began.IsZero() && began.Before(r.from) {
			r = reprieve{}
		}
		granted[n] = r
		return r
	}
	for _, n := range nodes {
		judge(n)
	}
	for _, n := range nodes {
		n.causes = slices.DeleteFunc(n.causes, func(e edge) bool { return granted[e.cause].course != "" })
		if course := granted[n].course; course != "" {
			n.Severity, n.Course = Info, course
		}
	}
}

func (l *linker) ownReprieve(n *node) reprieve {
	// A host has had its time to join before it counts as down, and the others' progress does not bring it back.
	ofHosts := len(n.Subjects) > 0 && !slices.ContainsFunc(n.Subjects, func(s Subject) bool { return s.kind() != "host" })
	if l.Change.Kind == bundle.Install && l.Change.Moving && !ofHosts {
		return reprieve{course: Planned}
	}
	if len(n.complaints) > 0 && !slices.ContainsFunc(n.complaints, func(c complaint) bool { return !l.waitsAfterStart(c) }) {
		return reprieve{TooRecent, l.Now.Time.Add(-2 * startTime)}
	}
	return reprieve{}
}

// waitsAfterStart reports whether a pod misses a peer just after it or its host has started, as pods start in any order.
func (l *linker) waitsAfterStart(c complaint) bool {
	kind, namespace, name := c.subject.Split()
	pod, reading := l.Pod(namespace, name), l.read(c.text)
	waits := len(reading.Requests) > 0 || slices.ContainsFunc(reading.Lacks, func(lack errtext.Lack) bool {
		return lack == errtext.Lease || lack == errtext.Aggregated || lack == errtext.Something
	})
	if kind != "pod" || pod == nil || !waits {
		return false
	}
	host := l.Host(pod.Spec.NodeName)
	hostIsBack := host != nil && host.Node != nil && host.Node.Ready()
	return !l.Lasted(pod.Created, startTime) || hostIsBack && !l.Lasted(host.Node.Condition("Ready").Since, startTime)
}

func (l *linker) canHeal(n *node) bool {
	return !slices.ContainsFunc(n.complaints, func(c complaint) bool {
		reading := l.read(c.text)
		return reading.Own && !reading.Awaited
	})
}
