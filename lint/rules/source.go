package rules

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// source is one use of a template: a way to find matches in a bundle.
type source interface {
	// prepare fills in the defaults. The field is the start of its fields' names in a mistake.
	prepare(field string)
	// validate returns the names of the captures.
	validate(field string) ([]string, *mistake)
	// declare adds to a check what the source reads.
	declare(*lint.Check)
	// find returns the matches that keep accepts, which sees their standing. It may return some besides an error.
	find(p *lint.Pass, keep func(*match) bool) ([]*match, error)
	shared() *common
}

// common holds the fields that every template has.
type common struct {
	filter `yaml:",inline"`
	// About names whom a match is about: a subject with placeholders, or a kind of which the text names an object.
	About   some[template] `yaml:"about"`
	Lasting *duration      `yaml:"lasting"`
	// Supports is for matches that add evidence and captures to a finding, but make none.
	Supports bool `yaml:"supports"`
}

func (c *common) shared() *common { return c }

func (c *common) prepare(string) {}

func (c *common) patience() time.Duration { return time.Duration(*cmp.Or(c.Lasting, new(duration))) }

func (c *common) validateShared(field string, captures []string) *mistake {
	fault := c.validate(field, captures)
	for _, about := range c.About {
		if strings.Contains(string(about), "/") {
			fault = cmp.Or(fault, about.validateSubject(field+"about", captures))
		} else {
			fault = cmp.Or(fault, oneOf(field+"about", string(about), "host", "machine", "pod", "service", "a subject such as host/${node}"))
		}
	}
	return fault
}

// keeps also settles whom the match is about.
func (c *common) keeps(m *match) bool {
	if !m.standing.Counts() {
		return false
	}
	if m.supports = c.Supports; m.supports {
		m.standing, m.rank = bundle.Recent, math.MinInt32
	}
	for _, about := range c.About {
		m.about = cmp.Or(m.about, subjectIn(m, about))
	}
	if kind, _, name := m.about.Split(); kind == "host" {
		moved := *m.Signal
		moved.Host = cmp.Or(m.bundle.Host(name), &bundle.Host{Name: name})
		m.Signal = &moved
	}
	return c.passes(m)
}

func subjectIn(m *match, about template) lint.Subject {
	if strings.Contains(string(about), "/") {
		return about.subject(m)
	}
	for _, named := range m.bundle.Topology().NamedIn(m.text) {
		subject := lint.Named(named.Kind, named.Namespace, named.Name)
		if kind, _, _ := subject.Split(); kind == string(about) {
			return subject
		}
	}
	return ""
}

// persistence holds the fields of the templates that look for an error's text.
type persistence struct {
	common       `yaml:",inline"`
	LastWord     bool     `yaml:"lastWord"`
	MinCount     int      `yaml:"minCount"`
	MinDuration  duration `yaml:"minDuration"`
	WhileHealthy bool     `yaml:"whileHealthy"`
}

func (p *persistence) validateTime(field string) *mistake {
	if p.Lasting != nil && (p.MinDuration != 0 || p.WhileHealthy) {
		return wrong(field+"lasting", "takes the place of minDuration and whileHealthy; leave those out")
	}
	return nil
}

func (p *persistence) wanted() bundle.Persistence {
	want := bundle.Persistence{For: time.Duration(p.MinDuration), Times: max(1, p.MinCount), DespiteHealth: p.WhileHealthy}
	if p.Lasting != nil {
		want = bundle.Lasts(p.patience())
		want.Times = p.MinCount
	}
	want.Final = p.LastWord
	return want
}

// weigh sets the match's standing. Fixed thresholds leave no doubt: an error that meets them has lasted.
func (p *persistence) weigh(m *match, standing bundle.Standing) {
	switch m.standing = standing; {
	case p.Lasting != nil || p.LastWord:
		m.rank = rankOf(m)
	case m.standing.Counts():
		m.standing = bundle.Lasting
	}
}

// rankOf prefers the cluster's own word to that of a machine outside, then what has lasted, then an object's word to a log's.
func rankOf(m *match) int {
	rank := 2 * int(m.standing)
	if m.Log == nil {
		rank++
	}
	if m.Outside() {
		rank -= 2 * int(bundle.Lasting)
	}
	return rank - 2*int(bundle.Lasting) - 1
}

// input is something without which a rule is listed as not checked.
type input struct {
	Kind string `yaml:"kind"`
	Name string `yaml:"name"`
	Logs test   `yaml:"logs"`
}

func (i input) validate(field string) *mistake {
	if i.Kind != "" {
		return validateKind(field+"kind", i.Kind)
	}
	if i.Name == "" || i.Logs == nil {
		return wrong(field+"kind", "missing: give a kind, or a name and logs")
	}
	return i.Logs.validate(field+"logs.", nil)
}

func (i input) compile() lint.Input {
	if i.Kind != "" {
		return lint.NeedObjects(kindOf(i.Kind))
	}
	return lint.Input{Name: i.Name, Present: func(b *bundle.Bundle) bool {
		m, names := matchOf(b, &bundle.Signal{}), slices.Sorted(maps.Keys(i.Logs))
		logs := b.Logs
		if !slices.ContainsFunc(names, func(name string) bool {
			return !slices.Contains([]string{"medium", "unit", "namespace", "container"}, name)
		}) {
			logs = bundle.Derived(b, oneLogOfEachSort)
		}
		return slices.ContainsFunc(logs, func(log *bundle.Log) bool {
			m.Origin, m.Log = log.Origin, log
			return log.Lines > 0 && !slices.ContainsFunc(names, func(name string) bool { return !i.Logs.holdsFor(name, m) })
		})
	}}
}

type sampleLogs []*bundle.Log

// oneLogOfEachSort spares scores of rules a search through the logs of every replica.
func oneLogOfEachSort(b *bundle.Bundle) (logs sampleLogs) {
	seen := map[[4]string]bool{}
	for _, log := range b.Logs {
		if sort := [4]string{string(log.Medium), log.Unit, log.Namespace, log.Container}; log.Lines > 0 && !seen[sort] {
			seen[sort], logs = true, append(logs, log)
		}
	}
	return logs
}
