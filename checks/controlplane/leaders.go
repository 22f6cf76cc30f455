package controlplane

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const (
	scheduler         = "kube-scheduler"
	controllerManager = "kube-controller-manager"
	// leaderChange is longer than a lease, which on OpenShift lasts 137 seconds.
	leaderChange = 3 * time.Minute
	// usualAnswer is far longer than a scheduler takes over a pod.
	usualAnswer = 10 * time.Second
)

var kindLease = bundle.Kind{Group: "coordination.k8s.io", Name: "Lease"}

type leaseFields struct {
	Spec struct {
		RenewTime            time.Time
		LeaseDurationSeconds int
	}
}

// lastWrite returns the latest sign of life among the objects. A long collection ends much later than it read them.
func lastWrite(b *bundle.Bundle, namespace string) (last time.Time) {
	for _, lease := range bundle.All[leaseFields](b, kindLease) {
		if lease.Namespace == namespace && lease.Fields.Spec.RenewTime.After(last) {
			last = lease.Fields.Spec.RenewTime
		}
	}
	return last
}

// leaseOf returns a match if a component's lease has run out, and whether the bundle shows it to be held.
func leaseOf(b *bundle.Bundle, component string) (stale []finder.Match, held bool) {
	leases := sift.Where(bundle.All[leaseFields](b, kindLease), func(l bundle.Typed[leaseFields]) bool {
		return l.Name == component && bundle.IsPlatform(l.Namespace) && !l.Fields.Spec.RenewTime.IsZero()
	})
	if len(leases) == 0 {
		return nil, false
	}
	lease := slices.MaxFunc(leases, func(x, y bundle.Typed[leaseFields]) int {
		return x.Fields.Spec.RenewTime.Compare(y.Fields.Spec.RenewTime)
	})
	renewed := lease.Fields.Spec.RenewTime
	patience := min(leaderChange, 3*time.Duration(cmp.Or(lease.Fields.Spec.LeaseDurationSeconds, 60))*time.Second)
	age, _ := b.Age(renewed)
	if lastWrite(b, lease.Namespace).Sub(renewed) < patience && age < time.Hour {
		return nil, age < patience
	}
	return []finder.Match{{
		Signal: finder.Since(b, bundle.Origin{}, renewed), Standing: bundle.Lasting,
		Evidence: []bundle.Evidence{lease.Cite("renewTime: "+renewed.UTC().Format(time.RFC3339), "renewTime")},
	}}, false
}

// absent reports a component with the signs of its absence. It lacks its own pods, and stops what waits for it.
func absent(b *bundle.Bundle, component string, signs []finder.Match, report finder.Report) {
	if len(signs) == 0 {
		return
	}
	own := []lint.Subject{lint.Cluster}
	signs[0].Captures = finder.Captures{"sign": signs[0].Captures["sign"]}
	for _, pod := range b.Pods() {
		if pod.Name == component+"-"+pod.Spec.NodeName || pod.Name == "openshift-"+component+"-"+pod.Spec.NodeName {
			own = append(own, lint.SubjectOf(pod.Object))
			if why, found := b.LastError(bundle.Origin{Namespace: pod.Namespace, Pod: pod.Name}); found && !pod.Ready() {
				signs[0].Text, signs[0].Evidence = why.Text, append(signs[0].Evidence, why.Evidence)
			}
		}
	}
	signs[0].Severity, signs[0].Link = lint.Error, func(f *lint.Finding) { f.Awaits(append(own, componentOf(component))...) }
	report(signs...)
}

// componentOf stands for all instances of a static pod.
func componentOf(name string) lint.Subject { return lint.Named("component", "", name) }

func schedulerAbsent() finder.Finder {
	return finder.Finder{
		ID: "controlplane/scheduler-absent", Kinds: []bundle.Kind{kindLease}, Needs: []lint.Input{lint.NeedObjects(bundle.KindPod), lint.NeedObjects(kindLease)},
		Captures: pods.Captures + "scheduler sign",
		Find: func(p *lint.Pass, report finder.Report) {
			signs, held := leaseOf(p.Bundle, scheduler)
			var ofOthers []finder.Match
			for _, pod := range sift.Where(p.Pods(), func(pod *bundle.Pod) bool { return unnoticed(p.Bundle, pod) }) {
				m := pods.Match(p.Bundle, pod.Namespace, pod.Name, pod.Created, pod.Cite("Pending, with no node and no PodScheduled condition", "status", "phase"))
				m.Standing = p.JudgeState(nil, pod.Created, pods.Moment)
				if name := pod.Spec.SchedulerName; name != "" && name != corev1.DefaultSchedulerName {
					m.Captures["scheduler"], ofOthers = name, append(ofOthers, m)
				} else if m.Standing.Counts() && !held && !scheduledSince(p.Bundle, pod.Created) {
					m.Captures["sign"] = "pod " + pod.Namespace + "/" + pod.Name + " has had no answer" + phrase.For(p.Age(pod.Created))
					if m.Standing = min(m.Standing, max(bundle.Unproven, p.JudgeState(nil, pod.Created, leaderChange))); !pod.Shows("spec.schedulerName") {
						m.Standing, m.Captures["sign"] = bundle.Unproven, m.Captures["sign"]+" (unless it names another scheduler)"
					}
					signs = append([]finder.Match{m}, signs...)
				} else if pod.Partial() && !held && p.Lasted(pod.Created, usualAnswer) {
					p.Undecided("why no scheduler has answered for pod "+pod.Namespace+"/"+pod.Name, lint.Shell("oc get leases -A --field-selector metadata.name=%s -o yaml", scheduler))
				}
			}
			pods.ReportPer(report, ofOthers, "scheduler")
			absent(p.Bundle, scheduler, signs, report)
		},
	}
}

// unnoticed reports whether no scheduler has said a word about a pod that needs one.
func unnoticed(b *bundle.Bundle, pod *bundle.Pod) bool {
	return pods.Live(pod) && pod.Status.Phase == corev1.PodPending && pod.Spec.NodeName == "" && len(pod.Spec.SchedulingGates) == 0 && !pod.Created.IsZero() &&
		pod.Shows("status.conditions") && pod.Shows("spec.nodeName") && len(pod.Conditions)+len(b.Warnings(pod.Reference())) == 0
}

// scheduledSince reports whether the default scheduler has answered for a pod that is younger.
func scheduledSince(b *bundle.Bundle, created time.Time) bool {
	return slices.ContainsFunc(b.Pods(), func(pod *bundle.Pod) bool {
		static := strings.HasSuffix(pod.Name, "-"+pod.Spec.NodeName)
		return !static && pod.Condition("PodScheduled").Type != "" && pod.Created.Sub(created) > time.Second && pod.Spec.SchedulerName == corev1.DefaultSchedulerName
	})
}

func controllerManagerAbsent() finder.Finder {
	return finder.Finder{
		ID: "controlplane/controller-manager-absent", Kinds: []bundle.Kind{kindLease}, Captures: "sign",
		Needs: []lint.Input{lint.NeedObjects(bundle.KindDeployment), lint.NeedObjects(kindLease)},
		Find: func(p *lint.Pass, report finder.Report) {
			signs, held := leaseOf(p.Bundle, controllerManager)
			if ignored := ignoredWorkloads(p.Bundle); !held && (len(signs) > 0 || len(ignored) > 1 || len(ignored) == 1 && ignored[0].Standing == bundle.Lasting) {
				signs = append(ignored, signs...)
				for i := range ignored {
					signs[i].Standing = bundle.Unproven
				}
			}
			absent(p.Bundle, controllerManager, signs, report)
		},
	}
}

// ignoredWorkloads returns those whose latest change no controller has seen. One that has never been seen, and is not new, is Lasting.
func ignoredWorkloads(b *bundle.Bundle) (matches []finder.Match) {
	type fields struct {
		Status *struct{ ObservedGeneration int64 }
	}
	for _, kind := range []bundle.Kind{bundle.KindDeployment, bundle.KindStatefulSet, bundle.KindDaemonSet} {
		for _, o := range bundle.All[fields](b, kind) {
			status := o.Fields.Status
			// A status that has counts but no generation was trimmed.
			if status == nil || o.Rendered || o.Partial() || status.ObservedGeneration >= o.Generation || status.ObservedGeneration == 0 && !hasEmptyStatus(o.Object) {
				continue
			}
			text := fmt.Sprintf("generation %d, observedGeneration %d", o.Generation, status.ObservedGeneration)
			m := finder.Match{
				Signal: finder.Times(bundle.Origin{Namespace: o.Namespace, Object: o.Object}, nil), Evidence: []bundle.Evidence{o.Cite(text, "generation")}, Standing: bundle.Unproven,
				Captures: finder.Captures{"sign": "the last change of " + strings.ToLower(kind.Name) + " " + o.Namespace + "/" + o.Name + " has not been acted on"},
			}
			if status.ObservedGeneration == 0 && b.JudgeState(nil, o.Created, pods.Moment) == bundle.Lasting {
				m.Standing = bundle.Lasting
			}
			matches = append(matches, m)
		}
	}
	return matches
}

func hasEmptyStatus(o *bundle.Object) bool {
	var fields struct {
		Status struct{ Replicas, DesiredNumberScheduled int }
	}
	return o.Decode(&fields) == nil && fields.Status.Replicas+fields.Status.DesiredNumberScheduled+len(o.Conditions) == 0
}
