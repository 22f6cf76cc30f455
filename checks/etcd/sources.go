package etcd

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const removedWords = "has been permanently removed from the cluster"

// What a member says of itself.
var (
	// damageWords are those of a member that cannot read its data.
	damageWords = []string{
		"walpb: crc mismatch", "wal: crc mismatch", "snap: crc mismatch", "tocommit(", "snap: snapshot file doesn't exist", "wal: file not found",
		"wal: max entry size limit exceeded", "freepages: failed to get all reachable pages", "invalid freelist page",
		"found data inconsistency with peers",
	}
	serving = &bundle.Pattern{Literals: []string{"ready to serve client requests"}, In: memberLogs}
	fatal   = &bundle.Pattern{
		Literals: slices.Concat(damageWords, []string{
			`"level":"fatal"`, `"level":"panic"`, " C | ", "panic: ", removedWords, "not found in member list", "dataDir has been destroyed",
		}),
		In: memberLogs, ClearedBy: serving,
		// A panic is often followed by a second one that says less.
		Key: func(text string) (string, bool) {
			return strconv.FormatBool(sift.ContainsAny(text, damageWords...)), true
		},
	}
	electing = &bundle.Pattern{
		Literals: []string{
			"is starting a new election at term", "no leader at term", "/health false; no leader", "publish error: etcdserver", "failed to publish local member",
		},
		In:        memberLogs,
		ClearedBy: &bundle.Pattern{Literals: []string{"elected leader", "became leader at term", "ready to serve client requests"}, In: memberLogs},
	}
)

// writerOf names the member behind a log. A static pod's name ends in its node's.
func writerOf(o bundle.Origin) string {
	if o.Host != nil {
		return o.Host.Name
	}
	return cmp.Or(strings.TrimPrefix(strings.TrimPrefix(o.Pod, "etcd-"), "member-"), bundle.UnknownHost)
}

func (c *census) readLogs() {
	for _, log := range c.Logs {
		if isMemberLog(log) && log.Lines > 0 {
			c.member(writerOf(log.Origin))
		}
	}
	for _, s := range sift.Where(c.Signals(serving), byMember) {
		c.member(writerOf(s.Origin)).works(s.Last)
	}
	for _, s := range sift.Where(c.Signals(fatal), c.endsMember) {
		c.record(writerOf(s.Origin), crash(s.Last.Text, s.Last, s.Last.Time))
	}
	for _, s := range c.Ongoing(electing, bundle.Persistence{For: 2 * time.Minute, Times: 3, Every: time.Minute, DespiteHealth: true, Final: true}) {
		if byMember(s) && s.Count >= 3 {
			const what = "finds no leader, so it cannot reach a majority of its peers"
			c.record(writerOf(s.Origin), outage{sign: leaderless, what: what, evidence: s.Last, since: s.First.Time, seen: s.Last.Time})
		}
	}
}

// endsMember reports whether a fatal line is the last of a member that should run.
func (c *census) endsMember(s *bundle.Signal) bool {
	inEtcdsWords := sift.ContainsAny(s.Last.Text, damageWords...) || sift.ContainsAny(s.Last.Text, "etcdmain", "etcdserver")
	if !byMember(s) || !isMemberLog(s.Log) && !inEtcdsWords {
		return false
	}
	m := c.member(writerOf(s.Origin))
	restarted := s.Previous && slices.ContainsFunc(c.Signals(serving), func(later *bundle.Signal) bool {
		return !later.Previous && writerOf(later.Origin) == m.Name
	})
	switch {
	case m.onBootstrap() && strings.Contains(s.Last.Text, removedWords):
		return false
	case s.Log.Writer == bundle.Unhealthy:
		return s.State == bundle.Failing
	}
	return !restarted && c.Judge(s, bundle.Persistence{For: restartPatience, Final: true}).Counts()
}

func crash(errorText string, evidence bundle.Evidence, seen time.Time) outage {
	o := outage{sign: crashed, what: "exits: " + errtext.Clue(errorText), errorText: errorText, evidence: evidence, seen: seen}
	switch {
	case sift.ContainsAny(errorText, damageWords...):
		o.sign, o.what = damaged, "cannot read its damaged data: "+errtext.Clue(errorText)
	case errorText == "":
		o.what = "keeps exiting"
	}
	return o
}

// crashOf quotes the member's last error, if it has one.
func (c *census) crashOf(container bundle.Origin, evidence bundle.Evidence, ended time.Time) outage {
	last, found := c.LastError(container)
	if container.Pod == "" {
		logs := sift.Where(container.Host.Logs, isMemberLog)
		for i := 0; i < len(logs) && !found; i++ {
			last, found = bundle.LastErrorIn(logs[i].Tail)
		}
	}
	if !found || last.Doubtful {
		return crash("", evidence, ended)
	}
	return crash(last.Text, last.Evidence, ended)
}

func (c *census) readPods() {
	for _, pod := range c.Pods() {
		// A guard does nothing but probe the member on its node.
		if pod.Namespace == namespace && pod.Name == "etcd-guard-"+pod.Spec.NodeName && pod.Ready() {
			c.member(pod.Spec.NodeName).works(becameReady(pod))
		}
		for _, status := range pod.Status.ContainerStatuses {
			if isMemberContainer(pod.Namespace, status.Name) && !pod.Finished() {
				c.readStatus(pod, status)
			}
		}
	}
}

func becameReady(pod *bundle.Pod) bundle.Evidence {
	evidence := pod.Cite("pod "+pod.Name+" is Ready", "conditions")
	evidence.Time = pod.Condition("Ready").Since
	return evidence
}

func (c *census) readStatus(pod *bundle.Pod, status corev1.ContainerStatus) {
	origin := bundle.Origin{Namespace: pod.Namespace, Pod: pod.Name, Container: status.Name}
	m, since := c.member(cmp.Or(pod.Spec.NodeName, writerOf(origin))), pod.Condition("Ready").Since
	ended := cmp.Or(status.State.Terminated, status.LastTerminationState.Terminated, &corev1.ContainerStateTerminated{})
	switch waiting := status.State.Waiting; {
	case status.Ready:
		// The status of a lost node's containers stays as it was.
		if m.serving = pod.Ready(); m.serving {
			m.works(becameReady(pod))
			m.hadCrashed = ended.ExitCode != 0 && status.RestartCount > 1
		}
	case waiting != nil && waiting.Reason == "CrashLoopBackOff":
		c.record(m.Name, c.crashOf(origin, pod.Cite(waiting.Reason), ended.FinishedAt.Time))
	default:
		evidence := pod.Cite("container "+status.Name+" is not ready", "containerStatuses")
		seen := slices.MaxFunc([]time.Time{since, ended.FinishedAt.Time}, time.Time.Compare)
		c.record(m.Name, outage{sign: podNotReady, what: "is not ready", evidence: evidence, since: since, seen: seen})
	}
}

func (c *census) readHosts() {
	for _, host := range sift.Where(c.Hosts, isMaster) {
		c.member(host.Name)
		if node := host.Node; node != nil && !node.Ready() && node.Condition("Ready").Type != "" {
			ready := node.Condition("Ready")
			c.record(host.Name, outage{sign: nodeDown, evidence: node.CiteCondition(ready), since: ready.Since})
		}
		// Each revision is a new pod with attempts of its own, so any that runs is the member.
		containers := sift.Where(host.Containers, func(k *bundle.Container) bool { return !k.Superseded && isMemberContainer(k.Namespace, k.Name) })
		if len(containers) == 0 || slices.ContainsFunc(containers, func(k *bundle.Container) bool { return !k.Exited }) {
			continue
		}
		last := containers[len(containers)-1]
		if last.ExitCode > 0 {
			origin := bundle.Origin{Host: host, Namespace: last.Namespace, Pod: last.Pod, Container: last.Name}
			c.record(host.Name, c.crashOf(origin, last.Evidence, last.Finished))
		} else {
			c.record(host.Name, outage{sign: unhealthy, what: "has stopped", evidence: last.Evidence, since: last.Finished, seen: last.Finished})
		}
	}
}

func (c *census) readEndpoints() {
	for _, endpoint := range c.Etcd.Endpoints {
		address, err := url.Parse(endpoint.URL)
		if err != nil || address.Hostname() == "" {
			continue
		}
		knownByName := len(c.members) >= len(c.Etcd.Endpoints)
		if !endpoint.Healthy {
			knownByName = c.size > c.available
		}
		if c.Host(address.Hostname()) == nil && knownByName {
			continue
		}
		if c.member(address.Hostname()).serving = endpoint.Healthy; !endpoint.Healthy {
			c.record(address.Hostname(), outage{sign: unhealthy, what: "fails etcd's health check", evidence: endpoint.Evidence})
		}
	}
}
