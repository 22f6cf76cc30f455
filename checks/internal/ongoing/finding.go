package ongoing

import (
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Finding starts a finding with the failures' evidence, subjects and confidence. There must be at least one.
func (fs Failures) Finding(b *bundle.Bundle) lint.Finding {
	f := lint.Finding{Confidence: lint.Likely}
	if fs[0].Sustained && !fs[0].Outside() {
		f.Confidence = lint.Confirmed
	}
	for _, failure := range fs {
		f.Observe(failure.Signal.Signal)
	}
	f.Affects = Blocked(b, fs.Hosts())
	return f
}

// Hosts returns the hosts whose own services failed.
func (fs Failures) Hosts() []*bundle.Host {
	var hosts []*bundle.Host
	for _, f := range fs {
		if f.Host != nil && OnHost(f.Signal) && !slices.Contains(hosts, f.Host) {
			hosts = append(hosts, f.Host)
		}
	}
	return hosts
}

// Host returns the host on which to run a remedy's commands, or nil.
func (fs Failures) Host() *bundle.Host {
	for _, f := range fs {
		if f.Host != nil {
			return f.Host
		}
	}
	return nil
}

// Who names those whose requests failed, as the subject of a sentence.
func (fs Failures) Who() string {
	if hosts := fs.Hosts(); len(hosts) > 0 {
		return phrase.Hosts(hosts)
	}
	var operators, pods []string
	for _, f := range fs {
		switch {
		case f.Pod != "" && !slices.Contains(pods, f.Pod):
			pods = append(pods, f.Pod)
		case f.Object != nil && f.Object.Kind == bundle.KindClusterOperator && !slices.Contains(operators, f.Object.Name):
			operators = append(operators, f.Object.Name)
		}
	}
	switch {
	case len(pods) > 1 && len(pods) > len(operators):
		return phrase.Count(len(pods), "pod")
	case len(operators) > 1:
		return "the " + phrase.List(operators) + " operators"
	case len(operators) == 1:
		return "the " + operators[0] + " operator"
	case len(pods) == 1:
		return "pod " + pods[0]
	case fs[0].Medium == bundle.InInstallerLog:
		return "the installer's machine"
	case fs[0].Medium == bundle.InCollection:
		return "the collecting machine"
	case fs[0].Host != nil:
		return fs[0].Host.Label()
	}
	return "the cluster"
}

// Quote returns the most telling error, and for how long the failures were seen, in brackets.
func (fs Failures) Quote() string {
	var longest time.Duration
	for _, f := range fs {
		span, _ := f.Span()
		longest = max(longest, span)
	}
	quote := errtext.Quote(fs[0].Err.Cause)
	if longest >= time.Minute {
		quote += "," + phrase.For(longest, true)
	}
	return "(" + quote + ")"
}

// Blocked returns what waits in vain, during an install, for hosts that are stuck:
// the masters wait for the bootstrap host, that for the masters, and the operators for both.
func Blocked(b *bundle.Bundle, stuck []*bundle.Host) []lint.Subject {
	if !Installing(b) || !slices.ContainsFunc(stuck, func(h *bundle.Host) bool { return h.Role != bundle.Worker }) {
		return nil
	}
	blocked := []lint.Subject{lint.Named("clusterversion", "", "version")}
	everyHost := slices.ContainsFunc(stuck, isBootstrap)
	for _, host := range b.Hosts {
		if everyHost || isBootstrap(host) {
			blocked = append(blocked, lint.Host(host.Name))
		}
	}
	return append(blocked, Operators(b)...)
}

// Operators returns every ClusterOperator as a subject.
func Operators(b *bundle.Bundle) []lint.Subject {
	var subjects []lint.Subject
	for _, operator := range b.Objects(bundle.KindClusterOperator) {
		subjects = append(subjects, lint.Operator(operator.Name))
	}
	return subjects
}

func isBootstrap(h *bundle.Host) bool { return h.Role == bundle.Bootstrap }

// Installing reports whether the bundle is of a cluster that still depends on its bootstrap host.
func Installing(b *bundle.Bundle) bool {
	started := slices.ContainsFunc(b.Hosts, isBootstrap) || slices.ContainsFunc(b.Logs, func(log *bundle.Log) bool {
		return log.Unit == "bootkube" || log.Medium == bundle.InInstallerLog
	})
	finished := b.AllWell() || slices.ContainsFunc(b.Logs, func(log *bundle.Log) bool {
		return log.Unit == "bootkube" && log.Writer == bundle.Gone
	})
	return started && !finished
}

// HostSymptoms are the findings that follow when a host cannot reach something
// that it needs, together with those of the further checks named.
func HostSymptoms(more ...string) []lint.Effect {
	return lint.Effects(lint.SameHost, append([]string{
		"bootstrap/stage-failed", "bootstrap/host-stalled", "bootstrap/ignition-fetch-failed", "node/unit-failed", "node/not-ready",
		"network/cni-not-ready", "log/persistent-error", "workload/pending", "workload/crash-loop", "workload/rollout-stuck",
		"mco/pool-degraded", "operator/unexplained-degraded", "operator/update-blocked",
	}, more...)...)
}

// RouteUsers are the operators that fail when routes do.
func RouteUsers() []lint.Subject {
	return []lint.Subject{
		lint.Operator("authentication"), lint.Operator("console"), lint.Operator("ingress"), lint.Named("clusterversion", "", "version"),
		lint.Namespace("openshift-console"),
	}
}

// RouteSymptoms are the findings on RouteUsers that follow when routes fail.
func RouteSymptoms() []lint.Effect {
	return lint.Effects(lint.SameComponent, "workload/crash-loop", "workload/rollout-stuck", "log/persistent-error",
		"operator/unexplained-degraded", "operator/update-blocked", "operator/flapping")
}

// NeedRequests asks for the places in which a host's failed requests show.
func NeedRequests() []lint.Input {
	return []lint.Input{lint.NeedLog("host logs", func(log *bundle.Log) bool { return log.Medium != bundle.InContainerLog })}
}

// NeedRouteChecks asks for the places in which the platform reports on its routes.
func NeedRouteChecks() []lint.Input {
	return []lint.Input{lint.NeedObjects(bundle.KindClusterOperator), lint.NeedLog("console or authentication logs", func(log *bundle.Log) bool {
		return sift.ContainsAny(log.Namespace, "openshift-console", "openshift-authentication")
	})}
}

// OnCloud reports whether the cluster's provider runs its DNS and load balancers.
func OnCloud(b *bundle.Bundle) bool {
	return slices.Contains([]string{"AWS", "AlibabaCloud", "Azure", "GCP", "IBMCloud", "PowerVS"}, b.Cluster.Platform)
}
