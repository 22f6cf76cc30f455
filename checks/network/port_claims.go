package network

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// endpoint is what a socket binds. An invalid address is the wildcard.
type endpoint struct {
	udp     bool
	address netip.Addr
	port    int
}

func (e endpoint) collides(other endpoint) bool {
	shared := !e.address.IsValid() || !other.address.IsValid() || e.address == other.address
	return e.port == other.port && e.udp == other.udp && shared
}

func (e endpoint) String() string {
	switch {
	case e.port == 0:
		return "a host port"
	case e.udp:
		return "UDP port " + strconv.Itoa(e.port)
	}
	return "port " + strconv.Itoa(e.port)
}

// endpointOf takes an address that it cannot read, such as a variable, for the wildcard.
func endpointOf(protocol, host, port string) endpoint {
	e := endpoint{udp: strings.HasPrefix(strings.ToLower(protocol), "udp")}
	e.port, _ = strconv.Atoi(port)
	if host == "localhost" {
		host = "127.0.0.1"
	}
	if address, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil && !address.IsUnspecified() {
		e.address = address.Unmap()
	}
	return e
}

// basis is how a claim is known.
type basis int

const (
	fromSocket basis = iota
	fromHAProxy
	fromWaitLoop
	fromFlag
	fromPodSpec
	fromFailure
	fromHabit // what a running program is known to bind in some releases
)

// claim says that a program holds or wants a port on a host.
type claim struct {
	endpoint
	basis basis
	// program is the name of the container, unit or process; it may be empty.
	program string
	// Origin has the host, and the pod or unit where there is one.
	bundle.Origin
	evidence bundle.Evidence
}

func (c claim) samePod(other claim) bool {
	return c.Pod != "" && c.Pod == other.Pod && c.Namespace == other.Namespace
}

var (
	waitedPort = sift.Lazy(`sport (?:=|==|eq) :?(\d{1,5})\b`)
	listenFlag = sift.Lazy(`--(?:[a-z.-]*listen[a-z.-]*|[a-z-]*bind-addr(?:ess)?)[= ]["']?(?:https?://)?([^\s"'/]*):(\d{1,5})\b`)
)

// commandClaims returns the ports that a command line waits for or listens on.
func commandClaims(command []string, origin bundle.Origin, cite func(line string) bundle.Evidence) []claim {
	var claims []claim
	add := func(e endpoint, basis basis, line string) {
		if e.port > 0 {
			claims = append(claims, claim{e, basis, origin.Container, origin, cite(strings.TrimSpace(line))})
		}
	}
	if script := slices.Index(command, "-c"); script > 0 && strings.HasSuffix(command[0], "sh") {
		command = command[script+1:]
	}
	for line := range strings.SplitSeq(strings.Join(command, " "), "\n") {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			continue
		}
		// A loop that runs while nothing listens waits for a server, not for a free port.
		waits := strings.Contains(line, "sport ") && strings.Contains(line, "while")
		if waits && !sift.ContainsAny(line, "[ -z", "while !") {
			for _, m := range waitedPort().FindAllStringSubmatch(line, -1) {
				add(endpointOf("tcp", "", m[1]), fromWaitLoop, line)
			}
		}
		if sift.ContainsAny(line, "listen", "bind-addr") {
			for _, m := range listenFlag().FindAllStringSubmatch(line, -1) {
				add(endpointOf("tcp", m[1], m[2]), fromFlag, m[0])
			}
		}
	}
	return claims
}

// podClaims returns the host ports that a pod's containers want.
func podClaims(pod *bundle.Pod, host *bundle.Host) []claim {
	var claims []claim
	for i, containers := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for _, c := range containers {
			ended := statusOf(pod, c.Name).State.Terminated
			done := pod.Status.Phase == corev1.PodRunning || ended != nil && ended.ExitCode == 0
			if isInit := i == 0; isInit && done {
				continue
			}
			origin := bundle.Origin{Host: host, Namespace: pod.Namespace, Pod: pod.Name, Container: c.Name}
			if pod.Spec.HostNetwork {
				claims = append(claims, commandClaims(commandOf(c), origin, func(line string) bundle.Evidence {
					return pod.Cite(line, "spec", "containers", line[:min(len(line), 12)])
				})...)
			}
			for _, declared := range c.Ports {
				port := declared.HostPort
				if pod.Spec.HostNetwork {
					port = cmp.Or(port, declared.ContainerPort)
				}
				if number := strconv.Itoa(int(port)); port > 0 {
					e := endpointOf(string(declared.Protocol), declared.HostIP, number)
					claims = append(claims, claim{e, fromPodSpec, c.Name, origin, pod.Cite(pod.Name+" asks for host "+e.String(), "spec", "ports", number)})
				}
			}
		}
	}
	return claims
}

func commandOf(c corev1.Container) []string {
	return slices.Concat(c.Command, c.Args)
}

// statusOf returns the zero status for a container that has none.
func statusOf(pod *bundle.Pod, container string) corev1.ContainerStatus {
	for _, status := range pod.Statuses() {
		if status.Name == container {
			return status
		}
	}
	return corev1.ContainerStatus{}
}

// runtimeClaims stands in for podClaims when the API was down. A runtime does not say
// whose network a container is on, so only a wait for a free port counts: in a network
// of its own, a container has nothing to wait for.
func runtimeClaims(host *bundle.Host, c *bundle.Container) []claim {
	origin := bundle.Origin{Host: host, Namespace: c.Namespace, Pod: c.Pod, Container: c.Name}
	cite := func(line string) bundle.Evidence { return bundle.Evidence{Path: c.Evidence.Path, Text: line} }
	return sift.Where(commandClaims(c.Command, origin, cite), func(wanted claim) bool { return wanted.basis == fromWaitLoop })
}
