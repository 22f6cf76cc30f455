package lint

import (
	"cmp"
	"slices"
)

// node is a finding in the graph of causes.
type node struct {
	Finding
	check *Check
	// standing is its place before any is linked.
	standing int
	causes   []edge
	symptoms []*node

	// own holds the subjects whose error is in their own settings, and silent means that none gives any.
	own    map[Subject]bool
	silent bool
	// deeperOnly treats all that it lacks as if it broke that too.
	deeperOnly bool
	broken     map[Need]bool
	onsets     *onsets
}

// breaks reports whether the finding breaks the need, whoever uses it.
func (n *node) breaks(need Need) bool {
	if n.broken == nil {
		n.broken = map[Need]bool{}
		for _, broken := range n.Breaks {
			n.broken[Need{Capability: broken.Capability, Of: broken.Of}] = true
		}
	}
	return n.broken[Need{Capability: need.Capability, Of: need.Of}]
}

// edge says that cause breaks what covers the symptom's lack. One that a check declares has no needs.
type edge struct {
	cause, symptom *node
	lack
	broken Need
}

// connect adds the edges that close no circle. The likelier cause chooses first, which settles two
// findings that could each explain the other. Of two that stand equal, neither explains the other.
func connect(edges []edge) {
	slices.SortStableFunc(edges, func(a, b edge) int {
		return cmp.Or(a.cause.standing-b.cause.standing, a.symptom.standing-b.symptom.standing)
	})
	proposed := map[[2]*node]bool{}
	for _, e := range edges {
		proposed[[2]*node{e.cause, e.symptom}] = true
	}
	for _, e := range edges {
		tied := proposed[[2]*node{e.symptom, e.cause}] && compareStanding(e.cause, e.symptom) == 0
		known := slices.ContainsFunc(e.symptom.causes, func(other edge) bool { return other.cause == e.cause })
		if !tied && !known && !e.cause.ancestors()[e.symptom] {
			e.symptom.causes = append(e.symptom.causes, e)
		}
	}
}

func (n *node) ancestors() map[*node]bool {
	seen := map[*node]bool{}
	for unvisited := []*node{n}; len(unvisited) > 0; unvisited = unvisited[1:] {
		for _, e := range unvisited[0].causes {
			if !seen[e.cause] {
				seen[e.cause], unvisited = true, append(unvisited, e.cause)
			}
		}
	}
	return seen
}

// prune keeps one way from each cause to each symptom. Where A explains B and C, and B is stated to explain C too, the
// chain says more than the shortcut. Where that is only assumed, B and C stay siblings beneath A.
func prune(nodes []*node) {
	above := make(map[*node]map[*node]bool, len(nodes))
	for _, n := range nodes {
		above[n] = n.ancestors()
	}
	for _, n := range nodes {
		all := slices.Clone(n.causes)
		n.causes = slices.DeleteFunc(n.causes, func(e edge) bool {
			return slices.ContainsFunc(all, func(other edge) bool {
				if e.assumed {
					return above[e.cause][other.cause]
				}
				return above[other.cause][e.cause]
			})
		})
		for _, e := range n.causes {
			e.cause.symptoms = append(e.cause.symptoms, n)
		}
	}
}
