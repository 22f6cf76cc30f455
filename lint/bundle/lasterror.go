package bundle

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// ErrorText is what a failing program had to say for itself.
type ErrorText struct {
	// Text is the whole error on one line, outermost first, with its causes and continuation lines and without log prefixes.
	Text string
	// Evidence is its first line as it was written, with the lines that continue it.
	Evidence Evidence
	// Fatal means that the program exited with it. Doubtful means that it was logged
	// below the level of an error, and Vague that it says neither what failed nor why.
	Fatal, Doubtful, Vague bool

	level errtext.Level
}

// Clue returns the error as a summary should quote it: redacted, and shortened around the thing at fault.
func (e ErrorText) Clue() string { return errtext.Clue(e.Text) }

// LastErrorIn returns the most meaningful error near the end of some lines, oldest first. A line may hold several,
// as a termination message does. It does not judge whether the program recovered.
func LastErrorIn(lines []Evidence) (ErrorText, bool) {
	texts, places := make([]string, 0, len(lines)), make([]Evidence, 0, len(lines))
	for _, line := range lines {
		for line.Text = range strings.SplitSeq(line.Text, "\n") {
			texts, places = append(texts, line.Text), append(places, line)
		}
	}
	s, found := errtext.Last(texts)
	if !found {
		return ErrorText{}, false
	}
	e := ErrorText{s.Text, places[s.First], s.Level == errtext.Fatal, s.Level < errtext.Suspect, s.Vague(), s.Level}
	if s.Last > s.First {
		e.Evidence.After = texts[s.First+1 : s.Last+1]
	}
	return e, true
}

// LastError returns why a unit (Host and Unit), a container (Namespace, Pod and Container) or a pod fails. It reads the logs
// of the runs that failed, the termination message, the probes' events, and what keeps a container from starting.
// It never quotes the log of a run that is well.
func (b *Bundle) LastError(of Origin) (ErrorText, bool) {
	var best ErrorText
	consider := func(e ErrorText, found bool) {
		graver := !e.Vague && (best.Vague || e.level > best.level)
		if found && (best.Text == "" || graver) {
			best = e
		}
	}
	for _, log := range b.FailedRuns(of) {
		consider(b.lastErrorOf(log))
	}
	if of.Pod == "" {
		return best, best.Text != ""
	}
	ending, exited := b.endingOf(of)
	consider(LastErrorIn(ending))
	// What a container logged while it ran, or before the kubelet ended it, is seldom why.
	if best.Text == "" || !exited && best.level < errtext.Error {
		if said, found := b.kubeletOn(of); found {
			best = ErrorText{Text: said.Text, Evidence: said}
		}
	}
	return best, best.Text != ""
}

// lastErrorOf reads a log's tail once, however many checks ask.
func (b *Bundle) lastErrorOf(log *Log) (ErrorText, bool) {
	read, _ := b.lastErrors.LoadOrStore(log, sync.OnceValues(func() (ErrorText, bool) { return LastErrorIn(log.Tail) }))
	return read.(func() (ErrorText, bool))()
}

// FailedRuns returns the logs of a unit, container or pod that may tell why it fails: first those of runs that are known to have ended.
func (b *Bundle) FailedRuns(of Origin) []*Log {
	if of.Pod == "" {
		logs := sift.Where(cmp.Or(of.Host, &Host{}).Logs, func(log *Log) bool { return log.Unit == of.Unit && !log.Previous && len(log.Tail) > 0 })
		slices.Reverse(logs)
		return logs
	}
	logs := sift.Where(b.voices().logs[Reference{KindPod.Name, of.Namespace, of.Pod}], func(log *Log) bool {
		if log.Writer == Healthy || b.readyAndAlive(log) {
			return false
		}
		return log.Container == of.Container || of.Container == "" && log.Writer != Gone
	})
	slices.Reverse(logs)
	slices.SortStableFunc(logs, func(x, y *Log) int { return b.runOrder(x) - b.runOrder(y) })
	return logs
}

// readyAndAlive reports whether a log is that of a run which was ready, and which did not die before the log was fetched.
func (b *Bundle) readyAndAlive(log *Log) bool {
	_, statuses := b.statusesOf(log.Origin)
	ready := len(statuses) == 1 && statuses[0].Ready
	if log.Previous || !ready {
		return false
	}
	last, _ := b.lastErrorOf(log)
	return !last.Fatal
}

// runOrder puts the run that ended last first, and one that still goes on last.
func (b *Bundle) runOrder(log *Log) int {
	runs := log.Runtime != nil && log.Runtime.Running
	if pod := b.Pod(log.Namespace, log.Pod); pod != nil {
		runs = slices.ContainsFunc(pod.Statuses(), func(s corev1.ContainerStatus) bool { return s.Name == log.Container && s.State.Running != nil })
	}
	switch {
	case log.Previous:
		return 1
	case runs:
		return 2
	}
	return 0
}

func (b *Bundle) statusesOf(of Origin) (*Pod, []corev1.ContainerStatus) {
	pod := b.Pod(of.Namespace, of.Pod)
	if pod == nil {
		return nil, nil
	}
	return pod, sift.Where(pod.Statuses(), func(s corev1.ContainerStatus) bool { return s.Name == of.Container || of.Container == "" && !s.Ready })
}

// endingOf returns the termination messages, and whether a run ended by itself rather than when it was told to.
func (b *Bundle) endingOf(of Origin) (messages []Evidence, exited bool) {
	pod, statuses := b.statusesOf(of)
	exited = pod == nil
	for _, status := range statuses {
		if ended := cmp.Or(status.State.Terminated, status.LastTerminationState.Terminated); ended != nil {
			exited = exited || !slices.Contains([]int32{0, 137, 143}, ended.ExitCode)
			if ended.Message != "" {
				messages = append(messages, pod.Cite(ended.Message))
			}
		}
	}
	if pod != nil || of.Host == nil {
		return messages, exited
	}
	for _, c := range of.Host.Containers {
		if same := c.Namespace == of.Namespace && c.Pod == of.Pod && c.Name == of.Container; same && c.Message != "" {
			messages = []Evidence{{Path: c.Evidence.Path, Line: c.Evidence.Line, Text: c.Message}}
		}
	}
	return messages, exited
}

// kubeletOn returns what the kubelet or the scheduler says about a container that has no error of its own.
func (b *Bundle) kubeletOn(of Origin) (Evidence, bool) {
	pod, statuses := b.statusesOf(of)
	if obstacle, found := b.Obstacle(of.Namespace, of.Pod); found && obstacle.Stage != "" {
		return obstacle.Evidence, true
	}
	beginnings := []string{"Liveness probe failed", "Startup probe failed"}
	// A failed readiness probe ends no run, and follows from any that does end.
	if slices.ContainsFunc(statuses, func(s corev1.ContainerStatus) bool {
		return s.State.Running != nil && !b.JudgeRestarts(pod, s).Standing.Counts()
	}) {
		beginnings = append(beginnings, "Readiness probe")
	}
	if pod != nil && !pod.Deleted.IsZero() {
		beginnings = []string{"error killing pod"}
	}
	for _, e := range b.Warnings(Reference{KindPod.Name, of.Namespace, of.Pod}) {
		if hasPrefixAny(e.Message, beginnings...) {
			return e.Evidence(), true
		}
	}
	return Evidence{}, false
}

// Refrains returns the errors, of any wording, that come among a log's last words and lately, each with its repeats in
// the tail: the most frequent first. They are Failing whatever the writer's state, which the caller must weigh.
func (l *Log) Refrains() []*Signal {
	var errors []Evidence
	kinds := map[string]string{}
	for i, line := range slices.Backward(l.Tail) {
		if len(errors) == 0 && i < len(l.Tail)-lastWords {
			return nil
		}
		if said := errtext.Parse(line.Text); said.Level >= errtext.Suspect {
			errors, kinds[line.Text] = append(errors, line), errtext.Fingerprint(said.Text)
		}
	}
	slices.Reverse(errors)
	var signals []*Signal
	for _, lines := range sift.Group(errors, func(line Evidence) string { return kinds[line.Text] }) {
		s := &Signal{Origin: l.Origin, Log: l, State: Failing, Count: len(lines), First: lines[0], Last: lines[len(lines)-1]}
		s.LinesAfter = len(sift.Where(l.Tail, func(line Evidence) bool { return line.Line > s.Last.Line }))
		// A fast loop fills the whole tail within seconds, and how long it has run is not known.
		if l.Lines > 2*len(l.Tail) && 2*s.Count >= len(l.Tail) {
			s.First.Time = time.Time{}
		}
		if s.LinesAfter < lastWords && (s.Last.Time.IsZero() || l.Now.Sub(s.Last.Time) <= recency) {
			signals = append(signals, s)
		}
	}
	slices.SortStableFunc(signals, func(x, y *Signal) int { return y.Count - x.Count })
	return signals
}
