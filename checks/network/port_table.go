package network

import (
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const haproxy = "haproxy"

// The API port of the on-prem HAProxy is in no pod spec: only its monitor prints it.
var (
	haproxyBind = &bundle.Pattern{
		Literals: []string{`msg="  bind `},
		Regexp:   `bind (?P<address>\S*):(?P<port>\d+)\b`,
		In:       []bundle.Medium{bundle.InContainerLog},
	}
	haproxyFrontEnd = &bundle.Pattern{
		Literals: []string{`curConfig="{`, "OCP_API_LB_REDIRECT"},
		Regexp:   `(?:curConfig="\{\d+|--to-ports) (?P<port>\d+)\b`,
		In:       []bundle.Medium{bundle.InContainerLog},
	}
)

// portTable says who holds and who wants each port, per host.
type portTable struct {
	*bundle.Bundle
	claims map[*bundle.Host][]claim
}

func newPortTable(b *bundle.Bundle) portTable {
	t := portTable{b, map[*bundle.Host][]claim{}}
	for _, host := range b.Hosts {
		t.addListeners(host, host.Sockets, fromSocket)
		t.addListeners(host, host.HAProxy, fromHAProxy)
		if host.HAProxy == nil {
			t.addMonitorLog(host)
		}
		for _, c := range host.Containers {
			if !c.Superseded && c.ExitCode != 0 && b.Pod(c.Namespace, c.Pod) == nil {
				t.claims[host] = append(t.claims[host], runtimeClaims(host, c)...)
			}
		}
	}
	for _, pod := range b.Pods() {
		lives := !pod.Finished() && !pod.Rendered && pod.Deleted.IsZero()
		if host := b.Host(pod.Spec.NodeName); host != nil && lives {
			t.claims[host] = append(t.claims[host], podClaims(pod, host)...)
		}
	}
	return t
}

func (t portTable) addListeners(host *bundle.Host, listeners *bundle.Listeners, basis basis) {
	if listeners == nil {
		return
	}
	for _, l := range listeners.List {
		t.claims[host] = append(t.claims[host], claim{endpoint{l.Protocol == "udp", l.Address, l.Port}, basis, l.Process, bundle.Origin{Host: host}, l.Evidence})
	}
}

// addMonitorLog takes the last configuration that the monitor printed, since an update can move the port.
func (t portTable) addMonitorLog(host *bundle.Host) {
	const printing = 5 * time.Second
	current := func(s *bundle.Signal) bool { return s.Host == host && !s.Previous && s.Log.Writer != bundle.Gone }
	for _, pattern := range []*bundle.Pattern{haproxyBind, haproxyFrontEnd} {
		printed := sift.Where(t.Signals(pattern), current)
		for _, s := range printed {
			replaced := slices.ContainsFunc(printed, func(later *bundle.Signal) bool {
				return later.Log == s.Log && later.Last.Time.Sub(s.Last.Time) > printing
			})
			if !replaced {
				evidence := s.Last
				evidence.Before, evidence.After = nil, nil
				t.claims[host] = append(t.claims[host], claim{endpointOf("tcp", s.Capture("address"), s.Capture("port")), fromHAProxy, haproxy, s.Origin, evidence})
			}
		}
	}
}

// rivals returns the claims of others to the port that c claims.
func (t portTable) rivals(c claim) []claim {
	return sift.Where(t.claims[c.Host], func(other claim) bool {
		own := other.samePod(c) || other.basis == fromHAProxy && strings.HasPrefix(c.program, haproxy)
		return other.collides(c.endpoint) && !own
	})
}

// holders returns what shows who has the port that c wants, the most direct first.
func (t portTable) holders(c claim) []claim {
	rivals := t.rivals(c)
	socket := slices.IndexFunc(rivals, func(r claim) bool { return r.basis == fromSocket })
	if c.Host != nil && c.Host.Sockets != nil && socket < 0 {
		return nil
	}
	holders := sift.Where(rivals, func(r claim) bool {
		switch r.basis {
		case fromSocket:
			return true
		case fromHAProxy:
			return socket < 0 || rivals[socket].program == "" || rivals[socket].program == haproxy
		}
		pod := t.Pod(r.Namespace, r.Pod)
		return pod != nil && t.ContainerHealth(pod, r.Container) == bundle.Healthy
	})
	if len(holders) == 0 {
		return t.habitualHolder(c)
	}
	return holders
}

// habitualHolder suspects a running on-prem HAProxy whose configuration is not in the
// bundle, for the ports that it has had in one release or another.
func (t portTable) habitualHolder(c claim) []claim {
	configured := slices.ContainsFunc(t.claims[c.Host], func(other claim) bool { return other.basis == fromHAProxy })
	pod := t.haproxyPod(c.Host)
	habitual := !configured && !c.udp && slices.Contains([]int{7443, 9443, 9444, 9445, 9454, 29445, 30000, 50000, 50936}, c.port)
	if !habitual || pod == nil || pod.Name == c.Pod {
		return nil
	}
	evidence := pod.Cite(pod.Name+" runs on the host network of "+c.Host.Name, "hostNetwork")
	return []claim{{c.endpoint, fromHabit, haproxy, bundle.Origin{Host: c.Host, Namespace: pod.Namespace, Pod: pod.Name}, evidence}}
}

func (t portTable) haproxyPod(host *bundle.Host) *bundle.Pod {
	for _, pod := range t.Pods() {
		runsThere := host != nil && pod.Spec.NodeName == host.Name && !pod.Finished()
		if runsThere && isOnPremNamespace(pod.Namespace) && strings.HasPrefix(pod.Name, haproxy) {
			return pod
		}
	}
	return nil
}

func isOnPremNamespace(namespace string) bool {
	return strings.HasPrefix(namespace, "openshift-") && strings.HasSuffix(namespace, "-infra")
}

// isOwnProcess reports whether a process may belong to the pod behind a claim.
func (t portTable) isOwnProcess(c claim, process string) bool {
	words := []string{c.Pod, c.program}
	if pod := t.Pod(c.Namespace, c.Pod); pod != nil {
		for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
			words = append(words, commandOf(container)...)
		}
	}
	for _, container := range c.Host.Containers {
		if container.Pod == c.Pod && container.Namespace == c.Namespace {
			words = append(words, container.Command...)
		}
	}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, process) })
}
