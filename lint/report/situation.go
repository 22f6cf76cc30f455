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

// notices returns what stands at the top. The hint ends each count of what is left out.
func (o *outline) notices(room room, hint string) []notice {
	all := firstNotices("Incomplete", o.Incomplete, room.reasons, "reason", hint)
	for _, question := range o.Undecided {
		all = append(all, notice{Label: "Undecided", Text: describeQuestion(question)})
	}
	all = append(all, firstNotices("Caution", o.Cautions, room.cautions, "caution", hint)...)
	if changing(o.Report) {
		all = append(all, describeChange(o.Report))
	}
	for _, course := range courses() {
		shown, rest := o.unsettled(course, room)
		for _, g := range shown {
			all = append(all, notice{courseLabel(course), g.gist(200) + g.andAlike() + " [" + g.Check + "]", course == lint.Recovered})
		}
		if len(rest) > 0 {
			all = append(all, notice{courseLabel(course), fmt.Sprintf("and %d more, among the notes", countFindings(rest)), course == lint.Recovered})
		}
	}
	return all
}

// allNotices is for the formats that keep everything.
func allNotices(r *lint.Report) []notice { return newOutline(r, true).notices(allRoom(), "") }

// firstNotices never counts just one, which would take the same room.
func firstNotices(label string, texts []string, shown int, noun, hint string) (all []notice) {
	for i, text := range texts {
		if rest := len(texts) - i; i == shown && rest > 1 {
			return append(all, notice{Label: label, Text: "and " + phrase.Count(rest, "more "+noun) + hint})
		}
		all = append(all, notice{Label: label, Text: text})
	}
	return all
}

// changing reports whether an install or update is worth a notice. Without a cluster version, a problem and how far each host got say it better.
func changing(r *lint.Report) bool {
	return r.Change.Version != "" || !r.Change.Since.IsZero() || r.Change.Kind != "" && r.Verdict != lint.Problems
}

func courses() []lint.Course { return []lint.Course{lint.TooRecent, lint.Planned, lint.Recovered} }

// unsettled parts the notes of a course into those at the top and the rest. Those about a host come first, since the others tend to follow from them.
func (o *outline) unsettled(course lint.Course, room room) (atTop, rest []*group) {
	const most = 3
	var ofHosts, others []*group
	for _, g := range o.Notes {
		switch {
		case g.Course != course:
		case slices.ContainsFunc(g.Subjects, func(s lint.Subject) bool { return kindOf(s) != "host" }):
			others = append(others, g)
		default:
			ofHosts = append(ofHosts, g)
		}
	}
	return pick(append(ofHosts, others...), min(room.unsettled, most))
}

func courseLabel(course lint.Course) string {
	return map[lint.Course]string{lint.TooRecent: "Too recent to judge", lint.Planned: "Expected for now", lint.Recovered: "Recovered"}[course]
}

// notesBelow leaves out those that stand among the notices, unless each finding is to be shown in full.
func (o *outline) notesBelow(room room) []*group {
	var atTop []*group
	for _, course := range courses() {
		shown, _ := o.unsettled(course, room)
		atTop = append(atTop, shown...)
	}
	return sift.Where(o.Notes, func(g *group) bool { return o.apart || !slices.Contains(atTop, g) })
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
	unsettled := slices.ContainsFunc(r.Findings, func(f lint.Finding) bool { return f.Course == lint.TooRecent || f.Course == lint.Planned })
	doubts := len(r.Incomplete) + len(r.Undecided) + len(r.Cautions) + len(r.Silenced) + len(r.Unreadable)
	return !unsettled && !changing(r) && doubts == 0 && len(r.Checked) > len(r.NotChecked)
}
