package apiserver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	serverName = "kube-apiserver"
	serverPort = 6443
	// startTime is far more than a new revision takes to become ready, and loop the restarts that are no accident.
	startTime, loop = 15 * time.Minute, 3
)

var backOff = &bundle.Pattern{
	Literals: []string{"restarting failed container=kube-apiserver pod="},
	Regexp:   `container=kube-apiserver pod=(?P<pod>[\w.-]+?)_(?P<namespace>openshift-kube-apiserver|kube-system)\(`,
}

// instance is what is known of one API server. It has no state if it is well.
type instance struct {
	bundle.Origin
	// state completes "the API server ...".
	state    string
	standing bundle.Standing
	evidence bundle.Evidence
}

// isServer also knows the container's earlier names: with its revision, and that of OpenShift 3.
func isServer(pod, container string) bool {
	return strings.HasPrefix(container, serverName) && strings.TrimRight(container, "-0123456789") == serverName || container == "api" && strings.HasPrefix(pod, "master-api")
}

func isServerLog(log *bundle.Log) bool {
	return log.Unit == serverName || isServer(log.Pod, log.Container) && log.OfPlatform()
}

func servers(host *bundle.Host) []*bundle.Container {
	return sift.Where(host.Containers, func(c *bundle.Container) bool { return isServer(c.Pod, c.Name) })
}

func listens(host *bundle.Host, port int) bool {
	bound := func(l bundle.Listener) bool { return l.Protocol == "tcp" && l.Port == port }
	return host.Sockets != nil && slices.ContainsFunc(host.Sockets.List, bound)
}

func serves(host *bundle.Host) bool {
	return slices.ContainsFunc(servers(host), func(c *bundle.Container) bool { return c.Running })
}

func (in instance) is(o bundle.Origin) bool {
	if in.Host != nil && o.Host != nil {
		return in.Host == o.Host
	}
	return in.Pod == o.Pod
}

// findInstances takes the best source for each server. The runtime is best for one that does not run, since
// it cannot update its own Pod; the probes are best for one that does; logs are the last resort.
func findInstances(b *bundle.Bundle) []instance {
	var stopped, running []instance
	for _, host := range b.Hosts {
		switch {
		case host.Role == bundle.Bootstrap && handedOver(b, host):
			stopped = append(stopped, instance{Origin: bundle.Origin{Host: host}})
		case serves(host):
			running = append(running, fromRuntime(b, host))
		case len(servers(host)) > 0 && !readyAfter(b, latestAttempt(host)):
			stopped = append(stopped, fromRuntime(b, host))
		}
	}
	var found []instance
	for _, in := range slices.Concat(stopped, fromPods(b), running, fromBackOffs(b), fromLogs(b)) {
		if !slices.ContainsFunc(found, func(known instance) bool { return known.is(in.Origin) }) {
			found = append(found, in)
		}
	}
	return sift.Where(found, func(in instance) bool { return in.state != "" })
}

// handedOver reports whether the masters have taken over, after which the bootstrap host stops its API server.
func handedOver(b *bundle.Bundle, bootstrap *bundle.Host) bool {
	return slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return h != bootstrap && serves(h) }) ||
		slices.ContainsFunc(bootstrap.Logs, func(log *bundle.Log) bool { return log.Unit == "bootkube" && log.Writer == bundle.Gone })
}

// recovered says since when a server that kept exiting is up, while that is news.
func (in instance) recovered(b *bundle.Bundle, since time.Time) instance {
	if b.JudgeState(nil, since, startTime) == bundle.Recent {
		in.state, in.standing = "has recovered and is up since "+since.UTC().Format("15:04 UTC"), bundle.Over
	}
	return in
}

// latestAttempt prefers one that runs: each revision counts its attempts anew, and a listing gives no exact times.
func latestAttempt(host *bundle.Host) *bundle.Container {
	attempts := sift.Where(servers(host), func(c *bundle.Container) bool { return c.Running == serves(host) })
	return slices.MaxFunc(attempts, func(a, b *bundle.Container) int { return cmp.Or(a.Started.Compare(b.Started), a.Attempt-b.Attempt) })
}

// readyAfter reports whether a container's pod became ready after it had ended.
func readyAfter(b *bundle.Bundle, c *bundle.Container) bool {
	pod := b.Pod(c.Namespace, c.Pod)
	ready := pod != nil && pod.Ready()
	return ready && bundle.IsDated(c.Finished) && pod.Condition("Ready").Since.After(c.Finished)
}

func fromRuntime(b *bundle.Bundle, host *bundle.Host) instance {
	last := latestAttempt(host)
	in := instance{Origin: bundle.Origin{Host: host, Namespace: last.Namespace, Pod: last.Pod, Container: last.Name}, evidence: last.Evidence}
	if serves(host) {
		failed := sift.Where(servers(host), func(c *bundle.Container) bool { return c.ExitCode > 0 })
		switch {
		case len(failed) == 0, last.Attempt < loop:
			return in
		case host.Sockets == nil, listens(host, serverPort):
			return in.recovered(b, last.Started)
		}
		last = failed[len(failed)-1] // it was caught between two crashes, before it had opened its port
	}
	const unknown, killed, terminated = -1, 137, 143
	toldToStop := slices.Contains([]int{unknown, killed, terminated}, last.ExitCode) || host.Role == bundle.Bootstrap
	switch {
	case !last.Exited, last.ExitCode == 0, toldToStop && last.Attempt < 2:
		return in
	case last.Attempt == 0:
		in.state = "exited" + withStatus(last.ExitCode)
	default:
		in.state = fmt.Sprintf("keeps exiting%s (attempt %d)", withStatus(last.ExitCode), last.Attempt)
	}
	in.standing, in.evidence = bundle.Lasting, last.Evidence
	return in
}

func withStatus(code int) string {
	if code <= 0 {
		return ""
	}
	return fmt.Sprintf(" with status %d", code)
}

func fromPods(b *bundle.Bundle) []instance {
	var found []instance
	for _, pod := range b.Pods() {
		if pod.Finished() || pod.Namespace != "openshift-kube-apiserver" && pod.Namespace != "kube-system" {
			continue
		}
		for _, status := range pod.Status.ContainerStatuses {
			if isServer(pod.Name, status.Name) {
				in := fromStatus(b, pod, status)
				in.evidence = pod.Cite(status.Name+" "+in.state, "containerStatuses", status.Name)
				found = append(found, in)
			}
		}
	}
	return found
}

func fromStatus(b *bundle.Bundle, pod *bundle.Pod, status corev1.ContainerStatus) instance {
	in := instance{Origin: bundle.Origin{Host: b.Host(pod.Spec.NodeName), Namespace: pod.Namespace, Pod: pod.Name, Container: status.Name}}
	ended := cmp.Or(status.State.Terminated, status.LastTerminationState.Terminated, &corev1.ContainerStateTerminated{})
	started := cmp.Or(status.State.Running, &corev1.ContainerStateRunning{}).StartedAt.Time
	since := pod.Condition("Ready").Since
	backsOff := status.State.Waiting != nil && status.State.Waiting.Reason == "CrashLoopBackOff"
	crashed := ended.ExitCode != 0 && status.RestartCount >= loop
	switch {
	case status.Ready && crashed:
		return in.recovered(b, started)
	case status.Ready:
	case backsOff, crashed && !b.JudgeState(nil, started, startTime).Counts(), crashed && started.IsZero():
		in.state = fmt.Sprintf("keeps exiting%s (%s)", withStatus(int(ended.ExitCode)), phrase.Count(int(status.RestartCount), "restart"))
		// Restarts are normal while its node comes back, and while etcd grows in an install.
		if in.standing = bundle.Lasting; !started.IsZero() || b.Change.Moving {
			in.standing = b.JudgeState(in.Host, since, startTime*2/3)
		}
	case bundle.IsDated(started):
		in.state = "runs but has not been ready" + phrase.For(b.Age(since))
		in.standing = min(b.JudgeState(in.Host, started, startTime), b.JudgeState(in.Host, cmp.Or(since, started), startTime))
	}
	return in
}

func fromBackOffs(b *bundle.Bundle) []instance {
	var found []instance
	for _, s := range b.Ongoing(backOff, bundle.Persistence{For: 5 * time.Minute}) {
		origin := bundle.Origin{Namespace: s.Capture("namespace"), Pod: s.Capture("pod"), Container: serverName}
		origin.Host = cmp.Or(b.Host(strings.TrimPrefix(origin.Pod, serverName+"-")), s.Host)
		in := instance{Origin: origin, evidence: s.Last}
		// The kubelet stops complaining once it has started the container again.
		log := cmp.Or(in.newestLog(b), &bundle.Log{})
		if ranSince := log.Start.After(s.Last.Time) && log.End.Sub(log.Start) > time.Minute; ranSince && !endsFatally(log) {
			in = in.recovered(b, log.Start)
		} else {
			in.state, in.standing = "keeps exiting", bundle.Lasting
		}
		found = append(found, in)
	}
	return found
}

func fromLogs(b *bundle.Bundle) []instance {
	var found []instance
	for _, log := range sift.Where(b.Logs, isServerLog) {
		in := instance{Origin: log.Origin, state: "stopped", standing: bundle.Unproven}
		mayBeDown := log.Writer == bundle.HealthUnknown || log.Writer == bundle.Unhealthy
		if !log.Previous && mayBeDown && endsFatally(log) && log == in.newestLog(b) {
			found = append(found, in)
		}
	}
	return found
}

// refusal is how the server reports what keeps it from starting. It writes no such line while it runs.
var refusal = sift.Lazy(`(?:^|\]: |Z )[Ee]rror: |"command failed" err=`)

func endsFatally(log *bundle.Log) bool {
	const epilogue = 5 // systemd adds a few lines
	last, found := bundle.LastErrorIn(log.Tail)
	end := log.Tail[max(0, len(log.Tail)-epilogue):]
	return last.Fatal || found && slices.ContainsFunc(end, func(line bundle.Evidence) bool { return refusal().MatchString(line.Text) })
}

func (in instance) newestLog(b *bundle.Bundle) *bundle.Log {
	logs := sift.Where(b.Logs, func(log *bundle.Log) bool { return isServerLog(log) && len(log.Tail) > 0 && in.is(log.Origin) })
	if len(logs) == 0 {
		return nil
	}
	return slices.MaxFunc(logs, func(a, b *bundle.Log) int { return a.End.Compare(b.End) })
}

// lastError is empty where the server names none.
func (in instance) lastError(b *bundle.Bundle) bundle.ErrorText {
	var last bundle.ErrorText
	if in.Pod != "" {
		last, _ = b.LastError(in.Origin)
	}
	if log := in.newestLog(b); last.Text == "" && log != nil && log.Pod == "" {
		last, _ = bundle.LastErrorIn(log.Tail)
	}
	if last.Doubtful {
		return bundle.ErrorText{}
	}
	return last
}
