package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
)

// What the table shows unless it is verbose, so that it stays short whatever the fleet's size.
const (
	shownMembers = 5
	// Up to smallFleet bundles, all that still need a person are named, and every cause has a row.
	smallFleet = 50
	// A larger fleet gets rows for shownCauses, which name one bundle each if they are more than fewCauses.
	shownCauses = 20
	fewCauses   = 10
)

// tally counts each bundle of a batch once, under its most probable root cause.
type tally struct {
	Bundles                             int
	verbose                             bool
	checks                              map[string]*lint.Check
	causes                              map[string][]member
	unexplained, clean, failed, missing []member
}

type member struct {
	// Number is the bundle's place in the batch, from 1.
	Number     int
	Name, Note string
}

type tallyRow struct {
	Label, Title, Count string
	// Named are the first of its members by name, and Rest the others.
	Named, Rest []member
}

func newTally(checks []*lint.Check, verbose bool) *tally {
	return &tally{verbose: verbose, checks: checksByID(checks), causes: map[string][]member{}}
}

func checksByID(checks []*lint.Check) map[string]*lint.Check {
	byID := map[string]*lint.Check{}
	for _, check := range checks {
		byID[check.ID] = check
	}
	return byID
}

func (t *tally) add(o outcome) {
	m := member{Number: t.Bundles + len(t.missing) + 1, Name: o.Bundle.Name}
	if o.Bundle.Kind == kindMissing {
		t.missing = append(t.missing, m)
		return
	}
	t.Bundles++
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

// Rows has the commonest cause first, and the bundles without a cause last. It does not depend on the order of the bundles.
func (t *tally) Rows() []tallyRow {
	ids := commonestFirst(t.causes)
	causes, ofCause, ofOpen := len(ids), shownMembers, smallFleet
	switch {
	case t.verbose:
		ofCause, ofOpen = math.MaxInt, math.MaxInt
	case t.Bundles > smallFleet:
		if ofOpen = shownMembers; causes > fewCauses {
			ofCause = 1
		}
		if causes > shownCauses+1 {
			causes = shownCauses
		}
	}
	var rows []tallyRow
	for _, id := range ids[:causes] {
		rows = append(rows, newTallyRow(id, cmp.Or(t.checks[id], &lint.Check{}).Title, t.causes[id], ofCause))
	}
	var rare []member
	for _, id := range ids[causes:] {
		for _, m := range t.causes[id] {
			rare = append(rare, member{m.Number, m.Name, id})
		}
	}
	rows = append(rows, newTallyRow("rarer causes (see --verbose)", "", rare, ofCause))
	missing := newTallyRow("results missing", "Files or shards that could not be merged: their bundles are not counted", t.missing, ofOpen)
	missing.Count = "?"
	rows = append(rows,
		newTallyRow("unexplained", "Only symptoms were found, or the bundle is incomplete", t.unexplained, ofOpen),
		newTallyRow("no problem found", "", t.clean, ofCause),
		newTallyRow("could not be linted", "", t.failed, ofOpen), missing)
	return slices.DeleteFunc(rows, func(row tallyRow) bool { return len(row.Named) == 0 })
}

func commonestFirst(groups map[string][]member) []string {
	return slices.SortedFunc(maps.Keys(groups), func(a, b string) int { return cmp.Or(len(groups[b])-len(groups[a]), strings.Compare(a, b)) })
}

func newTallyRow(label, title string, members []member, shown int) tallyRow {
	slices.SortStableFunc(members, func(a, b member) int { return strings.Compare(a.Name, b.Name) })
	shown = min(shown, len(members))
	return tallyRow{label, title, strconv.Itoa(len(members)), members[:shown], members[shown:]}
}

func (row tallyRow) Names() string {
	var names []string
	for _, m := range row.Named {
		if m.Note != "" {
			m.Name += " (" + m.Note + ")"
		}
		names = append(names, m.Name)
	}
	if len(row.Rest) > 0 {
		names = append(names, row.More())
	}
	return strings.Join(names, ", ")
}

// More counts the bundles that are not named, and their commonest notes.
func (row tallyRow) More() string {
	byNote := map[string][]member{}
	for _, m := range row.Rest {
		if m.Note != "" {
			byNote[m.Note] = append(byNote[m.Note], m)
		}
	}
	notes := commonestFirst(byNote)
	more, counts := fmt.Sprintf("and %d more", len(row.Rest)), []string{}
	for _, note := range notes[:min(len(notes), shownMembers)] {
		counts = append(counts, fmt.Sprintf("%d %s", len(byNote[note]), note))
	}
	if len(counts) == 0 {
		return more
	}
	return more + ", among them " + strings.Join(counts, ", ")
}

type textBatch struct {
	w    io.Writer
	opts TextOptions
}

func (b textBatch) add(o outcome) error {
	if o.Failure != "" {
		if _, err := fmt.Fprintf(b.w, "%s: %s: %s\n", o.Bundle.Name, strings.ToLower(o.FailureLabel()), o.Failure); err != nil {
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
		p.paragraph(fmt.Sprintf("%5s  %-*s  ", row.Count, width, row.Label), bold, row.Names(), plain)
	}
	_, err := io.WriteString(b.w, p.String())
	return err
}
