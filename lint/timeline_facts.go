package lint

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// addEvents gives an event that repeats two moments, since only its first and last time are kept.
func (c *chronicle) addEvents() {
	for _, event := range c.Events() {
		subject, bad, e := subjectOf(event.About), event.Type == corev1.EventTypeWarning, event.Evidence()
		e.Text = event.Reason + ": " + event.Message
		if first := e; bundle.IsDated(event.First) && event.First.Before(event.Last) {
			first.Time = event.First
			c.add(MomentEvent, subject, bad, first)
		}
		if event.Count > 1 {
			e.Text = fmt.Sprintf("%s (last of %d): %s", event.Reason, event.Count, event.Message)
		}
		c.add(MomentEvent, subject, bad, e)
	}
}

func (c *chronicle) addConditions() {
	for _, kind := range c.kinds {
		for _, o := range c.Objects(kind) {
			for _, condition := range o.Conditions {
				finished := condition.Reason == "PodCompleted"
				// The other conditions of pods and nodes only repeat the steps of their start.
				routine := kind == bundle.KindPod && condition.Type != "PodScheduled" || (kind == bundle.KindPod || kind == bundle.KindNode) && !condition.Bad()
				if !routine || condition.Type == "Ready" {
					c.add(MomentCondition, SubjectOf(o), condition.Bad() && !finished, o.CiteCondition(condition))
				}
			}
		}
	}
}

func (c *chronicle) addRestarts() {
	for _, pod := range c.Pods() {
		for _, status := range pod.Statuses() {
			for _, run := range []*corev1.ContainerStateTerminated{status.LastTerminationState.Terminated, status.State.Terminated} {
				if run != nil && (run.ExitCode != 0 || status.RestartCount > 0) {
					e := pod.Cite(exitOf(status.Name, int(run.ExitCode), run.Reason), "status", run.FinishedAt.UTC().Format("2006-01-02T15:04:05Z"))
					e.Time = run.FinishedAt.Time
					c.add(MomentRestart, SubjectOf(pod.Object), run.ExitCode != 0, e)
				}
			}
			if run := status.State.Running; run != nil && status.RestartCount > 0 {
				e := pod.Cite(fmt.Sprintf("%s started again (restart %d)", status.Name, status.RestartCount), "status", run.StartedAt.UTC().Format("2006-01-02T15:04:05Z"))
				e.Time = run.StartedAt.Time
				c.add(MomentRestart, SubjectOf(pod.Object), false, e)
			}
		}
	}
	for _, host := range c.Hosts {
		for _, container := range host.Containers {
			if e := container.Evidence; container.ExitCode > 0 && c.Pod(container.Namespace, container.Pod) == nil {
				e.Text, e.Time = exitOf(container.Name, container.ExitCode, container.Reason), container.Finished
				c.add(MomentRestart, Host(host.Name), true, e)
			}
		}
	}
}

func exitOf(container string, code int, reason string) string {
	return strings.TrimSuffix(fmt.Sprintf("%s exited with status %d, %s", container, code, reason), ", ")
}

func (c *chronicle) addEdits() {
	for _, edit := range c.Edits() {
		kind, e := MomentChange, edit.Evidence
		if edit.Action == bundle.Rebooted {
			kind = MomentReboot
		}
		if e.Time, e.Text = edit.Time, edit.String(); len(edit.Fields) > 0 {
			e.Text += "; it " + bundle.DescribeFields(edit.Fields)
		}
		c.add(kind, Named(edit.Kind.Name, edit.Namespace, edit.Name), false, e)
	}
}

func (c *chronicle) addStages() {
	for _, host := range c.Hosts {
		for _, service := range host.Services {
			for _, record := range service.Records {
				e := record.Evidence
				if record.ErrorMessage != "" {
					e.Text += ": " + record.ErrorMessage
				}
				c.add(MomentStage, Unit(host.Name, service.Name), record.Result == "failure", e)
			}
		}
	}
}

// transientUnit knows what systemd starts for each container, mount and login.
var transientUnit = sift.Lazy(`libcontainer|libcrun|conmon|libpod|\.scope|\.mount|\.slice|[Ss]ession|User (?:Manager|Runtime)|user(?:-runtime-dir)?@|sshd@|/usr/bin/|[Ww]atch\.$|target`)

var (
	unitChange = sift.Lazy(`^(?:Started|Stopped|Finished|Dependency failed for) .+\.$|^\S+\.service: (?:Failed with result|Main process exited)`)
	namedUnit  = sift.Finder(`(\S+)\.service\b`)
)

func unitChanges() *bundle.Pattern {
	return &bundle.Pattern{
		Literals: []string{"Started ", "Stopped ", "Finished ", "Dependency failed for ", ".service: Failed with result", ".service: Main process exited"},
		In:       []bundle.Medium{bundle.InJournal}, Each: true,
		Key: func(text string) (string, bool) {
			return "", unitChange().MatchString(text) && !transientUnit().MatchString(text)
		},
	}
}

func (c *chronicle) addUnits() {
	for _, s := range c.Signals(c.units) {
		if s.Host != nil {
			bad := sift.ContainsAny(s.Last.Text, "Failed ", "failed for ", "Main process exited")
			c.add(MomentUnit, Unit(s.Host.Name, cmp.Or(namedUnit(s.Last.Text), s.Unit)), bad, s.Last)
		}
	}
}
