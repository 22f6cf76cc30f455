package rules

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// maxFindings bounds a rule whose summary differs for every match; the rest join the last finding.
const maxFindings = 20

// match is a signal or an object that a rule applies to.
type match struct {
	signal  *bundle.Signal
	capture func(name string) string
}

// value returns what a placeholder stands for in one match, or "".
func (m match) value(name string) string {
	if captured := m.capture(name); captured != "" {
		return captured
	}
	switch s := m.signal; {
	case name == "host" && s.Host != nil && s.Host.Name != bundle.UnknownHost:
		return s.Host.Name
	case name == "unit":
		return s.Unit
	case name == "namespace":
		return s.Namespace
	case name == "pod":
		return s.Pod
	case name == "container":
		return s.Container
	case name == "name" && s.Object != nil:
		return s.Object.Name
	}
	return ""
}

// group puts together the matches that agree in all that the summary says about a single one.
func (r *rule) group(matches []match) [][]match {
	_, names := r.Summary.split()
	var groups [][]match
	index := map[string]int{}
	for _, m := range matches {
		var key strings.Builder
		for _, name := range names {
			key.WriteString(m.value(name) + "\x00")
		}
		i, known := index[key.String()]
		if !known {
			if len(groups) < maxFindings {
				groups = append(groups, nil)
			}
			i = len(groups) - 1
			index[key.String()] = i
		}
		groups[i] = append(groups[i], m)
	}
	return groups
}

func (r *rule) finding(group []match) lint.Finding {
	f := lint.Finding{Severity: lint.Severity(r.Severity), Confidence: lint.Confidence(r.Confidence)}
	for _, m := range group {
		if f.Observe(m.signal); r.BlamesHost && m.signal.Host != nil {
			f.Subjects = append(f.Subjects, lint.Host(m.signal.Host.Name))
		}
	}
	for _, subject := range r.Affects {
		f.Affects = append(f.Affects, lint.Subject(subject))
	}
	raw := func(name string) string {
		if i := slices.IndexFunc(group, func(m match) bool { return m.value(name) != "" }); i >= 0 {
			return group[i].value(name)
		}
		return ""
	}
	prose := func(name string) string {
		if value := raw(name); value != "" {
			return errtext.Quote(value)
		}
		return aggregate(name, group)
	}
	f.Summary = r.Summary.text(prose)
	var host *bundle.Host
	if i := slices.IndexFunc(group, func(m match) bool { return m.signal.Host != nil }); i >= 0 {
		host = group[i].signal.Host
	}
	for _, s := range r.Steps {
		command := s.Command.command(raw)
		if s.OnHost && command != "" {
			command = lint.OnHost(host, command)
		}
		f.Steps = append(f.Steps, lint.Step{Text: s.Text.text(prose), Command: command, Risk: s.Risk})
	}
	return f
}

// aggregate returns what a placeholder says about a whole group, or words for a value that is unknown.
func aggregate(name string, group []match) string {
	var hosts []*bundle.Host
	var subjects []string
	var longest time.Duration
	count := 0
	for _, m := range group {
		if m.signal.Host != nil {
			hosts = append(hosts, m.signal.Host)
		}
		if all := lint.SubjectsOf(m.signal.Origin); len(all) > 0 {
			subjects = append(subjects, strings.Replace(string(all[0]), "/", " ", 1))
		}
		span, _ := m.signal.Span()
		longest, count = max(longest, span), count+m.signal.Count
	}
	switch {
	case name == "hosts" && len(hosts) > 0:
		return phrase.Hosts(hosts)
	case name == "hosts", name == "host":
		return "a host"
	case name == "subjects" && len(subjects) > 0:
		return phrase.List(subjects)
	case name == "subjects":
		return "the cluster"
	case name == "message":
		return errtext.Quote(group[0].signal.Last.Text)
	case name == "count":
		return strconv.Itoa(count)
	case name == "duration" && longest > 0:
		return phrase.Duration(longest)
	case name == "duration":
		return "an unknown time"
	}
	return "(unknown " + name + ")"
}
