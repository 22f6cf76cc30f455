package bundle

import (
	"cmp"
	"slices"
	"strings"
)

// Relation is a way in which one thing depends on, or is part of, another.
type Relation int

// The relations. Each reads from the first thing to the second.
const (
	// RunsOn leads from a pod or unit to its Node, which stands for any host.
	RunsOn Relation = iota + 1
	// OwnedBy leads from an object to its controller. A pod's is its Deployment, not the ReplicaSet between them.
	OwnedBy
	// In leads from an object to its Namespace.
	In
	// ManagedBy leads from a Namespace to a ClusterOperator.
	ManagedBy
	// Mounts leads from a pod to its claim, from that to its volume, and from that to its CSIDriver.
	Mounts
	// Serves leads from a pod to a Service that selects it, and from that to an APIService or a Webhook.
	Serves
	// Becomes leads from a Machine to its Node.
	Becomes
)

// Topology is what the bundle says of how its parts belong together. The kind of a Reference is matched in any case.
// A systemd unit has the kind "Unit" and its host as namespace.
type Topology struct {
	// forward and backward are by keyOf.
	forward, backward map[Reference][]edge
	// named holds what a word of an error can stand for.
	named map[string][]*Reference
}

type edge struct {
	by Relation
	to *Reference
}

func keyOf(thing Reference) Reference {
	switch thing.Kind { // nearly all keys, for which ToLower would allocate
	case "Pod":
		thing.Kind = "pod"
	case "Node":
		thing.Kind = "node"
	default:
		thing.Kind = strings.ToLower(thing.Kind)
	}
	return thing
}

func along(edges []edge, by Relation) (things []Reference) {
	for _, e := range edges {
		if e.by == by {
			things = append(things, *e.to)
		}
	}
	return things
}

// Topology returns the bundle's topology.
func (b *Bundle) Topology() *Topology { return b.topology() }

// Reference returns the name by which events and the topology know the object.
func (o *Object) Reference() Reference { return Reference{o.Kind.Name, o.Namespace, o.Name} }

// Follow returns all that the relations lead to, in any number of steps, nearest first.
func (t *Topology) Follow(from Reference, by ...Relation) []Reference {
	return walk(from, by, t.next)
}

// Back is Follow against the direction of the relations, as from a Node to its pods.
func (t *Topology) Back(to Reference, by ...Relation) []Reference {
	return walk(to, by, func(key Reference, by Relation) []Reference { return along(t.backward[key], by) })
}

// next also knows what a name alone says, since the bundle may lack the object.
func (t *Topology) next(from Reference, by Relation) []Reference {
	switch {
	case from.Kind == "unit" && by == RunsOn:
		return []Reference{nodeNamed(from.Namespace)}
	case from.Kind != "unit" && by == In && from.Namespace != "":
		return []Reference{{KindNamespace.Name, "", from.Namespace}}
	}
	return along(t.forward[from], by)
}

func walk(start Reference, by []Relation, next func(Reference, Relation) []Reference) []Reference {
	reached, seen := []Reference{start}, map[Reference]bool{start: true}
	for i := 0; i < len(reached); i++ {
		for _, relation := range by {
			for _, to := range next(keyOf(reached[i]), relation) {
				if !seen[to] {
					reached, seen[to] = append(reached, to), true
				}
			}
		}
	}
	return reached[1:]
}

// NamedIn returns the hosts, machines, pods, workloads and Services that text names by a whole name or address.
// A workload counts only with its namespace, as in "shop/web", since its name alone is often an ordinary word.
func (t *Topology) NamedIn(text string) []Reference {
	named := slices.Clone(t.named[text]) // an IPv6 address is no single word
	for path := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '/' && !isNameRune(r) }) {
		before := ""
		for word := range strings.SplitSeq(path, "/") {
			word = strings.TrimSuffix(strings.Trim(word, "."), ".cluster.local")
			named = append(append(named, t.named[word]...), t.named[before+"/"+word]...)
			before = word
		}
	}
	var found []Reference
	for _, thing := range named {
		found = append(found, *thing)
	}
	slices.SortFunc(found, func(a, b Reference) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return slices.Compact(found)
}

func isNameRune(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '.' || r == '-'
}

func nodeNamed(name string) Reference { return Reference{KindNode.Name, "", name} }
