package rules

import (
	"cmp"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

type logRule struct {
	Contains  []string  `yaml:"contains"`
	Regexp    string    `yaml:"regexp"`
	ClearedBy *textRule `yaml:"clearedBy"`
	Endures   bool      `yaml:"endures"`
	In        []string  `yaml:"in"`
	// Units, Namespaces and Containers hold globs.
	Units       []string `yaml:"units"`
	Namespaces  []string `yaml:"namespaces"`
	Containers  []string `yaml:"containers"`
	persistence `yaml:",inline"`

	pattern *bundle.Pattern
}

type textRule struct {
	Contains []string `yaml:"contains"`
	Regexp   string   `yaml:"regexp"`
}

// shortestLiteral keeps a rule from sending most lines of every log to its regular expression.
const shortestLiteral = 4

// literalsOf derives the texts from the expression where none are given. It finds none in one that is invalid.
func literalsOf(contains []string, expression string) []string {
	if len(contains) > 0 {
		return contains
	}
	parsed, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return nil
	}
	if contains = sift.RequiredLiterals(parsed); sift.Shortest(contains) < shortestLiteral {
		return nil
	}
	return contains
}

// validate returns the names of the captures.
func (t *textRule) validate(field string) ([]string, *mistake) {
	expression, err := syntax.Parse(t.Regexp, syntax.Perl)
	if err != nil {
		return nil, wrong(field+"regexp", "%v", err)
	}
	if len(t.Contains) == 0 {
		return nil, wrong(field+"contains", "missing: give text of at least %d characters that every matching line holds", shortestLiteral)
	}
	if sift.Shortest(t.Contains) < shortestLiteral {
		return nil, wrong(field+"contains", "each text needs at least %d characters", shortestLiteral)
	}
	if slices.ContainsFunc(t.Contains, func(text string) bool { return strings.Contains(text, "\n") }) {
		return nil, wrong(field+"contains", "text is matched line by line, so it cannot hold a line break")
	}
	return slices.DeleteFunc(expression.CapNames(), func(name string) bool { return name == "" }), nil
}

func (l *logRule) prepare(string) {
	if l.Contains = literalsOf(l.Contains, l.Regexp); l.ClearedBy != nil {
		l.ClearedBy.Contains = literalsOf(l.ClearedBy.Contains, l.ClearedBy.Regexp)
	}
}

func (l *logRule) validate(field string) ([]string, *mistake) {
	text := textRule{l.Contains, l.Regexp}
	captures, fault := text.validate(field)
	if l.ClearedBy != nil {
		clearing, clearingFault := l.ClearedBy.validate(field + "clearedBy.")
		fault = cmp.Or(fault, clearingFault)
		if i := slices.IndexFunc(clearing, func(name string) bool { return !slices.Contains(captures, name) }); i >= 0 {
			fault = cmp.Or(fault, wrong(field+"clearedBy.regexp", "the capture %s is not one of the rule's", clearing[i]))
		}
	}
	for i, medium := range l.In {
		fault = cmp.Or(fault, oneOf(fmt.Sprintf("%sin.%d", field, i), medium, strings.Fields(media)...))
	}
	return captures, cmp.Or(fault, l.validateTime(field),
		validateGlobs(field+"units", l.Units), validateGlobs(field+"namespaces", l.Namespaces), validateGlobs(field+"containers", l.Containers))
}

func (l *logRule) declare(check *lint.Check) {
	l.pattern = &bundle.Pattern{Literals: l.Contains, Regexp: l.Regexp, Endures: l.Endures}
	for _, medium := range l.In {
		l.pattern.In = append(l.pattern.In, bundle.Medium(medium))
	}
	if l.ClearedBy != nil {
		l.pattern.ClearedBy = &bundle.Pattern{Literals: l.ClearedBy.Contains, Regexp: l.ClearedBy.Regexp}
	}
	check.Patterns, check.Needs = append(check.Patterns, l.pattern), append(check.Needs, l.needs()...)
}

// admits lets a source pass that does not say what it is, such as a pasted log.
func (l *logRule) admits(o bundle.Origin) bool {
	byPod := len(l.Namespaces)+len(l.Containers) > 0
	allows := func(globs []string, value string) bool { return len(globs) == 0 || value == "" || fits(globs, value) }
	switch {
	case o.Unit != "":
		return fits(l.Units, o.Unit) || len(l.Units) == 0 && !byPod
	case o.Namespace == "" && o.Container == "":
		return true
	case byPod:
		return allows(l.Namespaces, o.Namespace) && allows(l.Containers, o.Container)
	}
	return len(l.Units) == 0
}

func (l *logRule) needs() []lint.Input {
	in := func(media ...bundle.Medium) bool {
		return slices.ContainsFunc(media, func(m bundle.Medium) bool { return slices.Contains(l.pattern.In, m) })
	}
	var needs []lint.Input
	if len(l.In) == 0 || in(bundle.InJournal, bundle.InContainerLog, bundle.InSerialLog, bundle.InInstallerLog) {
		name := "logs"
		if sources := slices.Concat(l.Units, l.Namespaces, l.Containers); len(sources) > 0 {
			name = "logs of " + sources[0]
		} else if len(l.In) > 0 {
			name = l.In[0] + " logs"
		}
		needs = append(needs, lint.NeedLog(name, func(log *bundle.Log) bool {
			searched := len(l.In) == 0 || in(log.Medium) || log.Medium == bundle.InOtherLog
			return searched && l.admits(log.Origin)
		}))
	}
	if in(bundle.InCondition) {
		needs = append(needs, lint.NeedObjects(bundle.KindClusterOperator), lint.NeedObjects(bundle.KindNode))
	}
	if in(bundle.InEvent) {
		needs = append(needs, lint.NeedObjects(bundle.KindEvent))
	}
	if in(bundle.InStatus) {
		needs = append(needs, lint.NeedObjects(bundle.KindPod))
	}
	if in(bundle.InRecord) {
		needs = append(needs, lint.NeedHost("service records", func(h *bundle.Host) bool { return len(h.Services) > 0 }))
	}
	if in(bundle.InCollection) {
		needs = append(needs, lint.Input{Name: "manifest", Present: func(b *bundle.Bundle) bool { return b.Collection != nil }})
	}
	return needs
}

func (l *logRule) find(p *lint.Pass, keep func(*match) bool) ([]*match, error) {
	var matches []*match
	for _, s := range p.Signals(l.pattern) {
		if !l.admits(s.Origin) {
			continue
		}
		if standing := p.Judge(s, l.wanted()); standing != bundle.Over {
			m := matchOf(p.Bundle, s)
			m.capture = s.Capture
			l.weigh(m, standing)
			matches = append(matches, m)
		}
	}
	return sift.Where(matches, keep), nil
}
