package report

import (
	"cmp"
	"slices"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
)

// group is findings that differ only in their subjects and stand at the same place. The first speaks for all.
type group struct {
	*lint.Finding
	// Alike are the others.
	Alike []*lint.Finding
	// Symptoms are those of all its findings.
	Symptoms []*group
	// Beneath counts the findings that it explains, at any depth, and Depth the causes above it.
	Beneath, Depth int
	// grave is true if it or anything beneath it is an error.
	grave bool
	// gists are kept by their length, since a text is laid out many times before it fits.
	gists map[int]string
}

// outline is the findings of a report in groups, each list in rank order. Text, Markdown and HTML are all written from it.
type outline struct {
	*lint.Report
	// Problems are the roots, and Notes the findings that are no problem.
	Problems, Notes []*group
	Hindrances      []hindered

	// uncaused are the findings that stand beneath none.
	uncaused []*lint.Finding
	symptoms map[*lint.Finding][]*lint.Finding
	apart    bool
}

// newOutline gives each finding a group of its own if apart is set.
func newOutline(r *lint.Report, apart bool) *outline {
	o := &outline{Report: r, symptoms: map[*lint.Finding][]*lint.Finding{}, apart: apart}
	var notes []*lint.Finding
	// A cause comes before its symptoms. Looking only back keeps a report that was read from a file free of cycles.
	earlier := map[string]*lint.Finding{}
	for i := range r.Findings {
		f := &r.Findings[i]
		if len(f.CausedBy) > 0 && earlier[f.CausedBy[0]] != nil {
			cause := earlier[f.CausedBy[0]]
			o.symptoms[cause] = append(o.symptoms[cause], f)
		} else {
			o.uncaused = append(o.uncaused, f)
		}
		if earlier[f.ID] = f; f.Severity == lint.Info {
			notes = append(notes, f)
		}
	}
	o.Problems, o.Notes, o.Hindrances = o.groups(r.Roots(), 0), o.groups(notes, 0), o.hindrances()
	return o
}

func (o *outline) groups(siblings []*lint.Finding, depth int) (groups []*group) {
	type fault struct {
		first     string
		severity  lint.Severity
		hindrance lint.Hindrance
		alone     *lint.Finding
	}
	for _, alike := range sift.Group(siblings, func(f *lint.Finding) fault {
		if o.apart || f.ID == "" {
			return fault{alone: f}
		}
		return fault{cmp.Or(f.SameAs, f.ID), f.Severity, f.Hindrance, nil}
	}) {
		g := &group{Finding: alike[0], Alike: alike[1:], Depth: depth, grave: alike[0].Severity == lint.Error, gists: map[int]string{}}
		var symptoms []*lint.Finding
		for _, f := range alike {
			symptoms = append(symptoms, o.symptoms[f]...)
		}
		g.Symptoms = o.groups(symptoms, depth+1)
		for _, s := range g.Symptoms {
			g.Beneath, g.grave = g.Beneath+s.Size()+s.Beneath, g.grave || s.grave
		}
		groups = append(groups, g)
	}
	return groups
}

// Size counts its findings.
func (g *group) Size() int { return 1 + len(g.Alike) }

func (g *group) findings() []*lint.Finding { return append([]*lint.Finding{g.Finding}, g.Alike...) }

// Leads returns the first suspects of all its findings. Each names its own subject.
func (g *group) Leads() []lint.Suspect {
	const most = 3
	leads := slices.Clone(g.Suspects)
	for _, f := range g.Alike {
		for _, s := range f.Suspects {
			if len(leads) < most && !slices.ContainsFunc(leads, func(known lint.Suspect) bool { return known.Kind == s.Kind && known.Subject == s.Subject }) {
				leads = append(leads, s)
			}
		}
	}
	return leads
}

// kind is what groups have in common whose causes are of one sort, though not the same.
type kind struct{ check, variant string }

func (g *group) kind() kind { return kind{g.Check, g.Variant} }

// pick parts groups into at most n to show and the rest, and keeps their order. Every kind gets
// a turn before any gets a second, so that hundreds of one cannot crowd out the only one of another.
func pick(groups []*group, n int) (shown, rest []*group) {
	if len(groups) <= n {
		return groups, nil
	}
	turns, seen := make([]int, len(groups)), map[kind]int{}
	for i, g := range groups {
		turns[i] = seen[g.kind()]*len(groups) + i
		seen[g.kind()]++
	}
	tooLate := slices.Sorted(slices.Values(turns))[n]
	for i, g := range groups {
		if turns[i] < tooLate {
			shown = append(shown, g)
		} else {
			rest = append(rest, g)
		}
	}
	return shown, rest
}

// pickSymptoms is pick for all that stands beneath a group. After the first of each kind, errors go before warnings.
// Each that is shown follows its cause.
func pickSymptoms(root *group, n int) (shown, rest []*group) {
	var all []*group
	causes, turns, seen := map[*group]*group{}, map[*group]int{}, map[kind]int{}
	walk(root.Symptoms, func(g *group) {
		all, turns[g] = append(all, g), seen[g.kind()]
		if seen[g.kind()]++; turns[g] > 0 && g.Severity != lint.Error {
			turns[g] += root.Beneath
		}
		for _, symptom := range g.Symptoms {
			causes[symptom] = g
		}
	})
	chosen := map[*group]bool{}
	for _, g := range slices.SortedStableFunc(slices.Values(all), func(a, b *group) int { return turns[a] - turns[b] }) {
		var path []*group
		for ; g != nil && !chosen[g]; g = causes[g] {
			path = append(path, g)
		}
		if len(chosen)+len(path) <= n {
			for _, step := range path {
				chosen[step] = true
			}
		}
	}
	return sift.Where(all, func(g *group) bool { return chosen[g] }), sift.Where(all, func(g *group) bool { return !chosen[g] })
}

// walk visits each group, and then its symptoms.
func walk(groups []*group, visit func(*group)) {
	for _, g := range groups {
		visit(g)
		walk(g.Symptoms, visit)
	}
}

func countFindings(groups []*group) (n int) {
	for _, g := range groups {
		n += g.Size()
	}
	return n
}

// selection is what a short report shows of a list of roots.
type selection struct {
	// InFull get their evidence and steps, InBrief a sentence, and the Rest only a count.
	InFull, InBrief, Rest []*group
}

// choose gives errors and warnings room of their own, so that neither can hide the other.
func choose(groups []*group, room room) selection {
	full, brief := map[*group]bool{}, map[*group]bool{}
	take := func(into map[*group]bool, grave bool, n, ofAKind int) {
		seen := map[kind]int{}
		picked, _ := pick(sift.Where(groups, func(g *group) bool {
			if g.grave != grave || full[g] {
				return false
			}
			seen[g.kind()]++
			return seen[g.kind()] <= ofAKind
		}), n)
		for _, g := range picked {
			into[g] = true
		}
	}
	take(full, true, room.inFull, room.fullOfAKind)
	take(full, false, room.inFull-len(full), room.fullOfAKind)
	take(brief, true, room.errors, room.briefOfAKind)
	take(brief, false, room.warnings, room.briefOfAKind)
	return selection{
		InFull:  sift.Where(groups, func(g *group) bool { return full[g] }),
		InBrief: sift.Where(groups, func(g *group) bool { return brief[g] }),
		Rest:    sift.Where(groups, func(g *group) bool { return !full[g] && !brief[g] }),
	}
}
