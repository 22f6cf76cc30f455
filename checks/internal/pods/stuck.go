package pods

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// Stuck is a pod that has not started, with one thing that the scheduler or the kubelet says about that.
type Stuck struct {
	// Pod is nil where the bundle has only its events.
	Pod             *bundle.Pod
	Namespace, Name string
	// Node is empty where it has none, or that is not known.
	Node  string
	Since time.Time
	Said  bundle.Evidence
	// Captures are the named groups of the expression that found it.
	Captures finder.Captures
}

// Needs is what Saying reads.
func Needs() []lint.Input {
	return []lint.Input{lint.NeedObjects(bundle.KindPod), lint.NeedObjects(bundle.KindEvent)}
}

// Saying returns the pods that are held up now by words that fit the expression, however briefly. Each comes once, with its latest such words.
func Saying(b *bundle.Bundle, expression func() *sift.Regexp) (found []Stuck) {
	for _, held := range bundle.Derived(b, allHeldUp) {
		for _, held.Said = range held.words {
			held.Said.Text, _, _ = strings.Cut(held.Said.Text, " preemption: ")
			if held.Captures = Groups(expression(), held.Said.Text); held.Captures != nil {
				found = append(found, held.Stuck)
				break
			}
		}
	}
	return found
}

// heldUp is a pod with all that is said of why it waits.
type heldUp struct {
	Stuck
	words []bundle.Evidence
}

func allHeldUp(b *bundle.Bundle) (all []heldUp) {
	for _, pod := range b.Pods() {
		if !Live(pod) || pod.Ready() {
			continue
		}
		if obstacle, waits := b.Obstacle(pod.Namespace, pod.Name); waits {
			all = append(all, heldUp{Stuck{Pod: pod, Namespace: pod.Namespace, Name: pod.Name, Node: pod.Spec.NodeName, Since: obstacle.Since}, wordsOn(b, pod, obstacle)})
		}
	}
	for _, warnings := range Unanswered(b, bundle.KindPod, "Scheduled", "Started", "Pulled", "Killing") {
		last := warnings[0]
		all = append(all, heldUp{Stuck{Namespace: cmp.Or(last.About.Namespace, last.Namespace), Name: last.About.Name, Node: last.Host, Since: last.First}, evidenceOf(warnings)})
	}
	return all
}

// wordsOn adds to a pod's obstacle the errors of its other containers and volumes.
func wordsOn(b *bundle.Bundle, pod *bundle.Pod, obstacle bundle.Obstacle) []bundle.Evidence {
	said := []bundle.Evidence{obstacle.Evidence}
	for _, status := range pod.Statuses() {
		if waiting := status.State.Waiting; waiting != nil && waiting.Message != "" {
			said = append(said, pod.Cite(waiting.Message))
		}
	}
	if obstacle.Stage != bundle.Mounting && obstacle.Stage != "" {
		return said
	}
	// The kubelet tries each volume again about every two minutes, and reports only some of the attempts.
	warnings := b.Warnings(pod.Reference())
	return append(said, evidenceOf(sift.Where(warnings, func(e *bundle.Event) bool {
		return strings.Contains(e.Message, "olume") && e.Reason != "FailedScheduling" && warnings[0].Last.Sub(e.Last) < Patience
	}))...)
}

func evidenceOf(events []*bundle.Event) (all []bundle.Evidence) {
	for _, e := range events {
		all = append(all, e.Evidence())
	}
	return all
}

// Unanswered is for objects of which the bundle has only events. It returns the late warnings on each, the latest
// first, less those that an event with one of the reasons has followed.
func Unanswered(b *bundle.Bundle, kind bundle.Kind, reasons ...string) (found [][]*bundle.Event) {
	events := b.EventsWhere(func(e *bundle.Event) bool {
		namespace := cmp.Or(e.About.Namespace, e.Namespace)
		return e.About.Kind == kind.Name && b.Lately(e.Last) &&
			!b.Whole(kind, namespace) && b.Object(kind, namespace, e.About.Name) == nil && (!b.AllWell() || !bundle.IsPlatform(namespace))
	})
	for _, about := range sift.Group(events, func(e *bundle.Event) bundle.Reference { return e.About }) {
		warnings := sift.Where(about, func(e *bundle.Event) bool {
			return e.Type == "Warning" && !slices.ContainsFunc(about, func(later *bundle.Event) bool {
				// The kubelet says Pulled in each round of a container that it cannot create.
				sameRound := later.Reason == "Pulled" && !strings.Contains(e.Message, "pull") && e.Reason == "Failed"
				return slices.Contains(reasons, later.Reason) && later.Last.After(e.Last) && !sameRound
			})
		})
		if slices.SortStableFunc(warnings, func(x, y *bundle.Event) int { return y.Last.Compare(x.Last) }); len(warnings) > 0 {
			found = append(found, warnings)
		}
	}
	return found
}

// Groups returns the named groups that matched, or nil if the expression did not.
func Groups(expression *sift.Regexp, text string) finder.Captures {
	groups := expression.FindStringSubmatch(text)
	if groups == nil {
		return nil
	}
	captures := finder.Captures{}
	for i, name := range expression.SubexpNames() {
		if name != "" && groups[i] != "" {
			captures[name] = groups[i]
		}
	}
	return captures
}

// Match returns the pod as a match, which counts once the pod has outlasted patience.
func (s Stuck) Match(b *bundle.Bundle, patience time.Duration) finder.Match {
	m := Match(b, s.Namespace, s.Name, s.Since, s.Said)
	m.Text, m.Standing = s.Said.Text, Judge(b, s.Namespace, b.Host(s.Node), s.Since, patience)
	if m.Signal.Host = b.Host(s.Node); s.Pod == nil {
		m.Standing = min(m.Standing, bundle.Unproven)
	}
	for name, value := range s.Captures {
		m.Captures[name] = value
	}
	return m
}

// Claims returns the names of the claims that a pod, which may be nil, mounts.
func Claims(pod *bundle.Pod) (names []string) {
	for _, volume := range cmp.Or(pod, &bundle.Pod{}).Spec.Volumes {
		if claim := volume.PersistentVolumeClaim; claim != nil {
			names = append(names, claim.ClaimName)
		}
	}
	return names
}

// ClaimAt returns the claim that a container has mounted at or above a path, and where. With an empty path, it is the container's only claim.
func ClaimAt(pod *bundle.Pod, container, path string) (claim, mountPath string) {
	claims, deepest := 0, ""
	for _, mount := range Container(pod, container).VolumeMounts {
		name := ""
		for _, volume := range pod.Spec.Volumes {
			if volume.Name == mount.Name && volume.PersistentVolumeClaim != nil {
				name, claims = volume.PersistentVolumeClaim.ClaimName, claims+1
			}
		}
		holds := strings.HasPrefix(path+"/", strings.TrimSuffix(mount.MountPath, "/")+"/") && len(mount.MountPath) > len(deepest)
		if holds || path == "" && name != "" {
			claim, deepest = name, mount.MountPath
		}
	}
	if claim == "" || path == "" && claims > 1 {
		return "", ""
	}
	return claim, deepest
}

// PathIn returns the first absolute path in an error, or "".
var PathIn = sift.Finder(`(?:^|[\s"'(=‘])(/[\w.@+-][\w./@+-]*)`)
