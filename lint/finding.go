package lint

import (
	"time"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Severity is how much a finding matters.
type Severity string

// The severities. Info is history or context, and never a problem.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
)

// AtLeast reports whether s is as grave as other, or more.
func (s Severity) AtLeast(other Severity) bool { return s.weight() >= other.weight() }

func (s Severity) weight() int {
	switch s {
	case Error:
		return 3
	case Warning:
		return 2
	case Info:
		return 1
	}
	return 0
}

// Confidence is how sure a finding is.
type Confidence string

// The confidences. Likely means that corroboration is missing.
const (
	Confirmed Confidence = "confirmed"
	Likely    Confidence = "likely"
)

// CauseUnknown starts the last clause of a summary that shows only a symptom.
// The clause is dropped when another finding turns out to explain it.
const CauseUnknown = "the cause is not established"

// Finding is one fault, however many hosts or pods have it.
type Finding struct {
	ID         string     `json:"id"`
	Check      string     `json:"check"`
	Severity   Severity   `json:"severity"`
	Confidence Confidence `json:"confidence"`
	// Summary is one line, starting in lower case, that states what was observed.
	Summary  string    `json:"summary"`
	Subjects []Subject `json:"subjects"`
	// Evidence has the most telling line first.
	Evidence []bundle.Evidence `json:"evidence"`
	// Remedy is Steps as text.
	Remedy string `json:"remedy"`
	// Steps go: verify, fix, confirm.
	Steps []Step `json:"steps"`
	// CausedBy holds the ids of the findings that explain this one; a root has none.
	CausedBy []string `json:"causedBy"`
	// Periods say when it was seen, where that is known.
	Periods []Period `json:"periods,omitempty"`
	// Affects names what the fault takes down beyond its subjects. It serves only a check's Causes.
	Affects []Subject `json:"-"`

	// Variant names which of its check's kinds of fault it is.
	Variant string `json:"variant,omitempty"`
	Course  Course `json:"course,omitempty"`
	// SameAs is the id of the first finding from which it differs only in its subjects, if there is one. The driver fills it in: see Identify.
	SameAs string `json:"sameAs,omitempty"`
	// Alerts names the firing alerts that support it.
	Alerts []string `json:"alerts,omitempty"`
	// Hindrance is what it does to the update of Options.Plan. The driver fills it in.
	Hindrance Hindrance `json:"hindrance,omitempty"`
	// Breaks and Lacks are all that the driver needs to link it, with Onsets to rule out what is older.
	// A period's start counts as an onset that is not exact.
	Breaks []Need  `json:"-"`
	Lacks  []Need  `json:"-"`
	Onsets []Onset `json:"-"`
	// Links give the reason for each of CausedBy, in the same order.
	Links []Link `json:"links,omitempty"`
	// Suspects are at most three leads to the cause of a root, the likeliest first. The driver fills them in.
	Suspects []Suspect `json:"suspects,omitempty"`

	// complaints are the errors that the check quotes. Those observed stand in for them where a check is general, or states no need.
	complaints, observed         []complaint
	onlyAsSymptom, ofApplication bool
	fault                        func() string
}

// Period is the time for which a fault was seen on one subject.
type Period struct {
	Subject Subject   `json:"subject"`
	From    time.Time `json:"from"`
	To      time.Time `json:"to"`
}

// Step is one thing to do.
type Step struct {
	Text    string  `json:"text"`
	Command Command `json:"command,omitempty"`
	// Risk says what the step can break or destroy. A finding that is only likely does not show its command.
	Risk string `json:"risk,omitempty"`
}

// Observe adds a signal to the finding: its last line as evidence, its origin as subjects, its period and its onset.
func (f *Finding) Observe(s *bundle.Signal) {
	subjects := SubjectsOf(s.Origin)
	f.Evidence, f.Subjects = append(f.Evidence, s.Last), append(f.Subjects, subjects...)
	period := Period{Cluster, s.First.Time, s.Last.Time}
	if s.Host != nil {
		period.Subject = Host(s.Host.Name)
	} else if len(subjects) > 0 {
		period.Subject = subjects[0]
	}
	f.Periods = append(f.Periods, period)
	// A pod's conditions change with each round of a crash loop.
	exact := s.Condition.Type != "" && s.Pod == ""
	for _, subject := range subjects {
		f.Onsets = append(f.Onsets, Onset{subject, s.First.Time, exact})
	}
	if len(subjects) > 0 && s.Last.Path != "" {
		f.observed = append(f.observed, complaint{subjects[len(subjects)-1], s.Last.Text})
	}
}
