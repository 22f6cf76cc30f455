package bundle

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

const (
	// stableRun is the run after which the kubelet forgets a container's back-off.
	stableRun = 10 * time.Minute
	// snapshotLag allows for the time between reading a status and the end of the collection.
	snapshotLag = 2 * time.Minute
	// manyRestarts is more than an install or a reboot causes.
	manyRestarts = 5
)

// Restarts is what a container's status, or its runtime, says of the runs that have ended.
type Restarts struct {
	// Standing is Lasting for a container that is down between two crashes, and Unproven for one
	// that runs but has not yet got further than before.
	Standing Standing
	Count    int
	// Last is the latest run that has ended.
	Last Run
	// RecoveredAt is set if a series of restarts has lately ended, to the start of the run that is ready.
	RecoveredAt time.Time
}

// Run is how one attempt of a container ended. Its ExitCode is -1 where that is not known.
type Run struct {
	ExitCode          int
	Reason            string
	Started, Finished time.Time
}

func runOf(ended *corev1.ContainerStateTerminated) Run {
	if ended == nil {
		return Run{ExitCode: -1}
	}
	return Run{int(ended.ExitCode), ended.Reason, ended.StartedAt.Time, ended.FinishedAt.Time}
}

// between is zero where a time is not known.
func between(from, to time.Time) time.Duration {
	if !IsDated(from) || !IsDated(to) {
		return 0
	}
	return to.Sub(from)
}

func (r Run) length() time.Duration { return between(r.Started, r.Finished) }

// brief reports whether the run ended soon, and not because its host or runtime went away under it.
func (r Run) brief() bool {
	return r.length() < stableRun && r.Reason != "Unknown" && r.Reason != "ContainerStatusUnknown"
}

func (r Run) crashed() bool { return r.ExitCode != 0 && r.brief() }

// outlivedBy reports whether a run of that age has clearly got further than this one.
func (r Run) outlivedBy(age time.Duration) bool { return age > r.length()+snapshotLag }

// JudgeRestarts says whether a container of a pod keeps exiting. Its status shows CrashLoopBackOff for only a part of each round.
func (b *Bundle) JudgeRestarts(pod *Pod, status corev1.ContainerStatus) Restarts {
	state, before := status.State, status.LastTerminationState.Terminated
	r := Restarts{Count: int(status.RestartCount), Last: runOf(cmp.Or(state.Terminated, before))}
	switch {
	case state.Waiting != nil:
		if state.Waiting.Reason == "CrashLoopBackOff" {
			r.Standing = Lasting
		}
	case r.Count == 0:
	case state.Terminated != nil:
		// A kubelet that has just restarted knows only the last run.
		again := before != nil && before.ExitCode != 0 || before == nil && b.repeats(pod, r)
		if again && r.Last.crashed() {
			r.Standing = Lasting
		}
	case state.Running == nil, before == nil:
	case b.betweenCrashes(pod, status, r):
		r.Standing = Unproven
	case status.Ready && b.endedSeries(r):
		r.RecoveredAt = state.Running.StartedAt.Time
	}
	return r
}

func (b *Bundle) repeats(pod *Pod, r Restarts) bool {
	return r.Count > 1 || slices.ContainsFunc(b.Warnings(pod.Reference()), func(e *Event) bool {
		return e.Reason == "BackOff" && !e.Last.Before(r.Last.Started)
	})
}

func (b *Bundle) endedSeries(r Restarts) bool {
	age, known := b.Age(r.Last.Finished)
	failedSoon := r.Last.ExitCode != 0 && r.Last.length() < stableRun
	return known && age <= recency && failedSoon && r.Count >= series
}

// betweenCrashes is for a container that runs.
func (b *Bundle) betweenCrashes(pod *Pod, status corev1.ContainerStatus, r Restarts) bool {
	started := status.State.Running.StartedAt.Time
	age, known := b.Age(started)
	switch {
	case !r.Last.brief():
		return false
	case !status.Ready && r.Count >= manyRestarts: // a failed liveness probe can end it with any code
		return !r.Last.outlivedBy(age) || age <= recency
	case !r.Last.crashed(), r.Last.outlivedBy(age), !b.repeats(pod, r):
		return false
	case !status.Ready:
		return true
	case !known, b.nodeCameBack(pod, r.Last.Finished):
		return false
	case pod.probes(status.Name):
		return r.Count >= manyRestarts && age <= r.Last.length()
	}
	return age <= r.Last.length() || !b.settled(pod, status.Name, started, r.Last)
}

// probes reports whether being ready says more about the container than that it runs.
func (p *Pod) probes(container string) bool {
	return slices.ContainsFunc(p.Spec.Containers, func(c corev1.Container) bool {
		return c.Name == container && cmp.Or(c.ReadinessProbe, c.StartupProbe) != nil
	})
}

func became(o *Object, condition, status string, after time.Time) bool {
	return o.Condition(condition).Status == status && IsDated(after) && o.Condition(condition).Since.After(after)
}

func (b *Bundle) nodeCameBack(pod *Pod, after time.Time) bool {
	host := b.Host(pod.Spec.NodeName)
	return host != nil && host.Node != nil && became(host.Node.Object, "Ready", "True", after)
}

// settled reports whether something other than its age shows that a container has left its last
// exit behind: an install or update ended, its operator recovered, it served the collector, or its log goes on.
func (b *Bundle) settled(pod *Pod, container string, started time.Time, last Run) bool {
	done := func(version *Object) bool { return became(version, "Progressing", "False", last.Finished) }
	recovered := func(operator *Object) bool { return became(operator, "Degraded", "False", started.Add(last.length())) }
	if b.allWell && (slices.ContainsFunc(b.Objects(KindClusterVersion), done) || slices.ContainsFunc(b.Operators(pod.Namespace), recovered)) {
		return true
	}
	if container == "kube-apiserver" && b.Collection != nil && b.Collection.APIError.Text == "" {
		return true
	}
	// Runs that end in the same way differ by some seconds.
	const spread = 30 * time.Second
	return slices.ContainsFunc(b.voices().logs[pod.Reference()], func(log *Log) bool {
		return log.Container == container && !log.Previous && between(log.Start, log.End) > last.length()+spread
	})
}

// JudgeRestarts says whether the newest attempt of a container in the host's listing keeps exiting.
func (h *Host) JudgeRestarts(c *Container) Restarts {
	before := Run{ExitCode: -1}
	if i := slices.Index(h.Containers, c); i > 0 && h.Containers[i-1].Superseded {
		before = h.Containers[i-1].run()
	}
	crashedBefore := before.ExitCode > 0 && before.brief()
	if !c.Exited {
		r := Restarts{Count: c.Attempt, Last: before}
		young := IsDated(c.Started) && !before.outlivedBy(between(c.Started, h.Now))
		if c.Attempt > 1 && crashedBefore && young {
			r.Standing = Unproven
		}
		return r
	}
	r := Restarts{Count: c.Attempt, Last: c.run()}
	failed := c.ExitCode > 0 && (crashedBefore || before.ExitCode < 0 && c.Attempt > 1)
	if c.ExitCode < 0 {
		// A listing without exit codes also shows init containers, which run once for each boot.
		failed = c.Attempt >= manyRestarts && !slices.ContainsFunc(h.Containers, func(other *Container) bool {
			return other.Running && other.Namespace == c.Namespace && other.Pod == c.Pod
		})
	}
	if failed && r.Last.brief() && between(c.Finished, h.Now) <= recency {
		r.Standing = Lasting
	}
	return r
}

func (c *Container) run() Run { return Run{c.ExitCode, c.Reason, c.Started, c.Finished} }
