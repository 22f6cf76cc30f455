// Package workload checks pods and their controllers: containers that crash or
// run out of memory, pods that do not start, and rollouts that do not finish.
package workload

import (
	"embed"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(ruleFiles, crashLoop(), oomKilled(), pending(), rolloutStuck())
}

// startPatience covers a slow pull, a volume that moves between nodes, and a drain.
const startPatience = 10 * time.Minute

// podName is a pod that the bundle may know only by name.
type podName struct{ namespace, name string }

func (p podName) subject() lint.Subject { return lint.Pod(p.namespace, p.name) }

func nameOf(pod *bundle.Pod) podName { return podName{pod.Namespace, pod.Name} }

// reportPods names the first pod of a finding's matches, and counts the others, in the capture pods.
func reportPods(report finder.Report, matches []finder.Match) {
	pods := sift.Group(matches, func(m finder.Match) podName { return podName{m.Signal.Namespace, m.Signal.Pod} })
	for _, m := range matches {
		if m.Captures["pods"] = "pod " + m.Signal.Namespace + "/" + m.Signal.Pod; len(pods) > 1 {
			m.Captures["pods"] += " (and " + phrase.Count(len(pods)-1, "other") + ")"
		}
	}
	report(matches...)
}

// failingSince starts a match on the pod.
func (p podName) failingSince(b *bundle.Bundle, since time.Time, evidence bundle.Evidence) finder.Match {
	return finder.Match{
		Signal:   finder.Since(b, bundle.Origin{Namespace: p.namespace, Pod: p.name}, since),
		Severity: severityIn(p.namespace), Evidence: []bundle.Evidence{evidence}, Captures: finder.Captures{},
	}
}

// faultKey is equal for the errors of pods or workloads that are one fault, although each error names its own.
func faultKey(namespace, name, errorText string) string {
	return string(severityIn(namespace)) + errtext.KeyIn(namespace, strings.NewReplacer(name+"_"+namespace, "", namespace+"/"+name, "", name, "").Replace(errorText))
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
	ofCollection := strings.HasPrefix(pod.Namespace, "openshift-must-gather") || strings.HasPrefix(pod.Namespace, "openshift-debug")
	gone := pod.Finished() || !pod.Deleted.IsZero()
	return !pod.Rendered && !gone && !ofCollection
}

// namespacesWithPods holds the namespaces in which a pod without an object has been deleted.
func namespacesWithPods(b *bundle.Bundle) map[string]bool {
	listed := map[string]bool{}
	for _, pod := range b.Pods() {
		listed[pod.Namespace] = listed[pod.Namespace] || !pod.Rendered && !b.Filtered(bundle.KindPod)
	}
	return listed
}

func nodeIsDown(b *bundle.Bundle, name string) bool {
	host := b.Host(name)
	return host != nil && host.Node != nil && host.Node.Condition("Ready").Bad()
}
