package workload

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	probeFailure = sift.Lazy(`^(?P<probe>Readiness|Liveness|Startup) probe (?:failed|errored)[^:]*: (?:.*?(?:` +
		`:(?P<refused>\d+): (?:connect|getsockopt): connection refused|statuscode: (?P<code>40[0134])|` +
		`(?P<scheme>HTTP response to HTTPS client|does not look like a TLS handshake|malformed HTTP response "\\x15)|` +
		`(?P<program>executable file .*not found|exec: .*no such file)|(?:Atoi: parsing|port) "(?P<portName>[^"]+)"|` +
		`(?P<lapse>Client\.Timeout|deadline exceeded|timed out|statuscode: 5\d\d)))`)
	// What a program says when its start is held up by something else, which no probe's patience cures.
	awaitsPeer = sift.Lazy(`(?i)waiting for|retrying|refused|timed? ?out|error|exception|fail`)
)

// probed is a container that a probe keeps unready or restarts.
type probed struct {
	*bundle.Bundle
	pod       *bundle.Pod
	container corev1.Container
	status    corev1.ContainerStatus
	probe     *corev1.Probe
	event     *bundle.Event
	captures  finder.Captures
}

func probeMisconfigured() finder.Finder {
	return finder.Finder{
		ID: "workload/probe-misconfigured", Needs: []lint.Input{lint.NeedObjects(bundle.KindEvent)},
		Captures: pods.Captures + "mistake probe asked ports path code portName allowance lapse restarts",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, pod := range p.Pods() {
				if pods.Live(pod) && !bundle.IsPlatform(pod.Namespace) {
					matches = append(matches, probeMistake(p.Bundle, pod)...)
				}
			}
			pods.ReportPer(report, matches, "owner", "mistake")
		},
	}
}

// probeMistake returns the first mistake that the pod's events show, if any.
func probeMistake(b *bundle.Bundle, pod *bundle.Pod) []finder.Match {
	for _, e := range b.Warnings(pod.Reference()) {
		said := pods.Groups(probeFailure(), e.Message)
		if said == nil || hasReadyTwin(b, pod) {
			continue
		}
		said["probe"] = strings.ToLower(said["probe"])
		for _, status := range pod.Status.ContainerStatuses {
			p := probed{b, pod, pods.Container(pod, status.Name), status, nil, e, maps.Clone(said)}
			if m, found := p.judge(); found {
				return []finder.Match{m}
			}
		}
	}
	return nil
}

// hasReadyTwin reports whether the same settings work in another pod.
func hasReadyTwin(b *bundle.Bundle, pod *bundle.Pod) bool {
	return len(pod.Owners) > 0 && slices.ContainsFunc(pods.In(b, pod.Namespace), func(other *bundle.Pod) bool {
		steady := !slices.ContainsFunc(other.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool { return s.RestartCount > 0 })
		sameRevision := other.Labels["controller-revision-hash"] == pod.Labels["controller-revision-hash"]
		return other != pod && other.Ready() && steady && sameRevision && slices.Equal(other.Owners, pod.Owners)
	})
}

func (p *probed) judge() (m finder.Match, found bool) {
	kind := p.captures["probe"]
	p.probe = map[string]*corev1.Probe{"readiness": p.container.ReadinessProbe, "liveness": p.container.LivenessProbe, "startup": p.container.StartupProbe}[kind]
	last := p.JudgeRestarts(p.pod, p.status).Last
	killed := p.status.RestartCount > 0 && slices.Contains([]int{0, 137, 143}, last.ExitCode) && last.Reason != reasonOOM && p.Lately(last.Finished)
	exits := p.status.RestartCount > 0 && !killed && p.Lately(last.Finished)
	troubled := !p.status.Ready || killed && kind == "liveness" && p.status.RestartCount > 1
	if p.probe == nil || exits || !troubled || p.event.Count < repeatedKills && !killed || p.wasReady() && kind == "readiness" {
		return m, false
	}
	p.captures["asked"] = p.portOf(p.probe)
	evidence := []bundle.Evidence{p.event.Evidence()}
	standing := p.JudgeState(nil, cmp.Or(p.event.First, p.pod.Created), pods.Moment)
	switch c := p.captures; {
	case c["refused"] != "" && c["refused"] != c["asked"]:
	case c["refused"] != "":
		var proof bundle.Evidence
		var sure bool
		if c["mistake"], proof, sure = p.whyRefused(killed, last); !sure {
			standing = min(standing, bundle.Unproven)
		}
		evidence = append(evidence, proof)
	case c["lapse"] != "":
		if kind == "liveness" && killed && p.status.Ready && p.status.RestartCount >= repeatedKills {
			c["mistake"], c["restarts"], standing = "strict", pods.Number(p.status.RestartCount), min(standing, bundle.Unproven)
		}
	case c["portName"] != "":
		c["mistake"], c["ports"] = "port-name", phrase.List(portNames(p.container))
	case c["program"] != "" && p.probe.Exec != nil:
		c["mistake"] = "command"
	case p.probe.HTTPGet == nil:
	case c["scheme"] != "":
		c["mistake"] = "scheme"
	case c["code"] != "":
		c["mistake"], c["path"] = "path", p.probe.HTTPGet.Path
	}
	m = pods.Match(p.Bundle, p.pod.Namespace, p.pod.Name, p.event.First, p.event.Evidence())
	maps.Copy(m.Captures, p.captures)
	m.Signal.Container, m.Text, m.Evidence, m.Standing = p.container.Name, p.event.Message, evidence, standing
	return m, p.captures["mistake"] != "" && standing.Counts()
}

// wasReady reports whether the probe has passed in this run, which a mistaken one never does.
func (p *probed) wasReady() bool {
	running := p.status.State.Running
	return running != nil && !running.StartedAt.IsZero() && p.pod.Condition("Ready").Since.Sub(running.StartedAt.Time) > time.Second
}

func (p *probed) portOf(probe *corev1.Probe) string {
	var port string
	switch {
	case probe.HTTPGet != nil:
		port = probe.HTTPGet.Port.String()
	case probe.TCPSocket != nil:
		port = probe.TCPSocket.Port.String()
	case probe.GRPC != nil:
		port = pods.Number(probe.GRPC.Port)
	}
	for _, declared := range p.container.Ports {
		if declared.Name == port && port != "" {
			return pods.Number(declared.ContainerPort)
		}
	}
	return port
}

func portNames(c corev1.Container) (names []string) {
	for _, port := range sift.Where(c.Ports, func(port corev1.ContainerPort) bool { return port.Name != "" }) {
		names = append(names, port.Name)
	}
	return names
}

// whyRefused tells a port that the program does not have from one that it has yet to open.
func (p *probed) whyRefused(killed bool, last bundle.Run) (mistake string, proof bundle.Evidence, sure bool) {
	asked, declared := p.captures["asked"], pods.Declared(p.pod.Spec.Containers...)
	listeners := pods.Listeners(p.Bundle, p.pod, p.container.Name)
	var logged []string
	for _, l := range listeners {
		if l.Port == asked && (l.Address == "localhost" || l.Address == "[::1]" || strings.HasPrefix(l.Address, "127.")) {
			return "loopback", l.Evidence, true
		}
		logged = append(logged, l.Port)
	}
	switch {
	case slices.Contains(logged, asked):
		return "", proof, false
	case len(logged) > 0:
		p.captures["ports"] = "its log says that it listens on " + phrase.List(logged)
		return "port", listeners[0].Evidence, !slices.Contains(declared, asked)
	case len(declared) > 0 && !slices.Contains(declared, asked):
		p.captures["ports"] = "it declares only " + phrase.List(declared)
		return "port", p.pod.Cite("containerPort: "+declared[0], "containerPort"), false
	}
	if running := p.status.State.Running; running != nil && p.JudgeState(nil, running.StartedAt.Time, pods.Patience) == bundle.Lasting && !p.complains() {
		p.captures["ports"] = "it has run" + phrase.For(p.Age(running.StartedAt.Time)) + " without an error, so the program may use another port"
		return "port", proof, false
	}
	killer := cmp.Or(p.container.StartupProbe, p.container.LivenessProbe)
	if killer == nil || !killed || p.status.RestartCount < 2 || p.portOf(killer) != asked || p.complains() {
		return "", proof, false
	}
	allowance := time.Duration(killer.InitialDelaySeconds+cmp.Or(killer.PeriodSeconds, 10)*cmp.Or(killer.FailureThreshold, 3)) * time.Second
	grace := time.Duration(*cmp.Or(p.pod.Spec.TerminationGracePeriodSeconds, new(int64(corev1.DefaultTerminationGracePeriodSeconds)))) * time.Second
	if ran := last.Finished.Sub(last.Started); ran > allowance+grace+pods.Moment || ran < allowance/3 {
		return "", proof, false
	}
	p.captures["probe"], p.captures["allowance"] = map[bool]string{true: "startup", false: "liveness"}[killer == p.container.StartupProbe], phrase.Duration(allowance)
	return "impatient", p.pod.Cite("restartCount: "+strconv.Itoa(int(p.status.RestartCount)), "containerStatuses", "restartCount"), false
}

func (p *probed) complains() bool {
	return slices.ContainsFunc(pods.Logs(p.Bundle, p.pod, p.container.Name), func(log *bundle.Log) bool {
		return awaitsPeer().MatchString(log.Tail[len(log.Tail)-1].Text)
	})
}
