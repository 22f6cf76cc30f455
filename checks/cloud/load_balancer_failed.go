package cloud

import (
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const (
	balancerPatience = 10 * time.Minute
	routerNamespace  = "openshift-ingress"
)

var (
	kindService   = bundle.Kind{Name: "Service"}
	balancerError = sift.Finder(`Error syncing load balancer: (.*)`)
)

type serviceFields struct {
	Spec struct {
		Type        corev1.ServiceType
		ExternalIPs []string
	}
	Status struct{ LoadBalancer struct{ Ingress []struct{} } }
}

func loadBalancerFailed() finder.Finder {
	return finder.Finder{
		ID:       "cloud/load-balancer-failed",
		Captures: "service ns svc why router unserved",
		Review: func(p *lint.Pass, said []finder.Match, report finder.Report) {
			reportUnlessRefused := func(matches ...finder.Match) {
				if !slices.ContainsFunc(matches, func(m finder.Match) bool { return errtext.RefusesAccount(m.Text) }) {
					report(matches...)
				}
			}
			for i := range said {
				said[i].Captures = balancerCaptures(p.Bundle, routerNamespace, "router-default", balancerError(said[i].Text))
			}
			for _, m := range pendingBalancers(p.Bundle) {
				if m.Captures["router"] == "true" {
					said = slices.Insert(said, 0, m)
				} else {
					reportUnlessRefused(m)
				}
			}
			reportUnlessRefused(said...)
		},
	}
}

func pendingBalancers(b *bundle.Bundle) []finder.Match {
	var matches []finder.Match
	for _, service := range bundle.All[serviceFields](b, kindService) {
		spec := service.Fields.Spec
		served := len(service.Fields.Status.LoadBalancer.Ingress)+len(spec.ExternalIPs) > 0 || !service.Shows("status.loadBalancer")
		if spec.Type != corev1.ServiceTypeLoadBalancer || served || !service.Deleted.IsZero() || service.Created.IsZero() {
			continue
		}
		m := finder.Match{
			Signal:   finder.Since(b, bundle.Origin{Object: service.Object, Namespace: service.Namespace}, service.Created),
			Standing: b.JudgeState(nil, service.Created, balancerPatience), Severity: lint.Warning,
			Evidence: []bundle.Evidence{service.Cite("type: LoadBalancer, without an address", "spec", "LoadBalancer")},
		}
		if warnings := b.Warnings(service.Reference()); len(warnings) > 0 {
			m.Text, m.Evidence = warnings[0].Message, slices.Insert(m.Evidence, 0, warnings[0].Evidence())
		}
		if bundle.IsPlatform(service.Namespace) {
			m.Severity = lint.Error
		}
		if m.Captures = balancerCaptures(b, service.Namespace, service.Name, m.Text); m.Standing.Counts() {
			matches = append(matches, m)
		}
	}
	return matches
}

func balancerCaptures(b *bundle.Bundle, namespace, name, why string) finder.Captures {
	return finder.Captures{
		"service": "service " + namespace + "/" + name, "ns": namespace, "svc": name, "why": errtext.Clue(why),
		"router": strconv.FormatBool(namespace == routerNamespace), "unserved": strconv.FormatBool(why == "" && lacksBalancers(b)),
	}
}

// lacksBalancers reports whether the bundle shows a cluster outside any cloud, and no sign of an add-on that gives out addresses.
func lacksBalancers(b *bundle.Bundle) bool {
	onCloud := b.Cluster.OnCloud() || b.Cluster.Platform == "OpenStack" || slices.ContainsFunc(b.Nodes(), func(node *bundle.Node) bool {
		return node.Spec.ProviderID != "" && b.Cluster.Platform == "" && !strings.HasPrefix(node.Spec.ProviderID, "kind:")
	})
	addOn := slices.ContainsFunc(b.Pods(), func(pod *bundle.Pod) bool {
		return sift.ContainsAny(pod.Namespace+pod.Name, "metallb", "kube-vip", "svclb")
	})
	served := slices.ContainsFunc(bundle.All[serviceFields](b, kindService), func(service bundle.Typed[serviceFields]) bool {
		return len(service.Fields.Status.LoadBalancer.Ingress) > 0
	})
	return (b.Cluster.Platform != "" || len(b.Nodes()) > 0) && !onCloud && !addOn && !served
}
