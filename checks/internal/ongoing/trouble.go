package ongoing

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/lastword"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Trouble returns the most telling reason why a pod is not ready: the last error
// of a container that is unwell, else what keeps it from starting.
func Trouble(b *bundle.Bundle, pod *bundle.Pod) (lastword.Word, bool) {
	var best lastword.Word
	consider := func(word lastword.Word, ok bool) {
		if ok && word.Level > best.Level {
			best = word
		}
	}
	for _, log := range b.Logs {
		if log.Namespace == pod.Namespace && log.Pod == pod.Name && log.Writer != bundle.Healthy && log.Writer != bundle.Gone {
			consider(lastword.Of(log))
		}
	}
	obstacle := pod.Condition("PodScheduled").Message
	for _, status := range pod.Statuses() {
		if ended := cmp.Or(status.State.Terminated, status.LastTerminationState.Terminated); ended != nil && !status.Ready && ended.ExitCode != 0 {
			consider(lastword.In(pod.Cite(ended.Message)))
		}
		if waiting := status.State.Waiting; waiting != nil {
			obstacle = cmp.Or(obstacle, waiting.Message)
		}
	}
	if best.Text == "" && obstacle != "" {
		best = lastword.Word{Line: errtext.Line{Level: errtext.Error, Text: obstacle}, Evidence: pod.Cite(obstacle)}
	}
	return best, best.Text != ""
}

// Created reports whether a pod's status shows that the runtime has pulled and created all its containers.
func Created(pod *bundle.Pod) bool {
	statuses := pod.Status.ContainerStatuses
	return len(statuses) > 0 && !slices.ContainsFunc(statuses, func(s corev1.ContainerStatus) bool {
		return s.State.Running == nil && (s.State.Waiting == nil || s.State.Waiting.Reason != "CrashLoopBackOff")
	})
}
