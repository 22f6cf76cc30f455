package kubeserver

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// standIn is a Pod, Node or Namespace that the bundle lacks. A client asks for the object before it asks for its logs.
type standIn struct {
	json json.RawMessage
	// shows is the one field that is known of it.
	shows string
	// unlisted is set where the bundle lists the kind, and so shows that the cluster had no such object.
	unlisted bool
}

func standInMetadata(namespace, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name, Annotations: map[string]string{"bundlelint/stand-in": standInNote}}
}

func addStandIns(b *bundle.Bundle, all []*resource, byKind map[bundle.Kind]*resource) {
	addMissing(b, byKind[bundle.KindPod], podsOfLogs(b))
	addMissing(b, byKind[bundle.KindNode], nodesOfLogs(b))
	var namespaces []*object
	seen := map[string]bool{"": true}
	for _, r := range all {
		for _, o := range r.objects {
			if !seen[o.namespace] {
				seen[o.namespace] = true
				namespace := corev1.Namespace{ObjectMeta: standInMetadata("", o.namespace)}
				namespaces = append(namespaces, &object{name: o.namespace, standIn: &standIn{json: encode(namespace), shows: "metadata.name"}})
			}
		}
	}
	addMissing(b, byKind[bundle.KindNamespace], namespaces)
}

func addMissing(b *bundle.Bundle, r *resource, standIns []*object) {
	standIns = slices.DeleteFunc(standIns, func(o *object) bool { return r.named(o.namespace, o.name) != nil })
	for _, o := range standIns {
		o.standIn.unlisted = r.whole(b, o.namespace)
	}
	r.objects = append(r.objects, standIns...)
	r.sort()
}

type podName struct{ namespace, pod string }

func podsOfLogs(b *bundle.Bundle) (objects []*object) {
	pods := map[podName]*corev1.Pod{}
	for _, log := range b.Logs {
		name := podName{log.Namespace, log.Pod}
		if log.Namespace == "" || log.Pod == "" {
			continue
		}
		if pods[name] == nil {
			pods[name] = &corev1.Pod{ObjectMeta: standInMetadata(log.Namespace, log.Pod), Status: corev1.PodStatus{Phase: corev1.PodUnknown}}
		}
		spec := &pods[name].Spec
		if log.Host != nil {
			spec.NodeName = log.Host.Name
		}
		if !slices.ContainsFunc(spec.Containers, func(c corev1.Container) bool { return c.Name == log.Container }) {
			spec.Containers = append(spec.Containers, corev1.Container{Name: log.Container})
		}
	}
	for name, pod := range pods {
		objects = append(objects, &object{namespace: name.namespace, name: name.pod, standIn: &standIn{json: encode(pod), shows: "spec.nodeName"}})
	}
	return objects
}

func nodesOfLogs(b *bundle.Bundle) (objects []*object) {
	for _, host := range b.Hosts {
		if len(host.Logs) == 0 {
			continue
		}
		node := corev1.Node{ObjectMeta: standInMetadata("", host.Name)}
		if host.Role != "" {
			node.Labels = map[string]string{"node-role.kubernetes.io/" + string(host.Role): ""}
		}
		objects = append(objects, &object{name: host.Name, standIn: &standIn{json: encode(node), shows: "metadata.labels"}})
	}
	return objects
}
