package kubetable

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type node struct {
	withConditions
	Spec struct{ Unschedulable bool }
}

func nodeStatus(n *node, _ time.Time) string {
	status := "NotReady"
	switch n.Status.Conditions.find("Ready").Status {
	case corev1.ConditionTrue:
		status = "Ready"
	case "":
		status = "Unknown"
	}
	if n.Spec.Unschedulable {
		status += ",SchedulingDisabled"
	}
	return status
}

func nodeRoles(labels map[string]string) string {
	roles := []string{labels["kubernetes.io/role"]}
	for label := range labels {
		if role, ok := strings.CutPrefix(label, "node-role.kubernetes.io/"); ok {
			roles = append(roles, role)
		}
	}
	return sortedSet(roles)
}

func firstSeen(e *corev1.Event, now time.Time) string {
	return age(cmp.Or(e.FirstTimestamp.Time, e.EventTime.Time), now)
}

func lastSeen(e *corev1.Event, now time.Time) string {
	if e.Series != nil {
		return age(e.Series.LastObservedTime.Time, now)
	}
	return age(cmp.Or(e.LastTimestamp.Time, e.FirstTimestamp.Time, e.EventTime.Time), now)
}

func eventCount(e *corev1.Event, _ time.Time) string {
	if e.Series != nil {
		return strconv.Itoa(int(e.Series.Count))
	}
	return strconv.Itoa(max(int(e.Count), 1))
}

func eventObject(e *corev1.Event, _ time.Time) string {
	return joinFilled("/", strings.ToLower(e.InvolvedObject.Kind), e.InvolvedObject.Name)
}

func eventComponent(e *corev1.Event, _ time.Time) string {
	return cmp.Or(e.Source.Component, e.ReportingController)
}

func eventSource(e *corev1.Event, now time.Time) string {
	return joinFilled(", ", eventComponent(e, now), cmp.Or(e.Source.Host, e.ReportingInstance))
}

type configMap struct{ Data, BinaryData map[string]json.RawMessage }

func dataCount(c *configMap, _ time.Time) string {
	return strconv.Itoa(len(c.Data) + len(c.BinaryData))
}

// quota prints either the limits of a ResourceQuota, or all else.
func quota(limits bool) func(corev1.ResourceQuotaStatus) string {
	return func(status corev1.ResourceQuotaStatus) string {
		var items []string
		for _, name := range slices.Sorted(maps.Keys(status.Hard)) {
			if used, hard := status.Used[name], status.Hard[name]; strings.HasPrefix(string(name), "limits.") == limits {
				items = append(items, fmt.Sprintf("%s: %s/%s", name, &used, &hard))
			}
		}
		return strings.Join(items, ", ")
	}
}

type reference struct{ APIGroup, Group, Kind, Resource, Namespace, Name string }

func serviceAccounts(subjects []reference) string {
	var names []string
	for _, s := range subjects {
		if s.Kind == "ServiceAccount" {
			names = append(names, s.Namespace+"/"+s.Name)
		}
	}
	return strings.Join(names, ", ")
}

type signingRequest struct {
	Status struct {
		Conditions  conditions
		Certificate string
	}
}

func requestState(r *signingRequest, _ time.Time) string {
	has := func(condition string) string { return r.Status.Conditions.find(condition).Type }
	state := joinFilled(",", cmp.Or(has("Denied"), has("Approved"), "Pending"), has("Failed"))
	if r.Status.Certificate != "" {
		state += ",Issued"
	}
	return state
}

type parameters struct {
	Namespace, Name string
	Selector        *metav1.LabelSelector
}

func paramRef(p parameters) string {
	switch {
	case p.Name != "":
		return cmp.Or(p.Namespace, "*") + "/" + p.Name
	case p.Selector != nil:
		return p.Selector.String()
	}
	return ""
}

func availability(service *withConditions, _ time.Time) string {
	available := service.Status.Conditions.find("Available")
	if available.Status == corev1.ConditionTrue || available.Reason == "" {
		return cmp.Or(string(available.Status), "Unknown")
	}
	return fmt.Sprintf("%s (%s)", available.Status, available.Reason)
}
