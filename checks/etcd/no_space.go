package etcd

import (
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func noSpace() *lint.Check {
	exceeded := &bundle.Pattern{
		Literals:  []string{"mvcc: database space exceeded", "alarm:NOSPACE", "alarm NOSPACE raised", "ALARM NOSPACE", `"alarm":"NOSPACE"`, "exceeded backend quota"},
		Key:       func(text string) (string, bool) { return "", !strings.Contains(text, "disarmed") },
		ClearedBy: &bundle.Pattern{Literals: []string{"alarm disarmed"}, In: memberLogs},
	}
	return &lint.Check{
		ID:    "etcd/no-space",
		Title: "etcd's database has reached its quota and accepts no writes",
		Doc: "etcd lists a NOSPACE alarm, or any of the cluster's own components is refused with \"database space exceeded\". Statuses cannot be written " +
			"in this state, so healthy-looking objects do not count against it. A cleared alarm and an application's own etcd are passed over.",
		Layer:    lint.LayerEtcd,
		Needs:    []lint.Input{needMemberLog(), lint.NeedJournal("kubelet"), {Name: "etcd alarm list", Present: func(b *bundle.Bundle) bool { return b.Etcd.AlarmsListed }}},
		Patterns: []*bundle.Pattern{exceeded},
		Run: func(p *lint.Pass) error {
			reportNoSpace(p, p.Signals(exceeded), p.Signals(exceeded.ClearedBy))
			return nil
		},
	}
}

func reportNoSpace(p *lint.Pass, refusals, disarmed []*bundle.Signal) {
	finding := lint.Finding{Confidence: lint.Likely, Subjects: []lint.Subject{lint.Operator("etcd")}}
	for _, alarm := range p.Etcd.Alarms {
		if alarm.Text == "NOSPACE" {
			finding.Evidence, finding.Confidence = append(finding.Evidence, alarm), lint.Confirmed
		}
	}
	noAlarm := p.Etcd.AlarmsListed && len(finding.Evidence) == 0
	for _, s := range refusals {
		cleared := slices.ContainsFunc(disarmed, func(d *bundle.Signal) bool {
			return byMember(d) && bundle.IsDated(s.Last.Time) && d.Last.Time.After(s.Last.Time)
		})
		// The list is one moment's: only refusals that go on to the very end overrule it.
		age, _ := p.Age(s.Last.Time)
		overruled := noAlarm && (s.Count < 3 || age > 3*time.Minute)
		if s.State == bundle.History || !s.OfPlatform() || cleared || overruled {
			continue
		}
		if finding.Explains(s); !noAlarm && (s.Count >= 3 || len(finding.Evidence) > 1) {
			finding.Confidence = lint.Confirmed
		}
	}
	if len(finding.Evidence) == 0 {
		return
	}
	stopsWrites(&finding)
	finding.Summary = "etcd has reached its quota and refuses all writes (database space exceeded), so the statuses of objects are stale"
	finding.Steps = []lint.Step{
		{Text: "See the size of each member's database.", Command: etcdctl("endpoint status --cluster -w table")},
		{Text: "Find which objects fill it, and stop whatever creates them.", Command: "oc get --raw /metrics | grep ^apiserver_storage_objects | sort -gk2 | tail"},
		{Text: "Compact, then defragment one member at a time, the leader last, and delete the surplus.", Risk: "A member does not answer while it is defragmented."},
		{Text: "Disarm the alarm. It comes back if the database is still too large.", Command: etcdctl("alarm disarm")},
	}
	p.Report(finding)
}
