package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// phrases are the placeholders that speak of a whole finding. Each gives "" for what is not known.
var phrases = map[string]func(group) string{
	"hosts":    group.hostNames,
	"subjects": group.subjectNames,
	"who":      group.who,
	"message":  func(g group) string { return errtext.Quote(g.matches[0].Last.Text) },
	"clue":     func(g group) string { return errtext.Clue(g.matches[0].text) },
	"count":    group.count,
	"duration": group.duration,
	"on":       func(g group) string { return clause(" on ", g.hostNames()) },
	"for":      func(g group) string { return phrase.For(g.longest(), g.longest() >= time.Minute) },
}

var unknowns = map[string]string{
	"host": "a host", "hosts": "a host", "subjects": "the cluster", "duration": "an unknown time", "clue": "no error is logged", "on": "", "for": "",
}

// prose returns what a placeholder stands for in a sentence.
func (g group) prose(p placeholder) string {
	text := errtext.Quote(g.first(p.name))
	if say := phrases[p.name]; text == "" && say != nil {
		text = say(g)
	}
	if p.list {
		text = g.list(p)
	}
	if p.optional {
		return cmp.Or(text, p.fallback)
	}
	unknown, usual := unknowns[p.name]
	if !usual {
		unknown = "(unknown " + p.name + ")"
	}
	return cmp.Or(text, unknown)
}

// first returns a value of the first match that has it, or "".
func (g group) first(name string) string {
	return cmp.Or(g.words(placeholder{name: name})...)
}

// words returns the different values of a list, and of any other placeholder the first.
func (g group) words(p placeholder) []string {
	var all []string
	for _, m := range g.matches {
		if value := m.value(p.name); value != "" && !slices.Contains(all, value) {
			if all = append(all, value); !p.list {
				break
			}
		}
	}
	return all
}

func (g group) list(p placeholder) string {
	all := g.words(p)
	for i := range all {
		all[i] = errtext.Quote(all[i])
	}
	return phrase.List(all)
}

func (g group) hosts() []*bundle.Host {
	var hosts []*bundle.Host
	for _, m := range g.matches {
		if m.Host != nil {
			hosts = append(hosts, m.Host)
		}
	}
	return hosts
}

func (g group) hostNames() string {
	if len(g.hosts()) == 0 {
		return ""
	}
	return phrase.Hosts(g.hosts())
}

func (g group) subjectNames() string {
	var names []string
	for _, m := range g.matches {
		if subject := cmp.Or(slices.Insert(lint.SubjectsOf(m.Origin), 0, m.about)...); subject != "" {
			names = append(names, strings.Replace(string(subject), "/", " ", 1))
		}
	}
	return phrase.List(names)
}

func (g group) who() string {
	signals := make([]*bundle.Signal, len(g.matches))
	for i, m := range g.matches {
		signals[i] = m.Signal
	}
	return lint.Who(signals...)
}

func (g group) count() string {
	count := 0
	for _, m := range g.matches {
		count += m.Count
	}
	return strconv.Itoa(count)
}

func (g group) longest() (longest time.Duration) {
	for _, m := range g.matches {
		span, _ := m.Span()
		longest = max(longest, span)
	}
	return longest
}

func (g group) duration() string {
	if g.longest() == 0 {
		return ""
	}
	return phrase.Duration(g.longest())
}

func clause(opening, text string) string {
	if text == "" {
		return ""
	}
	return opening + text
}
