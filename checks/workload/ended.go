package workload

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	overOwnLimit = sift.Lazy(`Usage of EmptyDir volume .* exceeds the limit|ephemeral local storage usage exceeds|exceeded its local ephemeral storage limit`)
	rejection    = sift.Lazy(`^(?:OutOf.+|NodeAffinity|NodePorts|TaintToleration|SysctlForbidden|AppArmor|UnexpectedAdmissionError|TopologyAffinityError)$`)
)

// endedMatch is for a pod that the kubelet has ended. Its workload is what fails, since each successor will end in the same way.
func endedMatch(b *bundle.Bundle, namespace, name string, said bundle.Evidence) finder.Match {
	m := pods.Match(b, namespace, name, said.Time, said)
	if m.Text, m.Severity = said.Text, lint.Warning; b.Lately(said.Time) {
		m.Standing = bundle.Lasting
	}
	if kind, owner, _ := strings.Cut(m.Captures["owner"], "/"); kind != "pod" {
		m.Part = lint.Named(kind, namespace, owner)
	}
	return m
}

func statusOf(pod *bundle.Pod) bundle.Evidence {
	said := pod.Cite(cmp.Or(pod.Status.Message, pod.Status.Reason))
	said.Time = cmp.Or(pod.Condition("Ready").Since, pod.Created)
	return said
}

func evicted() finder.Finder {
	return finder.Finder{
		ID: "workload/evicted", Needs: pods.Needs(), Captures: pods.Captures,
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, e := range p.EventsWhere(func(e *bundle.Event) bool { return e.Reason == "Evicted" && overOwnLimit().MatchString(e.Message) }) {
				matches = append(matches, endedMatch(p.Bundle, e.Namespace, e.About.Name, e.Evidence()))
			}
			for _, pod := range p.Pods() {
				if pod.Status.Reason == "Evicted" && overOwnLimit().MatchString(pod.Status.Message) {
					matches = append(matches, endedMatch(p.Bundle, pod.Namespace, pod.Name, statusOf(pod)))
				}
			}
			pods.ReportPer(report, matches, "owner")
		},
	}
}

func nodeRejected() finder.Finder {
	return finder.Finder{
		ID: "workload/node-rejected", Needs: []lint.Input{lint.NeedObjects(bundle.KindPod)}, Captures: pods.Captures + "rejection",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			rejected := func(pod *bundle.Pod) bool {
				return pod.Status.Phase == corev1.PodFailed && rejection().MatchString(pod.Status.Reason)
			}
			for _, pod := range sift.Where(p.Pods(), rejected) {
				replaced := pod.Workload().Name != "" && slices.ContainsFunc(pods.In(p.Bundle, pod.Namespace), func(other *bundle.Pod) bool {
					return (other.Ready() || other.Status.Phase == corev1.PodSucceeded) && other.Workload() == pod.Workload() && !other.Created.Before(pod.Created)
				})
				if m := endedMatch(p.Bundle, pod.Namespace, pod.Name, statusOf(pod)); !replaced && !bundle.IsPlatform(pod.Namespace) {
					m.Signal.Host, m.Captures["rejection"] = p.Host(pod.Spec.NodeName), pod.Status.Reason
					matches = append(matches, m)
				}
			}
			pods.ReportPer(report, matches, "owner", "rejection")
		},
	}
}
