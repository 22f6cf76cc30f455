package etcd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/checks/internal/signs"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var (
	syncTime    = sift.Finder(`"took":"([\d.a-z]+)"|sync duration of ([\d.a-z]+),`)
	requestTime = sift.Finder(`"took":"([\d.a-z]+)"|took too long \(([\d.a-z]+)\)`)
	syncMetric  = sift.Finder(`fsync duration value: ([\d.]+)`)
)

type diskPatterns struct{ degraded, slowSync, lateHeartbeat, leaderLost, slowRequest *bundle.Pattern }

// verySlow is the key of requests that took a second or more.
const verySlow = "seconds"

func slowDisk() *lint.Check {
	d := diskPatterns{
		degraded:      &bundle.Pattern{Literals: []string{"FSyncControllerDegraded", "etcd disk metrics exceeded"}, In: []bundle.Medium{bundle.InCondition}},
		slowSync:      &bundle.Pattern{Literals: []string{"slow fdatasync", "wal: sync duration of"}, In: memberLogs()},
		lateHeartbeat: &bundle.Pattern{Literals: []string{"failed to send out heartbeat on time"}, In: memberLogs()},
		leaderLost:    &bundle.Pattern{Literals: []string{" lost leader ", " changed leader from "}, In: memberLogs()},
		slowRequest: &bundle.Pattern{Literals: []string{"request took too long", " took too long ("}, In: memberLogs(), Key: func(text string) (string, bool) {
			// Requests that failed waited for a leader, not for the disk.
			if sift.ContainsAny(text, `"error":`, `"error:`, "ms) to execute", `ms","expected-duration"`) {
				return "", true
			}
			return verySlow, true
		}},
	}
	return &lint.Check{
		ID:    "etcd/slow-disk",
		Title: "etcd's disk is too slow for it to keep a leader",
		Doc: "The operator reports slow fsyncs, or a member keeps logging slow syncs, late heartbeats, requests that take seconds, or lost leaders amid slow requests. " +
			"Scattered slow requests, which every cluster has, and the few elections of an install or update are passed over.",
		Layer:    lint.LayerEtcd,
		Needs:    []lint.Input{needMemberLog(), needOperator()},
		Patterns: []*bundle.Pattern{d.degraded, d.slowSync, d.lateHeartbeat, d.leaderLost, d.slowRequest},
		Run:      d.run,
	}
}

// frequent returns the members' current signals that came at least so many times, and once in each period.
// Half as many will do, however short the burst, at the end of a log whose member is not known to be well.
func frequent(p *lint.Pass, pattern *bundle.Pattern, times int, period time.Duration) []*bundle.Signal {
	return sift.Where(p.Signals(pattern), func(s *bundle.Signal) bool {
		failing := s.State == bundle.Failing
		enough := signs.Repeats(s, 5*time.Minute) && s.Count >= times || failing && signs.Last(s) && s.Count >= max(times/2, 4)
		return byMember(s) && enough && (signs.Every(s, period) || pattern.Key == nil && fillsTail(s, pattern, times) || failing && s.Count >= 20*times)
	})
}

func (d diskPatterns) run(p *lint.Pass) error {
	stated := sift.Where(p.Failing(d.degraded), func(s *bundle.Signal) bool {
		return strings.Contains(s.Last.Text, "disk metrics") || syncMetric(s.Last.Text) != ""
	})
	syncs := append(frequent(p, d.slowSync, 5, 5*time.Minute), sift.Where(p.Failing(d.slowSync), func(s *bundle.Signal) bool {
		return byMember(s) && (signs.Last(s) || s.Count >= 3 && signs.Every(s, 5*time.Minute))
	})...)
	// Each restart of a peer in an update costs a healthy member an election, and each hiccup a late heartbeat for each peer.
	beyondRoutine := func(pattern *bundle.Pattern, times int, period time.Duration) []*bundle.Signal {
		return sift.Where(frequent(p, pattern, times, period), func(s *bundle.Signal) bool { return s.State == bundle.Failing || s.Count >= 2*times })
	}
	elections, heartbeats := beyondRoutine(d.leaderLost, 4, 15*time.Minute), beyondRoutine(d.lateHeartbeat, 10, time.Minute)
	slow := sift.Where(p.Signals(d.slowRequest), func(s *bundle.Signal) bool { return byMember(s) && signs.Current(s) && s.Count >= 5 })
	stalls := sift.Where(frequent(p, d.slowRequest, 10, 2*time.Minute), func(s *bundle.Signal) bool {
		return s.Key == verySlow && (s.State == bundle.Failing || ongoing.Insists(p.Bundle, s))
	})

	finding := lint.Finding{Confidence: lint.Likely, Breaks: []lint.Need{{Capability: lint.Write}}}
	finding.Stops(lint.Operator("etcd"))
	var observed string
	var signals []*bundle.Signal
	switch {
	case len(stated) > 0:
		observed, signals, finding.Confidence = "its operator measures an fsync latency above the limit", slices.Concat(stated, syncs), lint.Confirmed
		if seconds, err := strconv.ParseFloat(syncMetric(stated[0].Last.Text), 64); err == nil {
			observed = fmt.Sprintf("its operator measures an fsync latency of %.3g s", seconds)
		}
	case len(syncs) > 0:
		observed, signals = phrase.Count(syncs[0].Count, "slow fsync")+took(", the last of ", syncTime(syncs[0].Last.Text)), slices.Concat(syncs, elections)
		if syncs[0].Count >= 5 {
			finding.Confidence = lint.Confirmed
		}
	case len(elections) > 0 && len(slow) > 0:
		observed, signals = fmt.Sprintf("it lost its leader %d times amid slow requests", elections[0].Count), slices.Concat(elections, slow)
	case len(heartbeats) > 0:
		observed, signals = phrase.Count(heartbeats[0].Count, "late heartbeat"), heartbeats
	case len(stalls) > 0:
		observed, signals = fmt.Sprintf("%d requests took seconds", stalls[0].Count)+took(", the last ", requestTime(stalls[0].Last.Text)), stalls
	default:
		return nil
	}
	if len(stated)+len(syncs) == 0 {
		finding.Awaits(lint.Namespace(namespace))
	}
	reportSlowDisk(p, finding, observed, signals)
	return nil
}

func took(prefix, duration string) string {
	d, err := time.ParseDuration(duration)
	if err != nil {
		return ""
	}
	return prefix + d.Round(10*time.Millisecond).String()
}

func reportSlowDisk(p *lint.Pass, finding lint.Finding, observed string, signals []*bundle.Signal) {
	var hosts []*bundle.Host
	for _, s := range signals {
		if finding.Explains(s); s.Host != nil {
			hosts, finding.Subjects = append(hosts, s.Host), append(finding.Subjects, lint.Host(s.Host.Name))
		}
	}
	where := ""
	if len(hosts) > 0 {
		where = " on " + phrase.Hosts(hosts)
	}
	finding.Summary = fmt.Sprintf("etcd's disk%s is too slow: %s", where, observed)
	if finding.Confidence == lint.Likely {
		finding.Summary = fmt.Sprintf("etcd%s has a slow disk or too little CPU: %s", where, observed)
	}
	finding.Steps = []lint.Step{
		{Text: "Tell a slow disk (wa) from a starved CPU (id, st).", Command: lint.OnHost(append(hosts, nil)[0], "vmstat 1 10")},
		{Text: "Give /var/lib/etcd dedicated, fast storage on every master: 99% of fsyncs must take under 10 ms."},
		{Text: "Confirm that the leader stays: the raft term must stop rising.", Command: etcdctl("endpoint status --cluster -w table")},
	}
	p.Report(finding)
}
