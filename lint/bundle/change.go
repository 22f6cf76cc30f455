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

func (c Change) installMoves() bool { return c.Kind == Install && c.Moving }

const (
	// rebootTime allows for the firmware of a physical server.
	rebootTime = 20 * time.Minute
	// joinTime allows a new node to pull and start its network plugin.
	joinTime = 15 * time.Minute
	// installTime is how long the installer waits in all, and updateTime about twice what the control plane's update takes.
	installTime, updateTime = 90 * time.Minute, 3 * time.Hour
)

func (a *assembly) findChange() {
	a.Cluster.AgentBased = a.agentBased()
	for _, version := range a.Objects(KindClusterVersion) {
		progressing := version.Condition("Progressing")
		if progressing.Status != "True" {
			continue
		}
		a.Change = Change{Kind: Install, Version: a.Cluster.Version, Since: progressing.Since}
		if a.installed() || version.Condition("Available").Status == "True" {
			a.Change.Kind = Update
		}
	}
	if a.Change.Kind == "" && a.longInstalled() {
		return
	}
	if install, underWay := a.installByOperators(); underWay {
		a.Change = install
	}
	if a.Change.Kind != Update && a.bootstrapping() {
		a.Change.Kind, a.Change.Bootstrapping = Install, true
	}
	if len(a.Objects(KindClusterOperator))+len(a.Objects(KindClusterVersion)) == 0 && a.installerAt(stepBootstrapped) {
		a.Change.Kind = Install
	}
	if a.Change.Kind != "" {
		a.Change.Moving = a.moving(a.countDone())
	}
}

// installed reports whether the cluster's version says that an install once completed.
func (b *Bundle) installed() bool {
	type entry struct{ State string }
	type fields struct{ Status struct{ History []entry } }
	return slices.ContainsFunc(All[fields](b, KindClusterVersion), func(version Typed[fields]) bool {
		return slices.Contains(version.Fields.Status.History, entry{"Completed"})
	})
}

// longInstalled reports whether the nodes show that an installer's log or a bootstrap host is left over from long ago.
func (a *assembly) longInstalled() bool {
	const week = 7 * 24 * time.Hour
	return slices.ContainsFunc(a.nodes, func(node *Node) bool { return node.Ready() && between(node.Created, a.Now.Time) > week })
}

func (a *assembly) bootstrapping() bool {
	// A bootstrap host with no word from bootkube may be left over, where there are nodes or our collector has asked it.
	hasHost := slices.ContainsFunc(a.Hosts, func(h *Host) bool { return h.Role == Bootstrap })
	leftOver := len(a.nodes) > 0 || a.Collection != nil
	started := hasHost && !leftOver ||
		slices.ContainsFunc(a.Logs, func(log *Log) bool { return log.Unit == "bootkube" && log.Lines > 0 }) ||
		a.installerAt(stepStarted, stepAPIUp) ||
		a.installerAt(stepUnknown) && a.installerGaveUp()
	bootkubeEnded := slices.ContainsFunc(a.Logs, func(log *Log) bool { return log.Unit == "bootkube" && log.Writer == Gone })
	finished := bootkubeEnded || a.installerAt(stepBootstrapped, stepComplete)
	return started && !finished && !a.allWell && !a.installed()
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

func (a *assembly) moving(lastStep time.Time) bool {
	// The installer gathers a log bundle only when it has given up.
	if a.Kind == "log-bundle" || a.installerGaveUp() {
		return false
	}
	usual, longestStep := installTime, joinTime
	if a.Change.Kind == Update {
		usual, longestStep = updateTime, 2*rebootTime
	}
	return !a.Lasted(a.Change.Since, usual) && !a.Lasted(latest(a.Change.Since, lastStep), longestStep)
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
	// A node that is joining has a live kubelet; one that has fallen silent is not.
	joining := node.Condition("Ready").Status != "Unknown" && !b.Lasted(node.Created, joinTime)
	return joining || planned && !b.Lasted(cmp.Or(node.Condition("Ready").Since, downSince), rebootTime)
}
