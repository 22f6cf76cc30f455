package etcd

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/lastword"
	"github.com/bundlelint/bundlelint/checks/internal/signs"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// memberPatterns are what a member says of itself.
type memberPatterns struct{ fatal, leaderless, serving *bundle.Pattern }

func newMemberPatterns() memberPatterns {
	serving := &bundle.Pattern{Literals: []string{"ready to serve client requests"}, In: memberLogs()}
	return memberPatterns{
		serving: serving,
		fatal: &bundle.Pattern{
			Literals: append(damageWords(), `"level":"fatal"`, `"level":"panic"`, " C | ", "panic: ", removedWords,
				"not found in member list", "dataDir has been destroyed"),
			In: memberLogs(), ClearedBy: serving,
			// A panic is often followed by a second one that says less.
			Key: func(text string) (string, bool) {
				return strconv.FormatBool(sift.ContainsAny(text, damageWords()...)), true
			},
		},
		leaderless: &bundle.Pattern{
			Literals: []string{"is starting a new election at term", "no leader at term", "/health false; no leader", "publish error: etcdserver", "failed to publish local member"},
			In:       memberLogs(),
			ClearedBy: &bundle.Pattern{
				Literals: []string{"elected leader", "became leader at term", "ready to serve client requests"}, In: memberLogs(),
			},
		},
	}
}

const removedWords = "has been permanently removed from the cluster"

// damageWords are those of a member that cannot read its data.
func damageWords() []string {
	return []string{
		"walpb: crc mismatch", "wal: crc mismatch", "snap: crc mismatch", "tocommit(", "snap: snapshot file doesn't exist", "wal: file not found",
		"wal: max entry size limit exceeded", "freepages: failed to get all reachable pages", "invalid freelist page", "found data inconsistency with peers",
	}
}

func (p memberPatterns) all() []*bundle.Pattern {
	return []*bundle.Pattern{p.fatal, p.leaderless, p.serving}
}

// writerOf names the member behind a log. A static pod's name ends in its node's.
func writerOf(o bundle.Origin) string {
	if o.Host != nil {
		return o.Host.Name
	}
	return cmp.Or(strings.TrimPrefix(strings.TrimPrefix(o.Pod, "etcd-"), "member-"), bundle.UnknownHost)
}

func (c *census) readLogs(patterns memberPatterns) {
	for _, log := range c.Logs {
		if isMemberLog(log) && log.Lines > 0 {
			c.member(writerOf(log.Origin))
		}
	}
	fatal := sift.Where(c.Signals(patterns.fatal), func(s *bundle.Signal) bool {
		etcds := isMemberLog(s.Log) || byMember(s) && (s.Key == "true" || sift.ContainsAny(s.Last.Text, "etcdmain", "etcdserver"))
		restarted := s.Previous && s.Log.Writer != bundle.Unhealthy && slices.ContainsFunc(c.Signals(patterns.serving), func(later *bundle.Signal) bool {
			return !later.Previous && writerOf(later.Origin) == writerOf(s.Origin)
		})
		retired := s.Host != nil && s.Host.Role == bundle.Bootstrap && strings.Contains(s.Last.Text, removedWords)
		return etcds && signs.Current(s) && (signs.Last(s) || s.Log.Writer == bundle.Unhealthy) && !restarted && !retired
	})
	slices.SortStableFunc(fatal, func(a, b *bundle.Signal) int { return cmp.Compare(b.Key, a.Key) })
	for _, s := range fatal {
		c.record(writerOf(s.Origin), outage{what: exitsWith(errtext.Clue(s.Last.Text)), evidence: s.Last, crashed: true})
	}
	for _, s := range c.Signals(patterns.leaderless) {
		if byMember(s) && s.Count >= 3 && (signs.Every(s, time.Minute) || fillsTail(s, patterns.leaderless, 5)) && signs.GoesOn(s, 2*time.Minute) {
			c.record(writerOf(s.Origin), outage{what: "finds no leader, so it cannot reach a majority of its peers", evidence: s.Last, since: s.First.Time})
		}
	}
}

func exitsWith(text string) string {
	switch {
	case sift.ContainsAny(text, damageWords()...):
		return "cannot read its damaged data: " + errtext.Quote(text)
	case text == "":
		return "keeps exiting"
	}
	return "exits: " + errtext.Quote(text)
}

// crashOf quotes whatever the member's logs end in.
func (c *census) crashOf(name string, evidence bundle.Evidence) outage {
	for _, log := range c.Logs {
		if isMemberLog(log) && c.member(writerOf(log.Origin)) == c.member(name) {
			if word, found := lastword.Of(log); found && word.Level >= errtext.Suspect {
				return outage{what: exitsWith(errtext.Clue(word.Text)), evidence: word.Evidence, crashed: true}
			}
		}
	}
	return outage{what: exitsWith(""), evidence: evidence, crashed: true}
}

func (c *census) readPods() {
	for _, pod := range c.Pods() {
		for _, status := range pod.Status.ContainerStatuses {
			if !isMemberContainer(pod.Namespace, status.Name) || pod.Finished() {
				continue
			}
			name := cmp.Or(pod.Spec.NodeName, writerOf(bundle.Origin{Pod: pod.Name}))
			waiting := status.State.Waiting
			switch {
			case status.Ready:
				// The status of a lost node's containers stays as it was.
				c.member(name).serving = pod.Ready()
			case waiting != nil && waiting.Reason == "CrashLoopBackOff":
				c.record(name, c.crashOf(name, pod.Cite(waiting.Reason)))
			default:
				evidence := pod.Cite("container "+status.Name+" is not ready", "containerStatuses")
				c.record(name, outage{what: "is not ready", evidence: evidence, since: pod.Condition("Ready").Since})
			}
		}
	}
}

func (c *census) readHosts() {
	for _, host := range c.Hosts {
		if host.Role != bundle.Master {
			continue
		}
		c.member(host.Name)
		if node := host.Node; node != nil && !node.Ready() && node.Condition("Ready").Type != "" {
			ready := node.Condition("Ready")
			c.record(host.Name, outage{what: "is on a node that is not ready", evidence: node.CiteCondition(ready), since: ready.Since, hearsay: true})
		}
		// Each revision is a new pod with attempts of its own, so any that runs is the member.
		containers := slices.DeleteFunc(slices.Clone(host.Containers), func(k *bundle.Container) bool {
			return k.Superseded || !isMemberContainer(k.Namespace, k.Name)
		})
		if len(containers) == 0 || slices.ContainsFunc(containers, func(k *bundle.Container) bool { return !k.Exited }) {
			continue
		}
		if last := containers[len(containers)-1]; last.ExitCode > 0 {
			c.record(host.Name, c.crashOf(host.Name, last.Evidence))
		} else {
			c.record(host.Name, outage{what: "has stopped", evidence: last.Evidence, since: last.Finished})
		}
	}
}

func (c *census) readEndpoints() {
	for _, endpoint := range c.Etcd.Endpoints {
		address, err := url.Parse(endpoint.URL)
		if err != nil || address.Hostname() == "" {
			continue
		}
		if c.Host(address.Hostname()) == nil && (len(c.members) >= len(c.Etcd.Endpoints) && endpoint.Healthy || !endpoint.Healthy && c.size > c.available) {
			continue // it is one of the members that are known by name
		}
		if c.member(address.Hostname()).serving = endpoint.Healthy; !endpoint.Healthy {
			c.record(address.Hostname(), outage{what: "fails etcd's health check", evidence: endpoint.Evidence})
		}
	}
}
