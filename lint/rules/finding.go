package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// group is the matches of one finding, the most telling first.
type group struct {
	*variant
	matches []*match
}

func byRank(a, b *match) int { return b.rank - a.rank }

// groups parts the matches into findings, the largest first.
func (r *rule) groups(matches []*match) []group {
	slices.SortStableFunc(matches, byRank)
	parts := sift.Group(matches, r.keyOf(matches))
	parts = sift.Where(parts, func(part []*match) bool { return !part[0].supports })
	slices.SortStableFunc(parts, func(a, b []*match) int { return len(b) - len(a) })
	groups := make([]group, len(parts))
	for i, part := range parts {
		groups[i] = r.choose(sift.Where(part, func(m *match) bool { return m.belongsWith(part) }))
	}
	return groups
}

// belongsWith is false for a supporting match of a host's own service where no fault is on that host.
func (m *match) belongsWith(others []*match) bool {
	sameHost := func(other *match) bool { return !other.supports && other.Host == m.Host }
	return !m.supports || !m.OfHost() || slices.ContainsFunc(others, sameHost)
}

// keyOf returns what the matches of one finding agree in: the values of per, or else the variant and all that its summary says of one match.
func (r *rule) keyOf(matches []*match) func(*match) string {
	// An error that runs over several lines names a thing in only some of them.
	known := make([]string, len(r.Per))
	for i, name := range r.Per {
		known[i] = group{matches: matches}.first(name)
	}
	return func(m *match) string {
		var key []string
		for i, name := range r.Per {
			key = append(key, cmp.Or(m.value(name), known[i]))
		}
		if r.Per == nil {
			g := r.choose([]*match{m})
			_, placeholders := g.Summary.split()
			key = append(key, g.Name)
			for _, p := range placeholders {
				if !p.list {
					key = append(key, g.first(p.name))
				}
			}
		}
		return strings.Join(key, "\x00")
	}
}

func (r *rule) finding(g group) lint.Finding {
	f := lint.Finding{
		Severity: lint.Severity(g.Severity), Variant: g.Name, Summary: g.Summary.text(g.prose), Steps: g.steps(),
		Breaks: needsOf(g.Breaks, g.matches), Lacks: needsOf(g.Lacks, g.matches),
	}
	f.Weigh(slices.MaxFunc(g.matches, func(a, b *match) int { return int(a.standing - b.standing) }).standing)
	f.Confidence = cmp.Or(lint.Confidence(g.Confidence), f.Confidence)
	for _, m := range g.matches {
		r.observe(&f, g.variant, m)
	}
	for _, subject := range r.Affects {
		f.Affects = append(f.Affects, lint.Subject(subject))
	}
	subjects := f.Subjects
	f.Identify(func() string { return g.fault(subjects) })
	return f
}

func (r *rule) observe(f *lint.Finding, v *variant, m *match) {
	if m.computed != nil {
		observeComputed(f, m.computed)
	} else {
		f.Observe(m.Signal)
	}
	f.Evidence, f.Subjects = append(f.Evidence, m.proof...), append(f.Subjects, m.waiting...)
	if m.about != "" {
		f.Subjects, f.Onsets = append(f.Subjects, m.about), append(f.Onsets, lint.Onset{Subject: m.about, At: m.First.Time})
	}
	if r.BlamesHost && m.Host != nil {
		f.Subjects = append(f.Subjects, lint.Host(m.Host.Name))
	}
	if v.Echoes && m.Log != nil {
		f.Echoes(m.Log)
	}
	switch subject := cmp.Or(m.subject(), lint.Cluster); {
	case m.computed != nil && m.computed.Link != nil:
		m.computed.Link(f)
	case v.Quotes && m.text != "":
		f.Quotes(subject, m.text)
	case r.General && !v.Quotes:
		f.Fails(subject, m.text)
	}
}

// steps leaves out those that are not for the most telling match.
func (g group) steps() []lint.Step {
	var steps []lint.Step
	for _, s := range g.Steps {
		command := s.Command.command(g.words)
		if (s.OnHost || s.OnRole != "") && command != "" {
			command = lint.OnHost(g.hostFor(bundle.Role(s.OnRole)), command)
		}
		if s.passes(g.matches[0]) {
			steps = append(steps, lint.Step{Text: s.Text.text(g.prose), Command: command, Risk: s.Risk})
		}
	}
	return steps
}

// hostFor returns the finding's first host, or nil. Given a role, it returns a host that has it, and prefers the finding's.
func (g group) hostFor(role bundle.Role) *bundle.Host {
	if role == "" {
		return cmp.Or(g.hosts()...)
	}
	return cmp.Or(sift.Where(slices.Concat(g.hosts(), g.matches[0].bundle.Hosts), func(h *bundle.Host) bool { return h.Role == role })...)
}
