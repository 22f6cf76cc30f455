package workload

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// stall is a controller that has been short for too long.
type stall struct {
	controller
	standing bundle.Standing
	since    time.Time
	// holders are the pods that hold it up, and downNodes those of their nodes that are not ready.
	holders   []*bundle.Pod
	downNodes []string
	// complaint is the error of a controller without holders, if there is one.
	complaint bundle.Evidence
	// early marks one that has no pod left, but has not been short for long.
	early bool
}

// stalls takes the events in which controllers say that they cannot create a pod.
func stalls(b *bundle.Bundle, refusals []*bundle.Signal) []stall {
	unready := map[lint.Subject][]*bundle.Pod{}
	for _, pod := range b.Pods() {
		if owner := pod.Workload(); !pod.Finished() && (!pod.Ready() || !pod.Deleted.IsZero()) {
			subject := lint.Named(owner.Kind, pod.Namespace, owner.Name)
			unready[subject] = append(unready[subject], pod)
		}
	}
	refused := map[bundle.Reference]*bundle.Signal{}
	for _, s := range refusals {
		refused[ownerOf(s.Event.About)] = s
	}
	var found []stall
	for _, c := range shortControllers(b) {
		s, subject := stall{controller: c}, lint.SubjectOf(c.Object)
		if s.findHolders(b, unready[subject]); len(s.holders) == 0 {
			s.judgeController(b, len(unready[subject]) > 0, refused[c.Reference()])
		}
		// Nothing but another finding can tell that a workload without pods is not just starting.
		if s.early = c.lost && (s.standing == bundle.Recent || s.standing == bundle.Over); s.early {
			s.standing, s.holders = bundle.Lasting, unready[subject]
		}
		if s.standing.Counts() {
			found = append(found, s)
		}
	}
	return found
}

// ownerOf takes a ReplicaSet, which is named NAME-HASH, for its Deployment.
func ownerOf(r bundle.Reference) bundle.Reference {
	if cut := strings.LastIndexByte(r.Name, '-'); r.Kind == "ReplicaSet" && cut > 0 {
		r.Kind, r.Name = bundle.KindDeployment.Name, r.Name[:cut]
	}
	return r
}

func (s *stall) findHolders(b *bundle.Bundle, unready []*bundle.Pod) {
	for _, pod := range unready {
		standing := b.JudgeState(b.Host(pod.Spec.NodeName), unreadySince(pod), pods.Patience)
		if standing != bundle.Planned && timedOut(s.Object) {
			standing = bundle.Lasting
		}
		if !standing.Counts() {
			continue
		}
		// The row of a pod that has run does not say since when it is not ready.
		undated := pod.Tabled() && pod.Status.Phase != corev1.PodPending
		if undated && !crashing(pod) {
			standing = bundle.Unproven
		}
		s.holders, s.standing = append(s.holders, pod), max(s.standing, standing)
		if pods.NodeIsDown(b, pod.Spec.NodeName) {
			s.downNodes = append(s.downNodes, pod.Spec.NodeName)
		}
		if since := unreadySince(pod); !crashing(pod) && !undated && (s.since.IsZero() || since.Before(s.since)) {
			s.since = since
		}
	}
	s.downNodes = slices.Compact(slices.Sorted(slices.Values(s.downNodes)))
}

func crashing(pod *bundle.Pod) bool {
	return slices.ContainsFunc(pod.Statuses(), func(s corev1.ContainerStatus) bool {
		return s.State.Waiting != nil && s.State.Waiting.Reason == "CrashLoopBackOff"
	})
}

func unreadySince(pod *bundle.Pod) time.Time {
	// A container without a probe is ready for a moment in each round of a crash loop.
	if crashing(pod) && !pod.Created.IsZero() {
		return pod.Created
	}
	if pod.Ready() {
		return pod.Deleted
	}
	return cmp.Or(pod.Condition("Ready").Since, pod.Created)
}

// judgeController is for a controller that no pod is known to hold up. The refusal may be nil.
func (s *stall) judgeController(b *bundle.Bundle, podsUnderWay bool, refusal *bundle.Signal) {
	failure, available := s.Condition("ReplicaFailure"), s.Condition("Available")
	switch {
	case failure.Bad():
		s.since, s.complaint = failure.Since, s.Cite(failure.Message)
	case refusal != nil && !podsUnderWay:
		s.since, s.complaint = refusal.First.Time, refusal.Last
	case timedOut(s.Object):
		s.since, s.standing = s.Condition("Progressing").Since, bundle.Lasting
		return
	case podsUnderWay:
		return
	case available.Bad():
		s.since = available.Since
	default:
		s.standing = s.judgeByOperators(b)
		return
	}
	s.standing = b.JudgeState(nil, s.since, pods.Patience)
}

// judgeByOperators is for a DaemonSet, which keeps no times, while the operator that waits for it does.
func (s *stall) judgeByOperators(b *bundle.Bundle) bundle.Standing {
	for _, operator := range b.Operators(s.Namespace) {
		if c := operator.Condition("Progressing"); c.Status == "True" && slices.Contains(b.Topology().NamedIn(c.Message), s.Reference()) {
			return b.JudgeState(nil, c.Since, progressPatience)
		}
	}
	return bundle.Over
}
