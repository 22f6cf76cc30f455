package lint

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// compareStanding orders findings by what they are, before any is linked. No name or wording plays
// a part: those that stand equal keep the order in which their check reported them.
func compareStanding(a, b *node) int {
	return cmp.Or(
		trueFirst(!a.check.General, !b.check.General),
		cmp.Compare(a.check.Layer, b.check.Layer),
		trueFirst(a.Confidence == Confirmed, b.Confidence == Confirmed),
		b.Severity.weight()-a.Severity.weight(),
		trueFirst(!a.onsets.first.At.IsZero(), !b.onsets.first.At.IsZero()),
		a.onsets.first.At.Compare(b.onsets.first.At),
		cmp.Compare(a.Check, b.Check),
	)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// weight is what a finding amounts to together with its symptoms.
type weight struct {
	gravest  int
	symptoms int
}

// gravity puts an application that is down between the cluster's errors and any warning.
func (n *node) gravity() int {
	if n.Severity == Error && n.ofApplication {
		return 2*Error.weight() - 1
	}
	return 2 * n.Severity.weight()
}

func weigh(nodes []*node) map[*node]weight {
	weights := map[*node]weight{}
	for _, n := range nodes {
		weights[n] = weight{gravest: n.gravity()}
	}
	for _, n := range nodes {
		for cause := range n.ancestors() {
			weights[cause] = weight{max(weights[cause].gravest, n.gravity()), weights[cause].symptoms + 1}
		}
	}
	return weights
}

// rank returns the findings in report order and gives them their ids.
func rank(nodes []*node) []Finding {
	nodes = sift.Where(nodes, func(n *node) bool { return !n.onlyAsSymptom || len(n.causes) > 0 })
	weights := weigh(nodes)
	byRank := func(a, b *node) int {
		wa, wb := weights[a], weights[b]
		return cmp.Or(
			wb.gravest-wa.gravest,
			trueFirst(!a.check.General, !b.check.General),
			// A guess that explains nothing yields to any other.
			trueFirst(a.Confidence == Confirmed || wa.symptoms > 0, b.Confidence == Confirmed || wb.symptoms > 0),
			cmp.Compare(a.check.Layer, b.check.Layer),
			wb.symptoms-wa.symptoms,
			a.standing-b.standing,
		)
	}
	var ordered []*node
	var place func(siblings []*node, beneath *node)
	place = func(siblings []*node, beneath *node) {
		for _, n := range slices.SortedFunc(slices.Values(siblings), byRank) {
			if n.ID != "" {
				continue
			}
			ordered = append(ordered, n)
			n.ID = "F" + strconv.Itoa(len(ordered))
			if i := slices.IndexFunc(n.causes, func(e edge) bool { return e.cause == beneath }); i > 0 {
				n.causes[0], n.causes[i] = n.causes[i], n.causes[0]
			}
			place(n.symptoms, n)
		}
	}
	place(sift.Where(nodes, func(n *node) bool { return len(n.causes) == 0 }), nil)
	findings := make([]Finding, len(ordered))
	for i, n := range ordered {
		findings[i] = n.explained()
	}
	return findings
}

// explained returns the finding with its causes, and without what served only to find them.
func (n *node) explained() Finding {
	f := n.Finding
	for _, e := range n.causes {
		f.CausedBy, f.Links = append(f.CausedBy, e.cause.ID), append(f.Links, e.link())
	}
	stated := slices.ContainsFunc(n.causes, func(e edge) bool { return !e.assumed })
	if observed, _, found := strings.Cut(f.Summary, CauseUnknown); found && observed != "" && stated {
		f.Summary = strings.TrimRight(observed, ":;, ")
	}
	f.Breaks, f.Lacks, f.Onsets, f.complaints, f.observed = nil, nil, nil, nil, nil
	return f
}
