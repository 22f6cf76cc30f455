// Package pods holds what the checks of workloads, Services and storage share: which pods are
// held up and by what words, and whether a pod may run on a node.
package pods

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const (
	// Patience covers a slow pull, a volume that moves between nodes, and a drain.
	Patience = 10 * time.Minute
	// Moment is the patience for what only a rollout's last step could still cure.
	Moment = 30 * time.Second
	// Captures are those that Match and Report give.
	Captures = "pods owner "
)

// Severity is an error for the cluster's own workloads. Catalog pods are
// optional, and fail in every cluster that cannot reach their registry.
func Severity(namespace string) lint.Severity {
	if bundle.IsPlatform(namespace) && namespace != "openshift-marketplace" {
		return lint.Error
	}
	return lint.Warning
}

// Live reports whether the pod is meant to be running. The pods of a collection come and go while it looks.
func Live(pod *bundle.Pod) bool {
	ofCollection := strings.HasPrefix(pod.Namespace, "openshift-must-gather") || strings.HasPrefix(pod.Namespace, "openshift-debug")
	gone := pod.Finished() || !pod.Deleted.IsZero()
	return !pod.Rendered && !gone && !ofCollection
}

// In returns the pods of a namespace.
func In(b *bundle.Bundle, namespace string) []*bundle.Pod {
	return within(b.Pods(), namespace, func(pod *bundle.Pod) string { return pod.Namespace })
}

// Objects returns those of a kind in a namespace.
func Objects[T any](b *bundle.Bundle, kind bundle.Kind, namespace string) []bundle.Typed[T] {
	return within(bundle.All[T](b, kind), namespace, func(o bundle.Typed[T]) string { return o.Namespace })
}

// Names returns the names of a kind's objects in a namespace.
func Names(b *bundle.Bundle, kind bundle.Kind, namespace string) (names []string) {
	for _, o := range within(b.Objects(kind), namespace, func(o *bundle.Object) string { return o.Namespace }) {
		names = append(names, o.Name)
	}
	return names
}

func within[T any](sorted []T, namespace string, of func(T) string) []T {
	from := func(bound string) int {
		i, _ := slices.BinarySearchFunc(sorted, bound, func(item T, bound string) int { return strings.Compare(of(item), bound) })
		return i
	}
	return slices.Clip(sorted[from(namespace):from(namespace+"\x00")])
}

// NodeIsDown reports whether a node is known not to be ready.
func NodeIsDown(b *bundle.Bundle, name string) bool {
	host := b.Host(name)
	return host != nil && host.Node != nil && host.Node.Condition("Ready").Bad()
}

// Judge weighs a fault in a namespace. What the platform's own pods wait for is made by operators, which take their time.
func Judge(b *bundle.Bundle, namespace string, host *bundle.Host, since time.Time, patience time.Duration) bundle.Standing {
	if !bundle.IsPlatform(namespace) {
		return b.JudgeState(host, since, patience)
	}
	if b.Change.Kind == bundle.Install && b.Change.Moving {
		return bundle.Planned
	}
	return b.JudgeState(host, since, max(patience, Patience))
}

// Match starts a match on a pod, which the bundle may know only by name.
func Match(b *bundle.Bundle, namespace, name string, since time.Time, evidence bundle.Evidence) finder.Match {
	owner := bundle.Owner{Kind: bundle.KindPod.Name, Name: name}
	if pod := b.Pod(namespace, name); pod != nil {
		owner = cmp.Or(pod.Workload(), owner)
	}
	return finder.Match{
		Signal:   finder.Since(b, bundle.Origin{Namespace: namespace, Pod: name}, since),
		Severity: Severity(namespace), Evidence: []bundle.Evidence{evidence},
		Captures: finder.Captures{"owner": strings.ToLower(owner.Kind) + "/" + owner.Name},
	}
}

// Report makes one finding of the matches, in which the capture pods names the first pod and counts the others.
func Report(report finder.Report, matches []finder.Match) {
	all := sift.Group(matches, func(m finder.Match) string { return m.Signal.Namespace + "/" + m.Signal.Pod })
	for _, m := range matches {
		if m.Captures["pods"] = "pod " + m.Signal.Namespace + "/" + m.Signal.Pod; len(all) > 1 {
			m.Captures["pods"] += " (and " + phrase.Count(len(all)-1, "other") + ")"
		}
	}
	report(matches...)
}

// ReportPer makes a finding of the matches that count, for each namespace and each value of the captures.
func ReportPer(report finder.Report, matches []finder.Match, captures ...string) {
	matches = sift.Where(matches, func(m finder.Match) bool { return m.Standing.Counts() })
	for _, group := range sift.Group(matches, func(m finder.Match) string {
		key := m.Signal.Namespace
		for _, name := range captures {
			key += "\x00" + m.Captures[name]
		}
		return key
	}) {
		Report(report, group)
	}
}

// Nearest returns the candidate that a name was probably meant to be, or "": a slip away from it, or the same with a prefix or suffix.
func Nearest(name string, candidates []string) string {
	plain := func(text string) string {
		return strings.NewReplacer("_", "-", ".", "-").Replace(strings.ToLower(text))
	}
	// Names that differ only in their last number are siblings.
	stem := func(text string) string { return strings.TrimRight(text, "0123456789") }
	candidates = sift.Where(candidates, func(candidate string) bool {
		return candidate != name && (stem(candidate) != stem(name) || !strings.HasSuffix(stem(name), "-"))
	})
	best, least := "", 1+min(3, (len(name)+3)/6)
	for _, candidate := range candidates {
		if cost := sift.EditDistance(plain(name), plain(candidate)); cost < least {
			best, least = candidate, cost
		}
	}
	extends := func(long, short string) bool { return strings.Contains("-"+plain(long)+"-", "-"+plain(short)+"-") }
	if related := sift.Where(candidates, func(c string) bool { return extends(c, name) || extends(name, c) }); best == "" && len(related) == 1 {
		return related[0]
	}
	return best
}
