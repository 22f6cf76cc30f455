package etcd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	syncTime    = sift.Finder(`"took":"([\d.a-z]+)"|sync duration of ([\d.a-z]+),`)
	requestTime = sift.Finder(`"took":"([\d.a-z]+)"|took too long [(\[]([\d.a-z]+)`)
	syncMetric  = sift.Finder(`fsync duration value: ([\d.]+)`)
)

// The keys of requests that took a second or more, and of those that the member gave up on.
const verySlow, timedOut = "seconds", "timed out"

var (
	measured      = &bundle.Pattern{Literals: []string{"etcd disk metrics exceeded", "fsync duration value: "}, In: []bundle.Medium{bundle.InCondition}}
	slowSync      = &bundle.Pattern{Literals: []string{"slow fdatasync", "wal: sync duration of"}, In: memberLogs}
	lateHeartbeat = &bundle.Pattern{Literals: []string{"failed to send out heartbeat on time"}, In: memberLogs}
	leaderLost    = &bundle.Pattern{Literals: []string{" lost leader ", " changed leader from "}, In: memberLogs}
	peerless      = &bundle.Pattern{Literals: []string{"is starting a new election", "etcdserver: no leader", "prober detected unhealthy"}, In: memberLogs}
	slowRequest   = &bundle.Pattern{Literals: []string{"request took too long", " took too long (", " took too long ["}, In: memberLogs, Key: func(text string) (string, bool) {
		if strings.Contains(text, "etcdserver: request timed out") {
			return timedOut, true
		}
		// Requests that failed otherwise waited for a leader, not for the disk.
		if sift.ContainsAny(text, `"error":`, `"error:`, "ms) to execute", "ms for ", `ms","expected-duration"`) {
			return "", true
		}
		return verySlow, true
	}}
)

func slowDisk() finder.Finder {
	return finder.Finder{
		ID: "etcd/slow-disk", Captures: "observed", Needs: []lint.Input{needMemberLog(), needOperator()},
		Patterns: []*bundle.Pattern{measured, slowSync, lateHeartbeat, leaderLost, peerless, slowRequest}, Find: findSlowness,
	}
}

// frequent returns the members' signals that go on, so many times and once in each period; from a member that is well, it takes twice
// as many, since each restart of a peer costs it an election. A burst counts, however short, if it is a member's last words.
func frequent(b *bundle.Bundle, pattern *bundle.Pattern, times, burst int, period time.Duration) []*bundle.Signal {
	return sift.Where(b.Signals(pattern), func(s *bundle.Signal) bool {
		want := bundle.Persistence{For: 5 * time.Minute, Times: times, Every: period, DespiteHealth: true, Final: s.Count >= burst}
		if s.State == bundle.Lingering {
			want.Times *= 2
		}
		return byMember(s) && b.Judge(s, want).Counts()
	})
}

func findSlowness(p *lint.Pass, report finder.Report) {
	b, stated := p.Bundle, p.Failing(measured)
	syncs := frequent(b, slowSync, 3, 1, 5*time.Minute)
	elections, heartbeats := frequent(b, leaderLost, 4, 4, 15*time.Minute), frequent(b, lateHeartbeat, 10, 5, time.Minute)
	slow := sift.Where(p.Signals(slowRequest), func(s *bundle.Signal) bool { return byMember(s) && s.State != bundle.History && s.Count >= 5 })
	stalls := sift.Where(frequent(b, slowRequest, 6, 5, 2*time.Minute), func(s *bundle.Signal) bool {
		return (s.Key == verySlow || s.Key == timedOut && !mayLackLeader(b)) && (s.State == bundle.Failing || b.Judge(s, bundle.Insistent()).Counts())
	})
	switch {
	case len(stated) > 0:
		latency := "above the limit"
		if seconds, err := strconv.ParseFloat(syncMetric(stated[0].Last.Text), 64); err == nil {
			latency = fmt.Sprintf("of %.3g s", seconds)
		}
		report(slowness(true, "its operator measures an fsync latency "+latency, stated, syncs)...)
	case len(syncs) > 0:
		observed := phrase.Count(syncs[0].Count, "slow fsync") + took(", the last of ", syncTime(syncs[0].Last.Text))
		report(slowness(syncs[0].Count >= 5, observed, syncs, elections)...)
	case len(elections) > 0 && len(slow) > 0:
		report(slowness(false, fmt.Sprintf("it lost its leader %d times amid slow requests", elections[0].Count), elections, slow)...)
	case len(heartbeats) > 0:
		report(slowness(false, phrase.Count(heartbeats[0].Count, "late heartbeat"), heartbeats)...)
	case len(stalls) > 0:
		observed := fmt.Sprintf("%d requests took seconds", stalls[0].Count) + took(", the last ", requestTime(stalls[0].Last.Text))
		report(slowness(false, observed, stalls)...)
	}
}

// mayLackLeader reports whether requests may have waited for a leader instead.
func mayLackLeader(b *bundle.Bundle) bool {
	return len(b.Signals(leaderLost))+len(b.Signals(peerless)) > 0
}

func took(prefix, duration string) string {
	d, err := time.ParseDuration(duration)
	if err != nil {
		return ""
	}
	return prefix + d.Round(10*time.Millisecond).String()
}

// slowness is proven only where the disk itself was measured.
func slowness(diskMeasured bool, observed string, signals ...[]*bundle.Signal) (matches []finder.Match) {
	standing := bundle.Unproven
	if diskMeasured {
		standing = bundle.Lasting
	}
	for _, s := range slices.Concat(signals...) {
		m := finder.Match{Signal: s, Standing: standing, Captures: finder.Captures{"observed": observed}, Evidence: probedSlowDisk(s.Host)}
		if len(m.Evidence) > 0 {
			m.Standing = bundle.Lasting
		}
		matches = append(matches, m)
	}
	return matches
}
