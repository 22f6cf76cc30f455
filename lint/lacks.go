package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// lack is a need of one of a finding's subjects.
type lack struct {
	Need
	// subject is empty where the check did not say whose it is.
	subject Subject
	// assumed is true where only the platform's order suggests it.
	assumed bool
}

// needer collects what one subject lacks.
type needer struct {
	*world
	subject Subject
	// host is where it runs, if that is known.
	host  Subject
	lacks []lack
}

func (n *needer) needs(capability Capability, of Subject) {
	n.lacks = append(n.lacks, lack{Need{capability, of, n.subject}, n.subject, false})
}

// assumes passes over the subject's own operator, and one that says it is well.
func (n *needer) assumes(of ...Subject) {
	for _, provider := range of {
		if provider != Operator(n.component(n.subject)) && !n.operatorIsWell(provider) {
			n.lacks = append(n.lacks, lack{Need{Running, provider, n.subject}, n.subject, true})
		}
	}
}

// lacksOf works out from an error what its subject lacks.
func (w *world) lacksOf(c complaint) []lack {
	n := &needer{world: w, subject: c.subject, host: w.hostOf(c.subject)}
	reading := w.read(c.text)
	if reading.Own {
		return nil
	}
	if c.subject.kind() == "pod" && n.host != "" {
		n.needs(Running, n.host)
	}
	for _, e := range reading.Requests {
		n.needsPeer(e)
	}
	for _, said := range reading.Lacks {
		n.needsAsSaid(said)
	}
	if reading.Webhook != "" {
		n.needs(Admit, Named("webhook", "", reading.Webhook))
	}
	if n.needsWhatItNames(c.text); c.text == "" {
		n.needsAsSaid(errtext.Something)
	}
	return n.lacks
}

func (n *needer) needsAsSaid(said errtext.Lack) {
	place := cmp.Or(n.host, AnyNode)
	switch said {
	case errtext.Store:
		n.needs(Write, "")
		n.assumes(Cluster, Operator("etcd"))
	case errtext.Lease:
		n.needs(Write, "")
		n.needs(Reach, API)
		n.assumes(Cluster, Operator("etcd"), Operator("kube-apiserver"))
	case errtext.Aggregated:
		n.needs(Running, anyAPIService)
		n.assumes(Cluster, Operator("openshift-apiserver"))
	case errtext.Placement:
		n.needs(Schedule, "")
	case errtext.LiveNode, errtext.PodPerNode:
		n.needsHost(AnyNode)
	case errtext.Replicas:
		n.assumes(n.nodesOf(n.subject))
	case errtext.Space:
		n.needs(Disk, place)
	case errtext.Memory:
		n.needs(Memory, place)
	case errtext.PodNetwork:
		n.needs(Network, place)
		n.assumes(Operator("network"))
	case errtext.Image:
		n.needs(Pull, Registries)
	case errtext.Volume:
		n.needsVolumes()
	case errtext.Route:
		n.needs(Reach, Routes)
		n.assumes(Cluster, Operator("ingress"))
	case errtext.KubeletCert:
		n.needs(Trust, Kubelets)
	case errtext.Machine:
		n.needs(Provision, "")
	case errtext.Something:
		n.needsSomething()
	}
}

func (n *needer) needsHost(host Subject) {
	for _, capability := range []Capability{Running, Memory, Disk, Network} {
		n.needs(capability, host)
	}
}

func (n *needer) needsVolumes() {
	n.needs(Mount, "")
	for _, volume := range n.follow(n.subject, bundle.Mounts) {
		n.needs(Running, volume)
	}
	n.assumes(Operator("storage"))
}

// needsSomething is for a subject that fails without saying what it waits for.
func (n *needer) needsSomething() {
	if n.host != "" {
		n.needs(Memory, n.host)
		n.needs(Disk, n.host)
	}
	if n.onPodNetwork(n.subject) && n.host != "" {
		n.needs(Network, n.host)
	}
	for _, namespace := range n.follow(n.subject, bundle.In) {
		n.needs(Running, namespace)
	}
	n.assumes(Cluster)
	for _, operator := range foundationOf(n.component(n.subject)) {
		n.assumes(Operator(operator))
	}
}

// needsPeer tells the steps of a request apart: an answer of any kind proves that the network works.
func (n *needer) needsPeer(e neterr.Error) {
	peer := n.peerOf(n.subject, e)
	silence := e.Fault == neterr.Timeout || e.Fault == neterr.NoRoute || e.Fault == neterr.HandshakeTimeout
	switch {
	case e.Layer == neterr.Lookup:
		if n.needs(Resolve, peer); e.Fault == neterr.NoSuchHost && n.isHeadless(peer) {
			n.needs(Running, peer)
		}
	case e.Layer == neterr.TLS && !silence && e.Fault != neterr.NotTLS:
		n.needs(Trust, peer)
	case e.Layer != neterr.HTTP || silence || e.Status >= 500:
		n.needs(Reach, peer)
		n.needs(Running, peer)
		if n.assumesProviderOf(peer); silence && n.hostOf(peer) != "" {
			n.needs(Running, n.hostOf(peer))
		}
	}
	if e.Registry {
		n.needs(Pull, peer)
		return
	}
	if !n.onPodNetwork(n.subject) {
		return
	}
	if e.Layer == neterr.Lookup && e.Fault != neterr.NoSuchHost {
		n.assumes(Operator("dns"))
	}
	if inside := peer.kind() != "address" || e.Layer == neterr.Lookup; silence && inside {
		n.needs(Network, cmp.Or(n.host, AnyNode))
		n.assumes(Cluster, Operator("network"))
	}
}

func (n *needer) assumesProviderOf(peer Subject) {
	switch peer {
	case API:
		n.assumes(Cluster, Operator("kube-apiserver"))
	case Ignition:
		n.assumes(Cluster)
	case Routes:
		n.assumes(Cluster, Operator("ingress"))
	}
	// A Service that the bundle lacks still says in its name whose it is.
	if operator := n.component(peer); operator != "" {
		n.assumes(Operator(operator))
	}
}

// needsWhatItNames takes an error at its word where it names a host, pod or workload. The cluster version names operators too.
func (n *needer) needsWhatItNames(text string) {
	for _, reference := range n.Topology().NamedIn(withoutURLs(text)) {
		switch named := subjectOf(reference); {
		case named == n.subject, named == n.host:
		case named.kind() == "host":
			n.needsHost(named)
		default:
			n.needs(Running, named)
		}
	}
	if n.subject.kind() != "clusterversion" && n.subject != Cluster {
		return
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '-' && (r < 'a' || r > 'z') }) {
		if operator := Operator(word); n.Object(bundle.KindClusterOperator, "", word) != nil || strings.Contains(text, "operator "+word) {
			n.needs(Running, operator)
		} else if operator := n.component(Namespace(word)); operator != "" {
			n.needs(Running, Operator(operator))
		}
	}
	n.assumes(Cluster, anyOperator)
}

// withoutURLs drops what a request asked for, which is not at fault for being asked about.
func withoutURLs(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(text), func(word string) bool { return strings.Contains(word, "://") }), " ")
}

// foundationOf returns the operators without which one cannot work.
func foundationOf(operator string) []string {
	foundation := []string{"etcd", "kube-apiserver", "network", "service-ca", "dns", "openshift-apiserver"}
	if i := slices.Index(foundation, operator); i >= 0 {
		return foundation[:i]
	}
	switch operator {
	case "":
		return nil
	case "kube-controller-manager", "kube-scheduler", "machine-config":
		return foundation[:3]
	case "ingress", "machine-api", "storage":
		return append(foundation, "cloud-credential")
	case "image-registry":
		return append(foundation, "cloud-credential", "storage")
	case "authentication":
		return append(foundation, "ingress")
	case "console", "monitoring":
		return append(foundation, "ingress", "authentication")
	}
	return foundation
}
