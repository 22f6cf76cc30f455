package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// world is the bundle's topology in terms of subjects.
type world struct {
	*bundle.Bundle
	readings map[string]errtext.Reading
}

func (w *world) read(text string) errtext.Reading {
	reading, known := w.readings[text]
	if !known {
		reading = errtext.Read(text)
		w.readings[text] = reading
	}
	return reading
}

func (w *world) follow(from Subject, by ...bundle.Relation) []Subject {
	var subjects []Subject
	for _, reference := range w.Topology().Follow(from.reference(), by...) {
		subjects = append(subjects, subjectOf(reference))
	}
	return subjects
}

// hostOf returns where a subject runs, or "".
func (w *world) hostOf(s Subject) Subject {
	if s.kind() == "host" {
		return s
	}
	return cmp.Or(w.follow(s, bundle.RunsOn)...)
}

// surroundings returns a subject and all that stands for it as the user of a need.
func (w *world) surroundings(s Subject) []Subject {
	return append(w.follow(s, bundle.RunsOn, bundle.OwnedBy, bundle.In, bundle.ManagedBy), s)
}

// wholes returns a subject and all that is short of a part without it. A namespace is none:
// one pod's fault says nothing of the others in it.
func (w *world) wholes(s Subject) []Subject {
	wholes := append(w.follow(s, bundle.OwnedBy, bundle.In, bundle.ManagedBy, bundle.Serves, bundle.Becomes), s)
	wholes = slices.DeleteFunc(wholes, func(whole Subject) bool { return whole != s && whole.kind() == "namespace" })
	for _, whole := range wholes {
		switch kind, _, name := whole.Split(); {
		case kind == "operator":
			wholes = append(wholes, anyOperator)
		case kind == "apiservice":
			wholes = append(wholes, anyAPIService)
		case kind == "host" && cmp.Or(w.Host(name), &bundle.Host{}).Role == bundle.Master:
			wholes = append(wholes, AnyNode, AnyMaster)
		case kind == "host" && cmp.Or(w.Host(name), &bundle.Host{}).Role != bundle.Bootstrap, whole == AnyMaster:
			wholes = append(wholes, AnyNode)
		}
	}
	return wholes
}

// component returns the name of the operator that a subject belongs to, or "".
// Of several that list its namespace, it is the one that the namespace is named after.
func (w *world) component(s Subject) string {
	kind, namespace, name := s.Split()
	if kind == "operator" {
		return name
	}
	component := ""
	for _, manager := range w.Topology().Follow(s.reference(), bundle.In, bundle.ManagedBy) {
		own := strings.Contains(cmp.Or(namespace, name), strings.TrimPrefix(manager.Name, "openshift-"))
		if manager.Kind == bundle.KindClusterOperator.Name && (component == "" || own) {
			component = manager.Name
		}
	}
	return component
}

func (w *world) operatorIsWell(s Subject) bool {
	kind, _, name := s.Split()
	operator := w.Object(bundle.KindClusterOperator, "", name)
	return kind == "operator" && operator != nil && operator.Condition("Available").Status == "True" && !operator.Unwell()
}

// nodesOf returns the nodes among which a subject's replicas are spread.
func (w *world) nodesOf(s Subject) Subject {
	onMasters := []string{
		"authentication", "console", "etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "openshift-apiserver", "openshift-controller-manager",
	}
	if slices.Contains(onMasters, w.component(s)) {
		return AnyMaster
	}
	return AnyNode
}

// onPodNetwork reports whether a subject is, or may consist of, pods with addresses of their own.
func (w *world) onPodNetwork(s Subject) bool {
	kind, namespace, name := s.Split()
	if pod := w.Pod(namespace, name); kind == "pod" && pod != nil {
		return !pod.Spec.HostNetwork
	}
	return kind != "host" && kind != "unit" && s != Cluster
}

// peerOf returns whom a client's failed request was for.
func (w *world) peerOf(client Subject, e neterr.Error) Subject {
	if peer := e.Peer(); peer != "" {
		return Subject("peer/" + peer)
	}
	if service := w.serviceCalled(client, e.Host); service != "" {
		return service
	}
	for _, address := range []string{e.Host, e.Dialled.Addr().String()} {
		if named := w.Topology().NamedIn(address); len(named) > 0 {
			return subjectOf(named[0])
		}
	}
	return Subject("address/" + e.Host)
}

// serviceCalled reads "[POD.]SERVICE[.NAMESPACE[.svc...]]" as the client's resolver would. Without "svc", the bundle must have that Service.
func (w *world) serviceCalled(client Subject, host string) Subject {
	short, _, _ := strings.Cut(host+".", ".svc.")
	labels := strings.Split(strings.TrimSuffix(short, "."), ".")
	slices.Reverse(labels)
	_, namespace, _ := client.Split()
	switch {
	case len(labels) > 1 && (neterr.IsService(host) || w.Object(kindService, labels[0], labels[1]) != nil):
		return Named("service", labels[0], labels[1])
	case len(labels) <= 2 && w.Object(kindService, namespace, labels[0]) != nil:
		return Named("service", namespace, labels[0])
	}
	return ""
}

var kindService = bundle.Kind{Name: "Service"}

// isHeadless reports whether a subject is a Service whose name stands for its ready pods, and is unknown without any.
func (w *world) isHeadless(s Subject) bool {
	var fields struct{ Spec struct{ ClusterIP string } }
	kind, namespace, name := s.Split()
	service := w.Object(kindService, namespace, name)
	return kind == "service" && service != nil && service.Decode(&fields) == nil && fields.Spec.ClusterIP == "None"
}

// backends returns the pods behind a Service, webhook or APIService.
func (w *world) backends(s Subject) (ready, unready []*bundle.Pod) {
	for _, behind := range w.Topology().Back(s.reference(), bundle.Serves) {
		switch pod := w.Pod(behind.Namespace, behind.Name); {
		case behind.Kind != bundle.KindPod.Name, pod.Finished():
		case pod.Ready():
			ready = append(ready, pod)
		default:
			unready = append(unready, pod)
		}
	}
	return ready, unready
}

// hostsBehind returns where the pods of a Service, webhook or APIService run, if none of them is ready.
func (w *world) hostsBehind(s Subject) []Subject {
	ready, unready := w.backends(s)
	var hosts []Subject
	for _, pod := range unready {
		if len(ready) == 0 {
			hosts = append(hosts, w.follow(Pod(pod.Namespace, pod.Name), bundle.RunsOn)...)
		}
	}
	return hosts
}

// getsBy reports whether a Service's address leads to ready pods, and so passes by those that fail.
func (w *world) getsBy(service, failing Subject) bool {
	kind, namespace, name := failing.Split()
	if pod := w.Pod(namespace, name); service.kind() != "service" || kind != "pod" || pod == nil || pod.Ready() {
		return false
	}
	ready, _ := w.backends(service)
	return len(ready) > 0 && !w.isHeadless(service)
}

// implied returns what else is broken when a finding's needs are.
func (w *world) implied(n *node) []Need {
	var implied []Need
	var hosts []*bundle.Host
	for _, need := range n.Breaks {
		kind, _, name := need.Of.Split()
		if host := w.Host(name); kind == "host" && host != nil && (need.Capability == Running || need.Capability == Network) {
			hosts = append(hosts, host)
		}
		if host := w.hostOf(need.Of); need.Capability == Running && host != "" && w.isNetworkPlugin(need.Of) {
			implied = append(implied, Need{Capability: Network, Of: host})
		}
	}
	if w.stopCluster(hosts) {
		implied = append(implied, Need{Capability: Running, Of: Cluster})
	}
	return implied
}

func (w *world) isNetworkPlugin(s Subject) bool {
	kind, _, name := s.Split()
	for _, plugin := range []string{"ovnkube-node-", "ovs-", "sdn-", "kuryr-cni-", "multus-", "calico-node-", "cilium-", "kube-flannel-"} {
		if suffix, ok := strings.CutPrefix(name, plugin); ok && kind == "pod" && !strings.Contains(suffix, "-") {
			return true
		}
	}
	return false
}

// stopCluster reports whether the loss of some hosts leaves the platform no place to run: half of the
// nodes, most masters, or during the bootstrap any host but a worker.
func (w *world) stopCluster(lost []*bundle.Host) bool {
	if w.Change.Bootstrapping && slices.ContainsFunc(lost, func(h *bundle.Host) bool { return h.Role != bundle.Worker }) {
		return true
	}
	share := func(test func(*bundle.Host) bool) (down, all int) {
		hosts := sift.Where(w.Hosts, test)
		return len(sift.Where(hosts, func(h *bundle.Host) bool { return slices.Contains(lost, h) })), len(hosts)
	}
	if len(lost) == 0 {
		return false
	}
	nodesDown, nodes := share(func(h *bundle.Host) bool { return h.Role != bundle.Bootstrap })
	mastersDown, masters := share(func(h *bundle.Host) bool { return h.Role == bundle.Master })
	return nodesDown > 0 && 2*nodesDown >= nodes || 2*mastersDown > masters
}
