package bundle

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// writerOf returns what the objects and the runtime say about the program behind a log.
func (a *assembly) writerOf(log *Log) Health {
	switch log.Medium {
	case InContainerLog:
		return a.containerWriter(log)
	case InJournal, InSerialLog:
		return a.unitWriter(log)
	}
	if a.allWell {
		return Healthy
	}
	return HealthUnknown
}

func (a *assembly) containerWriter(log *Log) Health {
	health := HealthUnknown
	pod := a.Pod(log.Namespace, log.Pod)
	operators := a.Operators(log.Namespace)
	switch {
	case pod != nil:
		health = a.ContainerHealth(pod, log.Container)
	case log.Host != nil && log.Host.containerOf(log) != nil:
		health = log.Host.healthOf(log.Host.containerOf(log))
		if health == HealthUnknown && log.Previous {
			return Gone
		}
	case a.allWell, len(operators) > 0 && !slices.ContainsFunc(operators, (*Object).Unwell):
		health = Healthy
	}
	if health == Healthy && log.Previous {
		return Gone
	}
	return health
}

// containerOf returns the newest attempt of the container that wrote a log.
func (h *Host) containerOf(log *Log) *Container {
	if log.Runtime != nil {
		return h.Latest(log.Runtime)
	}
	for _, c := range h.Containers {
		if (!c.Superseded || c.leftOver) && c.Pod != "" && c.Namespace == log.Namespace && c.Pod == log.Pod && c.Name == log.Container {
			return c
		}
	}
	return nil
}

// markLeftovers finds the containers of deleted pods, which a kubelet removes only now and then.
// A static pod runs whether or not the API has its mirror.
func (a *assembly) markLeftovers() {
	for _, h := range a.Hosts {
		for _, c := range h.Containers {
			deleted := c.Pod != "" && a.Whole(KindPod, c.Namespace) && a.Pod(c.Namespace, c.Pod) == nil && !strings.HasSuffix(c.Pod, "-"+h.Name)
			if deleted && c.Exited && h.Node != nil && h.Node.Ready() {
				c.Superseded, c.leftOver = true, true
			}
		}
	}
}

func (h *Host) healthOf(c *Container) Health {
	switch {
	case c.ExitCode == 0, c.leftOver:
		return Gone
	case c.ExitCode > 0:
		return Unhealthy
	case c.Running && c.Attempt >= series && between(c.Started, h.Now) < stableRun: // it may be between two crashes
		return Unhealthy
	}
	return HealthUnknown
}

// ContainerHealth judges one container of a pod by its status. A container
// that runs is still Unhealthy while it may be between two crashes.
func (b *Bundle) ContainerHealth(pod *Pod, container string) Health {
	statuses := pod.Statuses()
	i := slices.IndexFunc(statuses, func(s corev1.ContainerStatus) bool { return s.Name == container })
	switch {
	case pod.Status.Phase == corev1.PodSucceeded, pod.Status.Phase == corev1.PodFailed && (b.allWell || !b.endedLately(pod)):
		return Gone
	case i < 0 && pod.Ready() && len(pod.Conditions)+len(statuses) > 0:
		return Healthy
	case i < 0:
		return HealthUnknown
	}
	status := statuses[i]
	switch {
	case status.State.Terminated != nil && status.State.Terminated.ExitCode == 0:
		return Gone
	case !status.Ready, b.JudgeRestarts(pod, status).Standing.Counts():
		return Unhealthy
	}
	return Healthy
}

func (b *Bundle) endedLately(pod *Pod) bool {
	end := pod.Condition("Ready").Since
	for _, status := range pod.Statuses() {
		if status.State.Terminated != nil {
			end = latest(end, status.State.Terminated.FinishedAt.Time)
		}
	}
	return b.Lately(end)
}

// Lately reports whether a time is near enough to the end to say something of now.
// It is true when no age can be known, unless even the lower bound is too old.
func (b *Bundle) Lately(t time.Time) bool {
	age, _ := b.Age(t)
	return age <= recency
}

func (a *assembly) unitWriter(log *Log) Health {
	host := log.Host
	if host == nil {
		host = &Host{}
	}
	if host.FailedUnits != nil && slices.ContainsFunc(host.FailedUnits.List, func(u Unit) bool { return u.Name == log.Unit }) {
		return Unhealthy
	}
	if log.Previous {
		return Gone
	}
	ending := lastUnitState(log)
	for _, service := range host.Services {
		// A oneshot's record ends with it; a daemon's ends with its start-up commands.
		if last := service.Records[len(service.Records)-1]; service.Name == log.Unit && last.Phase == "service end" && last.Result == "success" && ending != Unhealthy {
			return Gone
		}
	}
	switch {
	case ending == Gone:
		return Gone
	case host.Node != nil && host.Node.Ready(), a.allWell:
		return Healthy
	case ending == Unhealthy:
		return Unhealthy
	}
	return HealthUnknown
}

// lastUnitState reads systemd's last word on a unit, if that is how its log ends.
func lastUnitState(log *Log) Health {
	for i := len(log.Tail) - 1; i >= max(0, len(log.Tail)-4); i-- {
		_, said, bySystemd := strings.Cut(log.Tail[i].Text, ".service: ")
		switch {
		case bySystemd && hasPrefixAny(said, "Succeeded", "Deactivated successfully"):
			return Gone
		case bySystemd && i > 0 && strings.HasSuffix(log.Tail[i-1].Text, "code=killed, status=15/TERM") && said == "Failed with result 'signal'.":
			return Gone // a oneshot that was told to stop, as the first boot's is by its own reboot
		case bySystemd && hasPrefixAny(said, "Failed with result", "Main process exited", "Scheduled restart", "Start request repeated"):
			return Unhealthy
		case !bySystemd && !hasPrefixAny(log.Tail[i].Text, "Stopped ", "Finished ", "Failed to start "):
			return HealthUnknown
		}
	}
	return HealthUnknown
}
