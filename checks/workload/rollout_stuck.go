package workload

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// progressPatience is how long an operator may say that it waits for a rollout.
const progressPatience = 30 * time.Minute

func rolloutStuck() finder.Finder {
	awaited := &bundle.Pattern{
		Literals: []string{"updated number scheduled is", "is not available (awaiting", "is not making progress", "update is rolling out"},
		In:       []bundle.Medium{bundle.InCondition},
	}
	refused := &bundle.Pattern{Literals: []string{"Error creating: ", " failed error: "}, In: []bundle.Medium{bundle.InEvent}}
	return finder.Finder{
		ID: "workload/rollout-stuck",
		Needs: []lint.Input{{Name: "workload objects", Present: func(b *bundle.Bundle) bool {
			return b.Listed(bundle.KindDeployment) || b.Listed(bundle.KindDaemonSet) || b.Listed(bundle.KindStatefulSet)
		}}},
		Patterns: []*bundle.Pattern{awaited, refused},
		Captures: "controller shortfall lost why holder",
		Find: func(p *lint.Pass, report finder.Report) {
			refusedCreations := sift.Where(p.Signals(refused), func(s *bundle.Signal) bool { return s.Event.Reason == "FailedCreate" && s.State != bundle.History })
			for _, group := range sift.GroupInTime(stalls(p.Bundle, refusedCreations), stall.fault) {
				report(finder.Each(group, func(s stall) finder.Match { return s.match(p.Bundle, len(group)-1) })...)
			}
			for _, s := range sift.Where(p.Signals(awaited), func(s *bundle.Signal) bool { return onlyWordOfRollout(p.Bundle, s) }) {
				report(finder.Match{Signal: s, Text: s.Last.Text, Standing: bundle.Unproven, Severity: lint.Warning})
			}
		},
	}
}

func (s stall) fault() (string, time.Time) {
	switch {
	case s.early:
	case len(s.downNodes) > 0:
		return fmt.Sprint(pods.Severity(s.Namespace), s.severity(), s.downNodes), s.since
	case s.complaint.Text != "":
		return string(s.severity()) + faultKey(s.Namespace, s.Name, s.complaint.Text), s.since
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
		return errtext.Clue(s.complaint.Text)
	case len(s.downNodes) == 1:
		return "node " + s.downNodes[0] + " is not ready"
	case len(s.downNodes) > 1:
		return "nodes " + phrase.List(s.downNodes) + " are not ready"
	}
	pod, state := s.holders[0], "is not ready"
	switch {
	case pod.Spec.NodeName == "" && pod.Shows("spec.nodeName"):
		return "pod " + pod.Name + " has no node"
	case !pod.Deleted.IsZero():
		state = "does not terminate"
	case crashing(pod):
		state = "keeps crashing"
	}
	why, _ := errorOf(b, pod)
	return strings.TrimSuffix(fmt.Sprintf("pod %s %s: %s", strings.TrimSuffix(pod.Name+" on "+pod.Spec.NodeName, " on "), state, why.Clue()), ": ")
}

// addHolder says that a workload lacks a pod, or only its node where that is down.
func addHolder(f *lint.Finding, b *bundle.Bundle, pod *bundle.Pod) {
	holder := nameOf(pod).subject()
	f.Subjects = append(f.Subjects, holder)
	for _, served := range b.Topology().Follow(pod.Reference(), bundle.Serves) {
		f.Stops(lint.Named(served.Kind, served.Namespace, served.Name))
	}
	if pods.NodeIsDown(b, pod.Spec.NodeName) {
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

func (s stall) link(f *lint.Finding, b *bundle.Bundle) {
	workload := lint.SubjectOf(s.Object)
	for _, service := range s.servicesDown(b) {
		f.Stops(lint.Named(pods.KindService.Name, s.Namespace, service))
	}
	if !bundle.IsPlatform(s.Namespace) {
		f.OfApplication()
	}
	if s.early {
		f.OnlyAsSymptom()
	}
	for _, pod := range s.holders {
		addHolder(f, b, pod)
	}
	f.Evidence = append(f.Evidence, s.complaint, s.evidence)
	if f.Stops(workload); len(s.holders) == 0 {
		f.Fails(workload, s.complaint.Text)
	}
	if silent := len(s.holders) == 0 && s.complaint.Text == ""; silent && s.Kind == bundle.KindDaemonSet {
		f.Awaits(lint.AnyNode)
	}
}

func (s stall) match(b *bundle.Bundle, others int) finder.Match {
	captures := finder.Captures{"controller": strings.ToLower(s.Kind.Name), "why": s.explanation(b)}
	if captures["shortfall"] = s.shortfall + phrase.For(b.Age(s.since)); others > 0 {
		captures["shortfall"] += " (like " + phrase.Count(others, "other workload") + ")"
	}
	if s.lost {
		captures["lost"] = ", and so has lost all its replicas"
	}
	if services := s.servicesDown(b); len(services) > 0 {
		captures["lost"] += ", which takes down Service " + phrase.List(services)
	}
	if len(s.holders) > 0 {
		captures["holder"] = s.holders[0].Name
	}
	return finder.Match{
		Signal: finder.Since(b, bundle.Origin{Namespace: s.Namespace, Object: s.Object}, s.since), Standing: s.standing,
		Severity: s.severity(), Captures: captures, Link: func(f *lint.Finding) { s.link(f, b) },
	}
}

func (s stall) severity() lint.Severity {
	if s.lost && !bundle.IsPlatform(s.Namespace) {
		return lint.Error
	}
	return pods.Severity(s.Namespace)
}

// servicesDown returns the Services that select the pods of a workload that has lost them all, and no other that is ready.
func (s stall) servicesDown(b *bundle.Bundle) (names []string) {
	for _, service := range pods.Objects[pods.ServiceFields](b, pods.KindService, s.Namespace) {
		selector := labels.SelectorFromValidatedSet(service.Fields.Spec.Selector)
		selected := func(pod *bundle.Pod) bool { return selector.Matches(labels.Set(pod.Labels)) }
		own := selector.Matches(s.podLabels) || slices.ContainsFunc(s.holders, selected)
		if s.lost && own && !selector.Empty() && !slices.ContainsFunc(sift.Where(pods.In(b, s.Namespace), selected), (*bundle.Pod).Ready) {
			names = append(names, service.Name)
		}
	}
	return names
}

// onlyWordOfRollout reports whether an operator has long waited for workloads that the bundle lacks.
func onlyWordOfRollout(b *bundle.Bundle, s *bundle.Signal) bool {
	progressing := s.Object.Kind == bundle.KindClusterOperator && s.Condition.Type == "Progressing" && s.Condition.Status == "True"
	return progressing && b.JudgeState(nil, s.Condition.Since, progressPatience).Counts() && !hasWorkloads(b, s.Object)
}

func hasWorkloads(b *bundle.Bundle, operator *bundle.Object) bool {
	return slices.ContainsFunc(slices.Concat(b.Objects(bundle.KindDaemonSet), b.Objects(bundle.KindDeployment)), func(o *bundle.Object) bool {
		return !o.Rendered && slices.Contains(b.Operators(o.Namespace), operator)
	})
}
