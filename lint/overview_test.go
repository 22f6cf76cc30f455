package lint_test

import (
	_ "embed"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bundlelint/bundlelint/lint"
)

//go:embed testdata/overview.yaml
var surveyed string

func TestOverview(t *testing.T) {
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
	if diff := cmp.Diff(want, lintWith(t, surveyed, lint.Options{Checks: someChecks()}).Overview); diff != "" {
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
