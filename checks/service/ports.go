package service

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func wrongPort() finder.Finder {
	return finder.Finder{
		ID: "network/service-wrong-port", Needs: []lint.Input{lint.NeedObjects(pods.KindService)}, Kinds: []bundle.Kind{kindRoute, kindIngress},
		Captures: "mistake target ports service nearest",
		Find: func(p *lint.Pass, report finder.Report) {
			for _, s := range bundle.All[pods.ServiceFields](p.Bundle, pods.KindService) {
				if !bundle.IsPlatform(s.Namespace) {
					report(unservedPorts(p.Bundle, s)...)
				}
			}
			for _, route := range bundle.All[routeFields](p.Bundle, kindRoute) {
				report(deadEnd(p.Bundle, route)...)
			}
			for _, ingress := range bundle.All[ingressFields](p.Bundle, kindIngress) {
				for _, same := range sift.Group(deadBackends(p.Bundle, ingress), func(m finder.Match) string { return m.Captures["service"] }) {
					report(same...)
				}
			}
		},
	}
}

func targetOf(port corev1.ServicePort) string {
	if port.TargetPort == (intstr.IntOrString{}) {
		return pods.Number(port.Port)
	}
	return port.TargetPort.String()
}

// portsOf returns the names and numbers of the ports that a pod declares or probes.
func portsOf(pod *bundle.Pod) (ports []string) {
	for _, c := range slices.Concat(pod.Spec.Containers, pod.Spec.InitContainers) {
		for _, port := range c.Ports {
			ports = append(ports, cmp.Or(port.Name, pods.Number(port.ContainerPort)), pods.Number(port.ContainerPort))
		}
		for _, probe := range []*corev1.Probe{c.ReadinessProbe, c.LivenessProbe, c.StartupProbe} {
			switch {
			case probe == nil:
			case probe.HTTPGet != nil:
				ports = append(ports, probe.HTTPGet.Port.String())
			case probe.TCPSocket != nil:
				ports = append(ports, probe.TCPSocket.Port.String())
			}
		}
	}
	return ports
}

// mayServe reports whether anything but its declarations says that a pod has the port, or nothing says which it has.
func mayServe(b *bundle.Bundle, pod *bundle.Pod, number string) bool {
	listeners := pods.Listeners(b, pod, "")
	return slices.ContainsFunc(listeners, func(l pods.Listener) bool { return l.Port == number }) || slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool {
		silent := len(c.Ports) == 0 && len(pods.Listeners(b, pod, c.Name)) == 0
		return silent || slices.Contains(strings.FieldsFunc(fmt.Sprint(c.Command, c.Args, c.Env), func(r rune) bool { return r < '0' || r > '9' }), number)
	})
}

func unservedPorts(b *bundle.Bundle, s pods.Service) (matches []finder.Match) {
	selected := sift.Where(pods.In(b, s.Namespace), func(pod *bundle.Pod) bool { return pods.Live(pod) && selects(s, pod.Labels) })
	if len(selected) == 0 || s.Fields.Spec.ExternalName != "" || !s.Shows("spec.ports.targetPort") {
		return nil
	}
	for _, port := range s.Fields.Spec.Ports {
		target, named := targetOf(port), port.TargetPort.Type == intstr.String
		if slices.ContainsFunc(selected, func(pod *bundle.Pod) bool {
			// Clients of a headless Service choose the port themselves.
			return !pod.Shows("spec.containers.ports") || slices.Contains(portsOf(pod), target) || named && hidesPortNames(pod) ||
				!named && (s.Fields.Spec.ClusterIP == "None" || mayServe(b, pod, target))
		}) {
			continue
		}
		m := match(b, s.Object, bundle.Unproven, s.Cite("targetPort: "+target, "ports", "targetPort", target))
		ports := portsOf(selected[0])
		m.Evidence = append(m.Evidence, selected[0].Cite("ports: "+phrase.List(ports), "containers", "ports"))
		for _, l := range pods.Listeners(b, selected[0], "") {
			ports, m.Evidence, m.Standing = append(ports, l.Port), append(m.Evidence, l.Evidence), bundle.Lasting
		}
		m.Captures["mistake"], m.Captures["target"], m.Captures["ports"] = "number", target, phrase.List(ports)
		if named {
			m.Captures["mistake"], m.Standing = "name", bundle.Lasting
		}
		// Charts often list a port for a feature that is switched off, but then the pod has no port of that name.
		if port.Name == "" || !slices.Contains(ports, port.Name) {
			m.Severity = lint.Info
		}
		matches = append(matches, m)
	}
	if len(matches) > 0 && len(matches) == len(s.Fields.Spec.Ports) {
		for i := range matches {
			matches[i].Severity = lint.Warning
		}
		if matches[0].Standing == bundle.Lasting {
			matches[0].Severity = lint.Error
		}
	}
	return matches
}

// hidesPortNames is true for a description by a kubectl that does not print them.
func hidesPortNames(pod *bundle.Pod) bool {
	return pod.Partial() && !slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool {
		return slices.ContainsFunc(c.Ports, func(port corev1.ContainerPort) bool { return port.Name != "" })
	})
}

// deadEnd is for a Route whose Service, or whose port of it, does not exist.
func deadEnd(b *bundle.Bundle, route bundle.Typed[routeFields]) []finder.Match {
	spec := route.Fields.Spec
	if spec.To.Name == "" || len(spec.AlternateBackends) > 0 || !b.Whole(pods.KindService, route.Namespace) || bundle.IsPlatform(route.Namespace) {
		return nil
	}
	m := match(b, route.Object, bundle.Lasting, route.Cite("to: "+spec.To.Name, "spec", "to"))
	m.Captures["service"], m.Captures["mistake"] = spec.To.Name, "no-service"
	m.Captures["nearest"] = pods.Nearest(spec.To.Name, pods.Names(b, pods.KindService, route.Namespace))
	for _, s := range pods.Objects[pods.ServiceFields](b, pods.KindService, route.Namespace) {
		if s.Name != spec.To.Name {
			continue
		}
		// The router looks for the port among the endpoints: by the Service's name for it, or by the pods' number.
		var ports []string
		for _, port := range s.Fields.Spec.Ports {
			if ports = append(ports, cmp.Or(port.Name, targetOf(port)), targetOf(port)); port.TargetPort.Type == intstr.String && spec.Port.TargetPort.Type == intstr.Int {
				return nil
			}
		}
		target := spec.Port.TargetPort.String()
		if target == "0" || slices.Contains(ports, target) || !s.Shows("spec.ports.targetPort") {
			return nil
		}
		m.Captures["mistake"], m.Captures["target"], m.Captures["ports"] = "route-port", target, phrase.List(ports)
		m.Evidence = []bundle.Evidence{route.Cite("targetPort: "+target, "spec", "targetPort")}
	}
	return []finder.Match{m}
}
