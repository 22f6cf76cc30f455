package logs

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/cascade"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	// handPicked is the most logs that a bundle has when someone chose them for showing a fault.
	handPicked = 8
	// unreadyPatience is how long a container may take to become ready.
	unreadyPatience = 10 * time.Minute
	// mostFindings keeps a broken cluster's many echoes from burying the report.
	mostFindings = 5
)

// suspicion is the ground for taking a log's errors seriously.
type suspicion int

const (
	none         suspicion = iota
	chosen                 // nothing is known of its writer, but someone picked the log
	nearby                 // its writer runs, on a node or for an operator that is unwell
	writerUnwell           // its writer runs and is not ready
)

func persistentError() *lint.Check {
	return &lint.Check{
		ID:    "log/persistent-error",
		Title: "An error repeats to the end of a failing component's log",
		Doc: "Whatever its wording, one error comes at least three times over five minutes and up to the end, in the log of a container that is not ready, " +
			"of a node that is not ready, or of an operator that is unwell. In a bundle of a few chosen logs any of them counts, and so does a fatal last line. " +
			"The logs of components that are well, and errors that every bootstrap prints, are passed over.",
		Layer:   lint.LayerWorkload,
		General: true,
		Needs:   []lint.Input{lint.NeedAnyLog()},
		Run: func(p *lint.Pass) error {
			groups := sift.Group(suspects(p.Bundle), func(s suspect) string { return errtext.Fingerprint(errtext.Clue(s.last().Text)) })
			for _, group := range groups[:min(len(groups), mostFindings)] {
				p.Report(persistentFinding(p.Bundle, group))
			}
			return nil
		},
	}
}

type suspect struct {
	refrain
	ground suspicion
}

// suspects returns the refrains that matter, the best grounded first.
func suspects(b *bundle.Bundle) []suspect {
	files := map[string]bool{}
	for _, log := range b.Logs {
		files[log.Path] = true
	}
	var found []suspect
	for _, log := range b.Logs {
		ground := suspicionOf(b, log)
		if len(log.Tail) == 0 || ground == none || ground == chosen && len(files) > handPicked {
			continue
		}
		r, ok := refrainOf(log)
		if !ok && ground == chosen && log.Medium != bundle.InInstallerLog { // bootstrap/stage-failed quotes the installer's last word
			r, ok = dyingWord(log)
		}
		if ok {
			found = append(found, suspect{r, ground})
		}
	}
	slices.SortStableFunc(found, func(a, b suspect) int { return int(b.ground - a.ground) })
	return found
}

func suspicionOf(b *bundle.Bundle, log *bundle.Log) suspicion {
	unwell := func(operator *bundle.Object) bool {
		return slices.ContainsFunc(operator.Conditions, func(c bundle.Condition) bool { return c.Bad() && b.Lasted(c.Since, cascade.OperatorPatience(b)) })
	}
	pod := b.Pod(log.Namespace, log.Pod)
	switch {
	case log.Unit == "bootkube", log.Unit == "release-image", log.Unit == "ignition": // the bootstrap checks quote these
		return none
	case log.Filtered, log.Writer == bundle.Gone, log.Previous && log.Writer != bundle.HealthUnknown:
		return none
	case log.Writer == bundle.Unhealthy:
		// The checks for crashes and failed units quote those that have stopped.
		if pod != nil && runsUnready(pod, log.Container) && b.Lasted(pod.Condition("Ready").Since, unreadyPatience) {
			return writerUnwell
		}
		return none
	case slices.ContainsFunc(b.Operators(log.Namespace), unwell):
		return nearby
	case log.Medium == bundle.InJournal && log.Host != nil && log.Host.Node != nil:
		if ready := log.Host.Node.Condition("Ready"); ready.Bad() && b.Lasted(ready.Since, unreadyPatience) && !cascade.InTransit(b, log.Host) {
			return nearby
		}
	case log.Writer == bundle.HealthUnknown && (log.Pod != "" || len(b.Pods()) == 0):
		return chosen
	}
	return none
}

func runsUnready(pod *bundle.Pod, container string) bool {
	return pod.Deleted.IsZero() && slices.ContainsFunc(pod.Statuses(), func(s corev1.ContainerStatus) bool {
		return s.Name == container && s.State.Running != nil && !s.Ready
	})
}

func persistentFinding(b *bundle.Bundle, group []suspect) lint.Finding {
	first := group[0]
	log := first.log
	f := lint.Finding{Severity: lint.Warning, Confidence: lint.Likely}
	if first.ground == writerUnwell && bundle.IsPlatform(log.Namespace) || first.last().Level == errtext.Fatal {
		f.Severity = lint.Error
	}
	for _, s := range group {
		subjects := lint.SubjectsOf(s.log.Origin)
		f.Subjects, f.Evidence = append(f.Subjects, subjects...), append(f.Evidence, s.last().Evidence, s.words[0].Evidence)
		f.Echoes(s.log)
		if len(subjects) > 0 {
			writer := subjects[len(subjects)-1]
			f.Awaits(subjects...)
			f.Quotes(writer, s.last().Text)
			if f.Severity == lint.Error {
				f.Stops(writer)
			} else {
				for _, operator := range b.Operators(s.log.Namespace) {
					f.Awaits(lint.SubjectOf(operator))
				}
			}
			f.Periods = append(f.Periods, lint.Period{Subject: subjects[0], From: s.words[0].Evidence.Time, To: s.last().Evidence.Time})
		}
	}
	who, read := writerOf(log)
	if len(group) > 1 {
		who += " (and " + phrase.Count(len(group)-1, "other") + ")"
	}
	does := "repeats one error to the end of its log"
	if len(first.words) == 1 {
		does = "ends in a fatal error"
	}
	f.Summary = fmt.Sprintf("%s %s: %s", who, does, errtext.Clue(first.last().Text))
	f.Steps = []lint.Step{
		{Text: "Read what came before the first of these errors; the cause is not established.", Command: read},
		{Text: "Fix what the error names, then confirm that it stops."},
	}
	return f
}

// writerOf names the program behind a log, and gives the command that shows the log.
func writerOf(log *bundle.Log) (string, lint.Command) {
	switch {
	case log.Pod != "" && log.Container != "":
		return fmt.Sprintf("container %s of pod %s", log.Container, strings.TrimPrefix(log.Namespace+"/"+log.Pod, "/")),
			lint.Shell("oc -n %s logs %s -c %s", log.Namespace, log.Pod, log.Container)
	case log.Medium == bundle.InInstallerLog:
		return "the installer", lint.Shell("less %s", log.Path)
	case log.Unit != "":
		return log.Unit + " on " + log.Host.Label(), lint.OnHost(log.Host, lint.Shell("sudo journalctl -b -u %s", log.Unit))
	}
	return "the writer of " + log.Path, lint.Shell("less %s", log.Path)
}
