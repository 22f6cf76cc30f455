package kubetable

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
)

func isSidecar(pod *corev1.Pod, name string) bool {
	return slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool {
		return c.Name == name && c.RestartPolicy != nil && *c.RestartPolicy == corev1.ContainerRestartPolicyAlways
	})
}

func podHolds(pod *corev1.Pod, condition corev1.PodConditionType) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == condition && c.Status == corev1.ConditionTrue
	})
}

// awaitedInit returns the index of the first init container that has neither succeeded nor, as a sidecar, started; or -1.
func awaitedInit(pod *corev1.Pod) int {
	return slices.IndexFunc(pod.Status.InitContainerStatuses, func(s corev1.ContainerStatus) bool {
		succeeded := s.State.Terminated != nil && s.State.Terminated.ExitCode == 0
		return !succeeded && (!isSidecar(pod, s.Name) || s.Started == nil || !*s.Started)
	})
}

func initializing(pod *corev1.Pod) bool {
	return awaitedInit(pod) >= 0 && !podHolds(pod, corev1.PodInitialized)
}

// counted returns the containers whose readiness and restarts the row shows.
func counted(pod *corev1.Pod) []corev1.ContainerStatus {
	reached := pod.Status.InitContainerStatuses
	if i := awaitedInit(pod); i >= 0 {
		reached = reached[:i+1]
	}
	if initializing(pod) {
		return reached
	}
	sidecars := slices.DeleteFunc(slices.Clone(reached), func(s corev1.ContainerStatus) bool { return !isSidecar(pod, s.Name) })
	return append(sidecars, pod.Status.ContainerStatuses...)
}

func serving(s corev1.ContainerStatus) bool { return s.Ready && s.State.Running != nil }

func podReady(pod *corev1.Pod, _ time.Time) string {
	ready, total := 0, max(len(pod.Spec.Containers), len(pod.Status.ContainerStatuses))
	for _, c := range pod.Spec.InitContainers {
		if isSidecar(pod, c.Name) {
			total++
		}
	}
	for _, s := range counted(pod) {
		if serving(s) {
			ready++
		}
	}
	return fmt.Sprintf("%d/%d", ready, total)
}

func podRestarts(pod *corev1.Pod, now time.Time) string {
	var last time.Time
	restarts := 0
	for _, s := range counted(pod) {
		restarts += int(s.RestartCount)
		if ended := s.LastTerminationState.Terminated; ended != nil && ended.FinishedAt.After(last) {
			last = ended.FinishedAt.Time
		}
	}
	if restarts == 0 || last.IsZero() {
		return strconv.Itoa(restarts)
	}
	return fmt.Sprintf("%d (%s ago)", restarts, age(last, now))
}

func podStatus(pod *corev1.Pod, _ time.Time) string {
	ended := pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
	switch {
	case pod.DeletionTimestamp != nil && pod.Status.Reason == "NodeLost":
		return "Unknown"
	case pod.DeletionTimestamp != nil && !ended:
		return "Terminating"
	case initializing(pod):
		return initStatus(pod)
	}
	gated := ""
	if slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Reason == corev1.PodReasonSchedulingGated }) {
		gated = corev1.PodReasonSchedulingGated
	}
	status := cmp.Or(containersStatus(pod), initStatus(pod), gated, pod.Status.Reason, string(pod.Status.Phase))
	switch {
	case status != "Completed" || !slices.ContainsFunc(pod.Status.ContainerStatuses, serving):
		return status
	case podHolds(pod, corev1.PodReady):
		return "Running"
	}
	return "NotReady"
}

func initStatus(pod *corev1.Pod) string {
	i := awaitedInit(pod)
	if i < 0 {
		return ""
	}
	if why := whyNotRunning(pod.Status.InitContainerStatuses[i].State); why != "" && why != "PodInitializing" {
		return "Init:" + why
	}
	return fmt.Sprintf("Init:%d/%d", i, max(len(pod.Spec.InitContainers), len(pod.Status.InitContainerStatuses)))
}

func containersStatus(pod *corev1.Pod) string {
	for _, s := range pod.Status.ContainerStatuses {
		if why := whyNotRunning(s.State); why != "" {
			return why
		}
	}
	return ""
}

func whyNotRunning(state corev1.ContainerState) string {
	switch ended := state.Terminated; {
	case state.Waiting != nil:
		return state.Waiting.Reason
	case ended == nil:
		return ""
	case ended.Reason != "":
		return ended.Reason
	case ended.Signal != 0:
		return fmt.Sprintf("Signal:%d", ended.Signal)
	default:
		return fmt.Sprintf("ExitCode:%d", ended.ExitCode)
	}
}

func readinessGates(pod *corev1.Pod, _ time.Time) string {
	if len(pod.Spec.ReadinessGates) == 0 {
		return none
	}
	open := 0
	for _, gate := range pod.Spec.ReadinessGates {
		if podHolds(pod, gate.ConditionType) {
			open++
		}
	}
	return fmt.Sprintf("%d/%d", open, len(pod.Spec.ReadinessGates))
}
