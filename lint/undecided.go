package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	mostQuestions = 5
	// mostParts keeps a folder of thousands of files from filling the report. Those not understood are kept first.
	mostParts = 500
	// startPatience is how long a pod that shows no error may take to start before that is worth a question.
	startPatience = 5 * time.Minute
)

// Question is something that the input hints at and cannot decide.
type Question struct {
	// Text completes "the input does not show ...".
	Text string `json:"text"`
	// Command prints what would decide it.
	Command Command `json:"command"`
}

// Undecided says that the input shows a sign of trouble, but not enough to judge it. The question completes
// "the input does not show ...", and the command prints what would. A report without problems is then inconclusive.
func (p *Pass) Undecided(question string, command Command) {
	p.questions = append(p.questions, Question{question, command})
}

// accountFor adds to a report what its input was taken for, and what that leaves open.
func accountFor(r *Report, b *bundle.Bundle, passes []*Pass) {
	r.Input = slices.Clone(b.Parts)
	if len(r.Input) > mostParts {
		slices.SortStableFunc(r.Input, func(a, b bundle.Part) int { return b.Unplaced - a.Unplaced })
		r.Input = r.Input[:mostParts]
	}
	for i := range r.Input {
		r.Input[i].Path, r.Input[i].ReadAs = cleanPath(r.Input[i].Path), oneLine(r.Input[i].ReadAs)
	}
	var questions []Question
	for _, pass := range passes {
		questions = append(questions, pass.questions...)
	}
	questions = distinct(append(questions, questionsOf(doubts(r, b))...), func(q Question) Command { return q.Command })
	for _, q := range questions[:min(len(questions), mostQuestions)] {
		adapted, _ := dialectOf(b).line(string(q.Command))
		r.Undecided = append(r.Undecided, Question{oneLine(q.Text), Command(cleanPath(cmp.Or(adapted, string(q.Command))))})
	}
	if len(r.Undecided) > 0 && len(r.Roots()) == 0 {
		r.Incomplete = append(r.Incomplete, "it shows signs of trouble, and too little to judge them")
	}
	if b.Now.Nominal() {
		r.Change.Since = time.Time{}
		for i := range r.Findings {
			r.Findings[i].Periods = nil
		}
	}
}

// doubt is a sign of trouble in a table or description that no finding accounts for.
type doubt struct {
	about bundle.Reference
	// sign completes "why pod shop/web-0 ...".
	sign string
	// inLog means that its description is there, and says no more.
	inLog bool
}

func doubts(r *Report, b *bundle.Bundle) (all []doubt) {
	if len(b.Partials()) == 0 {
		return nil
	}
	problem, noted := map[Subject]bool{}, map[Subject]bool{}
	for _, f := range r.Findings {
		for _, s := range f.Subjects {
			problem[s], noted[s] = problem[s] || f.Severity != Info, true
		}
	}
	for _, s := range r.Silenced {
		for _, subject := range s.Subjects {
			problem[subject] = true
		}
	}
	waits := map[Subject]bool{} // workloads whose pods speak for them
	for _, pod := range b.Pods() {
		owner, self := pod.Workload(), SubjectOf(pod.Object)
		if !pod.Partial() || pod.Ready() && pod.Deleted.IsZero() && !pod.Tabled() {
			continue
		}
		workload := Named(owner.Kind, pod.Namespace, owner.Name)
		waits[workload] = waits[workload] || !pod.Ready()
		if sign := signInPod(b, pod); sign != "" && !problem[self] && (pod.Tabled() || !noted[self] && !problem[workload]) {
			all = append(all, doubt{pod.Reference(), sign, !pod.Tabled() && pod.Status.Phase != "Pending" && len(pod.Statuses()) > 0})
		}
	}
	spokenOf := map[bundle.Reference]bool{}
	for _, e := range b.Events() {
		spokenOf[e.About] = true
	}
	for _, o := range b.Partials() {
		if self := SubjectOf(o); o.Tabled() && o.Kind != bundle.KindPod && o.Kind != bundle.KindEvent && !noted[self] && !problem[self] && !waits[self] {
			all = append(all, doubt{about: o.Reference(), sign: signInRow(b, o, spokenOf[o.Reference()])})
		}
	}
	for _, e := range b.Events() {
		if e.Partial() && !problem[subjectOf(e.About)] {
			all = append(all, doubt{about: e.About, sign: signInEvent(b, e)})
		}
	}
	all = sift.Where(all, func(d doubt) bool { return d.sign != "" })
	return distinct(all, func(d doubt) bundle.Reference { return d.about })
}

func signInPod(b *bundle.Bundle, pod *bundle.Pod) string {
	const restartsThatRecur = 3
	state := podState(pod)
	starting := slices.Contains([]string{"Pending", "Running", "ContainerCreating", "PodInitializing", "Init:PodInitializing"}, state.Status) && state.Restarts == 0
	switch {
	case pod.Status.Phase == "Succeeded" && pod.Tabled() && state.Restarts >= restartsThatRecur && endedLately(b, pod):
		return "has completed after " + phrase.Count(state.Restarts, "restart") + ", as one does that keeps exiting"
	case state.Status == "Terminating", state.Status == "SchedulingGated", pod.Status.Phase == "Succeeded":
		return ""
	case pod.Status.Phase == "":
		return "is in the state that it is"
	case pod.Finished() && !b.Lately(pod.Created): // failed pods stay until someone deletes them
		return ""
	case !pod.Ready() && !starting:
		return "is in " + state.Status
	case !pod.Ready() && b.Lasted(cmp.Or(pod.Condition("Ready").Since, pod.Created), startPatience):
		return "is not ready"
	}
	// It has been refused something, and only a later look tells whether that passes.
	if obstacle, waits := b.Obstacle(pod.Namespace, pod.Name); waits && obstacle.Stage != "" && b.Lasted(obstacle.Since, time.Minute) {
		return "is still held up at " + string(obstacle.Stage)
	}
	for _, status := range pod.Statuses() {
		if running := status.State.Running; running != nil && state.Restarts >= restartsThatRecur && !b.Lasted(running.StartedAt.Time, startPatience) {
			return "has just restarted again"
		}
	}
	return ""
}

// endedLately reports whether a container's run before its last ended within about one of the kubelet's longest pauses.
func endedLately(b *bundle.Bundle, pod *bundle.Pod) bool {
	return slices.ContainsFunc(pod.Statuses(), func(s corev1.ContainerStatus) bool {
		ended := s.LastTerminationState.Terminated
		return ended != nil && !b.Lasted(ended.FinishedAt.Time, 2*startPatience)
	})
}

// signInRow reads the columns that most kinds have.
func signInRow(b *bundle.Bundle, o *bundle.Object, hasEvents bool) string {
	var fields struct {
		Spec   struct{ Replicas int }
		Status struct {
			Phase, ErrorType                                   string
			ReadyReplicas, DesiredNumberScheduled, NumberReady int
		}
	}
	_ = o.Decode(&fields) // a field of another type shows nothing
	status, settled := fields.Status, b.Lasted(o.Created, startPatience)
	externalIP, _ := o.Cell("EXTERNAL-IP")
	explained := len(b.Warnings(o.Reference())) > 0 || status.Phase == "Pending" && hasEvents
	switch {
	case o.Kind.Name == "ReplicaSet" && len(o.Owners) > 0:
	case o.Unwell() && !b.Change.Moving:
		bad := o.Conditions[slices.IndexFunc(o.Conditions, bundle.Condition.Bad)]
		return "has " + bad.Type + "=" + bad.Status
	case settled && !explained && externalIP == "<pending>":
		return "has no external address"
	case status.ErrorType != "":
		return "has a " + status.ErrorType
	case slices.Contains([]string{"Failed", "Lost"}, status.Phase),
		settled && !explained && slices.Contains([]string{"Pending", "Terminating", "Provisioning", "Provisioned", "Deleting", "Installing", "InstallReady"}, status.Phase):
		return "is " + status.Phase
	case settled && (o.Shows("status.readyReplicas") && status.ReadyReplicas < fields.Spec.Replicas || status.NumberReady < status.DesiredNumberScheduled):
		return "lacks ready pods"
	}
	return ""
}

// signInEvent is for a warning about an object that the input does not show, and of which nothing better was said afterwards.
func signInEvent(b *bundle.Bundle, e *bundle.Event) string {
	grave := strings.HasPrefix(e.Reason, "Fail") || strings.HasSuffix(e.Reason, "Failed") || strings.HasPrefix(e.Reason, "Err") ||
		slices.Contains([]string{"BackOff", "Unhealthy", "Evicted", "NodeNotReady"}, e.Reason)
	if e.Type != "Warning" || !grave || !b.Lately(e.Last) || b.Accounts(e.About) || b.Superseded(e) {
		return ""
	}
	return "has the warning " + e.Reason
}

// questionsOf asks for objects of one kind in one namespace with one command.
func questionsOf(doubts []doubt) (questions []Question) {
	const mostNames = 5
	for _, group := range sift.Group(doubts, func(d doubt) string { return fmt.Sprint(d.about.Kind, d.about.Namespace, d.inLog) }) {
		first := group[0]
		kind, format, args := strings.ToLower(first.about.Kind), "oc", []string{}
		if first.about.Namespace != "" {
			format, args = "oc -n %s", []string{first.about.Namespace}
		}
		if first.inLog {
			format, args = format+" logs %s --all-containers --tail 50", append(args, first.about.Name)
		} else {
			format, args = format+" describe %s", append(args, kind)
			for _, d := range group[:min(len(group), mostNames)] {
				format, args = format+" %s", append(args, d.about.Name)
			}
		}
		text := fmt.Sprintf("why %s %s %s", kind, strings.TrimPrefix(first.about.Namespace+"/"+first.about.Name, "/"), first.sign)
		if len(group) > 1 {
			text += ", nor what ails " + phrase.Count(len(group)-1, "other")
		}
		questions = append(questions, Question{text, Shell(format, args...)})
	}
	return questions
}
