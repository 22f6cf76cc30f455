package peers

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Trait is one value of a member.
type Trait struct {
	Value    string
	Evidence bundle.Evidence
	// ofItsOwn marks a value that each host may well have for itself.
	ofItsOwn bool
}

// Traits are a member's values by name. They are nil where the bundle does not show them.
type Traits map[string]Trait

// Aspect is a sort of trait.
type Aspect struct {
	Name string
	// Look is the command that shows it: on the host if it has no "oc", else with the pod's or node's name to follow.
	Look   string
	Traits func(*bundle.Bundle, Member) Traits
	OfPods bool
	// Place marks where a member is, rather than how it is set up.
	Place bool
	// NeedsBoth marks what says nothing by being absent.
	NeedsBoth bool

	weight float64
	// byPool marks what differs from pool to pool by design, and loose what often differs between two sound members.
	byPool, loose bool
}

// The names of the aspects that callers treat apart.
const (
	Revision = "revision"
	LogLine  = "log line"
)

// Aspects returns all that members are compared by, except their logs.
func Aspects() []*Aspect {
	const getPod, getNode = "oc get pod -o yaml", "oc get node -o yaml"
	return []*Aspect{
		{Name: Revision, Look: getPod, Traits: ofPod(revision), OfPods: true, weight: 3, NeedsBoth: true},
		{Name: "image", Look: getPod, Traits: ofPod(digests), OfPods: true, weight: 0.9, NeedsBoth: true},
		{Name: "node", Look: getPod, Traits: ofPod(placement), OfPods: true, weight: 0.75, Place: true},
		{Name: "zone", Look: getNode, Traits: ofNode(zones), weight: 0.7, Place: true},
		{Name: "pool", Look: getNode, Traits: ofNode(pool), weight: 0.45, Place: true},
		{Name: "system", Look: getNode, Traits: ofHost(system), weight: 0.85, NeedsBoth: true},
		{Name: "MachineConfig", Look: getNode, Traits: ofNode(machineConfig), weight: 0.8, byPool: true, NeedsBoth: true},
		{Name: "label", Look: getNode, Traits: ofNode(labels), weight: 0.5, byPool: true, loose: true},
		{Name: "MTU", Look: "ip link", Traits: ofHost(mtus), weight: 0.9, NeedsBoth: true},
		{Name: "resolver", Look: "cat /etc/resolv.conf", Traits: ofHost(resolver), weight: 0.9},
		{Name: "route", Look: "ip route", Traits: ofHost(routes), weight: 0.75},
		{Name: "failed unit", Look: "systemctl --failed", Traits: ofHost(failedUnits), weight: 0.8},
		{Name: "listener", Look: "sudo ss -lntup", Traits: listeners, weight: 0.5, byPool: true, loose: true},
	}
}

func (a *Aspect) firstKnown(b *bundle.Bundle, members []Member) (Traits, Member) {
	for _, m := range members {
		if traits := a.Traits(b, m); traits != nil {
			return traits, m
		}
	}
	return nil, Member{}
}

func ofPod(read func(*bundle.Pod) Traits) func(*bundle.Bundle, Member) Traits {
	return func(_ *bundle.Bundle, m Member) Traits {
		if m.Pod == nil {
			return nil
		}
		return read(m.Pod)
	}
}

func ofHost(read func(*bundle.Host) Traits) func(*bundle.Bundle, Member) Traits {
	return func(_ *bundle.Bundle, m Member) Traits { return read(m.Host) }
}

func ofNode(read func(*bundle.Host) Traits) func(*bundle.Bundle, Member) Traits {
	return func(_ *bundle.Bundle, m Member) Traits {
		if m.Host.Node == nil {
			return nil
		}
		return read(m.Host)
	}
}

// cite adds a value that stands in an object under key.
func (t Traits) cite(o *bundle.Object, name, key, value string) Traits {
	if value != "" {
		t[name] = Trait{Value: value, Evidence: o.Cite(o.Name+": "+key+": "+value, key, value)}
	}
	return t
}

// RevisionOf returns the label by which a pod's controller tells its revisions apart, and its value.
func RevisionOf(pod *bundle.Pod) (label, value string) {
	for _, label := range []string{"pod-template-hash", "controller-revision-hash", "revision"} {
		if value := pod.Labels[label]; value != "" {
			return label, value
		}
	}
	return "", ""
}

func revision(pod *bundle.Pod) Traits {
	label, value := RevisionOf(pod)
	return Traits{}.cite(pod.Object, Revision, label, value)
}

func digests(pod *bundle.Pod) Traits {
	traits := Traits{}
	for _, s := range pod.Statuses() {
		// A digest means the same from any registry or mirror.
		_, digest, _ := strings.Cut(s.ImageID, "sha256:")
		traits.cite(pod.Object, "the image digest of container "+s.Name, "imageID", digest[:min(len(digest), 12)])
	}
	return traits
}

func placement(pod *bundle.Pod) Traits {
	return Traits{}.cite(pod.Object, "node", "nodeName", pod.Spec.NodeName)
}

func isPlace(label string) bool { return sift.ContainsAny(label, "zone", "region", "rack") }

func zones(h *bundle.Host) Traits {
	traits, labels := Traits{}, h.Node.Labels
	for label, value := range labels {
		if isPlace(label) && !sift.ContainsAny(label, "kubernetes.io/", ".csi.", ".gke.io/") {
			traits.cite(h.Node.Object, label, label, value)
		}
	}
	return traits.cite(h.Node.Object, "zone", "kubernetes.io/zone", cmp.Or(labels["topology.kubernetes.io/zone"], labels["failure-domain.beta.kubernetes.io/zone"]))
}

func pool(h *bundle.Host) Traits { return Traits{}.cite(h.Node.Object, "pool", "labels", PoolOf(h)) }

func system(h *bundle.Host) Traits {
	traits := Traits{}
	if n := h.Node; n != nil {
		info := n.Status.NodeInfo
		traits.cite(n.Object, "kernel", "kernelVersion", info.KernelVersion).cite(n.Object, "OS", "osImage", info.OSImage)
		traits.cite(n.Object, "kubelet", "kubeletVersion", info.KubeletVersion)
		if !strings.Contains(info.ContainerRuntimeVersion, "Unknown") { // as the kubelet says while the runtime is down
			traits.cite(n.Object, "runtime", "containerRuntimeVersion", info.ContainerRuntimeVersion)
		}
	} else if versions := h.OSVersions(); len(versions) > 0 {
		traits["OS"] = Trait{Value: versions[0].Text, Evidence: versions[0]}
	}
	if len(traits) == 0 {
		return nil
	}
	return traits
}

const currentConfig = "machineconfiguration.openshift.io/currentConfig"

func machineConfig(h *bundle.Host) Traits {
	const desiredConfig = "machineconfiguration.openshift.io/desiredConfig"
	// A node that fails in an update has the new config before it says so.
	return Traits{}.cite(h.Node.Object, "MachineConfig", "Config", cmp.Or(h.Node.Annotations[desiredConfig], h.Node.Annotations[currentConfig]))
}

// labels leaves out those that name the node or its place, and the taints that follow from its state.
func labels(h *bundle.Host) Traits {
	traits := Traits{}
	for label, value := range h.Node.Labels {
		if !isPlace(label) && !sift.ContainsAny(label, "hostname", "beta.kubernetes.io/") {
			traits.cite(h.Node.Object, "label "+label, label, cmp.Or(value, "set"))
		}
	}
	for _, taint := range h.Node.Spec.Taints {
		if !strings.HasPrefix(taint.Key, "node.") && taint.Key != "UpdateInProgress" {
			traits.cite(h.Node.Object, "taint "+taint.Key, taint.Key, string(taint.Effect))
		}
	}
	return traits
}

var (
	link = sift.Lazy(`^\d+: ([^:@ ]+)\S*: <[^>]*> mtu (\d+)`)
	// ofPodLink matches the interfaces that come and go with pods.
	ofPodLink  = sift.Lazy(`\b(?:veth|cali|lxc|tap)\w+|\b[0-9a-f]{15}\b`)
	routeNoise = sift.Lazy(` (?:src|metric|expires|proto|pref) \S+| linkdown`)
)

func mtus(h *bundle.Host) Traits {
	if h.Interfaces == nil {
		return nil
	}
	traits := Traits{}
	for _, line := range h.Interfaces {
		if m := link().FindStringSubmatch(line.Text); m != nil && !ofPodLink().MatchString(m[1]) {
			traits["the MTU of "+m[1]] = Trait{Value: m[2], Evidence: line}
		}
	}
	return traits
}

func resolver(h *bundle.Host) Traits {
	if h.Resolver == nil {
		return nil
	}
	trait := Trait{Evidence: bundle.Evidence{Path: h.Resolver.Path, Text: "no nameserver"}}
	for i, server := range h.Resolver.Nameservers {
		address := server.Address.String()
		for _, own := range h.Addresses {
			if own == server.Address {
				address = "(its own address)"
			}
		}
		if trait.Value = strings.TrimSpace(trait.Value + " " + address); i == 0 {
			trait.Evidence = server.Evidence
		}
	}
	return Traits{"the resolver": trait}
}

const routePrefix = "route "

// Plain returns a trait's name without the shape that tells one route from another.
func Plain(name string) string {
	if strings.HasPrefix(name, routePrefix) {
		return "a route"
	}
	return name
}

// routes names each by its shape, since hosts have like routes to networks of their own.
func routes(h *bundle.Host) Traits {
	if h.Routes == nil {
		return nil
	}
	traits := Traits{}
	for _, line := range h.Routes {
		// The kernel's routes follow from the addresses.
		if strings.Contains(line.Text, "proto kernel") || ofPodLink().MatchString(line.Text) {
			continue
		}
		route := strings.TrimSpace(routeNoise().ReplaceAllString(line.Text, ""))
		name := routePrefix + errtext.Fingerprint(route)
		if earlier, repeats := traits[name]; repeats {
			route, line = earlier.Value+", "+route, earlier.Evidence
		}
		traits[name] = Trait{route, line, !strings.HasPrefix(route, "default")}
	}
	return traits
}

func failedUnits(h *bundle.Host) Traits {
	if h.FailedUnits == nil {
		return nil
	}
	traits := Traits{}
	for _, unit := range h.FailedUnits.List {
		traits[unitPrefix+unit.Name] = Trait{Value: "failed", Evidence: unit.Evidence}
	}
	return traits
}

const unitPrefix = "unit "

// listeners leaves out the ports that programs get by chance, and those of pods, which are where the scheduler put them.
func listeners(b *bundle.Bundle, m Member) Traits {
	const firstEphemeral = 30000
	if m.Host.Sockets == nil {
		return nil
	}
	ofPods := map[int]bool{}
	for _, r := range b.Topology().Back(bundle.Reference{Kind: bundle.KindNode.Name, Name: m.Host.Name}, bundle.RunsOn) {
		if pod := b.Pod(r.Namespace, r.Name); pod != nil && pod.Workload().Kind == bundle.KindDeployment.Name {
			for _, c := range pod.Spec.Containers {
				for _, port := range c.Ports {
					ofPods[int(port.HostPort)] = true
				}
			}
		}
	}
	traits := Traits{}
	for _, l := range m.Host.Sockets.List {
		if l.Port < firstEphemeral && !ofPods[l.Port] {
			traits[fmt.Sprintf("the listener on %s port %d", l.Protocol, l.Port)] = Trait{Value: cmp.Or(l.Process, "open"), Evidence: l.Evidence}
		}
	}
	return traits
}
