package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// What the picture of the cause chain holds; the list of findings has the rest.
const (
	chainDepth  = 3
	chainLeaves = 6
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
	Timeline     *timeline
	// UnwellOperators and UnwellNodes are counts.
	UnwellOperators, UnwellNodes int
	// Gaps are the checks that could not run, by reason.
	Gaps [][]lint.NotChecked
}

type findingView struct {
	*lint.Finding
	Anchor, Area string
	// Hosts is the names of its hosts, one on a line.
	Hosts            string
	Depth, Beneath   int
	Causes, Symptoms []*findingView
	Quotes           []bundle.Evidence
}

type severityCount struct {
	Severity lint.Severity
	Count    int
}

// chainLink is a box in the picture; More counts the findings beneath it that have none.
type chainLink struct {
	*findingView
	Links []*chainLink
	More  int
}

func newReportView(r *lint.Report, prefix string) *reportView {
	v := &reportView{Report: r, Prefix: prefix, Folder: sharedRoot(r)}
	v.Gaps = sift.Group(r.NotChecked, func(s lint.NotChecked) string { return s.Reason })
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
	v.Timeline = newTimeline(v)
	v.UnwellOperators, v.UnwellNodes = unwellOperators(r.Overview), unwellNodes(r.Overview)
	return v
}

func (v *reportView) addFindings() {
	byID, areas, hosts, counts := map[string]*findingView{}, map[string]bool{}, map[string]bool{}, map[lint.Severity]int{}
	for i := range v.Findings {
		f := &findingView{Finding: &v.Findings[i], Anchor: v.Prefix + v.Findings[i].ID}
		f.Area, _, _ = strings.Cut(f.Check, "/")
		for _, subject := range f.Subjects {
			if host := v.hostOf(subject); host != "" {
				f.Hosts, hosts[host] = f.Hosts+host+"\n", true
			}
		}
		for _, e := range f.Evidence {
			e.Path = strings.TrimPrefix(e.Path, v.Folder)
			f.Quotes = append(f.Quotes, e)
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

// drawChain shares rows among the symptoms, those that explain most first.
func drawChain(f *findingView, depth, rows int) *chainLink {
	link := &chainLink{findingView: f, More: f.Beneath}
	if depth == 0 {
		return link
	}
	symptoms := slices.Clone(f.Symptoms)
	slices.SortStableFunc(symptoms, func(a, b *findingView) int { return b.Beneath - a.Beneath })
	symptoms = symptoms[:min(len(symptoms), rows)]
	for i, symptom := range symptoms {
		waiting := min(len(symptoms)-i-1, rows/2)
		if rows <= 0 {
			break
		}
		below := drawChain(symptom, depth-1, rows-waiting)
		link.Links, link.More, rows = append(link.Links, below), link.More-1-symptom.Beneath, rows-below.rows()
	}
	return link
}

// Gist leaves out the error that a long summary goes on to quote.
func (l *chainLink) Gist() string {
	const fits, saysEnough = 110, 40
	if gist, _, _ := strings.Cut(l.Summary, ": "); len(l.Summary) > fits && len(gist) >= saysEnough {
		return gist
	}
	return l.Summary
}

func (l *chainLink) rows() int {
	rows := 0
	for _, below := range l.Links {
		rows += below.rows()
	}
	return max(rows, 1)
}
