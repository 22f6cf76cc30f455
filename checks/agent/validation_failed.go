package agent

import (
	_ "embed"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// topicList has a topic on each line, followed by words that both its failure and its success hold. The first that fits counts.
//
//go:embed topics.txt
var topicList string

func topicOf(message string) string {
	for line := range strings.Lines(topicList) {
		if topic, words, _ := strings.Cut(strings.TrimSpace(line), ": "); sift.ContainsAny(message, strings.Split(words, "|")...) {
			return topic
		}
	}
	return "other"
}

var (
	validation = sift.Lazy(`(?:Host (\S+)|Cluster) validation: (.*)`)
	// firstWording is that of the first releases, which repeat a failure for as long as it lasts.
	firstWording = sift.Lazy(`Validation failure found for ([\w.-]+).* message="([^"]*)`)
	statusInfo   = sift.Lazy(`(?:Host (\S+): updated status.*)?(?:following failing validation\(s\)|validations are failing): ([^"]*?)\)?(?:"|$)`)
)

// result is what one validation says of one host, or of the cluster if that is empty.
type result struct{ host, message string }

func resultIn(line string) (r result) {
	if groups := validation().FindStringSubmatch(errtext.Text(line)); groups != nil {
		return result{groups[1], groups[2]}
	}
	return r
}

// validations follows the installer's log, which has a line only when a result changes, and no ID that ties a success to a failure.
type validations struct {
	// byTopic has a pattern for each topic, whose signals are the hosts. One for all would exceed what a log keeps of a pattern.
	byTopic       []*bundle.Pattern
	passed, known *bundle.Pattern
}

func validationFailed() finder.Finder {
	in := []bundle.Medium{bundle.InInstallerLog}
	v := validations{
		passed: &bundle.Pattern{In: in, Literals: []string{
			"All hosts in the cluster are ready to install", "Cluster installation in progress", "Preparing cluster for installation", "OpenShift Installer ",
		}},
		known: &bundle.Pattern{In: in, Literals: []string{": updated status from "}, Regexp: `Host (?P<host>\S+): updated status from \S+ to known`},
	}
	for line := range strings.Lines(topicList + "other: ") {
		topic, _, _ := strings.Cut(line, ":")
		v.byTopic = append(v.byTopic, &bundle.Pattern{In: in, Literals: []string{" validation: "}, Key: func(text string) (string, bool) {
			r := resultIn(text)
			// A success of unknown wording can stand for a recovery only if it is logged as one.
			return r.host, r.message != "" && topicOf(r.message) == topic && (topic != "other" || !sift.ContainsAny(text, "level=debug", "DEBUG "))
		}})
	}
	return finder.Finder{
		ID:       "agent/validation-failed",
		Patterns: append(slices.Clone(v.byTopic), v.passed, v.known),
		Captures: "node topic why",
		Review:   v.review,
	}
}

func (v validations) review(p *lint.Pass, found []finder.Match, report finder.Report) {
	matches := v.failures(p.Bundle)
	broken := sift.Where(found, func(m finder.Match) bool { return strings.Contains(m.Text, "Failed to get NTP sources") })
	if !slices.ContainsFunc(v.byTopic, func(topic *bundle.Pattern) bool { return len(p.Signals(topic)) > 0 }) {
		matches = statedFailures(found)
	}
	// What no waiting mends comes first.
	slices.SortStableFunc(matches, func(a, b finder.Match) int {
		return strings.Index(topicList+"other:", a.Captures["topic"]+":") - strings.Index(topicList+"other:", b.Captures["topic"]+":")
	})
	for _, group := range sift.Group(matches, func(m finder.Match) string { return m.Captures["topic"] }) {
		switch group[0].Captures["topic"] {
		case "ready": // it only repeats that a host fails another
		case "ntp":
			report(append(group, broken...)...)
		default:
			report(group...)
		}
	}
}

// failures returns the results whose last line is a warning that nothing got past. A new run logs all results afresh.
func (v validations) failures(b *bundle.Bundle) (matches []finder.Match) {
	for _, topic := range v.byTopic {
		for _, s := range b.Signals(topic) {
			r := resultIn(s.Last.Text)
			follows := func(later *bundle.Signal) bool {
				return later.Log == s.Log && later.Last.Line > s.Last.Line && slices.Contains([]string{"", r.host}, later.Capture("host"))
			}
			if sift.ContainsAny(s.Last.Text, "level=warning", "WARNING ") && !slices.ContainsFunc(slices.Concat(b.Signals(v.passed), b.Signals(v.known)), follows) {
				matches = append(matches, r.match(s, standingOf(b, s, topicOf(r.message))))
			}
		}
	}
	return matches
}

// standingOf waits for what fails at first in most installs. A log that ends with such a line cannot show whether it passed.
func standingOf(b *bundle.Bundle, s *bundle.Signal, topic string) bundle.Standing {
	const settling = 5 * time.Minute
	switch {
	case b.AllWell():
		return bundle.Over
	case slices.Contains([]string{"memory", "cpu", "disk", "wildcard", "hostname"}, topic), s.Log.End.Sub(s.Last.Time) >= settling:
		return bundle.Lasting
	case b.Now.Stated && !b.Lasted(s.Last.Time, settling):
		return bundle.Recent
	}
	return bundle.Unproven
}

// statedFailures reads the service's own summaries, in its journal or in an Agent's conditions.
func statedFailures(found []finder.Match) (matches []finder.Match) {
	for _, m := range found {
		groups := statusInfo().FindStringSubmatch(m.Text)
		if groups == nil {
			groups = firstWording().FindStringSubmatch(m.Text)
		}
		if groups != nil {
			host := groups[1]
			if m.Signal.Object != nil {
				host = m.Signal.Object.Name
			}
			for message := range strings.SplitSeq(groups[2], " ; ") {
				matches = append(matches, result{host, message}.match(m.Signal, m.Standing))
			}
		}
	}
	return matches
}

func (r result) match(s *bundle.Signal, standing bundle.Standing) finder.Match {
	m := finder.Match{Signal: s, Text: r.message, Standing: standing, Captures: finder.Captures{"node": r.host, "topic": topicOf(r.message), "why": r.message}}
	if r.host != "" && s.Object == nil {
		m.Subjects = []lint.Subject{lint.Host(r.host)}
	}
	return m
}
