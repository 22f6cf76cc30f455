package operator

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const (
	statusChanged = "Status for clusteroperator/"
	// A rollout makes the same change once for each of three masters.
	flapCount = 4
	flapSpan  = 10 * time.Minute
	// flapPause is the longest quiet time before the end that is still no recovery.
	flapPause = 6 * time.Minute
)

func flapping() finder.Finder {
	// A change that repeats word for word has been undone in between, while one that makes progress has new numbers.
	change := &bundle.Pattern{
		Literals: []string{statusChanged},
		In:       []bundle.Medium{bundle.InEvent, bundle.InContainerLog, bundle.InOtherLog},
		Key: func(text string) (string, bool) {
			operator, what := splitChange(text)
			return fmt.Sprintf("%s %x", operator, crc32.ChecksumIEEE([]byte(what))), what != ""
		},
	}
	return finder.Finder{
		ID: "operator/flapping",
		Needs: []lint.Input{
			lint.NeedObjects(bundle.KindEvent),
			lint.NeedLog("operator logs", func(log *bundle.Log) bool { return strings.Contains(log.Pod, "operator") }),
		},
		Patterns: []*bundle.Pattern{change},
		Captures: "deployment change times",
		Find: func(p *lint.Pass, report finder.Report) {
			flaps := sift.Where(p.Signals(change), func(s *bundle.Signal) bool { return flaps(p.Bundle, s) })
			slices.SortStableFunc(flaps, func(a, b *bundle.Signal) int { return b.Count - a.Count })
			for _, group := range sift.Group(flaps, flappingOperator) {
				report(finder.Each(group, func(s *bundle.Signal) finder.Match { return flapMatch(p.Bundle, s) })...)
			}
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

func flapMatch(b *bundle.Bundle, s *bundle.Signal) finder.Match {
	operator, change := splitChange(s.Last.Text)
	m := matchOn(b, operator)
	m.Signal = finder.Times(bundle.Origin{Object: b.Object(bundle.KindClusterOperator, "", operator)}, s)
	m.Evidence, m.Severity = []bundle.Evidence{s.Last, s.First}, lint.Warning
	m.Captures["change"], m.Captures["times"] = change, strconv.Itoa(s.Count)
	if wordingOnly := strings.Contains(change, " message changed ") && !strings.HasPrefix(change, "Progressing"); wordingOnly && b.AllWell() {
		m.Severity = lint.Info
	}
	return m
}
