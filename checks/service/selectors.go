package service

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var kindEndpoints = bundle.Kind{Name: "Endpoints"}

type templateFields struct {
	Spec struct {
		Template struct{ Metadata struct{ Labels labels.Set } }
	}
}

func noEndpoints() finder.Finder {
	return finder.Finder{
		ID: "network/service-no-endpoints", Needs: []lint.Input{lint.NeedObjects(pods.KindService)}, Kinds: []bundle.Kind{kindRoute, kindEndpoints},
		Captures: "selector wants has nearPod route",
		Find: func(p *lint.Pass, report finder.Report) {
			for _, s := range bundle.All[pods.ServiceFields](p.Bundle, pods.KindService) {
				if selectsNothing(p.Bundle, s) {
					report(explainEmpty(p.Bundle, s)...)
				}
			}
		},
	}
}

func selects(s pods.Service, set labels.Set) bool {
	return len(s.Fields.Spec.Selector) > 0 && labels.ValidatedSetSelector(s.Fields.Spec.Selector).Matches(set)
}

// selectsNothing is false where a workload would make such pods, and where the bundle does not show all pods with their labels.
func selectsNothing(b *bundle.Bundle, s pods.Service) bool {
	if len(s.Fields.Spec.Selector) == 0 || s.Fields.Spec.ExternalName != "" || s.Rendered || !s.Deleted.IsZero() || !b.Whole(bundle.KindPod, s.Namespace) {
		return false
	}
	if slices.ContainsFunc(pods.In(b, s.Namespace), func(pod *bundle.Pod) bool { return !pod.Shows("metadata.labels") || selects(s, pod.Labels) }) {
		return false
	}
	var endpoints struct{ Subsets []struct{} }
	if o := b.Object(kindEndpoints, s.Namespace, s.Name); o != nil && o.Decode(&endpoints) == nil && len(endpoints.Subsets) > 0 {
		return false
	}
	for _, kind := range []bundle.Kind{bundle.KindDeployment, bundle.KindStatefulSet, bundle.KindDaemonSet} {
		for _, workload := range pods.Objects[templateFields](b, kind, s.Namespace) {
			if selects(s, workload.Fields.Spec.Template.Metadata.Labels) {
				return false
			}
		}
	}
	return true
}

// nearMiss is a pod that a Service was probably meant to select.
type nearMiss struct {
	pod *bundle.Pod
	// wants and has are the labels in which they differ.
	wants, has labels.Set
	// standing is Over where nothing suggests that it was meant.
	standing bundle.Standing
}

func compare(b *bundle.Bundle, s pods.Service, pod *bundle.Pod) nearMiss {
	n := nearMiss{pod: pod, wants: labels.Set{}, has: labels.Set{}}
	slip := false
	for key, want := range s.Fields.Spec.Selector {
		value, labelled := pod.Labels[key]
		if labelled && value == want {
			continue
		}
		if n.wants[key] = want; labelled {
			n.has[key], slip = value, slip || len(want) > 2 && sift.EditDistance(want, value) <= 1+len(want)/8
			continue
		}
		for _, other := range slices.Sorted(maps.Keys(pod.Labels)) {
			if _, selected := s.Fields.Spec.Selector[other]; pod.Labels[other] == want && !selected {
				n.has[other], slip = want, true
			}
		}
	}
	ofNamesake := pod.Workload().Name == s.Name || pod.Name == s.Name
	switch served := len(b.Topology().Follow(pod.Reference(), bundle.Serves)) > 0; {
	case ofNamesake && (!served || len(n.wants) == 1 && slip), len(n.wants) == 1 && !served && (slip || len(s.Fields.Spec.Selector) > 1):
		n.standing = bundle.Lasting
	case !served && servesPorts(s, pod):
		n.standing = bundle.Unproven
	}
	return n
}

func servesPorts(s pods.Service, pod *bundle.Pod) bool {
	return len(s.Fields.Spec.Ports) > 0 && slices.Contains(portsOf(pod), targetOf(s.Fields.Spec.Ports[0]))
}

func explainEmpty(b *bundle.Bundle, s pods.Service) []finder.Match {
	var best nearMiss
	for _, pod := range sift.Where(pods.In(b, s.Namespace), pods.Live) {
		if n := compare(b, s, pod); n.standing > best.standing || n.standing == best.standing && len(n.wants) < len(best.wants) {
			best = n
		}
	}
	selector := labels.Set(s.Fields.Spec.Selector).String()
	m := match(b, s.Object, best.standing, s.Cite("selector: "+selector, "spec", "selector"))
	m.Captures["selector"] = selector
	for _, route := range pods.Objects[routeFields](b, kindRoute, s.Namespace) {
		// An idled Service has no pods until a request comes.
		if route.Fields.Spec.To.Name == s.Name && s.Annotations["idling.alpha.openshift.io/idled-at"] == "" {
			m.Captures["route"], m.Standing = route.Name, max(m.Standing, bundle.Unproven)
		}
	}
	if best.pod != nil && best.standing.Counts() {
		m.Captures["nearPod"], m.Captures["wants"], m.Captures["has"] = best.pod.Name, best.wants.String(), best.has.String()
		m.Evidence = append(m.Evidence, best.pod.Cite("labels: "+labels.Set(best.pod.Labels).String(), "metadata", "labels"))
	}
	switch {
	case m.Standing == bundle.Lasting && (!bundle.IsPlatform(s.Namespace) || best.pod.Workload().Name == s.Name):
		m.Severity = lint.Error
	case bundle.IsPlatform(s.Namespace):
		return nil // operators keep Services for parts that are switched off
	case !m.Standing.Counts():
		m.Standing, m.Severity = bundle.Unproven, lint.Info
	}
	return []finder.Match{m}
}

func match(b *bundle.Bundle, o *bundle.Object, standing bundle.Standing, evidence bundle.Evidence) finder.Match {
	return finder.Match{
		Signal: finder.Since(b, bundle.Origin{Namespace: o.Namespace, Object: o}, o.Created), Standing: standing, Severity: lint.Warning,
		Evidence: []bundle.Evidence{evidence}, Captures: finder.Captures{},
		Link: func(f *lint.Finding) {
			if !bundle.IsPlatform(o.Namespace) {
				f.OfApplication()
			}
		},
	}
}
