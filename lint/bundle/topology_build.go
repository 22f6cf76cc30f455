package bundle

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
)

// mapper builds a Topology.
type mapper struct {
	*Topology
	b *Bundle
	// things holds one copy of each.
	things map[Reference]*Reference
}

func buildTopology(b *Bundle) *Topology {
	n := len(b.pods)
	m := mapper{&Topology{make(map[Reference][]edge, n), map[Reference][]edge{}, make(map[string][]*Reference, 3*n)}, b, make(map[Reference]*Reference, n)}
	m.mapHosts()
	m.mapPods()
	m.mapOwners()
	m.mapOperators()
	m.mapServices()
	m.mapBackedAPIs()
	m.mapVolumes()
	return m.Topology
}

func (m mapper) thing(r Reference) *Reference {
	known := m.things[r]
	if known == nil {
		known = new(r)
		m.things[r] = known
	}
	return known
}

func (m mapper) relate(from Reference, by Relation, to Reference) {
	if from.Name == "" || to.Name == "" {
		return
	}
	key, back, e := keyOf(from), keyOf(to), edge{by, m.thing(to)}
	if edges := m.forward[key]; !slices.Contains(edges, e) {
		m.forward[key], m.backward[back] = append(edges, e), append(m.backward[back], edge{by, m.thing(from)})
	}
}

func (m mapper) name(r Reference, names ...string) {
	thing := m.thing(r)
	for _, name := range names {
		if known := m.named[name]; name != "" && !slices.Contains(known, thing) {
			m.named[name] = append(known, thing)
		}
	}
}

func (m mapper) mapHosts() {
	for name, host := range m.b.hostNamed {
		// A host that only a directory names may be called by an ordinary word, such as "bootstrap".
		if host.Node != nil || strings.ContainsAny(name, ".-:") && !strings.HasPrefix(name, "localhost") {
			m.name(nodeNamed(host.Name), name)
		}
	}
	for _, machine := range All[struct {
		Status struct{ NodeRef struct{ Name string } }
	}](m.b, KindMachine) {
		m.name(machine.Reference(), machine.Name)
		m.relate(machine.Reference(), Becomes, nodeNamed(machine.Fields.Status.NodeRef.Name))
	}
}

func (m mapper) mapPods() {
	place := func(namespace, name string, host *Host) {
		pod := Reference{KindPod.Name, namespace, name}
		if host != nil && !slices.ContainsFunc(m.forward[keyOf(pod)], func(e edge) bool { return e.by == RunsOn }) {
			m.relate(pod, RunsOn, nodeNamed(host.Name))
		}
	}
	for _, pod := range m.b.pods {
		self, owner := pod.Reference(), pod.Workload()
		place(pod.Namespace, pod.Name, m.b.Host(pod.Spec.NodeName))
		if m.b.Host(pod.Spec.NodeName) == nil {
			m.relate(self, RunsOn, nodeNamed(pod.Spec.NodeName))
		}
		m.relate(self, OwnedBy, Reference{owner.Kind, pod.Namespace, owner.Name})
		if m.name(self, pod.Namespace+"/"+pod.Name); strings.Contains(pod.Name, "-") {
			m.name(self, pod.Name)
		}
		if !pod.Spec.HostNetwork && !pod.Finished() {
			m.name(self, pod.Status.PodIP)
		}
	}
	// With the API down, only the hosts say where pods run.
	for _, host := range m.b.Hosts {
		for _, c := range host.Containers {
			place(c.Namespace, c.Pod, host)
		}
	}
	for _, log := range m.b.Logs {
		place(log.Namespace, log.Pod, log.Host)
	}
}

func (m mapper) mapOwners() {
	for kind, objects := range m.b.objects {
		if kind == KindPod || kind == KindEvent {
			continue
		}
		for _, o := range objects {
			if kind.Group == KindDeployment.Group {
				m.name(o.Reference(), o.Namespace+"/"+o.Name)
			}
			for _, owner := range o.Owners {
				m.relate(o.Reference(), OwnedBy, Reference{owner.Kind, o.Namespace, owner.Name})
			}
		}
	}
}

func (m mapper) mapOperators() {
	namespace := func(name string) Reference { return Reference{KindNamespace.Name, "", name} }
	for name, operators := range m.b.operators {
		for _, operator := range operators {
			m.relate(namespace(name), ManagedBy, operator.Reference())
		}
	}
	for _, operator := range coreOperators() {
		if m.b.Object(KindClusterOperator, "", operator) == nil {
			for _, name := range conventionalNamespaces(operator) {
				m.relate(namespace(name), ManagedBy, Reference{KindClusterOperator.Name, "", operator})
			}
		}
	}
}

func (m mapper) mapServices() {
	type label struct{ namespace, key, value string }
	labelled := map[label][]*Pod{}
	for _, pod := range m.b.pods {
		for key, value := range pod.Labels {
			labelled[label{pod.Namespace, key, value}] = append(labelled[label{pod.Namespace, key, value}], pod)
		}
	}
	for _, service := range All[struct {
		Spec struct {
			Selector   labels.Set
			ClusterIP  string
			ClusterIPs []string
		}
	}](m.b, kindService) {
		spec := service.Fields.Spec
		addresses := slices.DeleteFunc(append([]string{spec.ClusterIP}, spec.ClusterIPs...), func(ip string) bool { return ip == "None" })
		m.name(service.Reference(), append(addresses, service.Name+"."+service.Namespace+".svc")...)
		// Only the pods with its rarest label are asked, since one namespace can have thousands of both.
		var candidates []*Pod
		for i, key := range slices.Sorted(maps.Keys(spec.Selector)) {
			if pods := labelled[label{service.Namespace, key, spec.Selector[key]}]; i == 0 || len(pods) < len(candidates) {
				candidates = pods
			}
		}
		selector := labels.SelectorFromValidatedSet(spec.Selector)
		for _, pod := range candidates {
			if selector.Matches(labels.Set(pod.Labels)) {
				m.relate(pod.Reference(), Serves, service.Reference())
			}
		}
	}
}

func (m mapper) mapBackedAPIs() {
	type service struct{ Namespace, Name string }
	serve := func(s service, api Reference) {
		m.relate(Reference{kindService.Name, s.Namespace, s.Name}, Serves, api)
	}
	for _, api := range All[struct{ Spec struct{ Service service } }](m.b, KindAPIService) {
		serve(api.Fields.Spec.Service, api.Reference())
	}
	for _, kind := range []Kind{kindValidatingWebhooks, kindMutatingWebhooks} {
		for _, configuration := range All[struct {
			Webhooks []struct {
				Name         string
				ClientConfig struct{ Service service }
			}
		}](m.b, kind) {
			for _, webhook := range configuration.Fields.Webhooks {
				serve(webhook.ClientConfig.Service, Reference{"Webhook", "", webhook.Name})
			}
		}
	}
}

func (m mapper) mapVolumes() {
	for _, pod := range m.b.pods {
		for _, volume := range pod.Spec.Volumes {
			if claim := volume.PersistentVolumeClaim; claim != nil {
				m.relate(pod.Reference(), Mounts, Reference{kindClaim.Name, pod.Namespace, claim.ClaimName})
			}
		}
	}
	for _, claim := range All[struct{ Spec struct{ VolumeName string } }](m.b, kindClaim) {
		m.relate(claim.Reference(), Mounts, Reference{kindVolume.Name, "", claim.Fields.Spec.VolumeName})
	}
	for _, volume := range All[struct {
		Spec struct{ CSI struct{ Driver string } }
	}](m.b, kindVolume) {
		m.relate(volume.Reference(), Mounts, Reference{"CSIDriver", "", volume.Fields.Spec.CSI.Driver})
	}
}
