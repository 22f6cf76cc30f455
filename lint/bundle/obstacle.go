package bundle

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Stage is a step on a pod's way to running.
type Stage string

// The stages, in order.
const (
	Scheduling Stage = "scheduling"
	Mounting   Stage = "mounting"
	Sandboxing Stage = "sandboxing"
	Pulling    Stage = "pulling"
	Creating   Stage = "creating"
)

// Obstacle is what keeps a pod from starting.
type Obstacle struct {
	// Stage is empty where nothing says why it waits.
	Stage Stage
	Since time.Time
	// Evidence has the scheduler's or the kubelet's error as its text.
	Evidence Evidence
}

// Obstacle returns why a pod does not start, by its status and its events. For a pod that
// the bundle lacks, an event must have repeated until lately. It does not judge how long that has lasted.
func (b *Bundle) Obstacle(namespace, name string) (Obstacle, bool) {
	pod, warnings := b.Pod(namespace, name), b.Warnings(Reference{KindPod.Name, namespace, name})
	event := tellingEvent(warnings)
	if pod == nil && event != nil && !event.Shows("firstTimestamp") {
		// A table of events does not say since when, but the pod's way so far is in it.
		since := cmp.Or(b.progress[event.About], &Event{}).Last
		return Obstacle{stageOfEvent(event), since, event.Evidence()}, b.Lately(event.Last) && !b.Superseded(event)
	}
	if pod == nil {
		if event == nil || !b.Lately(event.Last) || between(event.First, event.Last) < longestBackOff {
			return Obstacle{}, false
		}
		return Obstacle{stageOfEvent(event), event.First, event.Evidence()}, true
	}
	since := cmp.Or(pod.Condition("Ready").Since, pod.Created)
	if scheduled := pod.Condition("PodScheduled"); scheduled.Status == "False" {
		return Obstacle{Scheduling, since, pod.Cite(cmp.Or(scheduled.Message, scheduled.Reason))}, scheduled.Reason != "SchedulingGated"
	}
	for _, status := range pod.Statuses() {
		if waiting := status.State.Waiting; waiting != nil && stageOfState(waiting.Reason) != "" {
			return Obstacle{stageOfState(waiting.Reason), since, whyWaiting(pod, waiting, warnings)}, true
		}
	}
	if pod.Status.Phase != corev1.PodPending || slices.ContainsFunc(pod.Statuses(), hasRun) {
		return Obstacle{}, false
	}
	if event == nil || stageOfEvent(event) == Scheduling && pod.Spec.NodeName != "" {
		return Obstacle{"", since, pod.Cite("phase: Pending", "status", "Pending")}, true
	}
	return Obstacle{stageOfEvent(event), since, event.Evidence()}, true
}

// whyWaiting turns to the events where the status gives only a code or a back-off.
func whyWaiting(pod *Pod, waiting *corev1.ContainerStateWaiting, warnings []*Event) Evidence {
	if waiting.Message == "" || strings.HasPrefix(waiting.Message, "Back-off") {
		if i := slices.IndexFunc(warnings, func(e *Event) bool { return stageOfEvent(e) == stageOfState(waiting.Reason) }); i >= 0 {
			return warnings[i].Evidence()
		}
	}
	return pod.Cite(cmp.Or(waiting.Message, waiting.Reason))
}

// hasRun is true for an init container that is at work or crashing: the pod has started.
func hasRun(status corev1.ContainerStatus) bool {
	if waiting := status.State.Waiting; waiting != nil {
		return waiting.Reason == "CrashLoopBackOff"
	}
	return status.State.Running != nil || status.State.Terminated != nil && status.State.Terminated.ExitCode != 0
}

func stageOfState(reason string) Stage {
	switch reason {
	case "ImagePullBackOff", "ErrImagePull", "ErrImageNeverPull", "InvalidImageName", "ImageInspectError", "RegistryUnavailable", "SignatureValidationFailed":
		return Pulling
	case "CreateContainerConfigError", "CreateContainerError", "RunContainerError":
		return Creating
	}
	return ""
}

func stageOfEvent(e *Event) Stage {
	switch e.Reason {
	case "FailedScheduling":
		return Scheduling
	case "FailedMount", "FailedAttachVolume", "FailedMapVolume":
		return Mounting
	case "FailedCreatePodSandBox", "NetworkNotReady":
		return Sandboxing
	case "InspectFailed", "ErrImageNeverPull":
		return Pulling
	case "Failed":
		if strings.HasPrefix(e.Message, "Failed to pull image") {
			return Pulling
		}
		// A bare code, as in "Error: ErrImagePull", says no more than the status.
		if why, ok := strings.CutPrefix(e.Message, "Error: "); ok && strings.Contains(why, " ") {
			return Creating
		}
	}
	return ""
}

// tellingEvent returns the latest event that names an obstacle, or nil. The kubelet follows
// a volume's own error with a timeout that lists all volumes, which says less.
func tellingEvent(warnings []*Event) *Event {
	var timeout *Event
	for _, e := range warnings {
		switch stage := stageOfEvent(e); {
		case stage == Mounting && strings.HasPrefix(e.Message, "Unable to "):
			timeout = cmp.Or(timeout, e)
		case stage == Mounting, stage != "" && timeout == nil:
			return e
		}
	}
	return timeout
}
