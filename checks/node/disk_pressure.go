package node

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	pressureTaint = "node.kubernetes.io/disk-pressure"
	// Evictions free some space, so pressure comes and goes; it is over once it has stayed away this long.
	pressureRelief = 15 * time.Minute
	// oldEviction is the age at which an evicted pod says nothing about its node today.
	oldEviction = 24 * time.Hour
)

func diskPressure() *lint.Check {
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
	return &lint.Check{
		ID:    "node/disk-pressure",
		Title: "A node's root or image file system is nearly full",
		Doc: "A Node has the DiskPressure condition or taint, or its kubelet evicts pods or fails to write for lack of space. " +
			"Old evictions on a node that has recovered, a pod over its own storage limit, and the bootstrap host are passed over.",
		Layer:    lint.LayerHost,
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindNode), lint.NeedObjects(bundle.KindPod), lint.NeedJournal("kubelet")},
		Patterns: []*bundle.Pattern{short},
		Run: func(p *lint.Pass) error {
			s := shortage{Finding: lint.Finding{Confidence: lint.Likely, Severity: lint.Warning}}
			s.readNodes(p.Bundle)
			s.readEvictions(p.Bundle, evicted)
			s.readSignals(p.Bundle, p.Signals(short))
			if len(s.Evidence) > 0 {
				p.Report(s.finding())
			}
			return nil
		},
	}
}

// shortage gathers the signs of full disks.
type shortage struct {
	lint.Finding
	hosts   []*bundle.Host
	evicted int
}

func (s *shortage) add(host *bundle.Host, evidence bundle.Evidence) {
	s.Evidence = append(s.Evidence, evidence)
	place := lint.AnyNode
	if host != nil {
		place = lint.Host(host.Name)
	}
	s.Breaks = append(s.Breaks, lint.Need{Capability: lint.Disk, Of: place})
	if host != nil && !slices.Contains(s.hosts, host) {
		s.hosts, s.Subjects = append(s.hosts, host), append(s.Subjects, lint.Host(host.Name))
	}
	if host == nil || host.Node == nil || host.Node.Condition("DiskPressure").Status != "False" {
		s.Severity = lint.Error
	}
}

func (s *shortage) readNodes(b *bundle.Bundle) {
	for _, node := range b.Nodes() {
		if c := node.Condition("DiskPressure"); c.Bad() {
			s.add(b.Host(node.Name), node.CiteCondition(c))
			s.Confidence, s.Periods = lint.Confirmed, append(s.Periods, lint.Period{Subject: lint.Host(node.Name), From: c.Since, To: b.Now.Time})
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
	if host == nil || host.Node == nil {
		return b.AllWell()
	}
	c := host.Node.Condition("DiskPressure")
	if c.Type == "" {
		return b.AllWell()
	}
	return c.Status == "False" && b.Lasted(c.Since, pressureRelief)
}

func (s *shortage) readEvictions(b *bundle.Bundle, phrases []string) {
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
			s.add(host, pod.Cite(pod.Status.Message))
			s.evicted++
			s.Stops(lint.Pod(pod.Namespace, pod.Name))
		}
	}
	if s.evicted > 1 && s.Severity == lint.Error {
		s.Confidence = lint.Confirmed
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
				s.add(host, signal.Last)
				s.Severity = lint.Error
			}
		case signal.Log != nil && b.Judge(signal, insistent).Counts(), corroborated && !relieved(b, host):
			s.add(host, signal.Last)
		}
	}
}

func (s *shortage) finding() lint.Finding {
	where, host := "a node", (*bundle.Host)(nil)
	if len(s.hosts) > 0 {
		where, host = phrase.Hosts(s.hosts), s.hosts[0]
	}
	evictions := ""
	if s.evicted > 0 {
		evictions = fmt.Sprintf(", and the kubelet has evicted %s", phrase.Count(s.evicted, "pod"))
	}
	s.Summary = fmt.Sprintf("disk space is short on %s%s: %s", where, evictions, errtext.Quote(s.Evidence[0].Text))
	s.Steps = []lint.Step{
		{Text: "See what fills the disk.", Command: lint.OnHost(host, "df -h /var; df -i /var; sudo du -xh -d 3 /var | sort -h | tail")},
		{
			Text: "Remove that, or enlarge the disk. Unused images can go.", Command: lint.OnHost(host, "sudo crictl rmi --prune"),
			Risk: "Pruned images must be pulled again, which needs their registry.",
		},
		{Text: "Confirm that the taint is gone, about five minutes later.", Command: "oc describe nodes | grep -e ^Name: -e disk-pressure"},
	}
	return s.Finding
}
