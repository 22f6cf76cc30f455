package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
)

// fewSubjects is how many a sentence names before it counts.
const fewSubjects = 4

// Likewise counts the other findings of a group and says whom they are about. It is empty if there are none.
func (g *group) Likewise() string {
	if len(g.Alike) == 0 {
		return ""
	}
	subjects := chiefSubjects(subjectsOf(g.Alike))
	if where := describeNamespaces(subjects); where != "" && len(subjects) == len(g.Alike) {
		return fmt.Sprintf("%d more like it, %s", len(g.Alike), where)
	}
	return fmt.Sprintf("%d more like it, for %s", len(g.Alike), describeSubjects(subjects))
}

// Reach says whom a finding is about, where they are more than its summary can name.
func (g *group) Reach() string {
	subjects := chiefSubjects(g.Subjects)
	if len(g.Alike) > 0 || len(subjects) <= fewSubjects {
		return ""
	}
	return strings.TrimSpace(fmt.Sprintf("%d %s %s", len(subjects), plural(kindOf(subjects[0])), describeNamespaces(subjects)))
}

// Example says for whom the steps are worded, where they stand for those of others too. It may be empty.
func (g *group) Example() string {
	subjects := chiefSubjects(g.Subjects)
	named := func(subject lint.Subject) bool {
		_, _, name := subject.Split()
		return slices.ContainsFunc(g.Steps, func(s lint.Step) bool {
			return slices.Contains(strings.FieldsFunc(string(s.Command), func(r rune) bool { return strings.ContainsRune(" @=/;", r) }), name)
		})
	}
	switch {
	case len(subjects) == 0:
	case slices.ContainsFunc(g.Alike, func(f *lint.Finding) bool { return !slices.Equal(f.Steps, g.Steps) }):
		return "shown for " + nameSubject(subjects[0]) + "; for the others, put in their names"
	case len(g.Alike) > 0:
		return "the same for all of them"
	case len(subjects) > fewSubjects && named(subjects[0]) && !named(subjects[1]):
		return "shown for " + nameSubject(subjects[0])
	}
	return ""
}

func (g *group) gist(limit int) string {
	if g.gists[limit] == "" {
		g.gists[limit] = gist(g.Summary, limit)
	}
	return g.gists[limit]
}

// Sentence is the group in one item of a list.
func (g *group) Sentence(limit int) string {
	text := g.gist(limit)
	if g.Course != "" {
		text = strings.ToLower(courseLabel(g.Course)) + ": " + text
	}
	return text + g.andAlike()
}

func (g *group) andAlike() string {
	if len(g.Alike) == 0 {
		return ""
	}
	return "; and " + g.Likewise()
}

// Explains continues the sentence with a count of its symptoms, if it has any.
func (g *group) Explains() string {
	if g.Beneath == 0 {
		return ""
	}
	return "; it explains " + phrase.Count(g.Beneath, "finding")
}

// Indent shows how far beneath its root a symptom stands.
func (g *group) Indent() string { return strings.Repeat("  ", g.Depth-1) }

func subjectsOf(findings []*lint.Finding) (subjects []lint.Subject) {
	seen := map[lint.Subject]bool{}
	for _, f := range findings {
		for _, s := range f.Subjects {
			if !seen[s] {
				subjects, seen[s] = append(subjects, s), true
			}
		}
	}
	return subjects
}

func kindOf(s lint.Subject) string { kind, _, _ := s.Split(); return kind }

// chiefSubjects returns those of the first one's kind. A check names first what the fault is about, and then what it touches.
func chiefSubjects(subjects []lint.Subject) []lint.Subject {
	return sift.Where(subjects, func(s lint.Subject) bool { return kindOf(s) == kindOf(subjects[0]) })
}

func nameSubject(s lint.Subject) string {
	if s == lint.Cluster {
		return "the cluster"
	}
	return strings.Replace(string(s), "/", " ", 1)
}

// describeSubjects names a few subjects of one kind, and counts many.
func describeSubjects(subjects []lint.Subject) string {
	switch len(subjects) {
	case 0:
		return "the cluster"
	case 1:
		return nameSubject(subjects[0])
	}
	noun := kindOf(subjects[0])
	all, where := fmt.Sprintf("%d %s", len(subjects), plural(noun)), describeNamespaces(subjects)
	if where != "" {
		return all + " " + where
	}
	return all + " (" + firstOf(subjects, func(s lint.Subject) string { return strings.TrimPrefix(string(s), noun+"/") }) + ")"
}

// describeNamespaces counts subjects by namespace, the fullest first. It is empty for a few, and for those that have none.
func describeNamespaces(subjects []lint.Subject) string {
	namespaceOf := func(s lint.Subject) string { _, namespace, _ := s.Split(); return namespace }
	if len(subjects) < fewSubjects || kindOf(subjects[0]) == "unit" || namespaceOf(subjects[0]) == "" {
		return ""
	}
	spaces := sift.Group(subjects, namespaceOf)
	if len(spaces) == 1 {
		return "in namespace " + namespaceOf(subjects[0])
	}
	slices.SortStableFunc(spaces, func(a, b []lint.Subject) int { return len(b) - len(a) })
	return "in " + phrase.Count(len(spaces), "namespace") + " (" + firstOf(spaces, func(in []lint.Subject) string {
		if len(spaces) == len(subjects) {
			return namespaceOf(in[0])
		}
		return fmt.Sprintf("%s: %d", namespaceOf(in[0]), len(in))
	}) + ")"
}

func plural(kind string) string {
	switch {
	case strings.HasSuffix(kind, "ss"):
		return kind + "es"
	case strings.HasSuffix(kind, "s"):
		return kind
	case strings.HasSuffix(kind, "cy"):
		return strings.TrimSuffix(kind, "y") + "ies"
	}
	return kind + "s"
}

// firstOf is phrase.List for items whose order matters.
func firstOf[T any](items []T, name func(T) string) string {
	var names []string
	for i, item := range items {
		if i == fewSubjects-1 && len(items) > fewSubjects {
			names = append(names, fmt.Sprintf("%d more", len(items)-i))
			break
		}
		names = append(names, name(item))
	}
	return sentenceOf(names)
}

func sentenceOf(parts []string) string {
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return strings.Join(parts, "")
}

// notShown counts the findings that a list leaves out, errors first. It names at most that many checks, and counts the others.
func notShown(rest []*group, named int) string {
	var parts []string
	for _, severity := range []lint.Severity{lint.Error, lint.Warning, lint.Info} {
		groups := sift.Where(rest, func(g *group) bool { return g.Severity == severity })
		if len(groups) == 0 {
			continue
		}
		var checks []string
		byCheck := sift.Group(groups, func(g *group) string { return g.Check })
		for _, same := range byCheck[:min(len(byCheck), named)] {
			if n := countFindings(same); n > 1 && len(byCheck) > 1 {
				checks = append(checks, fmt.Sprintf("%s (%d)", same[0].Check, n))
			} else {
				checks = append(checks, same[0].Check)
			}
		}
		switch unnamed := len(byCheck) - len(checks); {
		case len(checks) == 0:
			checks = []string{phrase.Count(unnamed, "check")}
		case unnamed > 0:
			named, checks = 0, append(checks, phrase.Count(unnamed, "more check"))
		default:
			named -= len(checks)
		}
		noun := strings.Replace(string(severity), string(lint.Info), "note", 1)
		parts = append(parts, phrase.Count(countFindings(groups), noun)+" of "+sentenceOf(checks))
	}
	return "Not shown: " + strings.Join(parts, "; ")
}

// stage is the hosts that got equally far in an install.
type stage struct {
	lint.HostProgress
	// Hosts names the first few.
	Hosts string
	Count int
}

// stages gives each host its own while they are no more than few.
func stages(all []lint.HostProgress, few int) (list []stage) {
	for _, same := range sift.Group(all, func(p lint.HostProgress) lint.HostProgress {
		if len(all) > few {
			p.Host = ""
		}
		return p
	}) {
		list = append(list, stage{same[0], firstOf(same, func(p lint.HostProgress) string { return p.Host }), len(same)})
	}
	return list
}

func countHosts(stages []stage) (n int) {
	for _, s := range stages {
		n += s.Count
	}
	return n
}
