package bundle_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	atEleven  = "-- timestamp --\n2024-05-01 13:00:00.5 +0200 CEST m=+0.1\n"
	kubelet   = "-- control-plane/m0/journals/kubelet.log --\n"
	whole     = "-- control-plane/m0/journals/journal.log --\n"
	current   = "-- namespaces/openshift-dns/pods/p/c/c/logs/current.log --\n"
	previous  = "-- namespaces/openshift-dns/pods/p/c/c/logs/previous.log --\n"
	readyNode = "-- node.yaml --\napiVersion: v1\nkind: Node\nmetadata: {name: m0}\nstatus: {conditions: [{type: Ready, status: 'True'}]}\n"
)

func pod(ready bool, status string) string {
	return fmt.Sprintf(`-- pod.yaml --
apiVersion: v1
kind: Pod
metadata: {namespace: openshift-dns, name: p}
status:
  phase: Running
  containerStatuses: [{name: c, ready: %t, %s}]
`, ready, status)
}

func operator(degraded, message string) string {
	return fmt.Sprintf(`-- co.yaml --
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: dns}
status:
  conditions: [{type: Degraded, status: '%s', message: %s}]
`, degraded, message)
}

func progressing(since string) string {
	return strings.Replace(operator("True", "boom, lastTransitionTime: '2024-05-01T"+since+":00Z'"), "Degraded", "Progressing", 1)
}

func event(minute int) string {
	return fmt.Sprintf(`-- event.yaml --
apiVersion: v1
kind: Event
metadata: {namespace: openshift-dns, name: e}
involvedObject: {kind: Pod, namespace: openshift-dns, name: p}
type: Warning
message: boom
lastTimestamp: '2024-05-01T10:%02d:00Z'
`, minute)
}

func TestStateOfASignal(t *testing.T) {
	boom, fine := "m0 kubelet[1]: boom", "m0 kubelet[1]: fine"
	for name, c := range map[string]struct {
		files string
		want  bundle.State
	}{
		"to the end":                            {kubelet + journal(0, 59, boom), bundle.Failing},
		"stopped long ago":                      {kubelet + journal(0, 9, boom) + journal(10, 59, fine), bundle.History},
		"stopped lately, against its rhythm":    {kubelet + journal(0, 45, boom) + journal(46, 59, fine), bundle.History},
		"once, lately":                          {kubelet + journal(45, 45, boom) + journal(46, 59, fine), bundle.Failing},
		"cleared":                               {kubelet + journal(0, 58, boom) + journal(59, 59, "m0 kubelet[1]: recovered"), bundle.History},
		"old last word of an unknown unit":      {atEleven + kubelet + journal(0, 9, boom), bundle.Failing},
		"old last word on a ready node":         {atEleven + readyNode + kubelet + journal(0, 9, boom), bundle.History},
		"recent on a ready node":                {atEleven + readyNode + kubelet + journal(0, 59, boom), bundle.Lingering},
		"earlier boot":                          {kubelet + journal(0, 57, boom) + "~~ Boot 1f ~~\n" + journal(58, 59, fine), bundle.History},
		"unit that then succeeded":              {whole + journal(0, 58, boom) + journal(59, 59, "m0 systemd[1]: kubelet.service: Deactivated successfully."), bundle.History},
		"program that ended long ago":           {whole + journal(0, 5, "m0 ignition[1]: boom") + journal(6, 59, fine), bundle.History},
		"unit that failed long ago":             {whole + journal(0, 5, "m0 a[1]: boom") + journal(5, 5, "m0 systemd[1]: a.service: Failed with result 'exit-code'.") + journal(6, 59, fine), bundle.Failing},
		"before the clock was set back":         {whole + journal(480, 485, "m0 ignition[1]: boom") + journal(0, 59, fine), bundle.History},
		"after the clock was set back":          {whole + journal(480, 485, "m0 ignition[1]: fine") + journal(0, 59, boom) + strings.Repeat(journal(59, 59, fine), 20), bundle.Failing},
		"first host of a concatenation":         {"-- nodes/masters-journal --\n" + journal(0, 59, boom) + journal(0, 59, "m1 kubelet[1]: fine"), bundle.Failing},
		"across the new year":                   {kubelet + "Dec 31 23:58:00 " + boom + "\n" + strings.Repeat("Jan 01 00:02:00 "+fine+"\n", 20), bundle.Failing},
		"undated, at the end":                   {"-- x.log --\nfine\nboom\n", bundle.Failing},
		"undated, far from the end":             {"-- x.log --\nboom\n" + strings.Repeat("fine\n", 50), bundle.History},
		"last word above a stack trace":         {atEleven + pod(false, "") + previous + podLog(0, 0, "boom") + strings.Repeat(podLog(0, 0, "\t/a.go:1 +0x1"), 500), bundle.Failing},
		"earlier run of a ready container":      {atEleven + pod(true, "") + previous + podLog(50, 59, "boom"), bundle.History},
		"ready container":                       {atEleven + pod(true, "") + current + podLog(50, 59, "boom"), bundle.Lingering},
		"ready container, degraded operator":    {atEleven + pod(true, "") + operator("True", "x") + current + podLog(50, 59, "boom"), bundle.Failing},
		"unknown pod, healthy operator":         {atEleven + operator("False", "x") + current + podLog(0, 9, "boom"), bundle.History},
		"running between two crashes":           {atEleven + pod(true, "restartCount: 5, state: {running: {startedAt: '2024-05-01T10:59:00Z'}}, lastState: {terminated: {exitCode: 1, finishedAt: '2024-05-01T10:58:00Z'}}") + previous + podLog(57, 57, "boom"), bundle.Failing},
		"running pod whose status says no more": {atEleven + "-- p.yaml --\napiVersion: v1\nkind: Pod\nmetadata: {namespace: openshift-dns, name: p}\nstatus: {phase: Running}\n" + current + podLog(50, 59, "boom"), bundle.Failing},
		"bad condition":                         {operator("True", "boom"), bundle.Failing},
		"progressing for an hour":               {atEleven + progressing("10:00"), bundle.Failing},
		"progressing for ten minutes":           {atEleven + progressing("10:50"), bundle.Lingering},
		"condition of a declared kind":          {strings.Replace(operator("True", "boom"), "ClusterOperator", "Widget", 1), bundle.Failing},
		"last word above a traceback":           {"-- x.log --\nboom\n" + strings.Repeat("  File \"a.py\", line 1, in f\n    raise E('boom')\n", 50), bundle.Failing},
		"good condition":                        {operator("False", "boom"), bundle.Lingering},
		"waiting container":                     {pod(false, "state: {waiting: {message: boom}}"), bundle.Failing},
		"old exit of a ready container":         {pod(true, "lastState: {terminated: {message: boom}}"), bundle.History},
		"recent event":                          {atEleven + event(55), bundle.Failing},
		"recent event of the newer API":         {atEleven + "-- namespaces/a/events.k8s.io/events.yaml --\n{metadata: {name: e}, note: boom, deprecatedFirstTimestamp: '2024-05-01T09:00:00Z', deprecatedLastTimestamp: '2024-05-01T10:55:00Z'}", bundle.Failing},
		"condition in an old dump":              {"-- nodes.json --\n" + `{"Items":[{"name":"m0","creationTimestamp":null,"Status":{"Conditions":[{"Type":"Ready","Status":"False","Message":"boom"}]}}]}`, bundle.Failing},
		"old event":                             {atEleven + event(5), bundle.History},
		"event of a pod that is now ready":      {atEleven + event(55) + pod(true, ""), bundle.Lingering},
		"last event of a pod that is down":      {atEleven + event(5) + pod(false, ""), bundle.Failing},
		"record of a failure":                   {"-- bootstrap/services/a.json --\n" + `[{"phase":"service end","result":"failure","errorMessage":"boom"}]`, bundle.Failing},
		"record of a failure, then a success":   {"-- bootstrap/services/a.json --\n" + `[{"phase":"stage end","result":"failure","errorMessage":"boom"},{"phase":"service end","result":"success"}]`, bundle.History},
	} {
		t.Run(name, func(t *testing.T) {
			pattern := &bundle.Pattern{Literals: []string{"boom"}, ClearedBy: &bundle.Pattern{Literals: []string{"recovered"}}}
			signals := open(t, c.files, pattern).Signals(pattern)
			if len(signals) != 1 || signals[0].State != c.want {
				t.Fatalf("want one signal in state %d, got %d: %+v", c.want, len(signals), signals)
			}
		})
	}
}

func TestNow(t *testing.T) {
	manifest := "-- manifest.json --\n" + `{"schemaVersion":1,"complete":true,"finishedAt":"2024-05-01T12:00:00Z","items":[]}` + "\n"
	lines := kubelet + journal(0, 30, "m0 kubelet[1]: x")
	for want, files := range map[string]string{
		"2024-05-01T12:00:00Z": manifest + atEleven + lines,
		"2024-05-01T11:00:00Z": atEleven + lines,
		"2024-05-01T10:40:00Z": event(40) + lines,
		"2023-05-01T10:30:00Z": "-- log-bundle-20230501060000/bootstrap/journals/a.log --\n" + journal(0, 30, "b a[1]: x"),
		"2019-05-01T10:30:00Z": kubelet + "~~ Logs begin at Tue 2019-04-30 10:00:00 UTC. ~~\n" + journal(0, 30, "m0 kubelet[1]: x"),
	} {
		if got := open(t, files).Now.Time.Format(time.RFC3339); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAgesAreUnknownWithStatusesAlone(t *testing.T) {
	b := open(t, "-- co.yaml --\n"+`{"apiVersion":"config.openshift.io/v1","kind":"ClusterOperator","metadata":{"name":"a"},
		"status":{"conditions":[{"type":"Degraded","status":"True","lastTransitionTime":"2024-05-01T10:00:00Z"}]}}`)
	if !b.Lasted(b.Objects(bundle.KindClusterOperator)[0].Conditions[0].Since, time.Hour) {
		t.Error("a threshold hid a fault whose age cannot be known")
	}
}
