package bundle

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// Pod is a Pod object.
type Pod struct {
	*Object
	Spec   corev1.PodSpec
	Status corev1.PodStatus
}

// Node is a Node object.
type Node struct {
	*Object
	Spec   corev1.NodeSpec
	Status corev1.NodeStatus
}

// Reference names the object that an event is about.
type Reference struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

// Pods returns all pods, sorted by namespace and name.
func (b *Bundle) Pods() []*Pod { return b.pods }

type podName struct{ namespace, name string }

// Pod returns the named pod, or nil.
func (b *Bundle) Pod(namespace, name string) *Pod {
	return b.podByName[podName{namespace, name}]
}

// Nodes returns all nodes, sorted by name.
func (b *Bundle) Nodes() []*Node { return b.nodes }

// Finished reports whether the pod has ended for good.
func (p *Pod) Finished() bool {
	return p.Status.Phase == corev1.PodSucceeded || p.Status.Phase == corev1.PodFailed
}

// Ready reports whether the pod runs and all its containers are ready.
func (p *Pod) Ready() bool {
	if ready := p.Condition("Ready"); ready.Type != "" {
		return ready.Status == "True"
	}
	return p.Status.Phase == corev1.PodRunning &&
		!slices.ContainsFunc(p.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool { return !s.Ready })
}

// Statuses returns the states of the init containers, then of the others.
func (p *Pod) Statuses() []corev1.ContainerStatus {
	if len(p.Status.InitContainerStatuses) == 0 {
		return slices.Clip(p.Status.ContainerStatuses)
	}
	return slices.Concat(p.Status.InitContainerStatuses, p.Status.ContainerStatuses)
}

// ContainersCreated reports whether the pod's status shows that the runtime has pulled and created all its containers.
func (p *Pod) ContainersCreated() bool {
	statuses := p.Status.ContainerStatuses
	return len(statuses) > 0 && !slices.ContainsFunc(statuses, func(s corev1.ContainerStatus) bool {
		return s.State.Running == nil && (s.State.Waiting == nil || s.State.Waiting.Reason != "CrashLoopBackOff")
	})
}

// Workload returns the controller that people know the pod by: the Deployment
// rather than its ReplicaSet. It is zero for static and bare pods.
func (p *Pod) Workload() Owner {
	for _, owner := range p.Owners {
		if name, made := p.deploymentOf(owner.Name); owner.Kind == "ReplicaSet" && made {
			return Owner{KindDeployment.Name, name}
		}
		if owner.Kind != KindNode.Name {
			return owner
		}
	}
	// Trimmed pastes lack ownerReferences, but a Deployment's pods are named NAME-HASH-SUFFIX.
	if name := generatedName(p.Name); len(p.Owners) == 0 && name != "" {
		return Owner{KindDeployment.Name, name}
	}
	return Owner{}
}

var generatedName = sift.Finder(`^(.+)-[bcdfghjklmnpqrstvwxz2-9]{8,10}-\w{5}$`)

// deploymentOf reads the label by which a Deployment marks its ReplicaSet's pods.
// Where the labels were trimmed, the ReplicaSet is taken to be named as a Deployment names them.
func (p *Pod) deploymentOf(replicaSet string) (name string, made bool) {
	if hash := p.Labels["pod-template-hash"]; hash != "" {
		return strings.CutSuffix(replicaSet, "-"+hash)
	}
	cut := strings.LastIndexByte(replicaSet, '-')
	hashed := len(p.Labels) == 0 || generatedName(p.Name) != ""
	return replicaSet[:max(cut, 0)], cut > 0 && hashed && p.Labels["rollouts-pod-template-hash"] == ""
}

// Ready reports whether the node's Ready condition is True.
func (n *Node) Ready() bool { return n.Condition("Ready").Status == "True" }

// Master reports whether the node is part of the control plane.
func (n *Node) Master() bool {
	_, master := n.Labels["node-role.kubernetes.io/master"]
	_, controlPlane := n.Labels["node-role.kubernetes.io/control-plane"]
	return master || controlPlane
}

// Arbiter reports whether the node runs an etcd member for two masters, without being a master itself.
func (n *Node) Arbiter() bool {
	_, arbiter := n.Labels["node-role.kubernetes.io/arbiter"]
	return arbiter
}

// IsPlatform reports whether a namespace belongs to the cluster itself rather than to its users.
func IsPlatform(namespace string) bool {
	return namespace == "openshift" || strings.HasPrefix(namespace, "openshift-") || strings.HasPrefix(namespace, "kube-")
}
