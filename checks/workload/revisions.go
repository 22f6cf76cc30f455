package workload

import (
	"cmp"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

type revisionFields struct {
	Spec struct {
		PodManagementPolicy string
		UpdateStrategy      struct{ RollingUpdate struct{ Partition int } }
	}
	Status struct{ UpdateRevision string }
}

func outdatedPod() finder.Finder {
	return finder.Finder{
		ID: "workload/outdated-pod", Needs: []lint.Input{lint.NeedObjects(bundle.KindStatefulSet)}, Captures: pods.Captures + "set why",
		Find: func(p *lint.Pass, report finder.Report) {
			for _, set := range bundle.All[revisionFields](p.Bundle, bundle.KindStatefulSet) {
				if !bundle.IsPlatform(set.Namespace) && set.Fields.Status.UpdateRevision != "" && set.Fields.Spec.UpdateStrategy.RollingUpdate.Partition == 0 {
					pods.ReportPer(report, keptPods(p.Bundle, set))
				}
			}
		},
	}
}

// keptPods returns the pods of an older revision that a StatefulSet will not replace by itself.
func keptPods(b *bundle.Bundle, set bundle.Typed[revisionFields]) (kept []finder.Match) {
	own := sift.Where(pods.In(b, set.Namespace), func(pod *bundle.Pod) bool {
		return pods.Live(pod) && pod.Workload() == bundle.Owner{Kind: bundle.KindStatefulSet.Name, Name: set.Name}
	})
	current := func(pod *bundle.Pod) bool {
		return cmp.Or(pod.Labels[appsv1.StatefulSetRevisionLabel], set.Fields.Status.UpdateRevision) == set.Fields.Status.UpdateRevision
	}
	if slices.ContainsFunc(own, func(pod *bundle.Pod) bool { return current(pod) && !pod.Ready() }) {
		return nil // the new template is no better
	}
	for _, pod := range slices.DeleteFunc(own, current) {
		since := cmp.Or(pod.Condition("Ready").Since, pod.Created)
		m := pods.Match(b, pod.Namespace, pod.Name, since, pod.Cite("its revision: "+pod.Labels[appsv1.StatefulSetRevisionLabel], "labels"))
		m.Captures["set"] = set.Name
		m.Evidence = append(m.Evidence, set.Cite("updateRevision: "+set.Fields.Status.UpdateRevision, "status", "updateRevision"))
		refusals := sift.Where(b.Warnings(set.Reference()), func(e *bundle.Event) bool {
			return e.Reason == "FailedUpdate" && b.Lately(e.Last) && strings.Contains(e.Message, `Pod "`+pod.Name+`" is invalid`)
		})
		switch {
		case len(refusals) > 0:
			m.Captures["why"], m.Evidence, m.Standing = "keeps failing to change the pod in place", append(m.Evidence, refusals[0].Evidence()), bundle.Lasting
		case pod.Ready() || pods.NodeIsDown(b, pod.Spec.NodeName) || set.Fields.Spec.PodManagementPolicy == string(appsv1.ParallelPodManagement):
			continue
		default:
			m.Captures["why"], m.Standing = "does not replace a pod that is not ready", b.JudgeState(nil, since, 5*time.Minute)
		}
		kept = append(kept, m)
	}
	return kept
}
