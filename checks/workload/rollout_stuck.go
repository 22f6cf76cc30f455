package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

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
	refused := &bundle.Pattern{Literals: []string{"Error creating: ", " failed error: "}, In: []bundle.Medium{bundle.InEvent}}
	return &lint.Check{
		ID:    "workload/rollout-stuck",
		Title: "A DaemonSet, Deployment or StatefulSet stays short of pods",
		Doc: "A workload has lacked ready or updated pods for more than ten minutes, or twenty during an install or update. " +
			"The finding names the pod or the nodes that hold it up, or the error that keeps pods from being created. " +
			"Without the workloads' objects, an operator that has waited half an hour for one counts. " +
			"Paused and manual rollouts, and pods on a node that is joining or rebooting for an update, are passed over.",
		Layer:   lint.LayerWorkload,
		General: true,
		Needs: []lint.Input{{Name: "workload objects", Present: func(b *bundle.Bundle) bool {
			return b.Listed(bundle.KindDeployment) || b.Listed(bundle.KindDaemonSet) || b.Listed(bundle.KindStatefulSet)
		}}},
		Patterns: []*bundle.Pattern{awaited, refused},
		Run: func(p *lint.Pass) error {
			refusals := sift.Where(p.Signals(refused), func(s *bundle.Signal) bool { return s.Event.Reason == "FailedCreate" && s.State != bundle.History })
			for _, group := range sift.GroupInTime(stalls(p.Bundle, refusals), stall.fault) {
				p.Report(stallFinding(p.Bundle, group))
			}
			reportAwaited(p, p.Signals(awaited))
			return nil
		},
	}
}

func (s stall) fault() (string, time.Time) {
	switch {
	case len(s.downNodes) > 0:
		return fmt.Sprint(severityIn(s.Namespace), s.downNodes), s.since
	case s.complaint.Text != "":
		return faultKey(s.Namespace, s.Name, s.complaint.Text), s.since
	}
	return string(lint.SubjectOf(s.Object)), s.since
}

// errorOf returns why a pod that runs is not ready, or does not end. One that crashes or waits has a finding of its own.
func errorOf(b *bundle.Bundle, pod *bundle.Pod) (why bundle.ErrorText, runs bool) {
	if runs = pod.ContainersCreated() && !crashing(pod) || !pod.Deleted.IsZero(); runs {
		why, _ = b.LastError(bundle.Origin{Namespace: pod.Namespace, Pod: pod.Name})
	}
	return why, runs
}

func (s stall) explanation(b *bundle.Bundle) string {
	switch {
	case len(s.holders) == 0:
		return cmp.Or(errtext.Clue(s.complaint.Text), lint.CauseUnknown)
	case len(s.downNodes) == 1:
		return "node " + s.downNodes[0] + " is not ready"
	case len(s.downNodes) > 1:
		return "nodes " + phrase.List(s.downNodes) + " are not ready"
	}
	pod, state := s.holders[0], "is not ready"
	switch {
	case pod.Spec.NodeName == "":
		return "pod " + pod.Name + " has no node"
	case !pod.Deleted.IsZero():
		state = "does not terminate"
	case crashing(pod):
		state = "keeps crashing"
	}
	why, _ := errorOf(b, pod)
	return strings.TrimSuffix(fmt.Sprintf("pod %s on %s %s: %s", pod.Name, pod.Spec.NodeName, state, why.Clue()), ": ")
}

// addHolder says that a workload lacks a pod, or only its node where that is down.
func addHolder(f *lint.Finding, b *bundle.Bundle, pod *bundle.Pod) {
	holder := nameOf(pod).subject()
	f.Subjects = append(f.Subjects, holder)
	for _, served := range b.Topology().Follow(pod.Reference(), bundle.Serves) {
		f.Stops(lint.Named(served.Kind, served.Namespace, served.Name))
	}
	if nodeIsDown(b, pod.Spec.NodeName) {
		if f.Awaits(lint.Host(pod.Spec.NodeName)); !crashing(pod) {
			return
		}
	}
	f.Awaits(holder)
	if why, runs := errorOf(b, pod); runs {
		f.Evidence = append(f.Evidence, why.Evidence)
		f.Quotes(holder, why.Text)
	}
}

func (s stall) addTo(f *lint.Finding, b *bundle.Bundle) {
	workload := lint.SubjectOf(s.Object)
	f.Subjects = append(f.Subjects, workload)
	addPeriod(f, b, workload, s.since)
	for _, pod := range s.holders {
		addHolder(f, b, pod)
	}
	f.Evidence = append(f.Evidence, s.complaint, s.evidence)
	if len(s.holders) > 0 {
		f.Stops(workload)
		return
	}
	f.Fails(workload, s.complaint.Text)
	if s.Kind == bundle.KindDaemonSet && s.complaint.Text == "" {
		f.Awaits(lint.AnyNode)
	}
}

func stallFinding(b *bundle.Bundle, group []stall) lint.Finding {
	first := group[0]
	f := lint.Finding{Severity: severityIn(first.Namespace)}
	for _, s := range group {
		s.addTo(&f, b)
	}
	f.Weigh(slices.MaxFunc(group, func(x, y stall) int { return cmp.Compare(x.standing, y.standing) }).standing)
	kind, others := strings.ToLower(first.Kind.Name), ""
	if len(group) > 1 {
		others = " (like " + phrase.Count(len(group)-1, "other workload") + ")"
	}
	f.Summary = fmt.Sprintf("%s %s/%s %s%s%s: %s", kind, first.Namespace, first.Name, first.shortfall, phrase.For(b.Age(first.since)), others, first.explanation(b))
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
		if !progressing || !p.JudgeState(nil, s.Condition.Since, progressPatience).Counts() || hasWorkloads(p.Bundle, operator) {
			continue
		}
		f := lint.Finding{Severity: lint.Warning, Confidence: lint.Likely, Steps: []lint.Step{
			{Text: "Find the pod that is not ready, and its node.", Command: "oc get pods -A -o wide"},
			{Text: "Collect the operator's workloads, which this bundle lacks.", Command: lint.Shell("oc adm inspect %s", "clusteroperator/"+operator.Name)},
		}}
		f.Summary = fmt.Sprintf("operator %s has waited%s on a rollout: %s", operator.Name, phrase.For(p.Age(s.Condition.Since)), errtext.Clue(s.Last.Text))
		f.Observe(s)
		f.Fails(lint.SubjectOf(operator), s.Last.Text)
		p.Report(f)
	}
}

func hasWorkloads(b *bundle.Bundle, operator *bundle.Object) bool {
	return slices.ContainsFunc(slices.Concat(b.Objects(bundle.KindDaemonSet), b.Objects(bundle.KindDeployment)), func(o *bundle.Object) bool {
		return !o.Rendered && slices.Contains(b.Operators(o.Namespace), operator)
	})
}
