package objects

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// Namespaces returns the names of all the cluster's namespaces, or why they could not be listed.
func (c *Collector) Namespaces() ([]string, error) {
	if c.allNamespaces == nil {
		return nil, c.unlisted
	}
	return slices.Sorted(maps.Keys(c.allNamespaces)), nil
}

// HasPodsOf reports whether a namespace's pods were listed.
func (c *Collector) HasPodsOf(namespace string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.podsListed[namespace]
}

// Census counts the pods of the namespaces that have not been collected, and stores nothing of them.
// After an error the counts are too low.
func (c *Collector) Census(ctx context.Context) ([]layout.Namespace, error) {
	names, err := c.Namespaces()
	names = slices.DeleteFunc(names, func(name string) bool { return c.scope[name] })
	if len(names) == 0 {
		return nil, err
	}
	left := make([]layout.Namespace, len(names))
	for i, name := range names {
		left[i].Name = name
	}
	err = c.API.List(ctx, kubeapi.Core("pods", "Pod", true), "", "", func(item kubeapi.Item) {
		i, isLeft := slices.BinarySearch(names, item.Namespace)
		if !isLeft {
			return
		}
		var pod corev1.Pod
		_ = json.Unmarshal(item.JSON, &pod) // a field of the wrong type leaves the others usable
		if left[i].Pods++; isFailing(&pod, time.Now()) {
			left[i].UnhealthyPods++
		}
	})
	return left, err
}

// isFailing tells a pod in trouble from one that is starting, leaving or done.
func isFailing(p *corev1.Pod, now time.Time) bool {
	const startsWithin, crashedLately = 2 * time.Minute, 10 * time.Minute
	if p.Status.Phase == corev1.PodSucceeded || p.DeletionTimestamp != nil && now.Sub(p.DeletionTimestamp.Time) < startsWithin {
		return false
	}
	ready := isReady(p)
	troubled := p.Status.Phase == corev1.PodFailed || now.Sub(p.CreationTimestamp.Time) > startsWithin ||
		slices.ContainsFunc(p.Status.Conditions, func(c corev1.PodCondition) bool { return c.Reason == corev1.PodReasonUnschedulable })
	for _, s := range slices.Concat(p.Status.InitContainerStatuses, p.Status.ContainerStatuses) {
		// A pod without a readiness probe is ready between its crashes.
		if last := s.LastTerminationState.Terminated; last != nil && s.RestartCount >= 3 && now.Sub(last.FinishedAt.Time) < crashedLately {
			return true
		}
		waiting := cmp.Or(s.State.Waiting, &corev1.ContainerStateWaiting{}).Reason
		failed := s.State.Terminated != nil && s.State.Terminated.ExitCode != 0
		troubled = troubled || failed || s.RestartCount > 0 || !slices.Contains([]string{"", "ContainerCreating", "PodInitializing"}, waiting)
	}
	return troubled && !ready
}

func isReady(p *corev1.Pod) bool {
	return slices.ContainsFunc(p.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}
