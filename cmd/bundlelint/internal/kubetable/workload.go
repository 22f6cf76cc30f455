package kubetable

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

type job struct {
	Metadata metav1.ObjectMeta
	Spec     struct {
		Completions *int
		Parallelism int
	}
	Status struct {
		Conditions                conditions
		Succeeded                 int
		StartTime, CompletionTime time.Time
	}
}

func jobStatus(j *job, _ time.Time) string {
	for _, state := range []string{"Complete", "Failed", "Terminating", "Suspended", "FailureTarget", "SuccessCriteriaMet"} {
		if j.Status.Conditions.holds(state) || state == "Terminating" && j.Metadata.DeletionTimestamp != nil {
			return state
		}
	}
	return "Running"
}

func completions(j *job, _ time.Time) string {
	switch {
	case j.Spec.Completions != nil:
		return fmt.Sprintf("%d/%d", j.Status.Succeeded, *j.Spec.Completions)
	case j.Spec.Parallelism > 1:
		return fmt.Sprintf("%d/1 of %d", j.Status.Succeeded, j.Spec.Parallelism)
	}
	return fmt.Sprintf("%d/1", j.Status.Succeeded)
}

func jobDuration(j *job, now time.Time) string {
	if j.Status.StartTime.IsZero() {
		return ""
	}
	return age(j.Status.StartTime, cmp.Or(j.Status.CompletionTime, now))
}

func controller(owners []metav1.OwnerReference) string {
	owner := metav1.GetControllerOf(&metav1.ObjectMeta{OwnerReferences: owners})
	if owner == nil {
		return ""
	}
	return strings.ToLower(schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind().String()) + "/" + owner.Name
}

type autoscaler struct {
	Spec struct {
		Metrics []metric
		// TargetCPUUtilizationPercentage is all that version 1 has.
		TargetCPUUtilizationPercentage *int
	}
	Status struct {
		CurrentMetrics                  []metric
		CurrentCPUUtilizationPercentage *int
	}
}

// metric has one of its sources set.
type metric struct {
	Resource, ContainerResource, Pods, Object, External metricSource
}

type metricSource struct {
	Name            string
	Target, Current metricValue
}

type metricValue struct {
	Value, AverageValue string
	AverageUtilization  *int
}

func (m metric) source() metricSource {
	return cmp.Or(m.Resource, m.ContainerResource, m.Pods, m.Object, m.External)
}

func percent(n *int) string {
	if n == nil {
		return unknown
	}
	return fmt.Sprintf("%d%%", *n)
}

// against prints the current value in the terms of the target.
func (current metricValue) against(target metricValue) string {
	switch {
	case target.AverageValue != "":
		return cmp.Or(current.AverageValue, unknown) + "/" + target.AverageValue
	case target.Value != "":
		return cmp.Or(current.Value, unknown) + "/" + target.Value
	}
	return percent(current.AverageUtilization) + "/" + percent(target.AverageUtilization)
}

func targets(a *autoscaler, _ time.Time) string {
	var all []string
	if target := a.Spec.TargetCPUUtilizationPercentage; target != nil {
		all = append(all, "cpu: "+percent(a.Status.CurrentCPUUtilizationPercentage)+"/"+percent(target))
	}
	for i, m := range a.Spec.Metrics {
		var current metricValue
		if i < len(a.Status.CurrentMetrics) {
			current = a.Status.CurrentMetrics[i].source().Current
		}
		target := joinFilled(": ", m.source().Name, current.against(m.source().Target))
		if m.Object.Target.AverageValue+m.External.Target.AverageValue != "" {
			target += " (avg)"
		}
		all = append(all, target)
	}
	return atMost(2, all, ", ")
}

type resourceClaim struct {
	Metadata metav1.ObjectMeta
	Status   struct {
		Allocation  *struct{}
		ReservedFor []struct{}
	}
}

func claimState(c *resourceClaim, _ time.Time) string {
	var states []string
	if c.Metadata.DeletionTimestamp != nil {
		states = append(states, "deleted")
	}
	if c.Status.Allocation != nil {
		states = append(states, "allocated")
	}
	if len(c.Status.ReservedFor) > 0 {
		states = append(states, "reserved")
	}
	return cmp.Or(strings.Join(states, ","), "pending")
}
