package report

import (
	"slices"
	"strings"
)

// What the picture of the cause chain holds; the list of findings has the rest.
const (
	chainDepth  = 3
	chainLeaves = 6
)

// chainLink is a box in the picture; More counts the findings beneath it that have none.
type chainLink struct {
	*findingView
	Links []*chainLink
	More  int
}

// drawChain shares rows among the symptoms, those that explain most first.
func (v *reportView) drawChain(f *group, depth, rows int) *chainLink {
	link := &chainLink{findingView: v.viewOf[f.Finding], More: f.Beneath}
	if depth == 0 {
		return link
	}
	symptoms := slices.Clone(f.Symptoms)
	slices.SortStableFunc(symptoms, func(a, b *group) int { return b.Beneath - a.Beneath })
	symptoms, _ = pick(symptoms, rows)
	for i, symptom := range symptoms {
		waiting := min(len(symptoms)-i-1, rows/2)
		if rows <= 0 {
			break
		}
		below := v.drawChain(symptom, depth-1, rows-waiting)
		link.Links, link.More, rows = append(link.Links, below), link.More-symptom.Size()-symptom.Beneath, rows-below.rows()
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
