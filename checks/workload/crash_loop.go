package workload

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func crashLoop() *lint.Check {
	// Only the two longest back-offs: the short ones are part of every install.
	backOff := &bundle.Pattern{
		Literals: []string{"5m0s restarting failed container=", "2m40s restarting failed container="},
		Regexp:   `restarting failed container=(?P<container>[\w.-]+) pod=(?P<pod>[a-z0-9.-]+)_(?P<namespace>[a-z0-9-]+)`,
	}
	return &lint.Check{
		ID:    "workload/crash-loop",
		Title: "A container keeps exiting",
		Doc: "A container is in CrashLoopBackOff, or was caught between two back-offs, by its pod's status. Without pod objects, " +
			"the runtime's listing or the kubelet's back-off messages say so. The finding quotes the container's last error. " +
			"It is an error in the platform's namespaces and a warning elsewhere. A container whose restarts have ended is passed over, " +
			"or noted as recovered if it is the platform's and that was within the last quarter of an hour.",
		Layer:    lint.LayerWorkload,
		General:  true,
		Needs:    needContainerStates(),
		Patterns: []*bundle.Pattern{backOff},
		Run: func(p *lint.Pass) error {
			crashes := crashesInPods(p.Bundle, func(_ corev1.ContainerStatus, r bundle.Restarts) bool { return r.Standing.Counts() })
			crashes = addHearsay(p.Bundle, append(crashes, crashesInRuntimes(p.Bundle)...), p.Failing(backOff))
			for _, group := range sift.GroupInTime(diagnose(p.Bundle, crashes), diagnosis.fault) {
				p.Report(crashFinding(p.Bundle, group))
			}
			reportRecovered(p)
			return nil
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

// complaint is the error from which the driver tells what the container lacks.
func (d diagnosis) complaint() string {
	if d.outOfMemory() {
		return reasonOOM
	}
	return d.why.Text
}

func (d diagnosis) explanation() string {
	switch {
	case d.outOfMemory():
		return "it runs out of memory"
	case d.why.Text != "":
		return d.why.Clue()
	case d.lastLine.Path != "":
		return lint.CauseUnknown + "; its log ends with: " + errtext.Quote(errtext.Text(d.lastLine.Text))
	}
	return lint.CauseUnknown + ", since the bundle has no log of it"
}

func crashFinding(b *bundle.Bundle, group []diagnosis) lint.Finding {
	quoted := max(slices.IndexFunc(group, func(d diagnosis) bool { return d.why.Evidence.Path != "" }), 0)
	group[0], group[quoted] = group[quoted], group[0]
	first := group[0]
	f := lint.Finding{Severity: severityIn(first.pod.namespace), Confidence: lint.Likely, Steps: first.steps()}
	for _, d := range group {
		f.Evidence = append(f.Evidence, d.why.Evidence)
		d.addTo(&f, b)
		f.Evidence = append(f.Evidence, d.lastLine)
		f.Fails(d.pod.subject(), d.complaint())
	}
	details := ""
	if first.Last.ExitCode >= 0 {
		details = fmt.Sprintf(" with code %d", first.Last.ExitCode)
	}
	if first.Count > 0 {
		details += " (" + phrase.Count(first.Count, "restart") + ")"
	}
	f.Summary = fmt.Sprintf("container %s of %s keeps exiting%s: %s", first.container, podsOf(f.Subjects), details, first.explanation())
	return f
}

func (c crash) steps() []lint.Step {
	read := lint.Shell("oc -n %s logs %s -c %s --previous", c.pod.namespace, c.pod.name, c.container)
	list := lint.Shell("oc -n %s get pods", c.pod.namespace)
	if c.host != nil {
		read = lint.OnHost(c.host, lint.Shell("sudo crictl logs --tail 50 $(sudo crictl ps -a -q --latest --name %s)", c.container))
		list = lint.OnHost(c.host, lint.Shell("sudo crictl ps -a --name %s", c.container))
	}
	return []lint.Step{
		{Text: "Read the log of the run that failed.", Command: read},
		{Text: "Fix what it reports, then confirm that the restarts stop.", Command: list},
	}
}

// reportRecovered makes one note of all, since a reboot or a repair ends the restarts of many at once.
func reportRecovered(p *lint.Pass) {
	recovered := crashesInPods(p.Bundle, func(_ corev1.ContainerStatus, r bundle.Restarts) bool { return !r.RecoveredAt.IsZero() })
	recovered = sift.Where(recovered, func(c crash) bool { return severityIn(c.pod.namespace) == lint.Error })
	if len(recovered) == 0 {
		return
	}
	slices.SortStableFunc(recovered, func(a, b crash) int { return cmp.Or(b.RecoveredAt.Compare(a.RecoveredAt), b.Count-a.Count) })
	last := recovered[0]
	f := lint.Finding{Course: lint.Recovered, Steps: []lint.Step{
		{Text: "Confirm that the restart count stays as it is.", Command: lint.Shell("oc -n %s get pods", last.pod.namespace)},
	}}
	for _, c := range recovered {
		f.Subjects, f.Evidence = append(f.Subjects, c.pod.subject()), append(f.Evidence, c.evidence)
	}
	f.Summary = fmt.Sprintf("container %s of %s has recovered after %s: it is ready, and has run%s, since %s",
		last.container, podsOf(f.Subjects), phrase.Count(last.Count, "restart"), phrase.For(p.Age(last.RecoveredAt)), last.RecoveredAt.UTC().Format("15:04 MST"))
	p.Report(f)
}
