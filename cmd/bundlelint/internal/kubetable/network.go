package kubetable

import (
	"cmp"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
)

func addresses(status corev1.LoadBalancerStatus) string {
	var all []string
	for _, ingress := range status.Ingress {
		all = append(all, cmp.Or(ingress.IP, ingress.Hostname))
	}
	return sortedSet(all)
}

func externalIP(s *corev1.Service, _ time.Time) string {
	given := strings.Join(s.Spec.ExternalIPs, ",")
	switch s.Spec.Type {
	case corev1.ServiceTypeExternalName:
		return s.Spec.ExternalName
	case corev1.ServiceTypeLoadBalancer:
		return cmp.Or(joinFilled(",", addresses(s.Status.LoadBalancer), given), "<pending>")
	}
	return cmp.Or(given, none)
}

func servicePorts(ports []corev1.ServicePort) string {
	var all []string
	for _, p := range ports {
		port := strconv.Itoa(int(p.Port))
		if p.NodePort > 0 {
			port = fmt.Sprintf("%d:%d", p.Port, p.NodePort)
		}
		all = append(all, port+"/"+string(p.Protocol))
	}
	return strings.Join(all, ",")
}

type endpointSubset struct {
	Addresses []struct{ IP string }
	Ports     []struct{ Port int }
}

// endpoints is empty, rather than "<none>", where all addresses are unready.
func endpoints(subsets []endpointSubset) string {
	if len(subsets) == 0 {
		return none
	}
	var all []string
	for _, subset := range subsets {
		for _, port := range subset.Ports {
			for _, address := range subset.Addresses {
				all = append(all, net.JoinHostPort(address.IP, strconv.Itoa(port.Port)))
			}
		}
		if len(subset.Ports) == 0 {
			for _, address := range subset.Addresses {
				all = append(all, address.IP)
			}
		}
	}
	return atMost(3, all, ",")
}

func ingressPorts(tls []any, _ *row) string {
	if len(tls) > 0 {
		return "80, 443"
	}
	return "80"
}

func classParameters(r reference) string {
	return joinFilled("/", joinFilled(".", r.Kind, r.APIGroup), r.Name)
}

func parentRef(r reference) string {
	return joinFilled("/", strings.ToLower(joinFilled(".", r.Resource, r.Group)), r.Namespace, r.Name)
}
