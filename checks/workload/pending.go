package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// quietPatience is for a delay without any error in a cluster that is well: a long
// collection ends much later than it read the status of a pod that had just been created.
const quietPatience = time.Hour

func pending() finder.Finder {
	return finder.Finder{
		ID:       "workload/pending",
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindPod), lint.NeedObjects(bundle.KindEvent)},
		Captures: "pods stage failure",
		Find: func(p *lint.Pass, report finder.Report) {
			for _, group := range sift.GroupInTime(waits(p.Bundle), wait.fault) {
				pods.Report(report, finder.Each(group, func(w wait) finder.Match { return w.match(p.Bundle) }))
			}
		},
	}
}

// wait is a pod that does not start.
type wait struct {
	bundle.Obstacle
	pod      podName
	standing bundle.Standing
	nodeDown bool
	// claim is the provisioner's word on a claim that the pod waits for, or nil.
	claim *bundle.Event
}

func waits(b *bundle.Bundle) []wait {
	var found []wait
	consider := func(pod podName, node string) {
		obstacle, waiting := b.Obstacle(pod.namespace, pod.name)
		if !waiting {
			return
		}
		patience := pods.Patience
		if obstacle.Stage == "" && b.AllWell() {
			patience = quietPatience
		}
		// A table gives only the code. These are mistakes in the pod, which no wait mends.
		if slices.Contains([]string{"CreateContainerConfigError", "InvalidImageName", "ErrImageNeverPull"}, obstacle.Evidence.Text) {
			patience = 0
		}
		w := wait{obstacle, pod, b.JudgeState(b.Host(node), obstacle.Since, patience), pods.NodeIsDown(b, node), claimError(b, pod, obstacle)}
		if w.standing.Counts() || w.worthANote(b) {
			found = append(found, w)
		}
	}
	for _, pod := range b.Pods() {
		if pods.Live(pod) && !pod.Ready() {
			consider(nameOf(pod), pod.Spec.NodeName)
		}
	}
	for _, pod := range podsOnlyInEvents(b) {
		consider(pod, "")
	}
	return found
}

// claimError looks behind the scheduler's message, which names neither the claim nor why it has no volume.
func claimError(b *bundle.Bundle, pod podName, obstacle bundle.Obstacle) *bundle.Event {
	for _, claim := range b.Topology().Follow(bundle.Reference{Kind: bundle.KindPod.Name, Namespace: pod.namespace, Name: pod.name}, bundle.Mounts) {
		unbound := strings.Contains(obstacle.Evidence.Text, "PersistentVolumeClaim") && len(b.Topology().Follow(claim, bundle.Mounts)) == 0
		if warnings := b.Warnings(claim); unbound && len(warnings) > 0 {
			return warnings[0]
		}
	}
	return nil
}

// worthANote leaves out what every rollout, install and update brings: a short wait for a node, a volume or a sandbox.
func (w wait) worthANote(b *bundle.Bundle) bool {
	if w.standing != bundle.Recent || w.Stage == "" || pods.Severity(w.pod.namespace) != lint.Error {
		return false
	}
	calm := b.AllWell() || b.Change.Kind != ""
	return !calm || w.Stage == bundle.Pulling || w.Stage == bundle.Creating
}

// podsOnlyInEvents is for a bundle that has a namespace's events but not its pods.
func podsOnlyInEvents(b *bundle.Bundle) []podName {
	if b.AllWell() {
		return nil
	}
	var named []podName
	listed, seen := namespacesWithPods(b), map[podName]bool{}
	podOf := func(e *bundle.Event) podName { return podName{cmp.Or(e.About.Namespace, e.Namespace), e.About.Name} }
	for _, e := range b.EventsWhere(func(e *bundle.Event) bool {
		pod := podOf(e)
		return e.About.Kind == bundle.KindPod.Name && !listed[pod.namespace] && b.Pod(pod.namespace, pod.name) == nil
	}) {
		if pod := podOf(e); !seen[pod] {
			named, seen[pod] = append(named, pod), true
		}
	}
	return named
}

// complaint returns the error without the scheduler's remarks on preemption.
func (w wait) complaint() string {
	if w.Stage == "" {
		return ""
	}
	text, _, _ := strings.Cut(w.Evidence.Text, " preemption: ")
	if w.claim != nil {
		return "unbound PersistentVolumeClaim " + w.claim.About.Name + ": " + w.claim.Message
	}
	return text
}

func (w wait) fault() (string, time.Time) {
	key := fmt.Sprint(w.pod.namespace, w.nodeDown)
	if w.Stage != "" {
		key = faultKey(w.pod.namespace, w.pod.name, w.complaint())
	}
	return fmt.Sprint(w.standing.Counts(), w.Stage, key), w.Since
}

func (w wait) match(b *bundle.Bundle) finder.Match {
	m := pods.Match(b, w.pod.namespace, w.pod.name, w.Since, w.Evidence)
	m.Text, m.Standing = w.complaint(), w.standing
	m.Captures["stage"], m.Captures["failure"] = string(w.Stage), failureAt(w.Stage)
	if age := phrase.For(b.Age(w.Since)); age != "" {
		m.Captures["failure"] += " and has waited" + age
	}
	if w.claim != nil {
		m.Evidence = append(m.Evidence, w.claim.Evidence())
	}
	if keys, evidence := unnamedTaints(b, w); len(keys) > 0 {
		m.Captures["failure"] += "; it does not tolerate " + phrase.List(keys)
		m.Evidence = append(m.Evidence, evidence...)
	}
	return m
}

func failureAt(stage bundle.Stage) string {
	return map[bundle.Stage]string{
		bundle.Scheduling: "cannot be scheduled", bundle.Mounting: "cannot mount a volume", bundle.Sandboxing: "cannot get a sandbox",
		bundle.Pulling: "cannot pull its image", bundle.Creating: "cannot create its container", "": "does not start",
	}[stage]
}

// unnamedTaints returns the taints that keep a pod off nodes, where the scheduler does not name them: the oldest and the newest do not.
func unnamedTaints(b *bundle.Bundle, w wait) (keys []string, evidence []bundle.Evidence) {
	pod := b.Pod(w.pod.namespace, w.pod.name)
	if pod == nil || !sift.ContainsAny(w.complaint(), "had untolerated taint(s)", "had taints that") {
		return nil, nil
	}
	for _, node := range b.Nodes() {
		for _, t := range pods.Untolerated(&pod.Spec, node) {
			if !slices.Contains(keys, t.Key) {
				keys, evidence = append(keys, t.Key), append(evidence, node.Cite(node.Name+" has the taint "+t.ToString(), "taints", t.Key))
			}
		}
	}
	return keys, evidence
}
