package operator

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	statusChanged = "Status for clusteroperator/"
	// A rollout makes the same change once for each of three masters.
	flapCount = 4
	flapSpan  = 10 * time.Minute
	// flapPause is the longest quiet time before the end that is still no recovery.
	flapPause = 6 * time.Minute
)

func flapping() *lint.Check {
	// A change that repeats word for word has been undone in between, while one that makes progress has new numbers.
	change := &bundle.Pattern{
		Literals: []string{statusChanged},
		In:       []bundle.Medium{bundle.InEvent, bundle.InContainerLog, bundle.InOtherLog},
		Key: func(text string) (string, bool) {
			operator, what := splitChange(text)
			return fmt.Sprintf("%s %x", operator, crc32.ChecksumIEEE([]byte(what))), what != ""
		},
	}
	return &lint.Check{
		ID:    "operator/flapping",
		Title: "An operator's status changes back and forth",
		Doc: "The same change of an operator's status, word for word, came at least four times over ten minutes and up to the end, by its events or its log. " +
			"This is mostly a symptom. Installs and updates are passed over, and in a cluster that is well, a change of wording alone is only noted.",
		Layer:   lint.LayerOperator,
		General: true,
		Needs: []lint.Input{
			lint.NeedObjects(bundle.KindEvent),
			lint.NeedLog("operator logs", func(log *bundle.Log) bool { return strings.Contains(log.Pod, "operator") }),
		},
		Patterns: []*bundle.Pattern{change},
		Run: func(p *lint.Pass) error {
			flaps := sift.Where(p.Signals(change), func(s *bundle.Signal) bool { return flaps(p.Bundle, s) })
			slices.SortStableFunc(flaps, func(a, b *bundle.Signal) int { return b.Count - a.Count })
			for _, group := range sift.Group(flaps, flappingOperator) {
				p.Report(flapFinding(p.Bundle, group))
			}
			return nil
		},
	}
}

func splitChange(text string) (operator, change string) {
	_, rest, _ := strings.Cut(text, statusChanged)
	operator, change, _ = strings.Cut(rest, " changed: ")
	return operator, change
}

func flappingOperator(s *bundle.Signal) string {
	operator, _, _ := strings.Cut(s.Key, " ")
	return operator
}

func flaps(b *bundle.Bundle, s *bundle.Signal) bool {
	repeats := s.State != bundle.History && s.Count >= flapCount && s.Lasted(flapSpan)
	if !repeats || changingSoundly(b) {
		return false
	}
	now := b.Now.Time
	if s.Log != nil {
		now = s.Log.Now
	}
	return s.Last.Time.IsZero() || now.Sub(s.Last.Time) <= flapPause
}

func flapFinding(b *bundle.Bundle, signals []*bundle.Signal) lint.Finding {
	first := signals[0]
	name := flappingOperator(first)
	_, change := splitChange(first.Last.Text)
	f := lint.Finding{
		Severity: lint.Warning,
		Summary:  fmt.Sprintf("the status of operator %s has gone back and forth %d times%s: %s", name, first.Count, phrase.For(first.Span()), errtext.Quote(change)),
		Subjects: []lint.Subject{lint.Operator(name)},
		Steps: []lint.Step{
			{Text: "Watch what changes; the cause is in what the message names.", Command: lint.Shell("oc get clusteroperator %s --watch", name)},
			logStep(b, name),
		},
	}
	f.Awaits(lint.Operator(name))
	wordingOnly := true
	for _, s := range signals {
		_, change := splitChange(s.Last.Text)
		wordingOnly = wordingOnly && strings.Contains(change, " message changed ") && !strings.HasPrefix(change, "Progressing")
		f.Evidence = append(f.Evidence, s.Last, s.First)
		f.Periods = append(f.Periods, lint.Period{Subject: lint.Operator(name), From: s.First.Time, To: s.Last.Time})
	}
	if wordingOnly && b.AllWell() {
		f.Severity = lint.Info
	}
	return f
}
