package lint

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// mostCauses bounds the causes that are taken for one need, so that the work grows with the findings and not with their pairs.
const mostCauses = 16

// link joins causes to symptoms: a finding explains another when it breaks what the other lacks, unless the other is provably older.
func link(ctx context.Context, nodes []*node, b *bundle.Bundle) error {
	slices.SortStableFunc(nodes, compareStanding)
	l := &linker{world: &world{b, map[string]errtext.Reading{}}, broken: map[Need][]breakage{}}
	for i, n := range nodes {
		if n.standing = i; !n.onlyAsSymptom && (n.Severity != Info || n.Course == Planned) {
			l.index(n)
		}
	}
	problems := sift.Where(nodes, func(n *node) bool { return n.Severity != Info })
	edges, err := l.declaredEdges(ctx, problems)
	for _, symptom := range problems {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		edges = append(edges, l.edgesTo(symptom)...)
	}
	faults := sift.Where(edges, func(e edge) bool { return e.cause.Course != Planned })
	connect(sift.Where(faults, func(e edge) bool { return !e.assumed }))
	// What an error states wins over what the platform's order suggests.
	connect(sift.Where(faults, func(e edge) bool { return e.assumed && len(e.symptom.causes) == 0 && !e.symptom.onlyAsSymptom }))
	// What is too recent to judge gets no cause, but may be expected.
	recent := sift.Where(nodes, func(n *node) bool { return n.Course == TooRecent })
	for _, symptom := range recent {
		edges = append(edges, l.edgesTo(symptom)...)
	}
	l.excuse(slices.Concat(problems, recent), sift.Where(edges, func(e edge) bool { return e.cause.Course == Planned }))
	prune(problems)
	return ctx.Err()
}

type linker struct {
	*world
	// broken lists the findings that break each need, the likeliest cause first.
	broken map[Need][]breakage
	// files holds the logs by path.
	files map[string][]*bundle.Log
}

// breakage is a need as its finding states it, which may be that of a part of what is looked up.
type breakage struct {
	by *node
	Need
}

// whichever stands in the index for a lack that takes a fault of any provider, or for any user.
const whichever Subject = "*"

func (l *linker) index(n *node) {
	for _, need := range distinct(slices.Concat(n.Breaks, l.implied(n), l.accounts(n)), func(need Need) Need { return need }) {
		providers := []Subject{need.Of}
		if need.Of != "" && need.Capability != account {
			providers = l.wholes(need.Of)
		}
		for _, of := range append(providers, whichever) {
			for _, from := range []Subject{need.From, whichever} {
				key := Need{need.Capability, of, from}
				// One entry is enough for a finding, and that of the whole says more than a part's.
				if known := l.broken[key]; len(known) == 0 || known[len(known)-1].by != n {
					l.broken[key] = append(known, breakage{n, need})
				} else if need.Of == of {
					known[len(known)-1].Need = need
				}
			}
		}
	}
}

// accounts returns the logs that a finding makes sense of. A journal's file holds many, so there the unit or the line must agree.
func (l *linker) accounts(n *node) []Need {
	if l.files == nil {
		l.files = map[string][]*bundle.Log{}
		for _, log := range l.Logs {
			l.files[log.Path] = append(l.files[log.Path], log)
		}
	}
	var needs []Need
	for _, e := range n.Evidence {
		for _, log := range l.files[e.Path] {
			cited := slices.ContainsFunc(log.Tail, func(line bundle.Evidence) bool { return line.Line == e.Line })
			named := log.Host != nil && slices.Contains(n.Subjects, Unit(log.Host.Name, log.Unit))
			if len(l.files[e.Path]) == 1 || cited || named {
				needs = append(needs, Need{Capability: account, Of: logSubject(log)})
			}
		}
	}
	return needs
}

// breakersOf returns the lists of findings that break what covers a need.
func (l *linker) breakersOf(need Need) [][]breakage {
	providers, users := []Subject{whichever}, []Subject{whichever}
	if need.Of != "" {
		providers = []Subject{need.Of, ""}
	}
	if need.From != "" {
		users = append(l.surroundings(need.From), "")
	}
	var lists [][]breakage
	for _, of := range providers {
		for _, from := range users {
			lists = append(lists, l.broken[Need{need.Capability, of, from}])
		}
	}
	return lists
}

func (l *linker) edgesTo(symptom *node) []edge {
	var edges []edge
	taken := map[*node]bool{}
	for _, lacking := range l.lacks(symptom) {
		for _, list := range l.breakersOf(lacking.Need) {
			room := mostCauses
			for _, broken := range list {
				if e := (edge{broken.by, symptom, lacking, broken.Need}); !taken[e.cause] && l.holds(e) {
					edges, taken[e.cause] = append(edges, e), true
					room--
				}
				if room == 0 {
					break
				}
			}
		}
	}
	return edges
}

// lacks returns what a finding says that it lacks, then what its errors say, then what is assumed.
func (l *linker) lacks(n *node) []lack {
	untyped := len(n.Breaks)+len(n.Lacks)+len(n.complaints) == 0
	if untyped || n.check.General && len(n.complaints) == 0 {
		n.complaints = n.observed
	}
	// Checks of these areas have always been explained by a fault of their pod or host.
	if area, _, _ := strings.Cut(n.Check, "/"); untyped && (area == "workload" || area == "operator") {
		for _, subject := range n.Subjects {
			n.Awaits(subject)
			n.Quotes(subject, "")
		}
		n.deeperOnly = true
	}
	var lacks []lack
	for _, need := range n.Lacks {
		lacks = append(lacks, lack{Need: need, subject: cmp.Or(need.From, need.Of)})
	}
	n.own, n.silent = map[Subject]bool{}, true
	for _, c := range n.complaints {
		n.own[c.subject], n.silent = l.read(c.text).Own, n.silent && c.text == ""
		lacks = append(lacks, l.lacksOf(c)...)
	}
	for _, k := range lacks {
		for _, host := range l.hostsBehind(k.Of) {
			lacks = append(lacks, lack{Need{Running, host, k.From}, k.subject, k.assumed})
		}
	}
	// The first lack that a cause covers is the link's reason, and that both are about one thing says least.
	slices.SortStableFunc(lacks, func(a, b lack) int {
		return cmp.Or(trueFirst(!a.assumed, !b.assumed), trueFirst(a.Of != a.subject, b.Of != b.subject))
	})
	return distinct(lacks, func(k lack) lack { return k })
}

// holds reports whether a cause that breaks the need can be why the symptom lacks it.
func (l *linker) holds(e edge) bool {
	cause, symptom := e.cause, e.symptom
	switch {
	case cause == symptom, e.olderThanCause():
		return false
	case e.assumed:
		return cause.Severity == Error || cause.Course == Planned
	case e.Capability == account:
		return cause.check != symptom.check
	case e.broken.Of != e.Of && e.broken.Of != "":
		// A part does not explain an error in the whole's own settings.
		return !symptom.own[e.Of] && !l.getsBy(e.Of, e.broken.Of)
	case symptom.deeperOnly || symptom.breaks(e.Need):
		return l.knowsMore(cause, symptom)
	}
	return true
}

// knowsMore orders two findings that say the same thing is broken.
func (l *linker) knowsMore(cause, symptom *node) bool {
	if cause.check == symptom.check {
		// Of a pod's containers, the one that says why it exits takes the silent ones with it.
		return symptom.silent && slices.ContainsFunc(cause.complaints, func(c complaint) bool { return c.text != "" })
	}
	return !cause.check.General || symptom.check.General && cause.check.Layer <= symptom.check.Layer
}
