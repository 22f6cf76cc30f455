package lint

import (
	"strings"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Subject names what a finding is about, as "type/name" or "type/namespace/name".
type Subject string

// Cluster is the subject of a finding that is about no part in particular.
const Cluster Subject = "cluster"

// Host is the subject for a machine, whether or not it is a Node.
func Host(name string) Subject { return Subject("host/" + name) }

// Pod is the subject for a pod.
func Pod(namespace, name string) Subject { return Named("pod", namespace, name) }

// Operator is the subject for a ClusterOperator.
func Operator(name string) Subject { return Subject("operator/" + name) }

// Unit is the subject for a systemd unit on one host.
func Unit(host, name string) Subject { return Named("unit", host, name) }

// Namespace is the subject for a namespace, to which all objects in it belong.
func Namespace(name string) Subject { return Subject("namespace/" + name) }

// Named is the subject for an object of any kind; namespace may be empty.
func Named(kind, namespace, name string) Subject {
	switch kind = strings.ToLower(kind); {
	case kind == "node":
		return Host(name)
	case kind == "clusteroperator":
		return Operator(name)
	case namespace == "":
		return Subject(kind + "/" + name)
	}
	return Subject(kind + "/" + namespace + "/" + name)
}

// SubjectOf is the subject for an object.
func SubjectOf(o *bundle.Object) Subject { return Named(o.Kind.Name, o.Namespace, o.Name) }

// SubjectsOf returns whom a piece of text is about. A pod's host is left out:
// a check adds it where the fault is the host's.
func SubjectsOf(o bundle.Origin) []Subject {
	switch {
	case o.Pod != "":
		return []Subject{Pod(o.Namespace, o.Pod)}
	case o.Object != nil:
		return []Subject{SubjectOf(o.Object)}
	case o.Event != nil && o.Event.About.Name != "":
		return []Subject{Named(o.Event.About.Kind, o.Event.About.Namespace, o.Event.About.Name)}
	case o.Host != nil && o.Unit != "":
		return []Subject{Host(o.Host.Name), Unit(o.Host.Name, o.Unit)}
	case o.Host != nil:
		return []Subject{Host(o.Host.Name)}
	}
	return nil
}

// Split returns the parts of a subject. For a unit, the namespace is its host.
func (s Subject) Split() (kind, namespace, name string) {
	kind, name, _ = strings.Cut(string(s), "/")
	if before, after, ok := strings.Cut(name, "/"); ok {
		return kind, before, after
	}
	return kind, "", name
}

func (s Subject) kind() string {
	kind, _, _ := strings.Cut(string(s), "/")
	return kind
}

func subjectOf(r bundle.Reference) Subject { return Named(r.Kind, r.Namespace, r.Name) }

func (s Subject) reference() bundle.Reference {
	kind, namespace, name := s.Split()
	switch kind {
	case "host":
		kind = bundle.KindNode.Name
	case "operator":
		kind = bundle.KindClusterOperator.Name
	}
	return bundle.Reference{Kind: kind, Namespace: namespace, Name: name}
}
