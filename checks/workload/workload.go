// Package workload checks pods and their controllers: containers that crash or
// run out of memory, pods that do not start, and rollouts that do not finish.
package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return []*lint.Check{crashLoop(), oomKilled(), pending(), rolloutStuck()}
}

// podName is a pod that the bundle may know only by name.
type podName struct{ namespace, name string }

func (p podName) String() string        { return strings.TrimPrefix(p.namespace+"/"+p.name, "/") }
func (p podName) subject() lint.Subject { return lint.Pod(p.namespace, p.name) }

func nameOf(pod *bundle.Pod) podName { return podName{pod.Namespace, pod.Name} }

// podsPhrase names the first pod and counts the others.
func podsPhrase(pods []podName) string {
	distinct := map[podName]bool{}
	for _, pod := range pods {
		distinct[pod] = true
	}
	if len(distinct) == 1 {
		return "pod " + pods[0].String()
	}
	return fmt.Sprintf("pod %s (and %s)", pods[0], phrase.Count(len(distinct)-1, "other"))
}

// severityIn is an error for the cluster's own workloads. Catalog pods are
// optional, and fail in every cluster that cannot reach their registry.
func severityIn(namespace string) lint.Severity {
	if bundle.IsPlatform(namespace) && namespace != "openshift-marketplace" {
		return lint.Error
	}
	return lint.Warning
}

// live reports whether the pod is meant to be running. The pods of a collection come and go while it looks.
func live(pod *bundle.Pod) bool {
	return !pod.Rendered && !pod.Finished() && pod.Deleted.IsZero() &&
		!strings.HasPrefix(pod.Namespace, "openshift-must-gather") && !strings.HasPrefix(pod.Namespace, "openshift-debug")
}

// collectionLag returns how long a collection went on after it read the objects, judging by
// their last event. A well cluster that was caught in a rollout must not seem stuck for that long.
func collectionLag(b *bundle.Bundle) time.Duration {
	if !b.AllWell() || len(b.Events()) == 0 {
		return 0
	}
	lag, _ := b.Age(slices.MaxFunc(b.Events(), func(x, y *bundle.Event) int { return x.Last.Compare(y.Last) }).Last)
	return lag
}

// namespacesWithPods holds the namespaces in which a pod without an object has been deleted.
func namespacesWithPods(b *bundle.Bundle) map[string]bool {
	listed := map[string]bool{}
	for _, pod := range b.Pods() {
		listed[pod.Namespace] = listed[pod.Namespace] || !pod.Rendered && !b.Filtered(bundle.KindPod)
	}
	return listed
}

// warningsByPod returns each pod's warning events, the latest first.
func warningsByPod(b *bundle.Bundle) map[podName][]*bundle.Event {
	warnings := map[podName][]*bundle.Event{}
	for _, e := range b.Events() {
		if e.Type == "Warning" && e.About.Kind == bundle.KindPod.Name {
			name := podName{cmp.Or(e.About.Namespace, e.Namespace), e.About.Name}
			// A static pod keeps its name when it is replaced.
			if pod := b.Pod(name.namespace, name.name); pod == nil || e.Last.IsZero() || !e.Last.Before(pod.Created) {
				warnings[name] = append(warnings[name], e)
			}
		}
	}
	for _, events := range warnings {
		slices.SortStableFunc(events, func(a, b *bundle.Event) int { return b.Last.Compare(a.Last) })
	}
	return warnings
}
