// Package peers finds what the failing members of a set share and none of the working ones has.
package peers

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Member is a pod, with its host if that is known, or a host alone.
type Member struct {
	Pod  *bundle.Pod
	Host *bundle.Host
}

// Difference is one aspect in which the failing differ from the working.
type Difference struct {
	Aspect *Aspect
	// Fields have the failing members' value as New, and as Old that of the working ones if they agree.
	Fields   []bundle.Field
	Evidence []bundle.Evidence
	// Failing and Working count the members for which the bundle shows the aspect.
	Failing, Working int
	// Example is one of the failing members.
	Example Member
}

// Strength weighs the aspect by how seldom chance would split so many members this way.
func (d Difference) Strength() float64 { return d.Aspect.weight * (1 - 1/splits(d.Failing, d.Working)) }

// splits counts the ways to choose the failing among all, up to more than matters.
func splits(failing, working int) float64 {
	ways := 1.0
	for i := 1; i <= min(failing, working) && ways < 1e9; i++ {
		ways = ways * float64(max(failing, working)+i) / float64(i)
	}
	return ways
}

// Compare holds the traits of one member at a time, so its work grows with their number and its memory does not.
func Compare(b *bundle.Bundle, failing, working []Member, known Symptoms) []Difference {
	var found []Difference
	failingHosts, workingHosts := hostsOf(failing), hostsOf(working)
	alike := ofSamePool(failingHosts, workingHosts)
	for _, aspect := range Aspects() {
		d := Difference{Aspect: aspect}
		switch {
		case aspect.OfPods:
			d.compare(b, failing, working)
		case aspect.byPool:
			d.compare(b, failingHosts, alike)
		default:
			d.compare(b, failingHosts, workingHosts)
		}
		if d.Fields = slices.DeleteFunc(d.Fields, known.restates); len(d.Fields) > 0 {
			found = append(found, d)
		}
	}
	if len(failing) > 0 && failing[0].Pod != nil {
		found = append(found, compareLogs(containerLines(), known.PodLogs, failing, working, known)...)
	}
	return append(found, compareLogs(journalLines(), journalsOf, failingHosts, alike, known)...)
}

// hostsOf counts each host once, however many of the pods it runs.
func hostsOf(members []Member) []Member {
	var hosts []Member
	seen := map[*bundle.Host]bool{nil: true}
	for _, m := range members {
		if !seen[m.Host] {
			hosts, seen[m.Host] = append(hosts, Member{Host: m.Host}), true
		}
	}
	return hosts
}

func ofSamePool(failing, working []Member) []Member {
	pools := map[string]bool{}
	for _, m := range failing {
		pools[PoolOf(m.Host)] = true
	}
	return sift.Where(working, func(m Member) bool { return pools[PoolOf(m.Host)] })
}

// tally follows one trait through the members. An empty value means that a member lacks it.
type tally struct {
	failing, working Trait
	// varies means that the working members differ among themselves, as they do in names and addresses.
	varies bool
}

func (d *Difference) compare(b *bundle.Bundle, failing, working []Member) {
	first, example := d.Aspect.firstKnown(b, failing)
	usual, _ := d.Aspect.firstKnown(b, working)
	if first == nil || usual == nil {
		return
	}
	tallies := map[string]*tally{}
	for _, traits := range []Traits{first, usual} {
		for name := range traits {
			tallies[name] = &tally{failing: first[name], working: usual[name]}
		}
	}
	count := func(members []Member, drop func(t *tally, value string) bool) (known int) {
		for i := 0; i < len(members) && len(tallies) > 0; i++ {
			if traits := d.Aspect.Traits(b, members[i]); traits != nil {
				known++
				maps.DeleteFunc(tallies, func(name string, t *tally) bool { return drop(t, traits[name].Value) })
			}
		}
		return known
	}
	d.Example = example
	d.Failing = count(failing, func(t *tally, value string) bool { return value != t.failing.Value })
	d.Working = count(working, func(t *tally, value string) bool {
		t.varies = t.varies || value != t.working.Value
		return value == t.failing.Value
	})
	for _, name := range slices.Sorted(maps.Keys(tallies)) {
		if t := tallies[name]; d.telling(t) {
			field := bundle.Field{Name: Plain(name), New: t.failing.Value, OldUnknown: t.varies}
			if !t.varies {
				field.Old = t.working.Value
			}
			d.Fields, d.Evidence = append(d.Fields, field), append(d.Evidence, t.failing.Evidence, t.working.Evidence)
		}
	}
}

// telling sets aside what chance explains. One member is always somewhere, and has some value of what differs everywhere.
func (d *Difference) telling(t *tally) bool {
	const beyondChance = 6
	both := t.failing.Value != "" && t.working.Value != ""
	switch a := d.Aspect; {
	case a.NeedsBoth && !both:
		return false
	case a.Name == Revision:
		return true
	case a.Place, t.varies:
		return t.failing.Value != "" && d.Failing > 1 && splits(d.Failing, d.Working) >= beyondChance
	case d.Failing == 1 && d.Working == 1: // nothing shows what is usual
		return !a.loose && (!t.failing.ofItsOwn || !both)
	}
	return true
}

// Group is equal for pods that are meant to be alike: those of one workload, and a static pod on each of its hosts.
func Group(pod *bundle.Pod) bundle.Reference {
	if owner := pod.Workload(); owner.Name != "" {
		return bundle.Reference{Kind: owner.Kind, Namespace: pod.Namespace, Name: owner.Name}
	}
	return bundle.Reference{Kind: bundle.KindPod.Name, Namespace: pod.Namespace, Name: strings.TrimSuffix(pod.Name, "-"+pod.Spec.NodeName)}
}

var renderedPool = sift.Finder(`^rendered-(.+)-[0-9a-f]+$`)

// PoolOf returns a host's MachineConfigPool, else its role.
func PoolOf(h *bundle.Host) string {
	if h.Node == nil {
		return string(h.Role)
	}
	return cmp.Or(renderedPool(h.Node.Annotations[currentConfig]), string(h.Role))
}
