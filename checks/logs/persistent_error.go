package logs

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const (
	// handPicked is the most logs that a bundle has when someone chose them for showing a fault.
	handPicked = 8
	// patience is how long a container, node or operator may be unwell.
	patience = 10 * time.Minute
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

func persistentError() finder.Finder {
	return finder.Finder{
		ID:       "log/persistent-error",
		Needs:    []lint.Input{lint.NeedAnyLog()},
		Captures: "program does path",
		Find: func(p *lint.Pass, report finder.Report) {
			groups := sift.Group(suspects(p.Bundle), func(s suspect) string { return errtext.KeyIn(s.Namespace, s.text) })
			for _, group := range groups[:min(len(groups), mostFindings)] {
				report(finder.Each(group, func(s suspect) finder.Match { return s.match(p.Bundle, group) })...)
			}
		},
	}
}

type suspect struct {
	*bundle.Signal
	ground suspicion
	// text is the whole error.
	text  string
	fatal bool
}

//go:embed routine.txt
var routineErrors string

// routine matches what healthy clusters, and healthy bootstraps for minutes on end, log as errors.
var routine = sift.Lazy("(?i)" + strings.ReplaceAll(strings.TrimSpace(routineErrors), "\n", "|"))

// suspects returns the refrains that matter, the best grounded first.
func suspects(b *bundle.Bundle) []suspect {
	files := map[string]bool{}
	for _, log := range b.Logs {
		files[log.Path] = true
	}
	var found []suspect
	for _, log := range b.Logs {
		ground := suspicionOf(b, log)
		if ground == none || ground == chosen && len(files) > handPicked {
			continue
		}
		s, ok := refrainOf(b, log)
		// The installer's last word is quoted with the stage that failed.
		if !ok && ground == chosen && log.Medium != bundle.InInstallerLog {
			s, ok = dyingWord(b, log)
		}
		if s.ground = ground; ok {
			found = append(found, s)
		}
	}
	slices.SortStableFunc(found, func(a, b suspect) int { return int(b.ground - a.ground) })
	return found
}

// refrainOf returns the error that a log repeats most, if it does so up to its end.
func refrainOf(b *bundle.Bundle, log *bundle.Log) (suspect, bool) {
	for _, s := range log.Refrains() {
		// Fewer repeats, or repeats over less time, are a retry that may still succeed.
		persists := b.Judge(s, bundle.Persistence{For: 5 * time.Minute, Times: 3}).Counts()
		if line := errtext.Parse(s.Last.Text); persists && !routine().MatchString(line.Text) {
			return suspect{Signal: s, text: line.Text, fatal: line.Level == errtext.Fatal}, true
		}
	}
	return suspect{}, false
}

// dyingWord returns the fatal error that a log ends in.
func dyingWord(b *bundle.Bundle, log *bundle.Log) (suspect, bool) {
	last, _ := bundle.LastErrorIn(log.Tail)
	if !last.Fatal || last.Vague || routine().MatchString(last.Text) {
		return suspect{}, false
	}
	line := last.Evidence
	after := sift.Where(log.Tail, func(e bundle.Evidence) bool { return e.Line > line.Line+len(line.After) })
	s := &bundle.Signal{Origin: log.Origin, Log: log, State: bundle.Failing, Count: 1, First: line, Last: line, LinesAfter: len(after)}
	return suspect{Signal: s, text: last.Text, fatal: true}, b.Judge(s, bundle.Persistence{For: patience, Final: true}).Counts()
}

func suspicionOf(b *bundle.Bundle, log *bundle.Log) suspicion {
	lasts := func(c bundle.Condition) bool { return c.Bad() && b.JudgeState(log.Host, c.Since, patience).Counts() }
	unwell := func(operator *bundle.Object) bool { return slices.ContainsFunc(operator.Conditions, lasts) }
	pod, node := b.Pod(log.Namespace, log.Pod), cmp.Or(log.Host, &bundle.Host{}).Node
	switch {
	case log.Unit == "bootkube", log.Unit == "release-image", log.Unit == "ignition": // the bootstrap checks quote these
	case log.Filtered, log.Writer == bundle.Gone, log.Previous && log.Writer != bundle.HealthUnknown:
	case log.Writer == bundle.Unhealthy:
		// The checks for crashes and failed units quote those that have stopped.
		if runsUnready(pod, log.Container) && b.JudgeState(log.Host, pod.Condition("Ready").Since, patience).Counts() {
			return writerUnwell
		}
	case slices.ContainsFunc(b.Operators(log.Namespace), unwell):
		return nearby
	case log.Medium == bundle.InJournal && node != nil:
		if lasts(node.Condition("Ready")) {
			return nearby
		}
	case log.Writer == bundle.HealthUnknown && (log.Pod != "" || len(b.Pods()) == 0):
		return chosen
	}
	return none
}

func runsUnready(pod *bundle.Pod, container string) bool {
	if pod == nil || !pod.Deleted.IsZero() {
		return false
	}
	return slices.ContainsFunc(pod.Statuses(), func(s corev1.ContainerStatus) bool {
		return s.Name == container && s.State.Running != nil && !s.Ready
	})
}

// link lets the error explain what its writer holds up only if the finding is an error. Otherwise it is one more voice of its operator.
func (s suspect) link(f *lint.Finding, b *bundle.Bundle) {
	subjects := lint.SubjectsOf(s.Origin)
	if f.Echoes(s.Log); len(subjects) == 0 {
		return
	}
	writer := subjects[len(subjects)-1]
	f.Awaits(subjects...)
	f.Quotes(writer, s.text)
	if f.Severity == lint.Error {
		f.Stops(writer)
		return
	}
	for _, operator := range b.Operators(s.Namespace) {
		f.Awaits(lint.SubjectOf(operator))
	}
}

// match takes its severity from the best grounded of its group.
func (s suspect) match(b *bundle.Bundle, group []suspect) finder.Match {
	m := finder.Match{
		Signal: s.Signal, Text: s.text, Standing: bundle.Unproven, Severity: lint.Warning, Evidence: []bundle.Evidence{s.First},
		Captures: finder.Captures{"program": writerOf(s.Log), "does": "repeats one error to the end of its log", "path": s.Log.Path},
		Link:     func(f *lint.Finding) { s.link(f, b) },
	}
	if first := group[0]; first.fatal || first.ground == writerUnwell && bundle.IsPlatform(first.Namespace) {
		m.Severity = lint.Error
	}
	if len(group) > 1 {
		m.Captures["program"] += " (and " + phrase.Count(len(group)-1, "other") + ")"
	}
	if s.Count == 1 {
		m.Captures["does"] = "ends in a fatal error"
	}
	return m
}

func writerOf(log *bundle.Log) string {
	switch {
	case log.Pod != "" && log.Container != "":
		return fmt.Sprintf("container %s of pod %s", log.Container, strings.TrimPrefix(log.Namespace+"/"+log.Pod, "/"))
	case log.Medium == bundle.InInstallerLog:
		return "the installer"
	case log.Unit != "":
		return log.Unit + " on " + log.Host.Label()
	}
	return "the writer of " + log.Path
}
