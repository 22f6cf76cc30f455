package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/cascade"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// progressPatience is how long an operator may say that it waits for a rollout.
const progressPatience = 30 * time.Minute

func rolloutStuck() *lint.Check {
	awaited := &bundle.Pattern{
		Literals: []string{"updated number scheduled is", "is not available (awaiting", "is not making progress", "update is rolling out"},
		In:       []bundle.Medium{bundle.InCondition},
	}
	return &lint.Check{
		ID:    "workload/rollout-stuck",
		Title: "A DaemonSet, Deployment or StatefulSet stays short of pods",
		Doc: "A workload has lacked ready or updated pods for more than ten minutes. The finding names the pod and node that hold it up, or the error that keeps pods from being created. " +
			"Without the workloads' objects, an operator that has waited half an hour for one counts. " +
			"Paused and manual rollouts, and pods on a node that is joining or rebooting for an update, are passed over.",
		Layer:   lint.LayerWorkload,
		General: true,
		Needs: []lint.Input{{Name: "workload objects", Present: func(b *bundle.Bundle) bool {
			return b.Listed(bundle.KindDeployment) || b.Listed(bundle.KindDaemonSet) || b.Listed(bundle.KindStatefulSet)
		}}},
		Patterns: []*bundle.Pattern{awaited},
		Run: func(p *lint.Pass) error {
			for _, group := range sift.Group(stalls(p.Bundle), stall.reason) {
				p.Report(stallFinding(p.Bundle, group))
			}
			reportAwaited(p, p.Signals(awaited))
			return nil
		},
	}
}

// stall is a controller that has been short for too long.
type stall struct {
	controller
	since   time.Time
	holders []*bundle.Pod
	// complaint is the error of the controller or of its first holder, if there is one.
	complaint bundle.Evidence
	// downNode is the node of its first holder, if that is not ready.
	downNode string
}

func stalls(b *bundle.Bundle) []stall {
	unready := map[lint.Subject][]*bundle.Pod{}
	for _, pod := range b.Pods() {
		if owner := pod.Workload(); !pod.Finished() && (!pod.Ready() || !pod.Deleted.IsZero()) {
			subject := lint.Named(owner.Kind, pod.Namespace, owner.Name)
			unready[subject] = append(unready[subject], pod)
		}
	}
	warnings := warningsByPod(b)
	patience := startPatience + collectionLag(b)
	var found []stall
	for _, c := range shortControllers(b) {
		s, pods := stall{controller: c}, unready[lint.SubjectOf(c.Object)]
		s.holders = slices.DeleteFunc(slices.Clone(pods), func(pod *bundle.Pod) bool { return !holdsUp(b, pod, c, patience) })
		switch {
		case len(s.holders) > 0:
			s.readHolder(b, warnings[nameOf(s.holders[0])])
		case !s.readController(b, len(pods) > 0):
			continue
		}
		found = append(found, s)
	}
	return found
}

func unreadySince(pod *bundle.Pod) time.Time {
	// A container without a probe is ready for a moment in each round of a crash loop.
	if slices.ContainsFunc(pod.Statuses(), backingOff) && !pod.Created.IsZero() {
		return pod.Created
	}
	if pod.Ready() {
		return pod.Deleted
	}
	return cmp.Or(pod.Condition("Ready").Since, pod.Created)
}

func holdsUp(b *bundle.Bundle, pod *bundle.Pod, c controller, patience time.Duration) bool {
	return !cascade.InTransit(b, b.Host(pod.Spec.NodeName)) && (timedOut(c.Object) || b.Lasted(unreadySince(pod), patience))
}

func (s *stall) readHolder(b *bundle.Bundle, warnings []*bundle.Event) {
	pod := s.holders[0]
	if !slices.ContainsFunc(pod.Statuses(), backingOff) {
		s.since = unreadySince(pod)
	}
	if host := b.Host(pod.Spec.NodeName); host != nil && host.Node != nil && host.Node.Condition("Ready").Bad() {
		s.downNode = host.Name
	} else if i := slices.IndexFunc(warnings, func(e *bundle.Event) bool { return e.Reason == "Unhealthy" || e.Reason == "FailedKillPod" }); i >= 0 {
		s.complaint = warnings[i].Evidence()
	}
}

// readController reports whether the controller is stuck although no pod is known to hold it up.
func (s *stall) readController(b *bundle.Bundle, podsUnderWay bool) bool {
	if failure := s.Condition("ReplicaFailure"); failure.Bad() {
		s.since, s.complaint = failure.Since, s.Cite(failure.Message)
		return b.Lasted(s.since, startPatience)
	}
	for _, e := range b.Events() {
		owned := e.About.Name == s.Name || e.About.Kind == "ReplicaSet" && e.About.Name[:max(strings.LastIndexByte(e.About.Name, '-'), 0)] == s.Name
		if age, _ := b.Age(e.Last); e.Reason == "FailedCreate" && e.About.Namespace == s.Namespace && owned && age <= 2*recently && b.Lasted(e.First, startPatience) && !podsUnderWay {
			s.since, s.complaint = e.First, e.Evidence()
			return true
		}
	}
	if timedOut(s.Object) {
		s.since = s.Condition("Progressing").Since
		return true
	}
	if available := s.Condition("Available"); available.Bad() && !podsUnderWay {
		s.since = available.Since
		return b.Lasted(s.since, startPatience)
	}
	// A DaemonSet keeps no times, but its operator does.
	return !podsUnderWay && slices.ContainsFunc(b.Operators(s.Namespace), func(operator *bundle.Object) bool {
		progressing := operator.Condition("Progressing")
		return progressing.Status == "True" && strings.Contains(progressing.Message, "/"+s.Name) && b.Lasted(progressing.Since, progressPatience)
	})
}

// reason is equal for stalls that are one fault.
func (s stall) reason() string {
	switch severity := string(severityIn(s.Namespace)); {
	case s.downNode != "":
		return severity + s.downNode
	case len(s.holders) == 0 && s.complaint.Text != "":
		return severity + errtext.Fingerprint(strings.ReplaceAll(s.complaint.Text, s.Name, ""))
	}
	return string(lint.SubjectOf(s.Object))
}

func (s stall) explanation() string {
	complaint := errtext.Clue(s.complaint.Text)
	if len(s.holders) == 0 {
		return cmp.Or(complaint, "the cause is not established")
	}
	pod := s.holders[0]
	where := "pod " + pod.Name + " on " + pod.Spec.NodeName
	switch {
	case pod.Spec.NodeName == "":
		return "pod " + pod.Name + " has no node"
	case s.downNode != "":
		return "node " + s.downNode + " is not ready"
	case !pod.Deleted.IsZero():
		where += " does not terminate"
	case slices.ContainsFunc(pod.Statuses(), backingOff):
		return where + " keeps crashing"
	default:
		where += " is not ready"
	}
	return strings.TrimSuffix(where+": "+complaint, ": ")
}

// addNeeds says that a workload lacks the pods that hold it up, or their nodes where those are down.
func (s stall) addNeeds(b *bundle.Bundle, f *lint.Finding) {
	workload := lint.SubjectOf(s.Object)
	if len(s.holders) == 0 {
		f.Fails(workload, s.complaint.Text)
	}
	f.Stops(workload)
	for _, pod := range s.holders {
		holder := nameOf(pod).subject()
		f.Subjects = append(f.Subjects, holder)
		for _, served := range b.Topology().Follow(pod.Reference(), bundle.Serves) {
			f.Stops(lint.Named(served.Kind, served.Namespace, served.Name))
		}
		if pod.Spec.NodeName != "" {
			f.Awaits(lint.Host(pod.Spec.NodeName))
		}
		if nodeIsDown(b, pod) {
			continue
		}
		// A pod that crashes or waits has a finding of its own, which says what it lacks.
		if f.Awaits(holder, workload); pod.ContainersCreated() && !slices.ContainsFunc(pod.Statuses(), backingOff) {
			f.Quotes(holder, s.complaint.Text)
		}
	}
}

func nodeIsDown(b *bundle.Bundle, pod *bundle.Pod) bool {
	host := b.Host(pod.Spec.NodeName)
	return host != nil && host.Node != nil && host.Node.Condition("Ready").Bad()
}

func stallFinding(b *bundle.Bundle, group []stall) lint.Finding {
	first := group[0]
	f := lint.Finding{Severity: severityIn(first.Namespace)}
	for _, s := range group {
		f.Subjects, f.Evidence = append(f.Subjects, lint.SubjectOf(s.Object)), append(f.Evidence, s.complaint, s.evidence)
		if !s.since.IsZero() {
			f.Periods = append(f.Periods, lint.Period{Subject: lint.SubjectOf(s.Object), From: s.since, To: b.Now.Time})
		}
		s.addNeeds(b, &f)
	}
	kind, others := strings.ToLower(first.Kind.Name), ""
	if len(group) > 1 {
		others = " (like " + phrase.Count(len(group)-1, "other workload") + ")"
	}
	f.Summary = fmt.Sprintf("%s %s/%s %s%s%s: %s", kind, first.Namespace, first.Name, first.shortfall, phrase.For(b.Age(first.since)), others, first.explanation())
	look := lint.Step{Text: "Read its conditions and events.", Command: lint.Shell("oc -n %s describe %s %s", first.Namespace, kind, first.Name)}
	if len(first.holders) > 0 {
		look = lint.Step{Text: "See what holds the pod up.", Command: lint.Shell("oc -n %s describe pod %s", first.Namespace, first.holders[0].Name)}
	}
	f.Steps = []lint.Step{look, {Text: "Fix that, then confirm that the rollout ends.", Command: lint.Shell("oc -n %s rollout status %s", first.Namespace, kind+"/"+first.Name)}}
	return f
}

// reportAwaited takes an operator's word for workloads that the bundle lacks.
func reportAwaited(p *lint.Pass, signals []*bundle.Signal) {
	for _, s := range signals {
		operator := s.Object
		progressing := operator.Kind == bundle.KindClusterOperator && s.Condition.Type == "Progressing" && s.Condition.Status == "True"
		if !progressing || !p.Lasted(s.Condition.Since, progressPatience) || hasWorkloads(p.Bundle, operator) {
			continue
		}
		f := lint.Finding{Severity: lint.Warning, Confidence: lint.Likely, Steps: []lint.Step{
			{Text: "Find the pod that is not ready, and its node.", Command: "oc get pods -A -o wide"},
			{Text: "Collect the operator's workloads, which this bundle lacks.", Command: lint.Shell("oc adm inspect %s", "clusteroperator/"+operator.Name)},
		}}
		f.Summary = fmt.Sprintf("operator %s has waited%s on a rollout: %s", operator.Name, phrase.For(p.Age(s.Condition.Since)), errtext.Clue(s.Last.Text))
		f.Observe(s)
		f.Awaits(lint.SubjectOf(operator))
		p.Report(f)
	}
}

func hasWorkloads(b *bundle.Bundle, operator *bundle.Object) bool {
	return slices.ContainsFunc(slices.Concat(b.Objects(bundle.KindDaemonSet), b.Objects(bundle.KindDeployment)), func(o *bundle.Object) bool {
		return !o.Rendered && slices.Contains(b.Operators(o.Namespace), operator)
	})
}
