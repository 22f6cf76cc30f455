package ongoing

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// NeededPull reports whether a signal is a failed pull of an image that the
// platform needs. Catalogs, samples and users' images fail in many healthy clusters.
func NeededPull(b *bundle.Bundle, s Signal) bool {
	if !s.Err.Registry || sift.ContainsAny(s.Err.Image, "-operator-index", "-marketplace-index", "operatorhubio/catalog", "support-tools", "must-gather") {
		return false
	}
	switch s.Medium {
	case bundle.InCollection:
		return false
	case bundle.InContainerLog:
		return s.Namespace == "" || s.Namespace == "openshift-machine-config-operator" || s.Namespace == "openshift-cluster-version"
	case bundle.InCondition:
		if s.Object.Kind == bundle.KindClusterOperator {
			return !sift.ContainsAny(s.Object.Name, "samples", "marketplace", "lifecycle-manager", "insights")
		}
	case bundle.InEvent:
		if pulledSince(b, s) {
			return false
		}
	case bundle.InJournal, bundle.InOtherLog:
		return neededByHost(b, s)
	}
	return neededIn(s.Namespace)
}

func neededIn(namespace string) bool {
	return namespace == "" || bundle.IsPlatform(namespace) && namespace != "openshift" &&
		!sift.ContainsAny(namespace, "marketplace", "samples", "must-gather", "openshift-debug")
}

// neededByHost judges a host's pull by the pods that wait for it, since the kubelet and the runtime pull for everyone.
func neededByHost(b *bundle.Bundle, s Signal) bool {
	if namespace, name := podIn(s.Last.Text); namespace != "" {
		pod := b.Pod(namespace, name)
		return neededIn(namespace) && (pod == nil || awaitsImage(pod))
	}
	if s.Unit != "kubelet" && s.Unit != "crio" && s.Unit != "containerd" {
		return true
	}
	users := slices.DeleteFunc(slices.Clone(b.Pods()), func(pod *bundle.Pod) bool { return !uses(pod, s.Err.Image) })
	if len(users) > 0 {
		return slices.ContainsFunc(users, func(pod *bundle.Pod) bool { return neededIn(pod.Namespace) && awaitsImage(pod) })
	}
	// Collectors leave users' pods out, so with pods in the bundle an unknown image is theirs.
	return len(b.Pods()) == 0 && s.State == bundle.Failing || OfRelease(s.Err.Image)
}

// pulledSince reports whether the pod of an event got its image in the end, whatever else may be wrong with it.
func pulledSince(b *bundle.Bundle, s Signal) bool {
	if pod := b.Pod(s.Namespace, s.Pod); pod != nil && !pod.Ready() && Created(pod) {
		return true
	}
	return s.Err.Image != "" && slices.ContainsFunc(b.Events(), func(e *bundle.Event) bool {
		return e.Reason == "Pulled" && e.About == s.Event.About && e.Last.After(s.Event.Last) && strings.Contains(e.Message, s.Err.Image)
	})
}

func awaitsImage(pod *bundle.Pod) bool { return !pod.Ready() && !pod.Finished() && !Created(pod) }

func uses(pod *bundle.Pod, image string) bool {
	same := func(c corev1.Container) bool { return c.Image == image }
	return image != "" && (slices.ContainsFunc(pod.Spec.Containers, same) || slices.ContainsFunc(pod.Spec.InitContainers, same))
}

// OfRelease reports whether an image's name is that of a release payload or its content.
func OfRelease(image string) bool {
	return sift.ContainsAny(image, "openshift-release-dev/", "/okd", "/scos-", "/release@", "/release:", "/release-images", "ocp-release", "/openshift4@")
}

// podIn reads the pod from a kubelet line: pod="NAMESPACE/NAME", or the older "NAME_NAMESPACE(UID)".
func podIn(line string) (namespace, name string) {
	if i := strings.LastIndex(line, ` pod="`); i >= 0 {
		pod, _, _ := strings.Cut(line[i+len(` pod="`):], `"`)
		namespace, name, _ = strings.Cut(pod, "/")
		return namespace, name
	}
	if _, rest, ok := strings.Cut(line, "Error syncing pod "); ok {
		_, rest, _ = strings.Cut(rest, `("`)
		pod, _, _ := strings.Cut(rest, "(")
		name, namespace, _ = strings.Cut(pod, "_")
	}
	return namespace, name
}
