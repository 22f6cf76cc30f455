package printed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// completer fills in, from an object's events and neighbours, what its status would say and no printer shows.
type completer struct {
	histories map[subject]history
	objects   map[subject]*view
}

func complete(views []*view, histories map[subject]history) {
	c := completer{histories, map[subject]*view{}}
	for _, v := range views {
		c.objects[v.subject()] = v
	}
	for _, v := range views {
		h := histories[v.subject()]
		switch {
		case v.kind.is("Pod"):
			c.adopt(v, "ReplicaSet", "StatefulSet", "DaemonSet", "Job")
			completePod(v, h)
		case v.kind.is("PersistentVolumeClaim"):
			infer(v, v.root, "metadata.creationTimestamp", h.began())
		case v.kind.is("ReplicaSet"):
			c.adopt(v, "Deployment")
		case v.kind.is("Job"):
			c.adopt(v, "CronJob")
			completeJob(v, h)
		}
	}
	for _, v := range views {
		if v.kind.is("Event") && v.root.text("reason") == "FailedCreate" {
			c.explainFailure(v.about())
		}
	}
	for _, v := range views {
		// Its conditions change when it is scaled or rolled out, and at no earlier time than that.
		if v.kind.is("Deployment") {
			for _, condition := range v.root.list("status.conditions") {
				infer(v, condition, "lastTransitionTime", histories[v.subject()].last("ScalingReplicaSet").get("lastTimestamp"))
			}
		}
	}
}

// infer gives a field of a node the value of another, unless it has one. Either may be nil.
func infer(v *view, node *value, path string, from *value) {
	if node != nil && from != nil && node.get(path) == nil {
		cursor{view: v, node: node, at: from.at}.set(path, *from)
	}
}

var generatedSuffix = sift.Lazy(`^(.+)-(?:\d+|[bcdfghjklmnpqrstvwxz2-9]{5}|[bcdfghjklmnpqrstvwxz0-9]{6,10})$`)

// adopt gives a row the controller after which it is named, if the input has one.
func (c completer) adopt(v *view, kinds ...string) {
	m := generatedSuffix().FindStringSubmatch(v.name)
	if m == nil || v.root.get("metadata.ownerReferences") != nil || v.shown["metadata.ownerReferences"] {
		return
	}
	for _, kind := range kinds {
		if c.objects[subject{kind, v.namespace, m[1]}] != nil {
			owner := cursor{view: v, node: v.root, at: v.root.at}.in("metadata.ownerReferences[]")
			owner.setText("kind", kind)
			owner.setText("name", m[1])
			owner.set("controller", value{literal: "true"})
			return
		}
	}
}

func completePod(v *view, h history) {
	pod := v.root
	// A description without conditions says more than the row from which one was inferred.
	if conditions := pod.get("status.conditions"); conditions != nil && conditions.strength == inferred && v.shown["status.conditions.type"] {
		delete(pod.get("status").fields, "conditions")
	}
	if first := h.began(); pod.get("status.startTime") == nil {
		infer(v, pod, "metadata.creationTimestamp", first)
	}
	refusal, scheduled := h.last("FailedScheduling"), pod.condition("PodScheduled")
	placed := pod.get("spec.nodeName") != nil || pod.get("status.containerStatuses") != nil || pod.get("status.initContainerStatuses") != nil || h.last("Scheduled") != nil
	if refusal != nil && scheduled == nil && !placed && pod.text("status.phase") == "Pending" {
		c := cursor{view: v, node: pod, at: refusal.at}.in("status.conditions[type=PodScheduled]")
		c.setText("status", "False")
		scheduled = c.node
	}
	if scheduled.text("status") == "False" && refusal != nil {
		infer(v, scheduled, "reason", &value{at: refusal.at, literal: quote("Unschedulable")})
		infer(v, scheduled, "message", refusal.get("message"))
		infer(v, scheduled, "lastTransitionTime", cmp.Or(pod.get("metadata.creationTimestamp"), h.began("FailedScheduling")))
	}
	var unreadySince *value
	for _, status := range slices.Concat(pod.list("status.initContainerStatuses"), pod.list("status.containerStatuses")) {
		explainWaiting(v, status, h)
		if ready := status.get("ready"); ready != nil && ready.literal == "false" && status.get("state.running") != nil {
			unreadySince = cmp.Or(unreadySince, h.began("Unhealthy"), status.get("state.running.startedAt"))
		}
	}
	if ready := pod.condition("Ready"); ready.text("status") == "False" {
		infer(v, ready, "lastTransitionTime", cmp.Or(h.last("NodeNotReady").get("lastTimestamp"), unreadySince))
	}
}

// explainWaiting takes the message of a container that cannot be created from the kubelet's event.
func explainWaiting(v *view, status *value, h history) {
	waiting := status.get("state.waiting")
	if !slices.Contains([]string{"CreateContainerConfigError", "CreateContainerError", "RunContainerError"}, waiting.text("reason")) {
		return
	}
	for _, event := range h {
		message, isError := strings.CutPrefix(event.root.text("message"), "Error: ")
		container := event.root.text("involvedObject.fieldPath")
		ofOther := container != "" && status.text("name") != "" && !strings.Contains(container, "{"+status.text("name")+"}")
		if event.root.text("reason") == "Failed" && isError && strings.Contains(message, " ") && !ofOther {
			infer(v, waiting, "message", &value{at: event.root.at, literal: quote(message)})
			return
		}
	}
}

func completeJob(v *view, h history) {
	end := h.last("BackoffLimitExceeded", "DeadlineExceeded")
	if end == nil {
		return
	}
	c := cursor{view: v, node: v.root, at: end.at}.in("status.conditions[type=Failed]")
	c.setText("status", "True")
	infer(v, c.node, "reason", end.get("reason"))
	infer(v, c.node, "message", end.get("message"))
	infer(v, c.node, "lastTransitionTime", end.get("lastTimestamp"))
}

// explainFailure gives a ReplicaSet's refusal to its ReplicaFailure condition, and to its Deployment's.
func (c completer) explainFailure(set subject) {
	deployment := subject{"Deployment", set.namespace, set.name[:max(strings.LastIndexByte(set.name, '-'), 0)]}
	for _, v := range []*view{c.objects[set], c.objects[deployment]} {
		if v == nil || set.kind != "ReplicaSet" {
			continue
		}
		failure := v.root.condition("ReplicaFailure")
		if failure.text("status") != "True" || failure.get("message") != nil {
			continue
		}
		refusal := c.histories[set].last("FailedCreate")
		_, message, _ := strings.Cut(refusal.text("message"), "Error creating: ")
		infer(v, failure, "message", &value{at: refusal.at, literal: quote(cmp.Or(message, refusal.text("message")))})
		infer(v, failure, "lastTransitionTime", c.histories[set].began("FailedCreate"))
	}
}
