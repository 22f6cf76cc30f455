package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
)

// tally counts each bundle of a batch once, under its most probable root cause.
type tally struct {
	Bundles                    int
	checks                     map[string]*lint.Check
	causes                     map[string][]member
	unexplained, clean, failed []member
}

type member struct {
	// Number is the bundle's place in the batch, from 1.
	Number     int
	Name, Note string
}

type tallyRow struct {
	Label, Title string
	Members      []member
	// open marks bundles that still need a person, which are all named however many they are.
	open bool
}

func newTally(checks []*lint.Check) *tally {
	return &tally{checks: checksByID(checks), causes: map[string][]member{}}
}

func checksByID(checks []*lint.Check) map[string]*lint.Check {
	byID := map[string]*lint.Check{}
	for _, check := range checks {
		byID[check.ID] = check
	}
	return byID
}

func (t *tally) add(o outcome) {
	t.Bundles++
	m := member{Number: t.Bundles, Name: o.Bundle.Name}
	switch roots := o.Roots(); {
	case o.Failure != "":
		t.failed = append(t.failed, m)
	case len(roots) == 0 && o.Verdict == lint.Clean:
		t.clean = append(t.clean, m)
	case len(roots) == 0:
		m.Note = "incomplete"
		t.unexplained = append(t.unexplained, m)
	case t.checks[roots[0].Check] != nil && t.checks[roots[0].Check].General:
		m.Note = roots[0].Check
		t.unexplained = append(t.unexplained, m)
	default:
		t.causes[roots[0].Check] = append(t.causes[roots[0].Check], m)
	}
}

// Rows has the commonest cause first, and the bundles without a cause last.
func (t *tally) Rows() []tallyRow {
	var rows []tallyRow
	for _, id := range slices.Sorted(maps.Keys(t.causes)) {
		rows = append(rows, tallyRow{Label: id, Title: cmp.Or(t.checks[id], &lint.Check{}).Title, Members: t.causes[id]})
	}
	slices.SortStableFunc(rows, func(a, b tallyRow) int { return len(b.Members) - len(a.Members) })
	rows = append(rows,
		tallyRow{"unexplained", "Only symptoms were found, or the bundle is incomplete", t.unexplained, true},
		tallyRow{"no problem found", "", t.clean, false},
		tallyRow{"could not be linted", "", t.failed, true})
	return slices.DeleteFunc(rows, func(row tallyRow) bool { return len(row.Members) == 0 })
}

func (row tallyRow) Names() string {
	const shown = 5
	var names []string
	for i, m := range row.Members {
		if i == shown && !row.open {
			names = append(names, fmt.Sprintf("and %d more", len(row.Members)-shown))
			break
		}
		if m.Note != "" {
			m.Name += " (" + m.Note + ")"
		}
		names = append(names, m.Name)
	}
	return strings.Join(names, ", ")
}

type textBatch struct {
	w    io.Writer
	opts TextOptions
}

func (b textBatch) add(o outcome) error {
	if o.Failure != "" {
		if _, err := fmt.Fprintf(b.w, "%s: could not be linted: %s\n", o.Bundle.Name, o.Failure); err != nil {
			return err
		}
	} else if err := Text(b.w, o.Report, b.opts); err != nil {
		return err
	}
	_, err := fmt.Fprintf(b.w, "\n%s\n\n", strings.Repeat("-", min(cmp.Or(b.opts.Width, 80), 80)))
	return err
}

func (b textBatch) end(t *tally) error {
	p := newPage(b.opts)
	p.line(p.paint(bold, "ROOT CAUSES"), " of ", phrase.Count(t.Bundles, "bundle"))
	rows, width := t.Rows(), 0
	for _, row := range rows {
		width = max(width, len(row.Label))
	}
	for _, row := range rows {
		p.paragraph(fmt.Sprintf("%5d  %-*s  ", len(row.Members), width, row.Label), bold, row.Names(), plain)
	}
	_, err := io.WriteString(b.w, p.String())
	return err
}
