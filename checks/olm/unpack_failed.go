package olm

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	kindJob = bundle.Kind{Group: "batch", Name: "Job"}
	// An unpacking job, and so its pod, is named after a hash of the bundle's image.
	unpacking = sift.Lazy(`^[0-9a-f]{50}`)
)

func unpackFailed() finder.Finder {
	return finder.Finder{
		ID:       "olm/unpack-failed",
		Kinds:    []bundle.Kind{kindSubscription, kindPlan, kindCSV, kindJob},
		Needs:    []lint.Input{lint.NeedObjects(kindSubscription), lint.NeedObjects(kindPlan)},
		Captures: subscriptionCaptures + "job stuck",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, s := range planOwners(p.Bundle) {
				if m, failed := s.unpackFailure(p.Bundle); failed {
					matches = append(matches, m)
				}
			}
			for _, group := range sift.Group(matches, func(m finder.Match) string { return m.Captures["catalogNamespace"] }) {
				report(withJobs(p.Bundle, group)...)
			}
		},
	}
}

func (s subscription) unpackFailure(b *bundle.Bundle) (finder.Match, bool) {
	if c := s.Condition("BundleUnpackFailed"); c.Status == "True" {
		return s.matchCondition(b, c), true
	}
	m, failed := s.planFailure(b)
	return m, failed && aboutUnpacking(m.Text)
}

func aboutUnpacking(message string) bool { return strings.Contains(message, "undle unpacking failed") }

// withJobs adds the failed jobs in the catalog's namespace, and takes the cause from what was last said of any such job or its pod.
func withJobs(b *bundle.Bundle, matches []finder.Match) []finder.Match {
	first := &matches[0]
	ofJob := func(namespace, name string) bool {
		return namespace == first.Captures["catalogNamespace"] && unpacking().MatchString(name)
	}
	telling := b.EventsWhere(func(e *bundle.Event) bool {
		echo := slices.Contains([]string{"DeadlineExceeded", "BackoffLimitExceeded", "BackOff"}, e.Reason) || strings.HasPrefix(e.Message, "Error: ")
		return e.Type == "Warning" && ofJob(e.About.Namespace, e.About.Name) && !echo
	})
	if len(telling) > 0 {
		e := slices.MaxFunc(telling, func(x, y *bundle.Event) int { return x.Last.Compare(y.Last) })
		first.Text, first.Evidence = e.Message, append(first.Evidence, e.Evidence())
		first.Captures["stuck"] = e.About.Name
	}
	var jobs []finder.Match
	for _, job := range b.Objects(kindJob) {
		if ofJob(job.Namespace, job.Name) && job.Condition("Failed").Status == "True" {
			jobs = append(jobs, finder.Match{Captures: finder.Captures{"job": job.Name}})
		}
	}
	return append(matches, jobs...)
}
