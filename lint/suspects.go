package lint

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/internal/peers"
)

// Suspect is a lead to a root's cause: a change that came shortly before it, or a way in which what fails differs from what works.
// It is no verdict, and has no bearing on severity or rank.
type Suspect struct {
	Kind    SuspectKind `json:"kind"`
	Summary string      `json:"summary"`
	// Subject is what was changed, or one of the peers that fail.
	Subject Subject   `json:"subject"`
	Time    time.Time `json:"time,omitzero"`
	Author  string    `json:"author,omitempty"`
	// Fields of a difference have the failing peers' value as New, and the working ones' as Old.
	Fields []bundle.Field `json:"fields,omitempty"`
	// Failing counts the peers that fail, which all have it, and Working those that work, of which none has.
	Failing  int               `json:"failing,omitempty"`
	Working  int               `json:"working,omitempty"`
	Evidence []bundle.Evidence `json:"evidence"`
	// Command shows it. Undo takes the change back, where one command can.
	Command Command `json:"command,omitempty"`
	Undo    Command `json:"undo,omitempty"`
}

// SuspectKind says which question a suspect answers.
type SuspectKind string

// The kinds of suspect.
const (
	Changed   SuspectKind = "change"
	Different SuspectKind = "difference"
)

const (
	maxSuspects = 3
	// maxSuspected bounds the roots that get suspects, since nobody follows leads for more.
	maxSuspected     = 50
	maxSuspectFields = 20
)

// lead is a suspect with its score, which is about 1 for a person's change to the failing object just before it failed.
type lead struct {
	Suspect
	score float64
}

// inquiry is the search for suspects in one bundle.
type inquiry struct {
	*world
	// troubled holds the subjects of all problems, none of which can stand for a peer that works.
	troubled map[Subject]bool
	groups   map[bundle.Reference][]*bundle.Pod
	podLogs  map[Subject][]*bundle.Log
	// roles holds the pool that each MachineConfig is for.
	roles  map[string]string
	grants map[Subject][]Subject
	// edits are those that are late enough to be a lead for some root.
	edits func() []bundle.Edit
}

// scene is what is known of one root.
type scene struct {
	*node
	failing, working []peers.Member
	// It began no later than began, and perhaps as early as earliest. Both are zero if nothing dates it.
	earliest, began time.Time
	// errors are the texts that it quotes, and words those in them that could name something.
	errors []string
	words  map[string]bool
}

// addSuspects follows the ranking, which it must not sway.
func addSuspects(ctx context.Context, findings []Finding, nodes []*node, b *bundle.Bundle) error {
	byID := map[string]*node{}
	for _, n := range nodes {
		byID[n.ID] = n
	}
	var roots []*Finding
	for i := range findings {
		if f := &findings[i]; len(f.CausedBy) == 0 && f.Severity != Info && len(roots) < maxSuspected {
			roots = append(roots, f)
		}
	}
	if len(roots) == 0 {
		return nil
	}
	q, scenes := newInquiry(b, nodes), make([]*scene, len(roots))
	earliest := b.Now.Time
	for i := 0; i < len(roots) && ctx.Err() == nil; i++ {
		scenes[i] = q.sceneOf(byID[roots[i].ID])
		earliest = sooner(earliest, scenes[i].earliest)
	}
	q.edits = sync.OnceValue(func() []bundle.Edit { return b.EditsSince(earliest.Add(-longestLead)) })
	for i := 0; i < len(roots) && ctx.Err() == nil; i++ {
		roots[i].Suspects = q.suspectsOf(scenes[i])
	}
	return ctx.Err()
}

func newInquiry(b *bundle.Bundle, nodes []*node) *inquiry {
	q := &inquiry{
		world:    &world{Bundle: b, readings: map[string]errtext.Reading{}},
		troubled: map[Subject]bool{}, groups: map[bundle.Reference][]*bundle.Pod{}, podLogs: map[Subject][]*bundle.Log{},
	}
	for _, n := range nodes {
		for _, subject := range n.Subjects {
			q.troubled[subject] = q.troubled[subject] || n.Severity != Info
		}
	}
	for _, pod := range b.Pods() {
		q.groups[peers.Group(pod)] = append(q.groups[peers.Group(pod)], pod)
	}
	for _, log := range b.Logs {
		if pod := Pod(log.Namespace, log.Pod); log.Pod != "" {
			q.podLogs[pod] = append(q.podLogs[pod], log)
		}
	}
	return q
}

func (q *inquiry) suspectsOf(s *scene) []Suspect {
	// Where a check knows the cause, all that is left to ask is which change to the workload brought it.
	open := s.check.General || s.Confidence == Likely
	if !open && (len(s.failing) == 0 || s.failing[0].Pod == nil) {
		return nil
	}
	leads := q.changesBefore(s, open)
	leads = q.addDifferences(leads, s, open)
	slices.SortStableFunc(leads, func(a, b lead) int { return cmp.Compare(b.score, a.score) })
	var suspects []Suspect
	for _, l := range leads[:min(len(leads), maxSuspects)] {
		l.Fields = slices.Clone(l.Fields[:min(len(l.Fields), maxSuspectFields)])
		l.Evidence = distinct(sift.Where(l.Evidence, func(e bundle.Evidence) bool { return e.Path != "" }), func(e bundle.Evidence) string { return e.Path + e.Text })
		l.Evidence = l.Evidence[:min(len(l.Evidence), maxEvidence)]
		for _, command := range []*Command{&l.Command, &l.Undo} {
			adapted, _ := dialectOf(q.Bundle).line(string(*command))
			*command = Command(adapted)
		}
		suspects = append(suspects, l.Suspect)
	}
	return suspects
}

func (q *inquiry) sceneOf(n *node) *scene {
	s := &scene{node: n, began: n.onsets.first.At}
	for _, c := range slices.Concat(n.complaints, n.observed) {
		s.errors = append(s.errors, c.text)
	}
	for _, e := range n.Evidence {
		s.errors = append(s.errors, e.Text)
	}
	s.errors = distinct(s.errors[:min(len(s.errors), 100)], func(text string) string { return text })
	s.words = wordsOf(s.errors...)
	s.failing, s.working = q.peersOf(n, s.errors)
	for _, m := range s.failing {
		if m.Pod == nil || m.Pod.Ready() {
			continue
		}
		since := cmp.Or(m.Pod.Condition("Ready").Since, m.Pod.Created)
		// A pod's conditions change with each round of a crash loop, so they hide when it began.
		first := slices.MaxFunc([]time.Time{m.Pod.Created, since.Add(-timeInBackOff(m.Pod))}, time.Time.Compare)
		s.began, s.earliest = sooner(s.began, since), sooner(s.earliest, first)
	}
	s.earliest = sooner(s.earliest, s.began)
	return s
}

// timeInBackOff is about how long the kubelet took for the restarts of a pod, had they all come in one series.
func timeInBackOff(pod *bundle.Pod) (longest time.Duration) {
	// The pause doubles from 10 seconds to 5 minutes.
	const doublings, first, last = 5, 10 * time.Second, 5 * time.Minute
	for _, status := range pod.Statuses() {
		n := max(time.Duration(status.RestartCount), 0)
		longest = max(longest, first*(1<<min(n, doublings)-1)+last*max(n-doublings, 0))
	}
	return longest
}

// sooner passes over a time that is not known.
func sooner(a, b time.Time) time.Time {
	if !bundle.IsDated(b) || bundle.IsDated(a) && a.Before(b) {
		return a
	}
	return b
}

func sanitizeSuspect(s *Suspect) {
	s.Summary, s.Author, s.Subject = abridge(oneLine(s.Summary), maxSummaryBytes), oneLine(s.Author), Subject(cleanPath(string(s.Subject)))
	s.Command, s.Undo = Command(cleanPath(redact.Text(string(s.Command)))), Command(cleanPath(redact.Text(string(s.Undo))))
	for i := range s.Fields {
		f := &s.Fields[i]
		f.Name, f.Old, f.New = oneLine(f.Name), abridge(clean(f.Old), maxContextRunes), abridge(clean(f.New), maxContextRunes)
	}
	for i, e := range s.Evidence {
		s.Evidence[i] = bundle.Evidence{Path: cleanPath(e.Path), Line: e.Line, Text: abridge(oneLine(e.Text), maxQuoteRunes), Time: e.Time}
	}
}
