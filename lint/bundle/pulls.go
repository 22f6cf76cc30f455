package bundle

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// NeededPull reports whether a signal of FailedRequests is a failed pull of an image that the
// platform needs. Catalogs, samples and users' images fail in many healthy clusters.
func (b *Bundle) NeededPull(s *Signal) bool {
	e := s.request()
	if !e.Registry || sift.ContainsAny(e.Image, "-operator-index", "-marketplace-index", "operatorhubio/catalog", "support-tools", "must-gather") {
		return false
	}
	switch s.Medium {
	case InCollection:
		return false
	case InContainerLog:
		return s.Namespace == "" || s.Namespace == "openshift-machine-config-operator" || s.Namespace == "openshift-cluster-version"
	case InCondition:
		if s.Object.Kind == KindClusterOperator {
			return !sift.ContainsAny(s.Object.Name, "samples", "marketplace", "lifecycle-manager", "insights")
		}
	case InEvent:
		if b.pulledSince(s, e.Image) {
			return false
		}
	case InJournal, InOtherLog:
		return b.neededByHost(s, e.Image)
	}
	return neededIn(s.Namespace)
}

func neededIn(namespace string) bool {
	return namespace == "" || IsPlatform(namespace) && namespace != "openshift" &&
		!sift.ContainsAny(namespace, "marketplace", "samples", "must-gather", "openshift-debug")
}

// neededByHost judges a host's pull by the pods that wait for it, since the kubelet and the runtime pull for everyone.
func (b *Bundle) neededByHost(s *Signal, image string) bool {
	if namespace, name := podIn(s.Last.Text); namespace != "" {
		pod := b.Pod(namespace, name)
		return neededIn(namespace) && (pod == nil || awaitsImage(pod))
	}
	if s.Unit != "kubelet" && s.Unit != "crio" && s.Unit != "containerd" {
		return true
	}
	if users := Derived(b, indexPulls).users[image]; image != "" && len(users) > 0 {
		return slices.ContainsFunc(users, func(pod *Pod) bool { return neededIn(pod.Namespace) && awaitsImage(pod) })
	}
	// Collectors leave users' pods out, so with pods in the bundle an unknown image is theirs.
	return len(b.Pods()) == 0 && s.State == Failing || neterr.OfRelease(image)
}

// pulledSince reports whether the pod of an event got its image in the end, whatever else may be wrong with it.
func (b *Bundle) pulledSince(s *Signal, image string) bool {
	if pod := b.Pod(s.Namespace, s.Pod); pod != nil && !pod.Ready() && pod.ContainersCreated() {
		return true
	}
	return image != "" && slices.ContainsFunc(Derived(b, indexPulls).done[s.Event.About], func(e *heldEvent) bool {
		return e.last > s.Event.Last.UnixMicro() && strings.Contains(e.message, image)
	})
}

func awaitsImage(pod *Pod) bool { return !pod.Ready() && !pod.Finished() && !pod.ContainersCreated() }

// pulls holds the pods that use each image, and the events of each pod that got one.
type pulls struct {
	users map[string][]*Pod
	done  map[Reference][]*heldEvent
}

func indexPulls(b *Bundle) pulls {
	p := pulls{map[string][]*Pod{}, map[Reference][]*heldEvent{}}
	for _, pod := range b.pods {
		for _, c := range slices.Concat(pod.Spec.Containers, pod.Spec.InitContainers) {
			p.users[c.Image] = append(p.users[c.Image], pod)
		}
	}
	for _, e := range b.events {
		if e.reason == "Pulled" {
			p.done[e.about] = append(p.done[e.about], e)
		}
	}
	return p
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
