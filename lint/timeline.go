package lint

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// MomentKind is the sort of thing that happened.
type MomentKind string

// The kinds of moment.
const (
	MomentEvent     MomentKind = "event"
	MomentCondition MomentKind = "condition"
	MomentRestart   MomentKind = "restart"
	MomentReboot    MomentKind = "reboot"
	MomentUnit      MomentKind = "unit"
	MomentStage     MomentKind = "stage"
	MomentChange    MomentKind = "change"
	MomentFinding   MomentKind = "finding"
)

// Moment is one entry of a timeline.
type Moment struct {
	// Time is zero where the input gives only ages, as a paste may. Age then counts the seconds to its end.
	Time time.Time  `json:"time,omitzero"`
	Age  int        `json:"age,omitempty"`
	Kind MomentKind `json:"kind"`
	// Bad marks a failure or a warning.
	Bad     bool    `json:"bad,omitempty"`
	Subject Subject `json:"subject"`
	// Host is the one that the subject is or runs on, where that is known.
	Host string `json:"host,omitempty"`
	Text string `json:"text"`
	// Path and Line say where it is recorded.
	Path string `json:"path,omitempty"`
	Line int    `json:"line,omitempty"`
}

// chronicle gathers the moments of one bundle.
type chronicle struct {
	*bundle.Bundle
	kinds   []bundle.Kind
	units   *bundle.Pattern
	moments []Moment
}

// newChronicle adds what a timeline needs to what is read, if one is wanted.
func newChronicle(wanted bool, read *bundle.Options) *chronicle {
	c := &chronicle{units: unitChanges()}
	c.kinds = distinct(append([]bundle.Kind{
		bundle.KindNode, bundle.KindPod, bundle.KindClusterOperator, bundle.KindClusterVersion, bundle.KindDeployment, bundle.KindPool, bundle.KindAPIService,
	}, read.Kinds...), func(k bundle.Kind) bundle.Kind { return k })
	if wanted {
		read.Patterns, read.Edits = append(read.Patterns, c.units), true
	}
	return c
}

func (c *chronicle) write(b *bundle.Bundle, findings []Finding) []Moment {
	c.Bundle = b
	c.addEdits()
	c.addStages()
	c.addUnits()
	c.addRestarts()
	c.addConditions()
	c.addEvents()
	c.addOnsets(findings)
	slices.SortStableFunc(c.moments, func(a, b Moment) int { return a.Time.Compare(b.Time) })
	if b.Now.Nominal() {
		for i, m := range c.moments {
			c.moments[i].Time, c.moments[i].Age = time.Time{}, int(b.Now.Time.Sub(m.Time).Seconds())
		}
	}
	// A bundle may hold one line twice, as in a unit's journal and the whole one.
	return distinct(c.moments, func(m Moment) Moment { m.Path, m.Line = "", 0; return m })
}

// add takes the time, the text and the place from the evidence.
func (c *chronicle) add(kind MomentKind, subject Subject, bad bool, e bundle.Evidence) {
	if !bundle.IsDated(e.Time) {
		return
	}
	c.moments = append(c.moments, Moment{
		Time: e.Time.UTC(), Kind: kind, Bad: bad, Subject: Subject(cleanPath(string(subject))), Host: cleanPath(c.hostOf(subject)),
		Text: abridge(oneLine(e.Text), maxSummaryRunes), Path: cleanPath(e.Path), Line: e.Line,
	})
}

func (c *chronicle) hostOf(subject Subject) string {
	switch kind, namespace, name := subject.Split(); {
	case kind == "host":
		return name
	case kind == "unit":
		return namespace
	case kind == "pod" && c.Pod(namespace, name) != nil:
		return c.Pod(namespace, name).Spec.NodeName
	}
	return ""
}

// addOnsets gives a finding a moment on each of its subjects that has an onset of its own.
func (c *chronicle) addOnsets(findings []Finding) {
	for _, f := range findings {
		began := onsetsOf(&f)
		e := bundle.Evidence{Time: began.first.At}
		if len(f.Evidence) > 0 {
			e.Path, e.Line, e.Time = f.Evidence[0].Path, f.Evidence[0].Line, cmp.Or(e.Time, f.Evidence[0].Time)
		}
		e.Text = strings.Join([]string{f.ID, "[" + f.Check + "]", f.Summary}, " ")
		dated := slices.DeleteFunc(slices.Clone(f.Subjects), func(s Subject) bool { return began.of[s].At.IsZero() })
		if len(dated) == 0 {
			dated = f.Subjects[:1]
		}
		for _, subject := range dated[:min(len(dated), maxPeriods)] {
			e.Time = began.on(subject, Onset{At: e.Time}).At
			c.add(MomentFinding, subject, f.Severity != Info, e)
		}
	}
}
