package apiserver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/lastword"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	serverName      = "kube-apiserver"
	serverNamespace = "openshift-kube-apiserver"
	serverPort      = 6443
)

var backOff = &bundle.Pattern{
	Literals: []string{"restarting failed container=kube-apiserver pod="},
	Regexp:   `container=kube-apiserver pod=(?P<pod>[\w.-]+?)_(?P<namespace>openshift-kube-apiserver|kube-system)\(`,
}

// instance is an API server that does not stay up.
type instance struct {
	host           *bundle.Host
	namespace, pod string
	// state completes "the API server ...".
	state    string
	evidence bundle.Evidence
	// message is what the container left when it ended.
	message bundle.Evidence
	// inferred: only logs tell of it.
	inferred bool
}

// isServer also knows the name that the container had in OpenShift 3.
func isServer(pod, container string) bool {
	return container == serverName || container == "api" && strings.HasPrefix(pod, "master-api")
}

func servers(host *bundle.Host) []*bundle.Container {
	return slices.DeleteFunc(slices.Clone(host.Containers), func(c *bundle.Container) bool { return !isServer(c.Pod, c.Name) })
}

func listens(host *bundle.Host, port int) bool {
	return host.Sockets != nil && slices.ContainsFunc(host.Sockets.List, func(l bundle.Listener) bool { return l.Protocol == "tcp" && l.Port == port })
}

func serves(host *bundle.Host) bool {
	return slices.ContainsFunc(servers(host), func(c *bundle.Container) bool { return c.Running })
}

// failingInstances asks the runtime, then the pods, then the logs; a host that one of them knows is settled.
func failingInstances(b *bundle.Bundle) []instance {
	var failing []instance
	settled := map[*bundle.Host]bool{}
	for _, host := range b.Hosts {
		if settled[host] = host.Role == bundle.Bootstrap && handedOver(b, host); !settled[host] && len(servers(host)) > 0 {
			settled[host] = true
			failing = append(failing, fromRuntime(host)...)
		}
	}
	for _, pod := range b.Pods() {
		if host := b.Host(pod.Spec.NodeName); pod.Namespace == serverNamespace && !settled[host] && !pod.Finished() {
			found, known := fromPod(b, pod)
			failing, settled[host] = append(failing, found...), known && host != nil
		}
	}
	for _, s := range b.Failing(backOff) {
		host := cmp.Or(b.Host(strings.TrimPrefix(s.Capture("pod"), serverName+"-")), s.Host)
		if !settled[host] && b.Pod(s.Capture("namespace"), s.Capture("pod")) == nil && s.Lasted(5*time.Minute) {
			settled[host] = true
			failing = append(failing, instance{host: host, namespace: s.Capture("namespace"), pod: s.Capture("pod"), state: "keeps exiting", evidence: s.Last})
		}
	}
	for _, log := range newestLogs(b) {
		if word, ok := lastword.Of(log); ok && word.Level == errtext.Fatal && !settled[log.Host] && !log.Previous && log.Writer != bundle.Healthy && log.Writer != bundle.Gone {
			failing = append(failing, instance{host: log.Host, namespace: log.Namespace, pod: log.Pod, state: "stopped", evidence: word.Evidence, inferred: true})
		}
	}
	return failing
}

// handedOver reports whether the masters have taken over, after which the bootstrap host stops its API server.
func handedOver(b *bundle.Bundle, bootstrap *bundle.Host) bool {
	return slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return h != bootstrap && serves(h) }) ||
		slices.ContainsFunc(bootstrap.Logs, func(log *bundle.Log) bool { return log.Unit == "bootkube" && log.Writer == bundle.Gone })
}

func fromRuntime(host *bundle.Host) []instance {
	attempts := servers(host)
	last := slices.MaxFunc(attempts, func(a, b *bundle.Container) int { return cmp.Or(a.Started.Compare(b.Started), a.Attempt-b.Attempt) })
	if serves(host) {
		// It can be caught between two crashes, before it has opened its port.
		failed := slices.DeleteFunc(attempts, func(c *bundle.Container) bool { return c.ExitCode <= 0 })
		if len(failed) == 0 || last.Attempt < 3 || host.Sockets == nil || listens(host, serverPort) {
			return nil
		}
		last = failed[len(failed)-1]
	}
	const killed, terminated = 137, 143
	stopped := last.ExitCode < 0 || last.ExitCode == killed || last.ExitCode == terminated || host.Role == bundle.Bootstrap
	if !last.Exited || last.ExitCode == 0 || stopped && last.Attempt < 2 {
		return nil
	}
	state := "exited"
	if last.Attempt > 0 {
		state = "keeps exiting"
	}
	if last.ExitCode > 0 {
		state += fmt.Sprintf(" with status %d", last.ExitCode)
	}
	if last.Attempt > 0 {
		state += fmt.Sprintf(" (attempt %d)", last.Attempt)
	}
	message := last.Evidence
	message.Text = last.Message
	return []instance{{host: host, namespace: last.Namespace, pod: last.Pod, state: state, evidence: last.Evidence, message: message}}
}

// fromPod also reports whether the pod has a status for an API server.
func fromPod(b *bundle.Bundle, pod *bundle.Pod) ([]instance, bool) {
	for _, status := range pod.Status.ContainerStatuses {
		// Early releases end the container's name with its revision.
		if revision, ok := strings.CutPrefix(status.Name, serverName); !ok || strings.Trim(revision, "-0123456789") != "" {
			continue
		}
		found := instance{host: b.Host(pod.Spec.NodeName), namespace: pod.Namespace, pod: pod.Name}
		ended, waiting, running := cmp.Or(status.State.Terminated, status.LastTerminationState.Terminated), status.State.Waiting, status.State.Running
		switch {
		case status.Ready:
			return nil, true
		case running != nil && bundle.IsDated(running.StartedAt.Time) && b.Lasted(running.StartedAt.Time, 15*time.Minute) && b.Lasted(pod.Condition("Ready").Since, 15*time.Minute):
			found.state = "runs but has not been ready" + phrase.For(b.Age(pod.Condition("Ready").Since))
		case waiting != nil && waiting.Reason == "CrashLoopBackOff",
			ended != nil && ended.ExitCode != 0 && status.RestartCount >= 3 && (running == nil || b.Lasted(pod.Condition("Ready").Since, 10*time.Minute)):
			found.state = "keeps exiting"
			if ended != nil {
				found.state += fmt.Sprintf(" with status %d (%s)", ended.ExitCode, phrase.Count(int(status.RestartCount), "restart"))
				found.message = pod.Cite(ended.Message)
			}
		default:
			return nil, true
		}
		found.evidence = pod.Cite(status.Name+" "+found.state, "containerStatuses", status.Name)
		return []instance{found}, true
	}
	return nil, false
}

// newestLogs returns each API server's latest log.
func newestLogs(b *bundle.Bundle) []*bundle.Log {
	var logs []*bundle.Log
	for _, log := range b.Logs {
		if log.Lines == 0 || !isServer(log.Pod, log.Container) || log.Namespace != "" && !bundle.IsPlatform(log.Namespace) {
			continue
		}
		i := slices.IndexFunc(logs, func(known *bundle.Log) bool { return known.Host == log.Host && known.Pod == log.Pod })
		if i < 0 {
			logs = append(logs, log)
		} else if log.End.After(logs[i].End) {
			logs[i] = log
		}
	}
	return logs
}

// lastWord returns the instance's fatal line, and its newest log if it has one.
func (in instance) lastWord(b *bundle.Bundle) (best lastword.Word, newest *bundle.Log) {
	best, _ = lastword.In(in.message)
	var logs []*bundle.Log
	for _, log := range b.Logs {
		if log.Lines > 0 && isServer(log.Pod, log.Container) && (log.Pod != "" && log.Pod == in.pod || log.Host != nil && log.Host == in.host) {
			logs = append(logs, log)
		}
	}
	slices.SortStableFunc(logs, func(a, b *bundle.Log) int { return b.End.Compare(a.End) })
	// The newest attempt may not have reached its end yet.
	for _, log := range logs[:min(2, len(logs))] {
		if word, ok := lastword.Of(log); ok && word.Level > best.Level {
			best = word
		}
		newest = cmp.Or(newest, log)
	}
	if best.Level < errtext.Suspect {
		return lastword.Word{}, newest
	}
	return best, newest
}
