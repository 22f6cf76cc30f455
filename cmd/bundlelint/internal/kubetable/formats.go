package kubetable

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/duration"
)

// format turns the values at a path into the text of a cell.
type format func(values []any, r *row) string

// formats are what tables.yaml may name after a path.
var formats = sync.OnceValue(func() map[string]format {
	return map[string]format{
		"": joined(","), "spaced": joined(", "), "first": first, "few": few, "count": count, "since": since, "seconds": seconds,
		"number":      func(values []any, r *row) string { return cmp.Or(first(values, r), "0") },
		"flag":        func(values []any, r *row) string { return cmp.Or(first(values, r), "false") },
		"lower":       func(values []any, r *row) string { return strings.ToLower(first(values, r)) },
		"trimmed":     func(values []any, r *row) string { return strings.TrimSpace(first(values, r)) },
		"capitalised": capitalised,
		"labels":      ofValue(labels.FormatLabels), "selector": ofValue(metav1.FormatLabelSelector),
		"accessModes": ofValue(accessModes), "addresses": ofValue(addresses),

		"podReady": ofObject(podReady), "podStatus": ofObject(podStatus), "podRestarts": ofObject(podRestarts),
		"readinessGates": ofObject(readinessGates), "nodeStatus": ofObject(nodeStatus), "nodeRoles": ofValue(nodeRoles),
		"lastSeen": ofObject(lastSeen), "firstSeen": ofObject(firstSeen), "eventCount": ofObject(eventCount),
		"eventObject": ofObject(eventObject), "eventSource": ofObject(eventSource), "eventComponent": ofObject(eventComponent),
		"externalIP": ofObject(externalIP), "servicePorts": ofValue(servicePorts), "endpoints": ofValue(endpoints),
		"ingressPorts": ingressPorts, "classParameters": ofValue(classParameters), "parentRef": ofValue(parentRef),
		"volumePhase": ofObject(volumePhase), "storageClass": ofObject(storageClass), "className": ofObject(className),
		"jobStatus": ofObject(jobStatus), "completions": ofObject(completions), "jobDuration": ofObject(jobDuration),
		"targets": ofObject(targets), "controller": ofValue(controller), "dataCount": ofObject(dataCount),
		"quotaRequests": ofValue(quota(false)), "quotaLimits": ofValue(quota(true)), "claimState": ofObject(claimState),
		"serviceAccounts": ofValue(serviceAccounts), "requestState": ofObject(requestState), "paramRef": ofValue(paramRef),
		"availability": ofObject(availability),

		"operatorMessage": ofObject(operatorMessage), "routeHost": ofObject(routeHost), "routeServices": ofObject(routeServices),
		"routeTermination": ofObject(routeTermination), "triggers": ofValue(triggers), "repository": ofValue(repository),
		"tags": ofObject(tags), "tagsUpdated": ofObject(tagsUpdated), "buildSource": ofObject(buildSource),
		"buildStatus": ofObject(buildStatus), "buildStarted": ofObject(buildStarted), "buildDuration": ofObject(buildDuration),
	}
})

// ofValue gives cell the first value at the path as a T, which is zero if there is none.
func ofValue[T any](cell func(T) string) format {
	return func(values []any, _ *row) string {
		var value T
		if len(values) > 0 {
			encoded, _ := json.Marshal(values[0]) // it came from JSON
			_ = json.Unmarshal(encoded, &value)   // a field of the wrong type stays zero
		}
		return cell(value)
	}
}

// ofObject gives cell the whole object as a T. The path then only says what must be known of it.
func ofObject[T any](cell func(*T, time.Time) string) format {
	return func(_ []any, r *row) string {
		object, decoded := r.typed.(*T)
		if !decoded {
			object = new(T)
			_ = json.Unmarshal(r.JSON, object) // a field of the wrong type stays zero
			r.typed = object
		}
		return cell(object, r.Now)
	}
}

func text(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	encoded, _ := json.Marshal(value) // it came from JSON
	return string(encoded)
}

func texts(values []any) []string {
	all := make([]string, len(values))
	for i, value := range values {
		all[i] = text(value)
	}
	return all
}

func joined(separator string) format {
	return func(values []any, _ *row) string { return strings.Join(texts(values), separator) }
}

func first(values []any, _ *row) string {
	if len(values) == 0 {
		return ""
	}
	return text(values[0])
}

func count(values []any, _ *row) string { return strconv.Itoa(len(values)) }

func few(values []any, _ *row) string { return atMost(3, texts(values), ",") }

func atMost(n int, items []string, separator string) string {
	if len(items) <= n {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s + %d more...", strings.Join(items[:n], separator), len(items)-n)
}

func capitalised(values []any, r *row) string {
	return strings.NewReplacer("true", "True", "false", "False").Replace(first(values, r))
}

func since(values []any, r *row) string {
	if len(values) == 0 {
		return ""
	}
	then, err := time.Parse(time.RFC3339, text(values[0]))
	if err != nil {
		return "<invalid>"
	}
	return age(then, r.Now)
}

// age is never negative: an object may be saved a moment after the time that its bundle states.
func age(then, now time.Time) string {
	if then.IsZero() || now.IsZero() {
		return unknown
	}
	return duration.HumanDuration(max(now.Sub(then), 0))
}

func seconds(values []any, r *row) string {
	length, err := time.ParseDuration(first(values, r) + "s")
	if err != nil {
		return ""
	}
	return duration.HumanDuration(length)
}

// joinFilled leaves out the empty items.
func joinFilled(separator string, items ...string) string {
	return strings.Join(slices.DeleteFunc(items, func(item string) bool { return item == "" }), separator)
}

func sortedSet(items []string) string {
	slices.Sort(items)
	return joinFilled(",", slices.Compact(items)...)
}

// condition has the fields that the conditions of all kinds share.
type condition struct {
	Type            string
	Status          corev1.ConditionStatus
	Reason, Message string
}

type conditions []condition

func (all conditions) find(conditionType string) condition {
	if i := slices.IndexFunc(all, func(c condition) bool { return c.Type == conditionType }); i >= 0 {
		return all[i]
	}
	return condition{}
}

func (all conditions) holds(conditionType string) bool {
	return all.find(conditionType).Status == corev1.ConditionTrue
}

// withConditions is any object, as far as its conditions go.
type withConditions struct {
	Status struct{ Conditions conditions }
}
