package objects

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/podlog"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// Cluster is what the objects say about where logs and hosts are.
type Cluster struct {
	Namespaces []string
	Nodes      []Node
	// Machines are those that have an address but have not become a Node.
	Machines []Node
	Pods     []Pod
	// InternalAPI is the URL by which the hosts use the API, and AppsDomain that of routes.
	InternalAPI, AppsDomain string
}

// A Node is a Node object or a Machine.
type Node struct {
	Name      string
	Role      layout.Role
	Labels    map[string]string
	Addresses []string // the likeliest to answer first
	// Trouble is the kind of failure that it shows, if any.
	Trouble string
	// TwoBoots marks a kubelet that serves only so much of the journal: OpenShift's, before Kubernetes 1.27.
	TwoBoots bool
}

// Windows reports whether the node runs that, and so has no journal and no shell of ours.
func (n Node) Windows() bool { return n.Labels[corev1.LabelOSStable] == "windows" }

// A Pod is a pod in a collected namespace.
type Pod struct {
	Namespace, Name, Node string
	UID                   string // as the kubelet knows it
	HostIP                string
	Containers            []podlog.Container
	// Unhealthy is any pod that is not ready or done, and Failing one for which that is more than a start or an end.
	Unhealthy, Failing bool
	IngressController  string
}

// Runs reports whether the pod has a running container of this name.
func (p Pod) Runs(container string) bool {
	return slices.ContainsFunc(p.Containers, func(c podlog.Container) bool { return c.Name == container && c.Running })
}

// observe keeps what the rest of the collection needs from an object.
func (c *Collector) observe(r kubeapi.Resource, item kubeapi.Item, obj map[string]any) {
	refs := references(obj)
	switch {
	case is(r, "nodes"):
		note(c, &c.found.Nodes, item, newNode)
	case is(r, "pods"):
		note(c, &c.found.Pods, item, newPod)
	case is(r, "machines.machine.openshift.io"):
		note(c, &c.found.Machines, item, newMachine)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case is(r, "infrastructures."+configGroup):
		c.found.InternalAPI = text(obj, "status", "apiServerInternalURI")
	case is(r, "ingresses."+configGroup):
		c.found.AppsDomain = text(obj, "spec", "domain")
	case is(r, "subscriptions.operators.coreos.com") && slices.Contains(kinds().Operators, text(obj, "spec", "name")):
		refs = append(refs, reference{Resource: "namespaces", Name: item.Namespace})
	}
	for _, ref := range refs {
		if !c.seen[ref] {
			c.seen[ref] = true
			c.pending = append(c.pending, ref)
		}
	}
}

func note[In, Out any](c *Collector, list *[]Out, item kubeapi.Item, convert func(*In) (Out, bool)) {
	var in In
	_ = json.Unmarshal(item.JSON, &in) // a field of the wrong type leaves the others usable
	if out, ok := convert(&in); ok {
		c.mu.Lock()
		defer c.mu.Unlock()
		*list = append(*list, out)
	}
}

func newNode(n *corev1.Node) (Node, bool) {
	out := Node{Name: n.Name, Role: layout.RoleWorker, Labels: n.Labels, Addresses: addresses(n.Status.Addresses), Trouble: trouble(n)}
	if kubelet, err := version.ParseGeneric(n.Status.NodeInfo.KubeletVersion); err == nil {
		out.TwoBoots = n.Labels["node.openshift.io/os_id"] != "" && kubelet.LessThan(version.MajorMinor(1, 27))
	}
	// An arbiter runs no API server, but it is a member of etcd.
	for _, role := range []string{"master", "control-plane", "arbiter"} {
		if _, ok := n.Labels["node-role.kubernetes.io/"+role]; ok {
			out.Role = layout.RoleMaster
		}
	}
	return out, true
}

func trouble(n *corev1.Node) string {
	kinds := []string{"no status"}
	for _, c := range n.Status.Conditions {
		if c.Type == corev1.NodeReady {
			kinds = kinds[1:]
			if c.Status != corev1.ConditionTrue {
				kinds = append(kinds, "not ready: "+c.Reason)
			}
			break
		}
	}
	for _, c := range n.Status.Conditions {
		if c.Status == corev1.ConditionTrue && (strings.HasSuffix(string(c.Type), "Pressure") || c.Type == corev1.NodeNetworkUnavailable) {
			kinds = append(kinds, string(c.Type))
		}
	}
	if state := n.Annotations["machineconfiguration.openshift.io/state"]; state == "Degraded" || state == "Unreconcilable" {
		kinds = append(kinds, "machine config "+state)
	}
	return strings.Join(kinds, ", ")
}

// addresses gives names only where there is no IP address: a cluster's names seldom resolve outside it.
func addresses(all []corev1.NodeAddress) []string {
	var out []string
	for _, types := range [][]corev1.NodeAddressType{
		{corev1.NodeInternalIP, corev1.NodeExternalIP}, {corev1.NodeInternalDNS, corev1.NodeExternalDNS, corev1.NodeHostName},
	} {
		for _, t := range types {
			for _, a := range all {
				if a.Type == t && a.Address != "" && !slices.Contains(out, a.Address) {
					out = append(out, a.Address)
				}
			}
		}
		if len(out) > 0 {
			break
		}
	}
	return out
}

type machine struct {
	Metadata metav1.ObjectMeta
	Status   struct {
		NodeRef   *corev1.ObjectReference
		Addresses []corev1.NodeAddress
	}
}

func newMachine(m *machine) (Node, bool) {
	out := Node{Name: m.Metadata.Name, Role: layout.RoleWorker, Addresses: addresses(m.Status.Addresses), Trouble: "has not joined"}
	if role := m.Metadata.Labels["machine.openshift.io/cluster-api-machine-role"]; role == "master" || role == "arbiter" {
		out.Role = layout.RoleMaster
	}
	return out, m.Status.NodeRef == nil && len(out.Addresses) > 0
}

func newPod(p *corev1.Pod) (Pod, bool) {
	out := Pod{
		Namespace: p.Namespace, Name: p.Name, Node: p.Spec.NodeName, HostIP: p.Status.HostIP,
		UID:       cmp.Or(p.Annotations[corev1.MirrorPodAnnotationKey], string(p.UID)),
		Unhealthy: p.Status.Phase != corev1.PodSucceeded && !isReady(p), Failing: isFailing(p, time.Now()),
		IngressController: p.Labels["ingresscontroller.operator.openshift.io/deployment-ingresscontroller"],
	}
	for _, s := range slices.Concat(p.Status.InitContainerStatuses, p.Status.ContainerStatuses, p.Status.EphemeralContainerStatuses) {
		restarted := s.LastTerminationState.Terminated != nil
		if p.Spec.NodeName != "" && (s.State.Running != nil || s.State.Terminated != nil || restarted) {
			out.Containers = append(out.Containers, podlog.Container{
				Namespace: p.Namespace, Pod: p.Name, UID: out.UID, Name: s.Name,
				Running: s.State.Running != nil, Waiting: s.State.Waiting != nil, Restarted: restarted,
			})
		}
	}
	return out, true
}
