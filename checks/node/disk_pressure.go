package node

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const (
	pressureTaint = "node.kubernetes.io/disk-pressure"
	// Evictions free some space, so pressure comes and goes; it is over once it has stayed away this long.
	pressureRelief = 15 * time.Minute
	// oldEviction is the age at which an evicted pod says nothing about its node today.
	oldEviction = 24 * time.Hour
)

func diskPressure() finder.Finder {
	const low = "low on resource: "
	evicted := []string{low + "ephemeral-storage", low + "inodes", low + "imagefs", low + "nodefs", "[DiskPressure]"}
	const noSpace = "no space left on device"
	short := &bundle.Pattern{
		Literals: append([]string{pressureTaint, noSpace, "ttempting to reclaim", "ust evict pod(s) to reclaim"}, evicted...),
		In:       []bundle.Medium{bundle.InStatus, bundle.InEvent, bundle.InCondition, bundle.InJournal, bundle.InOtherLog},
		Key: func(text string) (string, bool) {
			switch {
			case strings.Contains(text, noSpace): // the same error is given for other tables that are full
				return "full", sift.ContainsAny(text, " /var/", "/sysroot", " /etc/") &&
					!sift.ContainsAny(text, "inotify", "watch", "cgroup", "/volumes/")
			case strings.Contains(text, "to reclaim"):
				return "", sift.ContainsAny(text, "ephemeral-storage", "inodes", "imagefs", "nodefs")
			}
			return "", !strings.Contains(text, pressureTaint) || strings.Contains(text, "nodes are available")
		},
	}
	return finder.Finder{
		ID:       "node/disk-pressure",
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindNode), lint.NeedObjects(bundle.KindPod), lint.NeedJournal("kubelet")},
		Patterns: []*bundle.Pattern{short},
		Captures: "evicted evictions",
		Find: func(p *lint.Pass, report finder.Report) {
			var s shortage
			s.readNodes(p.Bundle)
			s.readEvictions(p.Bundle, evicted)
			s.readSignals(p.Bundle, p.Signals(short))
			report(s.matches...)
		},
	}
}

// shortage gathers the signs of full disks.
type shortage struct {
	matches []finder.Match
	hosts   []*bundle.Host
}

// add returns the new match, which is only a warning if the host's Node says that it has space.
func (s *shortage) add(host *bundle.Host, evidence bundle.Evidence) *finder.Match {
	m := finder.Match{Host: host, Text: evidence.Text, Evidence: []bundle.Evidence{evidence}, Standing: bundle.Unproven, Severity: lint.Error}
	if host == nil {
		m.Part = lint.AnyNode
	} else {
		s.hosts, m.Subjects = append(s.hosts, host), []lint.Subject{lint.Host(host.Name)}
	}
	if pressureOn(host).Status == "False" {
		m.Severity = lint.Warning
	}
	s.matches = append(s.matches, m)
	return &s.matches[len(s.matches)-1]
}

// pressureOn is zero for a host that is nil or has no Node.
func pressureOn(host *bundle.Host) bundle.Condition {
	if host == nil || host.Node == nil {
		return bundle.Condition{}
	}
	return host.Node.Condition("DiskPressure")
}

func (s *shortage) readNodes(b *bundle.Bundle) {
	for _, node := range b.Nodes() {
		if c := node.Condition("DiskPressure"); c.Bad() {
			m := s.add(b.Host(node.Name), node.CiteCondition(c))
			m.Signal, m.Standing = finder.Since(b, bundle.Origin{Host: m.Host}, c.Since), bundle.Lasting
		} else if slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == pressureTaint }) {
			s.add(b.Host(node.Name), node.Cite(pressureTaint))
		}
	}
}

// relieved reports whether the objects say that a host, which may be nil, has space.
func relieved(b *bundle.Bundle, host *bundle.Host) bool {
	if host == nil && len(b.Nodes()) > 0 {
		return b.AllWell() || !slices.ContainsFunc(b.Nodes(), func(n *bundle.Node) bool { return !relieved(b, b.Host(n.Name)) })
	}
	c := pressureOn(host)
	if c.Type == "" {
		return b.AllWell()
	}
	return c.Status == "False" && b.Lasted(c.Since, pressureRelief)
}

func (s *shortage) readEvictions(b *bundle.Bundle, phrases []string) {
	evicted := 0
	for _, pod := range b.Pods() {
		host := b.Host(pod.Spec.NodeName)
		if pod.Status.Reason != "Evicted" || !sift.ContainsAny(pod.Status.Message, phrases...) || relieved(b, host) {
			continue
		}
		// An evicted pod may have no later time than that of its creation.
		last := pod.Created
		if since := pod.Condition("Ready").Since; since.After(last) {
			last = since
		}
		if age, _ := b.Age(last); age < oldEviction || slices.Contains(s.hosts, host) {
			s.add(host, pod.Cite(pod.Status.Message)).Captures = finder.Captures{"evicted": pod.Namespace + "/" + pod.Name}
			evicted++
		}
	}
	if evicted == 0 {
		return
	}
	last := &s.matches[len(s.matches)-1]
	last.Captures["evictions"] = ", and the kubelet has evicted " + phrase.Count(evicted, "pod")
	if evicted > 1 && slices.ContainsFunc(s.matches, func(m finder.Match) bool { return m.Severity == lint.Error }) {
		last.Standing = bundle.Lasting
	}
}

func (s *shortage) readSignals(b *bundle.Bundle, signals []*bundle.Signal) {
	for _, signal := range signals {
		host := signal.Host
		corroborated := signal.State == bundle.Failing || slices.Contains(s.hosts, host)
		switch {
		case signal.State == bundle.History, isBootstrap(host):
		case signal.Key == "full":
			if host != nil && b.Judge(signal, bundle.Persistence{For: readyPatience, Times: 3, DespiteHealth: true, Final: true}).Counts() {
				s.add(host, signal.Last).Severity = lint.Error
			}
		case signal.Log != nil && b.Judge(signal, insistent).Counts(), corroborated && !relieved(b, host):
			s.add(host, signal.Last)
		}
	}
}
