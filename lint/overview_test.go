package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bundlelint/bundlelint/lint"
)

func TestOverview(t *testing.T) {
	const objects = `apiVersion: v1
kind: List
items:
- {apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: dns},
   status: {versions: [{name: operator, version: 4.16.1}], conditions: [{type: Available, status: "True", message: fine}]}}
- {apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: etcd},
   status: {conditions: [{type: Available, status: "True"}, {type: Degraded, status: "True", message: one member is down}]}}
- {apiVersion: v1, kind: Node, metadata: {name: m0, labels: {node-role.kubernetes.io/worker: "", node-role.kubernetes.io/master: ""}},
   spec: {unschedulable: true}, status: {conditions: [{type: Ready, status: "True"}]}}
- {apiVersion: v1, kind: Node, metadata: {name: w0},
   status: {conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "True", message: full}]}}
- {apiVersion: v1, kind: Pod, metadata: {namespace: a, name: done}, status: {phase: Succeeded}}
- {apiVersion: v1, kind: Pod, metadata: {namespace: a, name: manifest}}
- {apiVersion: v1, kind: Pod, metadata: {namespace: a, name: waits}, spec: {containers: [{name: c}]},
   status: {phase: Pending, conditions: [{type: PodScheduled, status: "False", message: no room}]}}
- {apiVersion: v1, kind: Pod, metadata: {namespace: openshift-etcd, name: etcd}, spec: {nodeName: m0, containers: [{name: c}]},
   status: {phase: Pending, initContainerStatuses: [{name: i, restartCount: 4, state: {waiting: {reason: CrashLoopBackOff, message: back-off}}}],
            containerStatuses: [{name: c, state: {waiting: {reason: PodInitializing}}}]}}
`
	want := lint.Overview{
		Operators: []lint.OperatorState{
			{Name: "etcd", Available: "True", Degraded: "True", Message: "one member is down"},
			{Name: "dns", Healthy: true, Version: "4.16.1", Available: "True"},
		},
		Nodes: []lint.NodeState{
			{Name: "w0", Status: "Ready, DiskPressure", Message: "full"},
			{Name: "m0", Healthy: true, Status: "Ready, SchedulingDisabled", Roles: "master, worker"},
		},
		Namespaces: 2, Pods: 3, UnhealthyPods: 2,
		Unhealthy: []lint.PodState{
			{Namespace: "openshift-etcd", Name: "etcd", Node: "m0", Status: "Init:CrashLoopBackOff", Ready: "0/1", Restarts: 4, Message: "back-off"},
			{Namespace: "a", Name: "waits", Status: "Pending", Ready: "0/1", Message: "no room"},
		},
	}
	if diff := cmp.Diff(want, lintWith(t, objects, lint.Options{Checks: someChecks()}).Overview); diff != "" {
		t.Error(diff)
	}
}

func TestOverviewCountsMorePodsThanItLists(t *testing.T) {
	var objects strings.Builder
	for i := range 250 {
		fmt.Fprintf(&objects, "---\napiVersion: v1\nkind: Pod\nmetadata: {namespace: a, name: p%d}\nstatus: {phase: Pending}\n", i)
	}
	if o := lintWith(t, objects.String(), lint.Options{Checks: someChecks()}).Overview; o.UnhealthyPods != 250 || len(o.Unhealthy) != 200 {
		t.Errorf("%d counted, %d listed", o.UnhealthyPods, len(o.Unhealthy))
	}
}
