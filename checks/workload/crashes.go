package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// crash is a container that has restarted.
type crash struct {
	bundle.Restarts
	pod       podName
	container string
	// owner is the same for the replicas of one workload.
	owner string
	// host is set when only the runtime could be asked.
	host     *bundle.Host
	since    time.Time
	evidence bundle.Evidence
}

func needContainerStates() []lint.Input {
	return []lint.Input{
		lint.NeedObjects(bundle.KindPod),
		lint.NeedHost("container states", func(h *bundle.Host) bool { return len(h.Containers) > 0 }),
	}
}

// crashesInPods returns the containers of live pods that satisfy keep.
func crashesInPods(b *bundle.Bundle, keep func(corev1.ContainerStatus, bundle.Restarts) bool) []crash {
	var crashes []crash
	for _, pod := range b.Pods() {
		for _, status := range pod.Statuses() {
			if restarts := b.JudgeRestarts(pod, status); pods.Live(pod) && keep(status, restarts) {
				crashes = append(crashes, crashOf(pod, status, restarts))
			}
		}
	}
	return crashes
}

func crashOf(pod *bundle.Pod, status corev1.ContainerStatus, restarts bundle.Restarts) crash {
	owner := cmp.Or(pod.Workload().Name, strings.TrimSuffix(pod.Name, "-"+pod.Spec.NodeName))
	c := crash{Restarts: restarts, pod: nameOf(pod), container: status.Name, owner: owner}
	if !pod.Ready() {
		c.since = pod.Condition("Ready").Since
	}
	state, trail := "running", "lastState"
	if waiting := status.State.Waiting; waiting != nil {
		state, trail = waiting.Reason, waiting.Reason
	} else if status.State.Terminated != nil {
		state, trail = "terminated", "terminated"
	}
	text := containerNamed(status.Name) + ": " + state
	if c.Count > 0 || !pod.Tabled() { // a table need not have the column
		text += fmt.Sprintf(", restartCount %d", c.Count)
	}
	if c.Last.ExitCode >= 0 {
		text += strings.TrimSuffix(fmt.Sprintf(", last exit code %d %s", c.Last.ExitCode, c.Last.Reason), " ")
	}
	c.evidence = pod.Cite(text, "status", trail)
	return c
}

// containerNamed allows for a table of pods, which names no container.
func containerNamed(name string) string {
	if name == "" {
		return "a container"
	}
	return "container " + name
}

// crashesInRuntimes reads the hosts' own listings, for the pods that the API did not describe.
func crashesInRuntimes(b *bundle.Bundle) []crash {
	var crashes []crash
	listed := namespacesWithPods(b)
	for _, host := range b.Hosts {
		for _, c := range host.Containers {
			pod := b.Pod(c.Namespace, c.Pod)
			described, deleted := pod != nil && !pod.Rendered, listed[c.Namespace] && host.Node != nil
			restarted := !c.Superseded && c.Pod != "" && c.Attempt > 0
			if !restarted || described || deleted {
				continue
			}
			if restarts := host.JudgeRestarts(c); restarts.Standing.Counts() {
				crashes = append(crashes, crash{
					Restarts: restarts, pod: podName{c.Namespace, c.Pod}, container: c.Name,
					owner: strings.TrimSuffix(c.Pod, "-"+host.Name), host: host, evidence: c.Evidence,
				})
			}
		}
	}
	return crashes
}

// addHearsay adds what kubelets and operators say about containers whose state the bundle lacks.
func addHearsay(b *bundle.Bundle, crashes []crash, backOffs []*bundle.Signal) []crash {
	listed, known := namespacesWithPods(b), map[[3]string]bool{}
	for _, c := range crashes {
		known[[3]string{c.pod.namespace, c.pod.name, c.container}] = true
	}
	for _, s := range backOffs {
		pod, container := podName{s.Capture("namespace"), s.Capture("pod")}, s.Capture("container")
		key := [3]string{pod.namespace, pod.name, container}
		described := listed[pod.namespace] || b.Pod(pod.namespace, pod.name) != nil
		if known[key] || described || wellInRuntime(s.Host, pod, container) {
			continue
		}
		known[key] = true
		crashes = append(crashes, crash{
			Restarts: bundle.Restarts{Standing: bundle.Lasting, Last: bundle.Run{ExitCode: -1}},
			pod:      pod, container: container, host: s.Host, since: s.First.Time, evidence: s.Last,
		})
	}
	return crashes
}

func wellInRuntime(host *bundle.Host, pod podName, container string) bool {
	return host != nil && slices.ContainsFunc(host.Containers, func(c *bundle.Container) bool {
		well := c.Running || c.ExitCode == 0
		return well && c.Pod == pod.name && c.Name == container
	})
}

// replicas is equal for one container of one workload that ends in one way.
func (c crash) replicas() string {
	return fmt.Sprint(c.pod.namespace, "/", c.owner, "/", c.container, "/", c.Last.ExitCode)
}

func (c crash) outOfMemory() bool { return c.Last.Reason == reasonOOM }

func (c crash) match(b *bundle.Bundle) finder.Match {
	m := pods.Match(b, c.pod.namespace, c.pod.name, c.since, c.evidence)
	m.Standing, m.Signal.Container = c.Standing, c.container
	if m.Signal.Host = c.host; c.host != nil {
		m.Captures["listedBy"] = "host"
	}
	m.Captures["which"] = containerNamed(c.container)
	m.Captures["exits"], m.Captures["restarts"] = "keeps exiting", phrase.Count(c.Count, "restart")
	if c.Last.ExitCode >= 0 {
		m.Captures["exits"] += fmt.Sprintf(" with code %d", c.Last.ExitCode)
	}
	if c.Count > 0 {
		m.Captures["exits"] += " (" + m.Captures["restarts"] + ")"
	}
	return m
}
