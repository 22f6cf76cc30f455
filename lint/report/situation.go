package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// notice is a line that is read before any finding.
type notice struct {
	Label, Text string
	// Calm is true where it takes nothing away from a clean result.
	Calm bool
}

func (n notice) String() string { return n.Label + ": " + n.Text }

// shownUnsettled is how many findings of each course stand at the top; the notes have the rest.
const shownUnsettled = 3

func notices(r *lint.Report) []notice {
	var all []notice
	for _, reason := range r.Incomplete {
		all = append(all, notice{Label: "Incomplete", Text: reason})
	}
	for _, question := range r.Undecided {
		all = append(all, notice{Label: "Undecided", Text: describeQuestion(question)})
	}
	for _, caution := range r.Cautions {
		all = append(all, notice{Label: "Caution", Text: caution})
	}
	// Without a cluster version, a problem and how far each host got say it better.
	dated := r.Change.Version != "" || !r.Change.Since.IsZero()
	if dated || r.Change.Kind != "" && r.Verdict != lint.Problems {
		all = append(all, describeChange(r))
	}
	for _, course := range []lint.Course{lint.TooRecent, lint.Planned, lint.Recovered} {
		findings := unsettled(r, course)
		for _, f := range findings[:min(len(findings), shownUnsettled)] {
			all = append(all, notice{courseLabel(course), gist(f.Summary, 200) + " [" + f.Check + "]", course == lint.Recovered})
		}
		if rest := len(findings) - shownUnsettled; rest > 0 {
			all = append(all, notice{courseLabel(course), fmt.Sprintf("and %d more, among the notes", rest), course == lint.Recovered})
		}
	}
	return all
}

// unsettled returns the findings of a course, those about a host first, since the others tend to follow from them.
func unsettled(r *lint.Report, course lint.Course) []*lint.Finding {
	var ofHosts, others []*lint.Finding
	for i := range r.Findings {
		switch f := &r.Findings[i]; {
		case f.Course != course:
		case slices.ContainsFunc(f.Subjects, func(s lint.Subject) bool { kind, _, _ := s.Split(); return kind != "host" }):
			others = append(others, f)
		default:
			ofHosts = append(ofHosts, f)
		}
	}
	return append(ofHosts, others...)
}

func courseLabel(course lint.Course) string {
	return map[lint.Course]string{lint.TooRecent: "Too recent to judge", lint.Planned: "Expected for now", lint.Recovered: "Recovered"}[course]
}

// notes returns the findings that are no problem, less those that stand among the notices.
func notes(r *lint.Report, all bool) []*lint.Finding {
	var kept []*lint.Finding
	for i := range r.Findings {
		f := &r.Findings[i]
		if atTop := f.Course != "" && slices.Index(unsettled(r, f.Course), f) < shownUnsettled; f.Severity == lint.Info && (all || !atTop) {
			kept = append(kept, f)
		}
	}
	return kept
}

func describeNote(f *lint.Finding) string {
	if f.Course == "" {
		return f.Summary
	}
	return strings.ToLower(courseLabel(f.Course)) + ": " + f.Summary
}

func describeChange(r *lint.Report) notice {
	c, text := r.Change, "the install"
	if c.Kind == bundle.Update {
		text = "the update"
	}
	if c.Version != "" {
		text += map[bundle.ChangeKind]string{bundle.Install: " of ", bundle.Update: " to "}[c.Kind] + c.Version
	}
	if now := r.Bundle.CollectedAt; !c.Since.IsZero() && now.After(c.Since) {
		text += " began " + phrase.Duration(now.Sub(c.Since)) + " before this bundle ends, and"
	}
	switch {
	case c.Operators > 0:
		text += fmt.Sprintf(" has %d of %s done", c.OperatorsDone, phrase.Count(c.Operators, "operator"))
	case c.Bootstrapping:
		text += " has not got past the bootstrap"
	default:
		text += " has not ended"
	}
	if c.Moving {
		return notice{Label: "In progress", Text: text + "."}
	}
	return notice{Label: "Unfinished", Text: text + "."}
}

// standing says what the bundle shows to be well and what it covers, so that a clean report can serve as proof of a repair.
func standing(r *lint.Report) []notice {
	o := r.Overview
	var well, covers []string
	tally := func(good, all int, noun, state string) {
		if good > 0 {
			well = append(well, fmt.Sprintf("%d of %s %s", good, phrase.Count(all, noun), state))
		}
	}
	tally(len(o.Nodes)-unwellNodes(o), len(o.Nodes), "node", "ready")
	tally(len(o.Operators)-unwellOperators(o), len(o.Operators), "operator", "available and not degraded")
	tally(o.EtcdMembers.Well, o.EtcdMembers.All, "etcd member", "up")
	tally(o.APIServers.Well, o.APIServers.All, "API server", "ready")
	tally(o.Pods-o.UnhealthyPods, o.Pods, "pod", "ready or completed")
	if o.APIAnswered {
		well = append(well, "the API answered the collector")
	}
	if o.Namespaces > 0 {
		covers = append(covers, "the pods of "+phrase.Count(o.Namespaces, "namespace"))
	}
	if o.Logs > 0 {
		covers = append(covers, phrase.Count(o.Logs, "log"))
	}
	if o.HostsWithJournals > 0 {
		covers = append(covers, "the journals of "+phrase.Count(o.HostsWithJournals, "host"))
	}
	return sift.Where([]notice{{"Found well", strings.Join(well, "; "), true}, {"Covers", strings.Join(covers, "; "), true}}, func(n notice) bool { return n.Text != "" })
}

func unwellNodes(o lint.Overview) int {
	return len(sift.Where(o.Nodes, func(n lint.NodeState) bool { return !n.Healthy }))
}

func unwellOperators(o lint.Overview) int {
	return len(sift.Where(o.Operators, func(s lint.OperatorState) bool { return !s.Healthy }))
}

// why gives the reason for which a symptom stands beneath its nth cause.
func why(f *lint.Finding, n int) string {
	if n < len(f.Links) {
		return f.Links[n].Reason
	}
	return ""
}

// unreserved reports whether finding nothing may be shown as good news.
func unreserved(r *lint.Report) bool {
	calm := !slices.ContainsFunc(notices(r), func(n notice) bool { return !n.Calm })
	return calm && len(r.Silenced)+len(r.Unreadable) == 0 && len(r.Checked) > len(r.NotChecked)
}
