package workload

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	reasonOOM = "OOMKilled"
	// repeatedKills tells a shortage from an accident.
	repeatedKills = 3
	// leakRound is how long after its last kill a container that is ready may still be leaking.
	leakRound = 15 * time.Minute
)

func oomKilled() *lint.Check {
	// "Memory cgroup out of memory", in lower case, is a container at its own limit.
	nodeKill := &bundle.Pattern{
		Literals: []string{"System OOM encountered", "Out of memory: Kill"},
		In:       []bundle.Medium{bundle.InEvent, bundle.InJournal, bundle.InSerialLog, bundle.InOtherLog},
	}
	return &lint.Check{
		ID:    "workload/oom-killed",
		Title: "A container outgrows its memory limit, or its node runs out of memory",
		Doc: "A container's last run ended as OOMKilled and it keeps restarting, or a node's kernel has lately killed several processes for lack of memory. " +
			"One old kill of a container that is now stable, finished pods, and exit code 137 alone are passed over.",
		Layer:    lint.LayerWorkload,
		Needs:    needContainerStates(),
		Patterns: []*bundle.Pattern{nodeKill},
		Run: func(p *lint.Pass) error {
			crashes := crashesInPods(p.Bundle, func(status corev1.ContainerStatus, r bundle.Restarts) bool { return killedAgain(p.Bundle, status, r) })
			crashes = append(crashes, sift.Where(crashesInRuntimes(p.Bundle), crash.outOfMemory)...)
			for _, group := range sift.Group(crashes, crash.replicas) {
				p.Report(oomFinding(p.Bundle, group))
			}
			reportNodesOutOfMemory(p, p.Signals(nodeKill))
			return nil
		},
	}
}

// killedAgain allows for a leak, which takes longer over each round than a crash does.
func killedAgain(b *bundle.Bundle, status corev1.ContainerStatus, r bundle.Restarts) bool {
	switch {
	case r.Last.Reason != reasonOOM:
		return false
	case status.State.Running == nil:
		return r.Standing.Counts() || r.Count > 0
	case !status.Ready:
		return r.Count > 1
	}
	age, _ := b.Age(r.Last.Finished)
	return r.Count >= repeatedKills && age <= leakRound
}

func oomFinding(b *bundle.Bundle, group []crash) lint.Finding {
	first := group[0]
	f := lint.Finding{Severity: severityIn(first.pod.namespace), Variant: "at-limit"}
	limit := memoryLimit(b.Pod(first.pod.namespace, first.pod.name), first.container)
	for _, c := range group {
		c.addTo(&f, b)
		if f.Stops(c.pod.subject()); limit == "" {
			f.Variant = "limit-unknown"
			f.Quotes(c.pod.subject(), reasonOOM)
		}
	}
	why, fix := "", "Raise the container's memory limit, give the node more memory, or stop the growth."
	if limit != "" {
		why, fix = " at its limit of "+limit, "Raise the limit in the object that owns the pod (for an add-on operator, its Subscription), or stop the growth."
	}
	f.Summary = fmt.Sprintf("container %s of %s runs out of memory%s and is killed (OOMKilled, %s)",
		first.container, podsOf(&f), why, phrase.Count(first.Count, "restart"))
	f.Steps = []lint.Step{
		{Text: "Compare its use of memory with its limit.", Command: lint.Shell("oc -n %s adm top pod %s --containers", first.pod.namespace, first.pod.name)},
		{Text: fix},
		{Text: "Confirm that the restarts stop.", Command: lint.Shell("oc -n %s get pods", first.pod.namespace)},
	}
	return f
}

func memoryLimit(pod *bundle.Pod, container string) string {
	if pod == nil {
		return ""
	}
	for _, c := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		if limit := c.Resources.Limits.Memory(); c.Name == container && !limit.IsZero() {
			return limit.String()
		}
	}
	return ""
}

func reportNodesOutOfMemory(p *lint.Pass, kills []*bundle.Signal) {
	kills = sift.Where(kills, func(s *bundle.Signal) bool { return s.State != bundle.History })
	f := lint.Finding{Severity: lint.Warning, Variant: "node"}
	var hosts []*bundle.Host
	for _, onHost := range sift.Group(kills, func(s *bundle.Signal) *bundle.Host { return s.Host }) {
		count, failing := 0, false
		for _, s := range onHost {
			count, failing = count+s.Count, failing || s.State == bundle.Failing
		}
		if count < repeatedKills && !failing {
			continue
		}
		if hosts = append(hosts, onHost[0].Host); failing {
			f.Severity = lint.Error
		}
		if host := onHost[0].Host; host != nil {
			f.Breaks = append(f.Breaks, lint.Need{Capability: lint.Memory, Of: lint.Host(host.Name)})
		}
		for _, s := range onHost {
			f.Observe(s)
		}
	}
	if len(hosts) == 0 {
		return
	}
	f.Summary = fmt.Sprintf("memory runs out on %s, where the kernel kills processes: %s", phrase.Hosts(hosts), errtext.Quote(f.Evidence[0].Text))
	f.Steps = []lint.Step{
		{Text: "See what holds the memory.", Command: lint.OnHost(hosts[0], "ps -eo rss,comm --sort=-rss | head")},
		{Text: "Give the node more memory, or set limits on the pods that take it."},
	}
	p.Report(f)
}
