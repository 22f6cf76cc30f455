package workload

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	requests "k8s.io/component-helpers/resource"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var insufficient = sift.Lazy(`(?:Insufficient|Too many) ([\w./-]*\w)`)

func insufficientResources() finder.Finder {
	return finder.Finder{
		ID: "workload/insufficient-resources", Needs: pods.Needs(), Captures: pods.Captures + "shortage resource request room tally",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, s := range awaitingNodes(p.Bundle) {
				var worst shortage
				for _, said := range insufficient().FindAllStringSubmatch(s.Said.Text, -1) {
					if one := shortageOf(p.Bundle, s, corev1.ResourceName(said[1])); worst.resource == "" || one.final() && !worst.final() {
						worst = one
					}
				}
				if worst.resource != "" {
					matches = append(matches, worst.match(p.Bundle, s))
				}
			}
			pods.ReportPer(report, matches, "shortage", "resource", "request")
		},
	}
}

// shortage is what a pod lacks of one resource. Its kind is the variant.
type shortage struct {
	kind          string
	resource      corev1.ResourceName
	request, room string
	evidence      bundle.Evidence
}

// final is true where no pod that ends can make room.
func (s shortage) final() bool { return s.kind == "too-large" || s.kind == "not-offered" }

func (s shortage) match(b *bundle.Bundle, stuck pods.Stuck) finder.Match {
	m := stuck.Match(b, pods.Moment)
	if s.final() {
		m = stuck.Match(b, 0)
	}
	maps.Copy(m.Captures, finder.Captures{"shortage": s.kind, "resource": string(s.resource), "request": s.request, "room": s.room})
	m.Evidence = append(m.Evidence, s.evidence)
	return m
}

func requestOf(pod *bundle.Pod, name corev1.ResourceName) resource.Quantity {
	if name == corev1.ResourcePods {
		return *resource.NewQuantity(1, resource.DecimalSI)
	}
	return requests.PodRequests(&corev1.Pod{Spec: pod.Spec}, requests.PodResourcesOptions{})[name]
}

func shortageOf(b *bundle.Bundle, stuck pods.Stuck, name corev1.ResourceName) shortage {
	s := shortage{resource: name}
	if stuck.Pod == nil {
		return s
	}
	request := requestOf(stuck.Pod, name)
	if request.IsZero() {
		return s
	}
	s.request = request.String()
	nodes, _ := candidates(b, stuck)
	if nodes = sift.Where(nodes, func(n *bundle.Node) bool { return len(n.Status.Allocatable) > 0 }); len(nodes) == 0 {
		return s
	}
	size := func(n *bundle.Node) *resource.Quantity { return n.Status.Allocatable.Name(name, request.Format) }
	largest := slices.MaxFunc(nodes, func(x, y *bundle.Node) int { return size(x).Cmp(*size(y)) })
	s.evidence = largest.Cite(fmt.Sprintf("%s has %s of %s allocatable", largest.Name, size(largest), name), "allocatable", string(name))
	switch {
	case size(largest).IsZero():
		s.kind = "not-offered"
	case size(largest).Cmp(request) < 0:
		s.kind, s.room = "too-large", fmt.Sprintf("the largest, %s, has %s in all", largest.Name, readable(*size(largest)))
	default:
		s.kind, s.room = "full", mostRoom(b, slices.DeleteFunc(nodes, unfit), name, request)
	}
	return s
}

// mostRoom returns a clause on the node that comes closest, or "" if the bundle does not show the pods that fill the nodes.
func mostRoom(b *bundle.Bundle, nodes []*bundle.Node, name corev1.ResourceName, request resource.Quantity) string {
	var best *bundle.Node
	var most resource.Quantity
	for _, node := range sift.Where(nodes, func(n *bundle.Node) bool { return !n.Spec.Unschedulable }) {
		free := node.Status.Allocatable[name].DeepCopy()
		if requested, described := node.Requested(); described {
			free.Sub(requested[name])
		} else {
			for _, r := range b.Topology().Back(node.Reference(), bundle.RunsOn) {
				if pod := b.Pod(r.Namespace, r.Name); pod != nil && !pod.Finished() {
					free.Sub(requestOf(pod, name))
				}
			}
		}
		if best == nil || free.Cmp(most) > 0 {
			best, most = node, free
		}
	}
	if best == nil || most.Cmp(request) >= 0 {
		return ""
	}
	request = request.DeepCopy()
	request.Sub(most)
	return fmt.Sprintf("; %s comes closest, with at most %s free, which is %s too little", best.Name, readable(most), readable(request))
}

// readable rounds the kibibytes in which nodes give their memory.
func readable(q resource.Quantity) string {
	const mebibyte = 1 << 20
	if q.Value() >= 64*mebibyte {
		return resource.NewQuantity(q.Value()/mebibyte*mebibyte, resource.BinarySI).String()
	}
	return q.String()
}
