package bootstrap

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// The milestones of a master or worker.
const (
	unseen = iota - 1
	booted
	ignited
	osPulled
	rebooted
	kubeletStarted
	registered
	ready
)

var (
	nodeMilestones = ladder{
		booted:         {name: "booted"},
		ignited:        {"Ignition config fetched", []string{"Ignition: user-provided config was applied", "Ignition: ran on", "Starting update from mco-empty-mc"}},
		osPulled:       {"OS image pulled", []string{"Changes queued for next boot", "initiating reboot: Completing firstboot", "Staging deployment...done"}},
		rebooted:       {"rebooted into the OS image", []string{"Started Container Runtime Interface", "Started Open Container Initiative"}},
		kubeletStarted: {"kubelet started", []string{"Started Kubernetes Kubelet"}},
		registered:     {"CSR approved and node registered", []string{"Successfully registered node", "was previously registered"}},
		ready:          {"node Ready", []string{`event="NodeReady"`, "Recording NodeReady event", "Fast updating node status as it just became ready"}},
	}
	nodeStep = nodeMilestones.pattern(bundle.InJournal, bundle.InSerialLog)
)

// journey is how far a master or worker got.
type journey struct {
	host    *bundle.Host
	reached int
	// waiting is the log of the step that it is in, and nil when the bundle cannot show that step.
	waiting *bundle.Log
	// fetch is Ignition's last failure, for a host that has no config.
	fetch *bundle.Signal
}

func isFirstBoot(log *bundle.Log) bool {
	return log.Medium != bundle.InContainerLog && (strings.HasPrefix(log.Unit, "machine-config-daemon") || log.Unit == "pivot")
}

// proves returns the milestone without which a log would not exist.
func proves(log *bundle.Log) int {
	switch {
	case log.Lines == 0 || log.Start.IsZero() && log.Medium == bundle.InJournal:
		return unseen
	case log.Medium == bundle.InContainerLog:
		return provesContainer(log.Container)
	case log.Unit == "kubelet" && spoke(log):
		return kubeletStarted
	case isFirstBoot(log), log.Unit == "sshd":
		return ignited
	}
	return booted
}

// spoke reports whether a log holds more than systemd's remarks about its unit, which come before it has ever run.
func spoke(log *bundle.Log) bool {
	return slices.ContainsFunc(log.Tail, func(e bundle.Evidence) bool {
		return !strings.Contains(e.Text, log.Unit+".service") && !strings.HasPrefix(e.Text, "Dependency failed")
	})
}

// provesContainer knows that only on-premise networking runs before a node has registered.
func provesContainer(name string) int {
	if sift.ContainsAny(name, "keepalived", "haproxy", "coredns", "mdns", "render-config", "verify-api-int", "kube-rbac-proxy-crio", "setup") {
		return kubeletStarted
	}
	return registered
}

func readJourney(b *bundle.Bundle, host *bundle.Host) journey {
	j := journey{host: host, reached: unseen}
	for _, log := range host.Logs {
		j.reached = max(j.reached, proves(log))
	}
	for _, c := range host.Containers {
		j.reached = max(j.reached, provesContainer(c.Name))
	}
	for _, s := range b.Signals(nodeStep) {
		if s.Host == host {
			j.reached = max(j.reached, milestoneOf(s))
		}
	}
	fetches := lastFetches(b)
	if i := slices.IndexFunc(fetches, func(s *bundle.Signal) bool { return s.Host == host }); i >= 0 {
		j.fetch = fetches[i]
	}
	gotConfig := j.fetch == nil && slices.ContainsFunc(b.Signals(fetch), func(s *bundle.Signal) bool { return s.Host == host && s.Key == fetched })
	// A host lets the collector in only once Ignition has given it the key.
	if gotConfig || host.FailedUnits != nil || len(host.OSTreeStatus) > 0 {
		j.reached = max(j.reached, ignited)
	}
	if host.Node != nil {
		if j.reached = registered; host.Node.Ready() {
			j.reached = ready
		}
	}
	j.waiting = j.currentLog()
	return j
}

func (j journey) currentLog() *bundle.Log {
	// A console falls silent once the real root is up, so its silence shows nothing.
	logs := sift.Where(j.host.Logs, func(log *bundle.Log) bool { return log.Medium != bundle.InSerialLog && len(log.Tail) > 0 })
	switch {
	case j.reached == booted && j.fetch != nil:
		return j.fetch.Log
	case j.reached == ignited, j.reached == osPulled:
		logs = sift.Where(logs, func(log *bundle.Log) bool { return isFirstBoot(log) && log.Writer != bundle.Gone })
	default:
		logs = sift.Where(logs, func(log *bundle.Log) bool { return j.reached == kubeletStarted && log.Unit == "kubelet" })
	}
	slices.SortStableFunc(logs, func(a, b *bundle.Log) int { return b.Lines - a.Lines })
	return cmp.Or(logs...)
}

func (j journey) progress(stalled bool) lint.HostProgress {
	progress := lint.HostProgress{Host: j.host.Name, Role: j.host.Role, Reached: "unknown: the bundle has none of its logs"}
	if j.reached == unseen {
		return progress
	}
	switch progress.Reached = nodeMilestones[j.reached].name; {
	case j.reached == ready:
	case stalled, j.fetch != nil, j.host.Node != nil:
		progress.Next = nodeMilestones[j.reached+1].name
	default:
		progress.Reached += "; the bundle does not show what followed"
	}
	return progress
}
