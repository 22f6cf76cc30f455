package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

const maxUnhealthyPods = 200

// Overview is what the cluster's objects say of themselves, whatever the checks made of it.
// Operators and nodes that are not healthy come first.
type Overview struct {
	Operators []OperatorState `json:"operators,omitempty"`
	Nodes     []NodeState     `json:"nodes,omitempty"`
	// Pods and UnhealthyPods count all in the bundle; Unhealthy lists at most 200, the platform's first.
	Pods          int        `json:"pods,omitempty"`
	UnhealthyPods int        `json:"unhealthyPods,omitempty"`
	Unhealthy     []PodState `json:"unhealthy,omitempty"`

	EtcdMembers Tally `json:"etcdMembers,omitzero"`
	APIServers  Tally `json:"apiServers,omitzero"`
	// APIAnswered means that bundlegather got its objects from the API.
	APIAnswered bool `json:"apiAnswered,omitempty"`
	// Namespaces counts those with pods in the bundle, and Logs those that are not empty.
	Namespaces        int `json:"namespaces,omitempty"`
	Logs              int `json:"logs,omitempty"`
	HostsWithJournals int `json:"hostsWithJournals,omitempty"`
}

// OperatorState is one ClusterOperator. A condition that it does not report is empty.
type OperatorState struct {
	Name        string `json:"name"`
	Healthy     bool   `json:"healthy"`
	Version     string `json:"version,omitempty"`
	Available   string `json:"available,omitempty"`
	Progressing string `json:"progressing,omitempty"`
	Degraded    string `json:"degraded,omitempty"`
	Message     string `json:"message,omitempty"`
}

// NodeState is one Node.
type NodeState struct {
	Name    string `json:"name"`
	Healthy bool   `json:"healthy"`
	// Status is as `oc get nodes` shows it, with any pressure added.
	Status  string `json:"status"`
	Roles   string `json:"roles,omitempty"`
	Version string `json:"version,omitempty"`
	Message string `json:"message,omitempty"`
}

// PodState is a pod that is neither ready nor completed.
type PodState struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Node      string `json:"node,omitempty"`
	Status    string `json:"status"`
	// Ready counts containers, as in "1/2".
	Ready    string `json:"ready"`
	Restarts int    `json:"restarts"`
	Message  string `json:"message,omitempty"`
}

func survey(b *bundle.Bundle) Overview {
	var o Overview
	surveyControlPlane(&o, b)
	surveyCoverage(&o, b)
	for _, operator := range bundle.All[operatorVersions](b, bundle.KindClusterOperator) {
		if !operator.Rendered {
			o.Operators = append(o.Operators, operatorState(operator))
		}
	}
	for _, node := range b.Nodes() {
		o.Nodes = append(o.Nodes, nodeState(node))
	}
	for _, pod := range b.Pods() {
		// A manifest has no status, and so says nothing about health.
		if pod.Rendered || pod.Status.Phase == "" && len(pod.Statuses()) == 0 {
			continue
		}
		if o.Pods++; !pod.Ready() && pod.Status.Phase != corev1.PodSucceeded {
			o.Unhealthy = append(o.Unhealthy, podState(pod))
		}
	}
	slices.SortStableFunc(o.Operators, func(a, b OperatorState) int { return trueFirst(!a.Healthy, !b.Healthy) })
	slices.SortStableFunc(o.Nodes, func(a, b NodeState) int { return trueFirst(!a.Healthy, !b.Healthy) })
	slices.SortStableFunc(o.Unhealthy, func(a, b PodState) int {
		return trueFirst(bundle.IsPlatform(a.Namespace), bundle.IsPlatform(b.Namespace))
	})
	o.UnhealthyPods = len(o.Unhealthy)
	o.Unhealthy = slices.Clone(o.Unhealthy[:min(len(o.Unhealthy), maxUnhealthyPods)])
	return o
}

type operatorVersions struct {
	Status struct {
		Versions []struct{ Name, Version string }
	}
}

func operatorState(o bundle.Typed[operatorVersions]) OperatorState {
	available, progressing, degraded := o.Condition("Available"), o.Condition("Progressing"), o.Condition("Degraded")
	state := OperatorState{
		Name: o.Name, Healthy: available.Status == "True" && degraded.Status != "True",
		Available: available.Status, Progressing: progressing.Status, Degraded: degraded.Status,
	}
	for _, c := range []bundle.Condition{degraded, available, progressing} {
		if c.Bad() || c.Type == "Progressing" && c.Status == "True" {
			state.Message = cmp.Or(state.Message, c.Message, c.Reason)
		}
	}
	for _, v := range o.Fields.Status.Versions {
		if v.Name == "operator" {
			state.Version = v.Version
		}
	}
	return state
}

func nodeState(n *bundle.Node) NodeState {
	state := NodeState{Name: n.Name, Healthy: n.Ready() && !n.Unwell(), Status: "Ready", Version: n.Status.NodeInfo.KubeletVersion}
	if ready := n.Condition("Ready"); ready.Type == "" {
		state.Status = "Unknown"
	} else if !n.Ready() {
		state.Status, state.Message = "NotReady", ready.Message
	}
	for _, c := range n.Conditions {
		if c.Type != "Ready" && c.Bad() {
			state.Status, state.Message = state.Status+", "+c.Type, cmp.Or(state.Message, c.Message)
		}
	}
	if n.Spec.Unschedulable {
		state.Status += ", SchedulingDisabled"
	}
	var roles []string
	for label := range n.Labels {
		if role, ok := strings.CutPrefix(label, "node-role.kubernetes.io/"); ok {
			roles = append(roles, role)
		}
	}
	slices.Sort(roles)
	state.Roles = strings.Join(roles, ", ")
	return state
}

func podState(p *bundle.Pod) PodState {
	state := PodState{Namespace: p.Namespace, Name: p.Name, Node: p.Spec.NodeName, Status: p.Status.Reason, Message: p.Status.Message}
	explain := func(status, message string) {
		if state.Status == "" {
			state.Status, state.Message = status, message
		}
	}
	if !p.Deleted.IsZero() {
		explain("Terminating", "")
	}
	ready := 0
	for i, s := range p.Statuses() {
		state.Restarts += int(s.RestartCount)
		prefix := ""
		if i < len(p.Status.InitContainerStatuses) {
			prefix = "Init:"
		} else if s.Ready {
			ready++
		}
		if waiting := s.State.Waiting; waiting != nil && waiting.Reason != "" {
			explain(prefix+waiting.Reason, waiting.Message)
		} else if ended := s.State.Terminated; ended != nil && ended.ExitCode != 0 {
			explain(prefix+cmp.Or(ended.Reason, "Error"), fmt.Sprintf("%s exited with status %d", s.Name, ended.ExitCode))
		}
	}
	explain(cmp.Or(string(p.Status.Phase), "Unknown"), cmp.Or(p.Condition("PodScheduled").Message, p.Condition("Ready").Message))
	state.Ready = fmt.Sprintf("%d/%d", ready, max(len(p.Spec.Containers), len(p.Status.ContainerStatuses)))
	return state
}

func sanitizeOverview(o *Overview) {
	cells := func(fields ...*string) {
		for _, field := range fields {
			*field = abridge(oneLine(*field), maxSummaryRunes)
		}
	}
	for i := range o.Operators {
		s := &o.Operators[i]
		cells(&s.Name, &s.Version, &s.Available, &s.Progressing, &s.Degraded, &s.Message)
	}
	for i := range o.Nodes {
		s := &o.Nodes[i]
		cells(&s.Name, &s.Status, &s.Roles, &s.Version, &s.Message)
	}
	for i := range o.Unhealthy {
		s := &o.Unhealthy[i]
		cells(&s.Namespace, &s.Name, &s.Node, &s.Status, &s.Message)
	}
}
