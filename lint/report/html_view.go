package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// reportView is a report arranged for the page.
type reportView struct {
	*lint.Report
	// Prefix keeps the anchors of several reports on one page apart.
	Prefix, Failure string
	// Folder is left out of the paths of evidence, and said once.
	Folder       string
	Root         *findingView
	OtherRoots   []*findingView
	Chain        *chainLink
	List         []*findingView
	Severities   []severityCount
	Areas, Hosts []string
	Chart        *timeline
	// UnwellOperators and UnwellNodes are counts.
	UnwellOperators, UnwellNodes int
	// Lacking are the checks that could not run for want of an input, and Gaps those with any other reason.
	Lacking, Gaps []gap
	// About holds the first problem of each subject.
	About map[lint.Subject]*findingView
}

// gap is the checks that have one reason.
type gap struct {
	Reason string
	Checks []titledCheck
}

type titledCheck struct{ ID, Title string }

type findingView struct {
	*lint.Finding
	Anchor, Area     string
	Hosts            []string
	Depth, Beneath   int
	Causes, Symptoms []*findingView
	Quotes           []quote
}

// quote is evidence, with the lines that show it.
type quote struct {
	bundle.Evidence
	// Account is the evidence's text, unless that stands in the cited line.
	Account string
	Lines   []quotedLine
}

// quotedLine has no number where the log's neighbouring messages stand in for the file's lines.
type quotedLine struct {
	Number int
	Text   string
	Cited  bool
}

// quote shows the lines of a place once, however often the finding cites it.
func (f *findingView) quote(e bundle.Evidence) {
	q := quote{Evidence: e, Account: e.Text}
	switch {
	case slices.ContainsFunc(f.Quotes, func(earlier quote) bool { return location(earlier.Evidence) == location(e) }):
	case e.Excerpt != nil:
		for i, text := range e.Excerpt.Lines {
			q.Lines = append(q.Lines, quotedLine{e.Excerpt.First + i, text, e.Excerpt.First+i == e.Line})
		}
		if e.Excerpt.Verbatim {
			q.Account = ""
		}
	case len(e.Before)+len(e.After) > 0:
		for i, text := range slices.Concat(e.Before, []string{e.Text}, e.After) {
			q.Lines = append(q.Lines, quotedLine{Text: text, Cited: i == len(e.Before)})
		}
		q.Account = ""
	}
	f.Quotes = append(f.Quotes, q)
}

type severityCount struct {
	Severity lint.Severity
	Count    int
}

func newReportView(r *lint.Report, prefix string) *reportView {
	v := &reportView{Report: r, Prefix: prefix, Folder: sharedRoot(r), About: map[lint.Subject]*findingView{}}
	v.addGaps()
	v.addFindings()
	for _, f := range v.List {
		if len(f.CausedBy) == 0 && f.Severity != lint.Info {
			v.OtherRoots = append(v.OtherRoots, f)
		}
	}
	if len(v.OtherRoots) > 0 {
		if v.Root, v.OtherRoots = v.OtherRoots[0], v.OtherRoots[1:]; v.Root.Beneath > 0 {
			v.Chain = drawChain(v.Root, chainDepth, chainLeaves)
		}
	}
	v.Chart = newTimeline(v)
	v.UnwellOperators, v.UnwellNodes = unwellOperators(r.Overview), unwellNodes(r.Overview)
	return v
}

func (v *reportView) addGaps() {
	groups := sift.Group(v.NotChecked, func(s lint.NotChecked) string { return s.Reason })
	slices.SortStableFunc(groups, func(a, b []lint.NotChecked) int { return len(b) - len(a) })
	for _, group := range groups {
		var checks []titledCheck
		for _, skipped := range group {
			checks = append(checks, titledCheck{skipped.Check, v.Titles[skipped.Check]})
		}
		if input, lacked := strings.CutPrefix(group[0].Reason, phrase.Lacks); lacked {
			v.Lacking = append(v.Lacking, gap{input, checks})
		} else {
			v.Gaps = append(v.Gaps, gap{input, checks})
		}
	}
}

// OfPod returns the first problem that is about a pod, or nil.
func (v *reportView) OfPod(p lint.PodState) *findingView {
	return v.About[lint.Pod(p.Namespace, p.Name)]
}

// Named returns the first few of its hosts, or of its subjects if it has none.
func (f *findingView) Named() []string {
	const shown = 12
	names := slices.Clone(f.Hosts)
	for _, subject := range f.Subjects {
		if len(f.Hosts) == 0 && subject != lint.Cluster {
			names = append(names, string(subject))
		}
	}
	if len(names) > shown {
		return append(names[:shown-1], fmt.Sprintf("and %d more", len(names)-shown+1))
	}
	return names
}

func (v *reportView) addFindings() {
	byID, areas, hosts, counts := map[string]*findingView{}, map[string]bool{}, map[string]bool{}, map[lint.Severity]int{}
	for i := range v.Findings {
		f := &findingView{Finding: &v.Findings[i], Anchor: v.Prefix + v.Findings[i].ID}
		f.Area, _, _ = strings.Cut(f.Check, "/")
		for _, subject := range f.Subjects {
			if host := v.hostOf(subject); host != "" && !slices.Contains(f.Hosts, host) {
				f.Hosts, hosts[host] = append(f.Hosts, host), true
			}
			if f.Severity != lint.Info && v.About[subject] == nil {
				v.About[subject] = f
			}
		}
		for _, e := range f.Evidence {
			e.Path = strings.TrimPrefix(e.Path, v.Folder)
			f.quote(e)
		}
		v.List, byID[f.ID], areas[f.Area] = append(v.List, f), f, true
		counts[f.Severity]++
	}
	for _, f := range v.List {
		for _, id := range f.CausedBy {
			if cause := byID[id]; cause != nil {
				f.Causes = append(f.Causes, cause)
			}
		}
		if len(f.Causes) > 0 {
			f.Depth, f.Causes[0].Symptoms = min(f.Causes[0].Depth+1, 4), append(f.Causes[0].Symptoms, f)
		}
	}
	for _, f := range slices.Backward(v.List) {
		if len(f.Causes) > 0 {
			f.Causes[0].Beneath += 1 + f.Beneath
		}
	}
	for _, severity := range []lint.Severity{lint.Error, lint.Warning, lint.Info} {
		if counts[severity] > 0 {
			v.Severities = append(v.Severities, severityCount{severity, counts[severity]})
		}
	}
	v.Areas, v.Hosts = slices.Sorted(maps.Keys(areas)), slices.Sorted(maps.Keys(hosts))
}

// hostOf returns the host that a subject is or runs on, or "".
func (v *reportView) hostOf(subject lint.Subject) string {
	switch kind, namespace, name := subject.Split(); kind {
	case "host":
		return name
	case "unit":
		return namespace
	case "pod":
		pods := v.Overview.Unhealthy
		if i := slices.IndexFunc(pods, func(p lint.PodState) bool { return p.Name == name && p.Namespace == namespace }); i >= 0 {
			return pods[i].Node
		}
	}
	return ""
}
