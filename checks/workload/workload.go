// Package workload checks pods and their controllers: pods that are refused, find no node or do
// not start, containers that crash or never become ready, and rollouts and jobs that do not finish.
package workload

import (
	"embed"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(ruleFiles,
		crashLoop(), oomKilled(), pending(), rolloutStuck(), evicted(), nodeRejected(), jobFailed(), stuckFinalizer(), outdatedPod(),
		admissionDenied(), limitRangeDenied(), missingServiceAccount(), quotaDenied(), securityDenied(),
		insufficientResources(), placementUnsatisfiable(), badImage(), missingConfigRef(),
		containerMisconfigured(), probeMisconfigured(), rbacDenied(), sccPreempted(), wrongAddress(),
	)
}

// podName is a pod that the bundle may know only by name.
type podName struct{ namespace, name string }

func (p podName) subject() lint.Subject { return lint.Pod(p.namespace, p.name) }

func nameOf(pod *bundle.Pod) podName { return podName{pod.Namespace, pod.Name} }

// faultKey is equal for the errors of pods or workloads that are one fault, although each error names its own.
func faultKey(namespace, name, errorText string) string {
	return string(pods.Severity(namespace)) + errtext.KeyIn(namespace, strings.NewReplacer(name+"_"+namespace, "", namespace+"/"+name, "", name, "").Replace(errorText))
}

// namespacesWithPods holds the namespaces in which a pod without an object has been deleted.
func namespacesWithPods(b *bundle.Bundle) map[string]bool {
	listed := map[string]bool{}
	for _, pod := range b.Pods() {
		listed[pod.Namespace] = listed[pod.Namespace] || !pod.Rendered && !b.Filtered(bundle.KindPod)
	}
	return listed
}
