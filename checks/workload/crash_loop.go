package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/lastword"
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
			"It is an error in the platform's namespaces and a warning elsewhere. A container that restarted and then kept running is passed over.",
		Layer:    lint.LayerWorkload,
		General:  true,
		Needs:    needContainerStates(),
		Patterns: []*bundle.Pattern{backOff},
		Run: func(p *lint.Pass) error {
			crashes := slices.Concat(crashesInPods(p.Bundle), crashesInRuntimes(p.Bundle))
			crashes = append(crashes, crashesByHearsay(p.Bundle, backOff, crashes)...)
			for _, group := range sift.Group(diagnose(p.Bundle, crashes), diagnosis.reason) {
				p.Report(crashFinding(p.Bundle, group))
			}
			return nil
		},
	}
}

func needContainerStates() []lint.Input {
	return []lint.Input{
		lint.NeedObjects(bundle.KindPod),
		lint.NeedHost("container states", func(h *bundle.Host) bool { return len(h.Containers) > 0 }),
	}
}

// crashesByHearsay reads what kubelets and operators say about containers whose state the bundle lacks.
func crashesByHearsay(b *bundle.Bundle, backOff *bundle.Pattern, known []crash) []crash {
	var crashes []crash
	listed := namespacesWithPods(b)
	for _, s := range b.Failing(backOff) {
		c := crash{
			pod: podName{s.Capture("namespace"), s.Capture("pod")}, container: s.Capture("container"),
			host: s.Host, last: run{exitCode: -1}, certain: true, since: s.First.Time, evidence: s.Last,
		}
		same := func(other crash) bool { return other.pod == c.pod && other.container == c.container }
		stated := s.Host != nil && slices.ContainsFunc(s.Host.Containers, func(r *bundle.Container) bool {
			return r.Pod == c.pod.name && r.Name == c.container && (r.Running || r.ExitCode == 0)
		})
		if !listed[c.pod.namespace] && b.Pod(c.pod.namespace, c.pod.name) == nil && !stated && !slices.ContainsFunc(known, same) && !slices.ContainsFunc(crashes, same) {
			crashes = append(crashes, c)
		}
	}
	return crashes
}

// diagnosis is a crash and the best that the bundle says about it.
type diagnosis struct {
	crash
	// word has no text when nothing says why.
	word lastword.Word
	// lastLine stands in for it as evidence.
	lastLine bundle.Evidence
	// borrowed is a replica's word, for one without a log.
	borrowed errtext.Line
}

func diagnose(b *bundle.Bundle, crashes []crash) []diagnosis {
	logs := map[podName][]*bundle.Log{}
	for _, log := range b.Logs {
		if name := (podName{log.Namespace, log.Pod}); len(log.Tail) > 0 {
			logs[name] = append(logs[name], log)
		}
	}
	warnings := warningsByPod(b)
	diagnoses := make([]diagnosis, len(crashes))
	for i, c := range crashes {
		diagnoses[i] = diagnosis{crash: c}
		diagnoses[i].readLogs(logs[c.pod])
		diagnoses[i].readProbes(warnings[c.pod])
	}
	shareWords(diagnoses)
	return diagnoses
}

// shareWords lets a replica whose log is missing go with one that ends the same way and has a log.
func shareWords(diagnoses []diagnosis) {
	words := map[string]errtext.Line{}
	for _, d := range slices.Backward(diagnoses) {
		if d.word.Text != "" {
			words[d.replicas()] = d.word.Line
		}
	}
	for i, d := range diagnoses {
		if d.word.Text == "" && d.lastLine.Path == "" {
			diagnoses[i].borrowed = words[d.replicas()]
		}
	}
}

func (c crash) replicas() string {
	return fmt.Sprint(c.pod.namespace, "/", c.owner, "/", c.container, "/", c.last.exitCode)
}

// readLogs prefers the gravest word, and among equals that of the run which is known to have ended.
func (d *diagnosis) readLogs(logs []*bundle.Log) {
	consider := func(word lastword.Word, found bool) {
		if found && (d.word.Text == "" || !word.Vague() && (d.word.Vague() || word.Level > d.word.Level)) {
			d.word = word
		}
	}
	for _, previous := range []bool{!d.certain, d.certain} {
		for _, log := range slices.Backward(logs) {
			if log.Container == d.container && log.Previous == previous {
				consider(lastword.Of(log))
				if d.lastLine.Path == "" && !log.Filtered {
					d.lastLine = log.Tail[len(log.Tail)-1]
				}
			}
		}
	}
	consider(lastword.In(d.last.message))
}

// readProbes finds out whether it was the kubelet that ended the container.
func (d *diagnosis) readProbes(warnings []*bundle.Event) {
	signalled := d.last.exitCode == 137 || d.last.exitCode == 143 || d.last.exitCode == 0
	if d.word.Text != "" && (!signalled || d.word.Level >= errtext.Error) {
		return
	}
	for _, e := range warnings {
		if strings.HasPrefix(e.Message, "Liveness probe failed") || strings.HasPrefix(e.Message, "Startup probe failed") {
			d.word = lastword.Word{Line: errtext.Line{Text: e.Message}, Evidence: e.Evidence()}
			return
		}
	}
}

// reason is equal for crashes that are one fault.
func (d diagnosis) reason() string {
	if word := cmp.Or(d.word.Line, d.borrowed); word.Text != "" && !word.Vague() && d.last.reason != reasonOOM {
		return string(severityIn(d.pod.namespace)) + errtext.Fingerprint(errtext.Clue(word.Text))
	}
	return d.replicas()
}

func (d diagnosis) explanation() string {
	switch {
	case d.last.reason == reasonOOM:
		return "it runs out of memory"
	case d.word.Text != "":
		return errtext.Clue(d.word.Text)
	case d.lastLine.Path != "":
		return "the cause is not established; its log ends with: " + errtext.Quote(errtext.Text(d.lastLine.Text))
	}
	return "the cause is not established, since the bundle has no log of it"
}

func crashFinding(b *bundle.Bundle, group []diagnosis) lint.Finding {
	quoted := max(slices.IndexFunc(group, func(d diagnosis) bool { return d.word.Text != "" }), 0)
	group[0], group[quoted] = group[quoted], group[0]
	first := group[0]
	f := lint.Finding{Severity: severityIn(first.pod.namespace), Confidence: lint.Likely, Steps: first.steps()}
	var pods []podName
	for _, d := range group {
		pods = append(pods, d.pod)
		f.Evidence = append(f.Evidence, d.word.Evidence)
		d.addTo(&f, b.Now.Time)
		if d.last.reason == reasonOOM {
			f.Fails(d.pod.subject(), reasonOOM)
		} else {
			f.Fails(d.pod.subject(), cmp.Or(d.word.Text, d.borrowed.Text))
		}
		if d.word.Text == "" {
			f.Evidence = append(f.Evidence, d.lastLine)
		}
	}
	var details []string
	if first.last.exitCode >= 0 {
		details = append(details, fmt.Sprintf("with code %d", first.last.exitCode))
	}
	if first.restarts > 0 {
		details = append(details, "("+phrase.Count(first.restarts, "restart")+")")
	}
	f.Summary = strings.TrimSpace(fmt.Sprintf("container %s of %s keeps exiting %s", first.container, podsPhrase(pods), strings.Join(details, " "))) +
		": " + first.explanation()
	return f
}

func (c crash) addTo(f *lint.Finding, now time.Time) {
	f.Subjects, f.Evidence = append(f.Subjects, c.pod.subject()), append(f.Evidence, c.evidence)
	if !c.since.IsZero() {
		f.Periods = append(f.Periods, lint.Period{Subject: c.pod.subject(), From: c.since, To: now})
	}
	if c.certain {
		f.Confidence = lint.Confirmed
	}
}

func (c crash) steps() []lint.Step {
	if c.host != nil {
		list := lint.Shell("sudo crictl ps -a --name %s", c.container)
		return []lint.Step{
			{Text: "Read the log of its last run.", Command: lint.OnHost(c.host, lint.Shell("sudo crictl logs --tail 50 $(sudo crictl ps -a -q --latest --name %s)", c.container))},
			{Text: "Fix what it reports, then confirm that the attempt number stops rising.", Command: lint.OnHost(c.host, list)},
		}
	}
	return []lint.Step{
		{Text: "Read the log of the run that failed.", Command: lint.Shell("oc -n %s logs %s -c %s --previous", c.pod.namespace, c.pod.name, c.container)},
		{Text: "Fix what it reports, then confirm that the restarts stop.", Command: lint.Shell("oc -n %s get pods", c.pod.namespace)},
	}
}
