package network

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// waitedForMasters is how bootkube gives up when its own API server worked but no master came.
const waitedForMasters = "error while checking pod status: timed out"

// bootstrapServes matches what bootkube prints only once the local API server, and so the machine-config server, has started.
var bootstrapServes = &bundle.Pattern{
	Literals: []string{"API is up", "Pod Status:openshift-", "Sending bootstrap-success event", waitedForMasters},
	In:       []bundle.Medium{bundle.InJournal},
}

// server returns a host on which the service is seen to run.
func (v balancedService) server(b *bundle.Bundle) (*bundle.Host, bundle.Evidence) {
	for _, host := range b.Hosts {
		if proof := v.runsOn(b, host); proof.Path != "" {
			return host, proof
		}
	}
	return nil, bundle.Evidence{}
}

// runsOn asks the most direct source that the bundle has for a host.
func (v balancedService) runsOn(b *bundle.Bundle, host *bundle.Host) bundle.Evidence {
	if host.Sockets != nil {
		for _, l := range host.Sockets.List {
			if l.Port == v.port && l.Process != haproxy {
				return l.Evidence
			}
		}
		return bundle.Evidence{}
	}
	for _, c := range host.Containers {
		if c.Name == v.container && c.Running && c.Attempt < crashLoop {
			return c.Evidence
		}
	}
	if pod := v.readyPod(b, host); pod != nil {
		return pod.Cite(pod.Name+" is ready", "containerStatuses")
	}
	if len(host.Containers) > 0 || host.Role != bundle.Bootstrap {
		return bundle.Evidence{}
	}
	for _, s := range b.Signals(bootstrapServes) {
		if s.Host == host && stillServes(s.Log) {
			return s.Last
		}
	}
	logs := sift.Where(host.Logs, func(log *bundle.Log) bool { return log.Container == v.container && len(log.Tail) > 0 })
	if len(logs) == 0 || slices.ContainsFunc(logs, endsBadly) {
		return bundle.Evidence{}
	}
	return logs[0].Tail[len(logs[0].Tail)-1]
}

func stillServes(bootkube *bundle.Log) bool {
	if bootkube.Writer != bundle.Unhealthy {
		return bootkube.Writer != bundle.Gone
	}
	e, _ := bundle.LastErrorIn(bootkube.Tail)
	return strings.Contains(e.Text, waitedForMasters)
}

// readyPod returns the service's static pod on a master, if that has long been ready.
func (v balancedService) readyPod(b *bundle.Bundle, host *bundle.Host) *bundle.Pod {
	pod := b.Pod("openshift-"+v.container, v.container+"-"+host.Name)
	runs := pod != nil && pod.Ready() && len(pod.Status.ContainerStatuses) > 0
	if !runs || !b.Lasted(pod.Condition("Ready").Since, balancerPatience) {
		return nil
	}
	return pod
}

func endsBadly(log *bundle.Log) bool {
	e, _ := bundle.LastErrorIn(log.Tail)
	return log.Writer == bundle.Unhealthy || e.Fatal
}

// mayBeDown reports whether the bundle, which does not show the service running, gives reason to think that it is not.
func (v balancedService) mayBeDown(b *bundle.Bundle) bool {
	wouldShow := func(h *bundle.Host) bool {
		return h.Role == bundle.Bootstrap && (h.Sockets != nil || len(h.Containers) > 0)
	}
	return slices.ContainsFunc(b.Hosts, wouldShow) || slices.ContainsFunc(b.Logs, func(log *bundle.Log) bool {
		ofBootstrap := log.Host != nil && (log.Host.Role == bundle.Bootstrap || log.Unit == "bootkube")
		switch {
		case slices.Contains([]string{v.container, "etcd", "etcd-member"}, log.Container):
			return log.Writer != bundle.Healthy
		case !ofBootstrap, log.Writer == bundle.Gone:
			return false
		}
		last, failed := bundle.LastErrorIn(log.Tail)
		e, _ := neterr.Parse(last.Text)
		return log.Writer == bundle.Unhealthy || failed && !e.ForAPI()
	})
}
