package bundle

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// ChangeKind is a way in which a cluster changes on purpose.
type ChangeKind string

// The kinds of change.
const (
	Install ChangeKind = "install"
	Update  ChangeKind = "update"
)

// Change is an install or update that has not ended. It is zero when there is none.
type Change struct {
	Kind    ChangeKind `json:"kind"`
	Version string     `json:"version,omitempty"`
	Since   time.Time  `json:"since,omitzero"`
	// OperatorsDone counts those of Operators that are available at Version.
	OperatorsDone int `json:"operatorsDone"`
	Operators     int `json:"operators"`
	// Bootstrapping means that the cluster still depends on its bootstrap host.
	Bootstrapping bool `json:"bootstrapping,omitempty"`
	// Moving means that the bundle shows it to be within its usual time and to have lately made a step.
	Moving bool `json:"moving"`
}

const (
	// rebootTime allows for the firmware of a physical server.
	rebootTime = 20 * time.Minute
	// joinTime allows a new node to pull and start its network plugin.
	joinTime = 15 * time.Minute
	// installTime is how long the installer waits in all, and updateTime about twice what the control plane's update takes.
	installTime, updateTime = 90 * time.Minute, 3 * time.Hour
)

func (a *assembly) findChange() {
	for _, version := range All[struct {
		Status struct{ History []struct{ State string } }
	}](a.Bundle, KindClusterVersion) {
		progressing, history := version.Condition("Progressing"), version.Fields.Status.History
		if progressing.Status != "True" {
			continue
		}
		a.Change = Change{Kind: Install, Version: a.Cluster.Version, Since: progressing.Since}
		completed := slices.ContainsFunc(history, func(h struct{ State string }) bool { return h.State == "Completed" })
		if completed || version.Condition("Available").Status == "True" {
			a.Change.Kind = Update
		}
	}
	if a.Change.Kind != Update && a.bootstrapping() {
		a.Change.Kind, a.Change.Bootstrapping = Install, true
	}
	if a.Change.Kind != "" {
		a.Change.Moving = a.moving(a.countDone())
	}
}

func (b *Bundle) bootstrapping() bool {
	started := slices.ContainsFunc(b.Hosts, func(h *Host) bool { return h.Role == Bootstrap }) ||
		slices.ContainsFunc(b.Logs, func(log *Log) bool { return log.Unit == "bootkube" || log.Medium == InInstallerLog })
	finished := b.allWell || slices.ContainsFunc(b.Logs, func(log *Log) bool { return log.Unit == "bootkube" && log.Writer == Gone })
	return started && !finished
}

// countDone returns when the last operator was done, or the last node became ready.
func (a *assembly) countDone() (lastStep time.Time) {
	type version struct{ Name, Version string }
	for _, operator := range All[struct{ Status struct{ Versions []version } }](a.Bundle, KindClusterOperator) {
		a.Change.Operators++
		available := operator.Condition("Available")
		atVersion := a.Change.Kind == Install || slices.Contains(operator.Fields.Status.Versions, version{"operator", a.Change.Version})
		if available.Status != "True" || !atVersion {
			continue
		}
		a.Change.OperatorsDone++
		if lastStep = latest(lastStep, available.Since); a.Change.Kind == Update {
			lastStep = latest(lastStep, operator.Condition("Progressing").Since)
		}
	}
	for _, node := range a.nodes {
		if node.Ready() {
			lastStep = latest(lastStep, node.Condition("Ready").Since)
		}
	}
	return lastStep
}

func (b *Bundle) moving(lastStep time.Time) bool {
	// The installer gathers a log bundle only when it has given up.
	gaveUp := b.Kind == "log-bundle" || slices.ContainsFunc(b.Logs, func(log *Log) bool {
		if log.Medium != InInstallerLog {
			return false
		}
		last, found := LastErrorIn(log.Tail[max(0, len(log.Tail)-lastWords):])
		return found && !last.Doubtful
	})
	usual, longestStep := installTime, joinTime
	if b.Change.Kind == Update {
		usual, longestStep = updateTime, 2*rebootTime
	}
	return !gaveUp && !b.Lasted(b.Change.Since, usual) && !b.Lasted(latest(b.Change.Since, lastStep), longestStep)
}

// JudgeState says whether a bad state that began at since, on a host that may be nil, has outlasted patience.
// An update, or an install that is moving, doubles the patience.
func (b *Bundle) JudgeState(host *Host, since time.Time, patience time.Duration) Standing {
	age, known := b.Age(since)
	changing := b.Change.Kind == Update || b.Change.Moving
	switch {
	case b.InTransit(host, since):
		return Planned
	case known && age < patience+b.voices().lag:
		return Recent
	case known && changing && age < 2*patience:
		return Recent
	case age < patience:
		return Unproven
	}
	return Lasting
}

// InTransit reports whether a host, which may be nil, has a reason not to be ready yet: it is joining, being removed,
// or rebooting for an update. For a host without a Node, downSince is when others say that it went down.
func (b *Bundle) InTransit(host *Host, downSince time.Time) bool {
	switch {
	case host == nil:
		return false
	case host.Node == nil:
		atLeast, _ := b.Age(downSince)
		return b.Change.Kind == Update && IsDated(downSince) && atLeast < rebootTime
	case host.Node.Ready():
		return false
	}
	node := host.Node
	leaving := !node.Deleted.IsZero() ||
		slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == "ToBeDeletedByClusterAutoscaler" })
	planned := leaving || node.Annotations["machineconfiguration.openshift.io/state"] == "Working"
	return !b.Lasted(node.Created, joinTime) || planned && !b.Lasted(cmp.Or(node.Condition("Ready").Since, downSince), rebootTime)
}
