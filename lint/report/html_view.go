package report

import (
	"cmp"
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
	*outline
	// Prefix keeps the anchors of several reports on one page apart.
	Prefix, Failure string
	// Folder is left out of the paths of evidence, and said once.
	Folder string
	Root   *findingView
	// NextRoot is the first of the OtherRoots findings that Root does not explain.
	NextRoot   *findingView
	OtherRoots int
	Chain      *chainLink
	// List has every finding in rank order, and Rows the same as the page arranges them.
	List []*findingView
	Rows rows
	// Shortened counts the rows that are Short.
	Shortened    int
	Severities   []severityCount
	Areas, Hosts []string
	Chart        *timeline
	// UnwellOperators and UnwellNodes are counts.
	UnwellOperators, UnwellNodes int
	// Lacking are the checks that could not run for want of an input, and Gaps those with any other reason.
	Lacking, Gaps []gap
	// About holds the first problem of each subject.
	About map[lint.Subject]*findingView

	viewOf map[*lint.Finding]*findingView
}

// gap is the checks that have one reason.
type gap struct {
	Reason string
	Checks []titledCheck
}

type titledCheck struct{ ID, Title string }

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
	v := &reportView{
		outline: newOutline(r, false), Prefix: prefix, Folder: sharedRoot(r),
		About: map[lint.Subject]*findingView{}, viewOf: map[*lint.Finding]*findingView{},
	}
	v.addGaps()
	v.addFindings()
	v.Rows = v.arrange(v.groups(v.uncaused, 0))
	seen := 0
	v.Rows.each(func(f *findingView) {
		seen++
		f.Short = seen > rowsInFull
		f.addQuotes(v.Folder)
	})
	v.Shortened = max(seen-rowsInFull, 0)
	if len(v.Problems) > 0 {
		if v.Root, v.OtherRoots = v.viewOf[v.Problems[0].Finding], countFindings(v.Problems[1:]); v.Root.Beneath > 0 {
			v.Chain = v.drawChain(v.Root.group, chainDepth, chainLeaves)
		}
	}
	if v.OtherRoots > 0 {
		v.NextRoot = v.viewOf[v.Problems[1].Finding]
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

// Notices returns what stands at the top.
func (v *reportView) Notices() []notice { return v.notices(ticketRoom(), ", below") }

// MoreNotices returns the reasons and cautions for which the top has no room.
func (v *reportView) MoreNotices() []notice {
	atTop := v.Notices()
	return sift.Where(v.notices(allRoom(), ""), func(n notice) bool { return !slices.Contains(atTop, n) })
}

// Stages returns how far the hosts got.
func (v *reportView) Stages() []stage { return stages(v.Progress, ticketRoom().stages) }

// Choose returns the groups of a list that the top of the page has room for.
func (v *reportView) Choose(groups []*group) listing {
	return ticket{room: ticketRoom(), hint: ", among the findings"}.Choose(groups)
}

func (v *reportView) addFindings() {
	byID, areas, hosts, counts := map[string]*findingView{}, map[string]bool{}, map[string]*findingView{}, map[lint.Severity]int{}
	nodeOf := map[lint.Subject]string{}
	for _, p := range v.Overview.Unhealthy {
		nodeOf[lint.Pod(p.Namespace, p.Name)] = p.Node
	}
	for i := range v.Findings {
		f := &findingView{group: &group{Finding: &v.Findings[i]}, Anchor: v.Prefix + v.Findings[i].ID}
		f.Area, _, _ = strings.Cut(f.Check, "/")
		for _, subject := range f.Subjects {
			// hosts holds the last finding of each, so that none lists a host twice.
			if host := cmp.Or(hostOf(subject), nodeOf[subject]); host != "" && hosts[host] != f {
				f.Hosts, hosts[host] = append(f.Hosts, host), f
			}
			if f.Severity != lint.Info && v.About[subject] == nil {
				v.About[subject] = f
			}
		}
		v.List, v.viewOf[f.Finding], byID[f.ID], areas[f.Area] = append(v.List, f), f, f, true
		counts[f.Severity]++
	}
	for _, f := range v.List {
		for _, id := range f.CausedBy {
			if cause := byID[id]; cause != nil {
				f.Causes = append(f.Causes, cause)
			}
		}
	}
	for _, severity := range []lint.Severity{lint.Error, lint.Warning, lint.Info} {
		if counts[severity] > 0 {
			v.Severities = append(v.Severities, severityCount{severity, counts[severity]})
		}
	}
	v.Areas, v.Hosts = slices.Sorted(maps.Keys(areas)), slices.Sorted(maps.Keys(hosts))
}

// hostOf returns the host that a subject is or belongs to, or "".
func hostOf(subject lint.Subject) string {
	switch kind, namespace, name := subject.Split(); kind {
	case "host":
		return name
	case "unit":
		return namespace
	}
	return ""
}
