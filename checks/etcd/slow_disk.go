package etcd

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	syncTime    = sift.Finder(`"took":"([\d.a-z]+)"|sync duration of ([\d.a-z]+),`)
	requestTime = sift.Finder(`"took":"([\d.a-z]+)"|took too long \(([\d.a-z]+)\)`)
	syncMetric  = sift.Finder(`fsync duration value: ([\d.]+)`)
)

// verySlow is the key of requests that took a second or more.
const verySlow = "seconds"

var (
	measured      = &bundle.Pattern{Literals: []string{"etcd disk metrics exceeded", "fsync duration value: "}, In: []bundle.Medium{bundle.InCondition}}
	slowSync      = &bundle.Pattern{Literals: []string{"slow fdatasync", "wal: sync duration of"}, In: memberLogs}
	lateHeartbeat = &bundle.Pattern{Literals: []string{"failed to send out heartbeat on time"}, In: memberLogs}
	leaderLost    = &bundle.Pattern{Literals: []string{" lost leader ", " changed leader from "}, In: memberLogs}
	slowRequest   = &bundle.Pattern{Literals: []string{"request took too long", " took too long ("}, In: memberLogs, Key: func(text string) (string, bool) {
		// Requests that failed waited for a leader, not for the disk.
		if sift.ContainsAny(text, `"error":`, `"error:`, "ms) to execute", `ms","expected-duration"`) {
			return "", true
		}
		return verySlow, true
	}}
)

func slowDisk() finder.Finder {
	return finder.Finder{
		ID: "etcd/slow-disk", Captures: "observed", Needs: []lint.Input{needMemberLog(), needOperator()},
		Patterns: []*bundle.Pattern{measured, slowSync, lateHeartbeat, leaderLost, slowRequest}, Find: findSlowness,
	}
}

// frequent returns the members' signals that go on, and came at least so many times and once in each period. Half as many
// will do, however short the burst, at the end of a log whose member is not known to be well.
func frequent(b *bundle.Bundle, pattern *bundle.Pattern, times int, period time.Duration) []*bundle.Signal {
	return sift.Where(b.Signals(pattern), func(s *bundle.Signal) bool {
		burst := s.Count >= max(times/2, 4) && endsLog(b, s)
		goesOn := burst || b.Judge(s, bundle.Persistence{For: 5 * time.Minute, Times: times, DespiteHealth: true}).Counts()
		if !byMember(s) || !goesOn {
			return false
		}
		flood := s.State == bundle.Failing && s.Count >= 20*times
		lately := pattern.Key == nil && dense(s, pattern, times, period)
		return flood || every(s, period) || lately
	})
}

// endsLog asks for more sightings than there are, so that only being a member's last words counts.
func endsLog(b *bundle.Bundle, s *bundle.Signal) bool {
	return b.Judge(s, bundle.Persistence{Times: s.Count + 1, Final: true}).Counts()
}

// beyondRoutine allows a well member twice as many: each restart of a peer costs it an election, and each hiccup a late heartbeat for each peer.
func beyondRoutine(b *bundle.Bundle, pattern *bundle.Pattern, times int, period time.Duration) []*bundle.Signal {
	return sift.Where(frequent(b, pattern, times, period), func(s *bundle.Signal) bool { return s.State == bundle.Failing || s.Count >= 2*times })
}

func findSlowness(p *lint.Pass, report finder.Report) {
	b, stated := p.Bundle, p.Failing(measured)
	syncs := append(frequent(b, slowSync, 5, 5*time.Minute), sift.Where(p.Failing(slowSync), func(s *bundle.Signal) bool {
		repeats := s.Count >= 3 && every(s, 5*time.Minute)
		return byMember(s) && (endsLog(b, s) || repeats)
	})...)
	elections, heartbeats := beyondRoutine(b, leaderLost, 4, 15*time.Minute), beyondRoutine(b, lateHeartbeat, 10, time.Minute)
	slow := sift.Where(p.Signals(slowRequest), func(s *bundle.Signal) bool { return byMember(s) && s.State != bundle.History && s.Count >= 5 })
	stalls := sift.Where(frequent(b, slowRequest, 10, 2*time.Minute), func(s *bundle.Signal) bool {
		return s.Key == verySlow && (s.State == bundle.Failing || b.Judge(s, insistent).Counts())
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
		matches = append(matches, finder.Match{Signal: s, Standing: standing, Captures: finder.Captures{"observed": observed}})
	}
	return matches
}
