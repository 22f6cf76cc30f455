package service

import (
	"cmp"
	"slices"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var kindIngress = bundle.Kind{Group: "networking.k8s.io", Name: "Ingress"}

type backend struct {
	Service struct {
		Name string
		Port struct {
			Name   string
			Number int32
		}
	}
}

type ingressFields struct {
	Spec struct {
		DefaultBackend backend
		Rules          []struct {
			HTTP struct{ Paths []struct{ Backend backend } }
		}
	}
}

// deadBackends returns an Ingress's back ends whose Service, or whose port of it, does not exist.
func deadBackends(b *bundle.Bundle, ingress bundle.Typed[ingressFields]) (matches []finder.Match) {
	backends := []backend{ingress.Fields.Spec.DefaultBackend}
	for _, rule := range ingress.Fields.Spec.Rules {
		for _, path := range rule.HTTP.Paths {
			backends = append(backends, path.Backend)
		}
	}
	services := pods.Objects[pods.ServiceFields](b, pods.KindService, ingress.Namespace)
	for _, one := range backends {
		name, target := one.Service.Name, cmp.Or(one.Service.Port.Name, pods.Number(one.Service.Port.Number))
		// The load balancer controller of AWS takes this port to mean an action in an annotation.
		if name == "" || target == "use-annotation" || !b.Whole(pods.KindService, ingress.Namespace) {
			continue
		}
		m := match(b, ingress.Object, bundle.Lasting, ingress.Cite("service: "+name+", port: "+target, "spec", name))
		m.Captures["service"], m.Captures["mistake"] = name, "no-service"
		m.Captures["nearest"] = pods.Nearest(name, pods.Names(b, pods.KindService, ingress.Namespace))
		if i := slices.IndexFunc(services, func(s pods.Service) bool { return s.Name == name }); i >= 0 {
			var ports []string
			for _, port := range services[i].Fields.Spec.Ports {
				ports = append(ports, cmp.Or(port.Name, pods.Number(port.Port)), pods.Number(port.Port))
			}
			if slices.Contains(ports, target) || services[i].Fields.Spec.ExternalName != "" || services[i].Partial() && one.Service.Port.Name != "" {
				continue
			}
			m.Captures["mistake"], m.Captures["target"], m.Captures["ports"] = "ingress-port", target, phrase.List(ports)
		}
		matches = append(matches, m)
	}
	return matches
}
