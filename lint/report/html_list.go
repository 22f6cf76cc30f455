package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
)

// What keeps the list of findings quick. A browser parses what is folded, but does not lay it out.
const (
	// rowsOfAKind stand side by side before the others are folded.
	rowsOfAKind = 10
	// firstFold is how many rows opening a fold shows. Each further fold holds twice as many, so that they do not nest deeply.
	firstFold = 100
	// rowsInFull have all their evidence among its lines. Any more have the first line alone.
	rowsInFull = 500
	// What one row shows before it counts.
	shownSubjects = 24
	linkedCauses  = 3
)

// findingView is a row of the list. A finding that speaks for others has their group; each of those has one to itself.
type findingView struct {
	*group
	Anchor, Area string
	Hosts        []string
	Causes       []*findingView
	Quotes       []quote
	// Lead is the finding that speaks for this one, or nil.
	Lead *findingView
	// Short is set beyond rowsInFull.
	Short bool
	// Others holds the rest of its group, if there is any, and Below the group's symptoms.
	Others *fold
	Below  rows
	// Next holds the rows that are put off after this one, if there are any.
	Next *fold
}

// rows are findings side by side.
type rows []*findingView

// fold is rows that are shown on request.
type fold struct {
	Rows  rows
	Label string
	Level int
}

// arrange makes the rows of groups that stand side by side.
func (v *reportView) arrange(groups []*group) (list rows) {
	folded := map[*group]bool{}
	for _, same := range sift.Group(groups, (*group).kind) {
		if len(same) <= rowsOfAKind+1 {
			continue
		}
		var items rows
		for _, g := range same[rowsOfAKind:] {
			items, folded[g] = append(items, v.row(g)), true
		}
		label := fmt.Sprintf("%d more of %s", countFindings(same[rowsOfAKind:]), same[0].Check)
		v.viewOf[same[rowsOfAKind-1].Finding].Next = newFold(label, items, firstFold)
	}
	for _, g := range groups {
		if !folded[g] {
			list = append(list, v.row(g))
		}
	}
	return list
}

func (v *reportView) row(g *group) *findingView {
	lead := v.viewOf[g.Finding]
	lead.group, lead.Below = g, v.arrange(g.Symptoms)
	var others rows
	for _, f := range g.Alike {
		other := v.viewOf[f]
		other.Lead, other.Depth, others = lead, g.Depth, append(others, other)
	}
	if len(others) > 0 {
		lead.Others = newFold(g.Likewise(), others, firstFold)
	}
	return lead
}

func newFold(label string, items rows, size int) *fold {
	if len(items) > size+size/2 {
		items[size-1].Next = newFold(phrase.Count(len(items)-size, "more row"), items[size:], 2*size)
		items = items[:size]
	}
	return &fold{items, label, items[0].Level()}
}

// each visits the rows that are in sight, and then those that one more click brings.
func (r rows) each(visit func(*findingView)) {
	queue := []rows{r}
	var see func(rows)
	see = func(list rows) {
		for _, f := range list {
			visit(f)
			for _, folded := range []*fold{f.Others, f.Next} {
				if folded != nil {
					queue = append(queue, folded.Rows)
				}
			}
			see(f.Below)
		}
	}
	for i := 0; i < len(queue); i++ {
		see(queue[i])
	}
}

// addQuotes gives the row its evidence.
func (f *findingView) addQuotes(folder string) {
	for _, e := range f.Evidence {
		if e.Path = strings.TrimPrefix(e.Path, folder); f.Short {
			f.Quotes = []quote{{Evidence: e, Account: e.Text}}
			return
		}
		f.quote(e)
	}
}

// Level is how far the row is indented.
func (f *findingView) Level() int { return min(f.Depth, 4) }

// FirstCauses returns those that the row links to.
func (f *findingView) FirstCauses() []*findingView {
	return f.Causes[:min(len(f.Causes), linkedCauses)]
}

// MoreCauses counts the others.
func (f *findingView) MoreCauses() int { return max(len(f.Causes)-linkedCauses, 0) }

// FirstSubjects returns those that get a tag each.
func (f *findingView) FirstSubjects() []lint.Subject {
	return f.Subjects[:min(len(f.Subjects), shownSubjects)]
}

// MoreSubjects returns the others, which are one text: thousands of elements would slow the page.
func (f *findingView) MoreSubjects() (names []string) {
	for _, s := range f.Subjects[len(f.FirstSubjects()):] {
		names = append(names, string(s))
	}
	return names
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
