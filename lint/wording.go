package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Who names those who wrote the signals, as the subject of a sentence. There must be at least one.
func Who(signals ...*bundle.Signal) string {
	var hosts []*bundle.Host
	var operators, pods, objects []string
	for _, s := range signals {
		switch {
		case s.Host != nil && s.OfHost():
			hosts = append(hosts, s.Host)
		case s.Pod != "":
			pods = append(pods, s.Pod)
		case s.Object != nil && s.Object.Kind == bundle.KindClusterOperator:
			operators = append(operators, s.Object.Name)
		case s.Object != nil:
			objects = append(objects, s.Object.Kind.Name+" "+s.Object.Name)
		}
	}
	pods, operators = slices.Compact(slices.Sorted(slices.Values(pods))), slices.Compact(slices.Sorted(slices.Values(operators)))
	switch first := signals[0]; {
	case len(hosts) > 0:
		return phrase.Hosts(hosts)
	case len(pods) > max(1, len(operators)):
		return phrase.Count(len(pods), "pod")
	case len(operators) > 1:
		return "the " + phrase.List(operators) + " operators"
	case len(operators) == 1:
		return "the " + operators[0] + " operator"
	case len(objects) > 0 && first.Pod == "":
		return phrase.List(objects)
	case len(pods) == 1:
		return "pod " + pods[0]
	case first.Medium == bundle.InInstallerLog:
		return "the installer's machine"
	case first.Medium == bundle.InCollection:
		return "the collecting machine"
	case first.Host != nil:
		return first.Host.Label()
	}
	return "the cluster"
}

func (e edge) link() Link {
	link := Link{Cause: e.cause.ID, Need: e.Need, Assumed: e.assumed}
	switch {
	case e.Capability == "":
		link.Reason = "a check declares it as an effect"
	case e.Capability == account:
		link.Need, link.Reason = Need{}, "it is read from the same log"
	case e.Capability == Running && e.broken.Of == e.Of && slices.Contains(e.symptom.Subjects, e.Of):
		link.Reason = "it is about the same " + cmp.Or(e.Of.kind(), "thing")
	case e.assumed:
		link.Reason = "it probably needs " + e.wanted()
	default:
		link.Reason = "it needs " + e.wanted()
	}
	return link
}

// wanted words the need, by the narrower of the two ends.
func (e edge) wanted() string {
	of := cmp.Or(e.broken.Of, e.Of)
	switch e.Capability {
	case Running:
		switch {
		case of != e.Of && e.Of.kind() == "service":
			return e.Of.words() + ", which that " + of.kind() + " serves"
		case of.kind() == "pod": // its name is long, and stands in the cause
			return "that pod"
		case of.kind() == "any":
			return of.words() + " to be ready"
		}
		return of.words()
	case Memory, Disk:
		return map[Capability]string{Memory: "memory", Disk: "disk space"}[e.Capability] + " on " + of.words()
	case Network:
		return "the pod network on " + of.words()
	case Resolve, Reach, Trust:
		return "to " + string(e.Capability) + " " + of.words()
	case Admit:
		return "to pass " + of.words()
	}
	return cmp.Or(map[Capability]string{
		Schedule: "a node that takes it", Pull: "to pull an image", Mount: "a volume", Write: "to write to etcd", Provision: "resources from the provider",
	}[e.Capability], string(e.Capability))
}

func (s Subject) words() string {
	if kind, host, name := s.Split(); kind == "unit" {
		return name + " on " + host
	}
	return cmp.Or(map[Subject]string{
		"": "its peers", Cluster: "the control plane", API: "the API", Ignition: "the Ignition server", Routes: "the routes", Kubelets: "the kubelets",
		Registries: "a registry", AnyNode: "every node", AnyMaster: "every master",
	}[s], strings.Replace(string(s), "/", " ", 1))
}
