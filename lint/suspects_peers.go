package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/internal/peers"
)

// peersOf returns a root's pods and the ready ones of their owners, else its hosts and the others that are well.
func (q *inquiry) peersOf(n *node, errors []string) (failing, working []peers.Member) {
	var pods []*bundle.Pod
	var hosts []*bundle.Host
	for _, subject := range n.Subjects {
		switch kind, namespace, name := subject.Split(); kind {
		case "pod":
			pods = append(pods, q.Pod(namespace, name))
		case "host":
			hosts = append(hosts, q.Host(name))
		case "unit":
			hosts = append(hosts, q.Host(namespace))
		case "deployment", "daemonset", "statefulset":
			for _, r := range q.Topology().Back(subject.reference(), bundle.OwnedBy) {
				if pod := q.Pod(r.Namespace, r.Name); pod != nil && !pod.Ready() && !pod.Finished() {
					pods = append(pods, pod)
				}
			}
		}
	}
	pods = sift.Where(distinct(pods, func(p *bundle.Pod) *bundle.Pod { return p }), func(p *bundle.Pod) bool { return p != nil })
	for _, pod := range pods {
		failing = append(failing, peers.Member{Pod: pod, Host: q.Host(pod.Spec.NodeName)})
	}
	for _, one := range distinct(pods, peers.Group) {
		for _, pod := range q.groups[peers.Group(one)] {
			if pod.Ready() && !q.troubled[Pod(pod.Namespace, pod.Name)] {
				working = append(working, peers.Member{Pod: pod, Host: q.Host(pod.Spec.NodeName)})
			}
		}
	}
	if len(failing) > 0 {
		return failing, working
	}
	if len(hosts) == 0 { // an operator says which nodes it has trouble with
		for _, r := range q.Topology().NamedIn(strings.Join(errors, "\n")) {
			if r.Kind == bundle.KindNode.Name {
				hosts = append(hosts, q.Host(r.Name))
			}
		}
	}
	return q.peerHosts(hosts)
}

func (q *inquiry) peerHosts(hosts []*bundle.Host) (failing, working []peers.Member) {
	fails := map[*bundle.Host]bool{}
	for _, host := range hosts {
		fails[host] = true
	}
	for _, host := range q.Hosts {
		switch {
		case host.Role == bundle.Bootstrap: // it has no peer
		case fails[host]:
			failing = append(failing, peers.Member{Host: host})
		case !q.troubled[Host(host.Name)] && (host.Node == nil || host.Node.Ready()):
			working = append(working, peers.Member{Host: host})
		}
	}
	return failing, working
}

// sharesRevision reports whether a pod works with the very revision that fails.
func (s *scene) sharesRevision() bool {
	revision := func(m peers.Member) (value string) {
		if m.Pod != nil {
			_, value = peers.RevisionOf(m.Pod)
		}
		return value
	}
	return len(s.failing) > 0 && slices.ContainsFunc(s.working, func(m peers.Member) bool { return revision(m) == revision(s.failing[0]) })
}

func (q *inquiry) addDifferences(leads []lead, s *scene, open bool) []lead {
	known := peers.Symptoms{Since: s.earliest, Quoted: slices.Clone(s.errors), PodLogs: func(m peers.Member) []*bundle.Log {
		return q.podLogs[Pod(m.Pod.Namespace, m.Pod.Name)]
	}}
	for _, e := range s.Evidence {
		known.Quoted = slices.Concat(known.Quoted, e.Before, e.After)
	}
	for _, subject := range s.Subjects[:min(len(s.Subjects), 100)] {
		if kind, _, name := subject.Split(); kind == "pod" || kind == "unit" {
			known.Names = append(known.Names, name)
		}
	}
	found := peers.Compare(q.Bundle, s.failing, s.working, known)
	if len(found) > 0 && found[0].Aspect.Name == peers.Revision {
		// All else in which two revisions' pods differ follows from that, or from where they happened to land.
		return q.addRevision(leads, s, found[0])
	}
	for _, d := range found {
		l := lead{describeDifference(d), d.Strength()}
		if slices.ContainsFunc(d.Fields, s.echoes) && d.Aspect.Name != peers.LogLine {
			l.score *= echoBonus
		}
		if open {
			leads = append(leads, l)
		}
	}
	return leads
}

// addRevision makes one suspect of a revision that fails beside one that works and of the change that made it.
func (q *inquiry) addRevision(leads []lead, s *scene, d peers.Difference) []lead {
	failing, group := d.Example.Pod, peers.Group(d.Example.Pod)
	at := slices.IndexFunc(s.working, func(m peers.Member) bool { return peers.Group(m.Pod) == group })
	if at < 0 {
		return leads
	}
	working := s.working[at].Pod
	l := lead{describeDifference(d), d.Strength()}
	differing := specDifferences(failing, working)
	if len(differing) > 0 {
		l.Fields = differing
		l.Summary += "; that revision " + bundle.DescribeFields(differing)
	} else if group.Kind != bundle.KindPod.Name { // it was only restarted, and so met some other change
		l.score = leastScore
	}
	_, revision := peers.RevisionOf(failing)
	made := slices.IndexFunc(leads, func(change lead) bool {
		ofWorkload := change.Subject == subjectOf(group) && failing.Created.After(working.Created)
		return ofWorkload || group.Kind == bundle.KindPod.Name && q.madeRevision(change, revision)
	})
	if made < 0 {
		return append(leads, l)
	}
	change := &leads[made]
	change.Summary += fmt.Sprintf("; its pods fail and older ones work (%s)", counts(d))
	change.Failing, change.Working, change.Evidence = d.Failing, d.Working, append(change.Evidence, d.Evidence...)
	change.score = max(change.score, l.score)
	return leads
}

// madeRevision reports whether a lead is one of the changes that make up a static pod's revision.
func (q *inquiry) madeRevision(l lead, revision string) bool {
	return slices.ContainsFunc(q.edits(), func(e bundle.Edit) bool {
		return e.Revision == revision && e.Time.Equal(l.Time) && Named(e.Kind.Name, e.Namespace, e.Name) == l.Subject
	})
}

var setPerPod = sift.Lazy(`^spec\.(?:nodeName|hostname|affinity\.nodeAffinity.*matchFields|imagePullSecrets)|kube-api-access-|-token-\w{5}\]|/serviceaccount\]|claimName$`)

// specDifferences leaves out what each pod gets for itself, and what only repeats its host or revision.
func specDifferences(failing, working *bundle.Pod) []bundle.Field {
	_, now := peers.RevisionOf(failing)
	_, before := peers.RevisionOf(working)
	moved := strings.NewReplacer(
		cmp.Or(working.Spec.NodeName, "\x00"), failing.Spec.NodeName, cmp.Or(working.Status.HostIP, "\x00"), failing.Status.HostIP, before, now,
	)
	return sift.Where(failing.Differences(working.Object), func(f bundle.Field) bool {
		return strings.HasPrefix(f.Name, "spec.") && !setPerPod().MatchString(f.Name) && (f.Hidden || moved.Replace(f.Old) != f.New)
	})
}

func counts(d peers.Difference) string {
	return fmt.Sprintf("%d of %d failing, 0 of %d working", d.Failing, d.Failing, d.Working)
}

func describeDifference(d peers.Difference) Suspect {
	s := Suspect{Kind: Different, Fields: d.Fields, Failing: d.Failing, Working: d.Working, Evidence: d.Evidence}
	members := "hosts"
	switch pod, host := d.Example.Pod, d.Example.Host; {
	case d.Aspect.OfPods:
		members, s.Subject, s.Command = "pods", Pod(pod.Namespace, pod.Name), Command(d.Aspect.Look)+Shell(" -n %s %s", pod.Namespace, pod.Name)
	case strings.HasPrefix(d.Aspect.Look, "oc "):
		s.Subject, s.Command = Host(host.Name), Command(d.Aspect.Look)+Shell(" %s", host.Name)
	default:
		s.Subject, s.Command = Host(host.Name), OnHost(host, Command(d.Aspect.Look))
	}
	var traits []string
	for _, f := range d.Fields[:min(len(d.Fields), 3)] {
		traits = append(traits, describeTrait(d.Aspect, f))
	}
	if more := len(d.Fields) - len(traits); more > 0 {
		traits = append(traits, phrase.Count(more, "more difference"))
	}
	where := "the failing " + members
	if _, _, name := s.Subject.Split(); d.Failing == 1 {
		where = name
	}
	s.Summary = fmt.Sprintf("only on %s (%s %s): %s", where, counts(d), members, strings.Join(traits, "; "))
	if d.Aspect.OfPods {
		s.Summary = "only in" + strings.TrimPrefix(s.Summary, "only on")
	}
	return s
}

func describeTrait(aspect *peers.Aspect, f bundle.Field) string {
	name, is, was := f.Name, errtext.Shorten(f.New, 160), errtext.Shorten(f.Old, 160)
	switch {
	case aspect.Name == peers.LogLine:
		return fmt.Sprintf("%s has lines like %q", name, is)
	case is == "":
		return fmt.Sprintf("%s is missing, where the others have %s", name, was)
	case was == "":
		return name + " is " + is
	}
	return fmt.Sprintf("%s is %s, where the others have %s", name, is, was)
}
