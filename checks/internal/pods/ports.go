package pods

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// KindService is the kind of a Service.
var KindService = bundle.Kind{Name: "Service"}

// ServiceFields are the fields of a Service that the checks read.
type ServiceFields struct{ Spec corev1.ServiceSpec }

// Service is a Service object.
type Service = bundle.Typed[ServiceFields]

// Number writes a port's number.
func Number(port int32) string { return strconv.Itoa(int(port)) }

// Declared returns the numbers of the ports that containers declare.
func Declared(containers ...corev1.Container) (ports []string) {
	for _, c := range containers {
		for _, port := range c.Ports {
			ports = append(ports, Number(port.ContainerPort))
		}
	}
	return ports
}

// Listener is a program's own word on where it listens. Address may be empty.
type Listener struct {
	Address, Port string
	Evidence      bundle.Evidence
}

var listening = sift.Lazy(`(?i)\b(?:listen(?:ing|s)?|serving|running|started|starting)\b[^\d\n]{0,40}?` +
	`(?:\bport(?:\(s\))?\W{1,3}|(?P<address>localhost|\d+\.\d+\.\d+\.\d+|\[[:\da-f]+\])?:)(?P<port>\d{2,5})(?:[^\d:.]|\.?$)`)

// Logs returns the logs of a container by its pod; an empty name stands for all its containers.
func Logs(b *bundle.Bundle, pod *bundle.Pod, container string) []*bundle.Log {
	return sift.Where(b.LogsOf(pod.Reference()), func(log *bundle.Log) bool { return container == "" || log.Container == container })
}

// Listeners returns what the end of a container's log says of its ports.
func Listeners(b *bundle.Bundle, pod *bundle.Pod, container string) (found []Listener) {
	for _, log := range Logs(b, pod, container) {
		for _, line := range log.Tail {
			if said := Groups(listening(), line.Text); said != nil {
				found = append(found, Listener{said["address"], said["port"], line})
			}
		}
	}
	return found
}
