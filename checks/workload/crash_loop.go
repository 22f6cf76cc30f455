package workload

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func crashLoop() finder.Finder {
	// Only the two longest back-offs: the short ones are part of every install.
	backOff := &bundle.Pattern{
		Literals: []string{"5m0s restarting failed container=", "2m40s restarting failed container="},
		Regexp:   `restarting failed container=(?P<container>[\w.-]+) pod=(?P<pod>[a-z0-9.-]+)_(?P<namespace>[a-z0-9-]+)`,
	}
	return finder.Finder{
		ID:       "workload/crash-loop",
		Needs:    needContainerStates(),
		Patterns: []*bundle.Pattern{backOff},
		Captures: "which pods exits restarts lastLine recovery listedBy",
		Find: func(p *lint.Pass, report finder.Report) {
			crashes := crashesInPods(p.Bundle, func(_ corev1.ContainerStatus, r bundle.Restarts) bool { return r.Standing.Counts() })
			crashes = addHearsay(p.Bundle, append(crashes, crashesInRuntimes(p.Bundle)...), p.Failing(backOff))
			for _, group := range sift.GroupInTime(diagnose(p.Bundle, crashes), diagnosis.fault) {
				quoted := max(slices.IndexFunc(group, func(d diagnosis) bool { return d.why.Evidence.Path != "" }), 0)
				group[0], group[quoted] = group[quoted], group[0]
				pods.Report(report, finder.Each(group, func(d diagnosis) finder.Match { return d.match(p.Bundle) }))
			}
			pods.Report(report, recoveries(p.Bundle))
		},
	}
}

// diagnosis is a crash and the best that the bundle says about it.
type diagnosis struct {
	crash
	// why has no text when nothing says why, and no evidence when it is a replica's.
	why bundle.ErrorText
	// lastLine stands in for it as evidence.
	lastLine bundle.Evidence
}

func diagnose(b *bundle.Bundle, crashes []crash) []diagnosis {
	diagnoses, ofReplicas := make([]diagnosis, len(crashes)), map[string]bundle.ErrorText{}
	for i, c := range slices.Backward(crashes) {
		d, found := diagnosis{crash: c}, false
		origin := bundle.Origin{Host: c.host, Namespace: c.pod.namespace, Pod: c.pod.name, Container: c.container}
		if d.why, found = b.LastError(origin); found {
			ofReplicas[c.replicas()] = bundle.ErrorText{Text: d.why.Text, Vague: d.why.Vague}
		} else if logs := sift.Where(b.FailedRuns(origin), func(log *bundle.Log) bool { return !log.Filtered }); len(logs) > 0 {
			d.lastLine = logs[0].Tail[len(logs[0].Tail)-1]
		}
		diagnoses[i] = d
	}
	// A replica whose log is missing goes with one that ends the same way and has a log.
	for i, d := range diagnoses {
		if d.why.Text == "" && d.lastLine.Path == "" {
			diagnoses[i].why = ofReplicas[d.replicas()]
		}
	}
	return diagnoses
}

func (d diagnosis) fault() (string, time.Time) {
	if d.why.Text == "" || d.why.Vague || d.outOfMemory() {
		return d.replicas(), d.since
	}
	return faultKey(d.pod.namespace, d.pod.name, d.why.Text), d.since
}

func (d diagnosis) match(b *bundle.Bundle) finder.Match {
	m := d.crash.match(b)
	m.Text, m.Evidence = d.why.Text, []bundle.Evidence{d.why.Evidence, d.evidence, d.lastLine}
	if m.Captures["lastLine"] = errtext.Text(d.lastLine.Text); d.outOfMemory() {
		m.Text = reasonOOM
	}
	return m
}

// recoveries make one note, since a reboot or a repair ends the restarts of many at once.
func recoveries(b *bundle.Bundle) []finder.Match {
	recovered := crashesInPods(b, func(_ corev1.ContainerStatus, r bundle.Restarts) bool { return !r.RecoveredAt.IsZero() })
	recovered = sift.Where(recovered, func(c crash) bool { return pods.Severity(c.pod.namespace) == lint.Error })
	slices.SortStableFunc(recovered, func(a, b crash) int { return cmp.Or(b.RecoveredAt.Compare(a.RecoveredAt), b.Count-a.Count) })
	return finder.Each(recovered, func(c crash) finder.Match {
		m := c.match(b)
		m.Standing = bundle.Over
		m.Captures["recovery"] = "has run" + phrase.For(b.Age(c.RecoveredAt)) + ", since " + c.RecoveredAt.UTC().Format("15:04 MST")
		return m
	})
}
