package etcd

import (
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	disarmed = &bundle.Pattern{Literals: []string{"alarm disarmed"}, In: memberLogs}
	exceeded = &bundle.Pattern{
		Literals: []string{
			"mvcc: database space exceeded", "alarm:NOSPACE", "alarm NOSPACE raised", "ALARM NOSPACE", `"alarm":"NOSPACE"`, "exceeded backend quota", "etcdserver: no space",
		},
		Key:       func(text string) (string, bool) { return "", !strings.Contains(text, "disarmed") },
		ClearedBy: disarmed,
	}
)

func noSpace() finder.Finder {
	needAlarms := lint.Input{Name: "etcd alarm list", Present: func(b *bundle.Bundle) bool { return b.Etcd.AlarmsListed }}
	return finder.Finder{
		ID: "etcd/no-space", Needs: []lint.Input{needMemberLog(), lint.NeedJournal("kubelet"), needAlarms},
		Patterns: []*bundle.Pattern{exceeded}, Find: findNoSpace,
	}
}

func findNoSpace(p *lint.Pass, report finder.Report) {
	var found []finder.Match
	operator := []lint.Subject{lint.Operator("etcd")}
	for _, alarm := range p.Etcd.Alarms {
		if alarm.Text == "NOSPACE" {
			found = append(found, finder.Match{Evidence: []bundle.Evidence{alarm}, Standing: bundle.Lasting, Subjects: operator})
		}
	}
	noAlarm := p.Etcd.AlarmsListed && len(found) == 0
	for _, s := range sift.Where(p.Signals(exceeded), (*bundle.Signal).OfPlatform) {
		cleared := slices.ContainsFunc(p.Signals(disarmed), func(d *bundle.Signal) bool {
			return byMember(d) && bundle.IsDated(s.Last.Time) && d.Last.Time.After(s.Last.Time)
		})
		// The list is one moment's: only refusals that go on to the very end overrule it.
		age, _ := p.Age(s.Last.Time)
		overruled := noAlarm && (s.Count < 3 || age > 3*time.Minute)
		if s.State == bundle.History || cleared || overruled {
			continue
		}
		m := finder.Match{Signal: s, Standing: bundle.Unproven, Subjects: operator}
		if !noAlarm && (s.Count >= 3 || len(found) > 0) {
			m.Standing = bundle.Lasting
		}
		found = append(found, m)
	}
	report(found...)
}
