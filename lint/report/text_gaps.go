package report

import (
	"fmt"

	"github.com/bundlelint/bundlelint/lint"
)

func (t *textReport) silenced() {
	if len(t.Silenced) == 0 {
		return
	}
	if !t.verbose {
		t.line()
		t.paragraph("Silenced: ", bold, summarizeSilenced(t.Report)+" (--verbose gives the reasons).", plain)
		return
	}
	t.section("SILENCED")
	for _, s := range t.Silenced {
		t.paragraph("  - ", plain, s.Summary+" ["+s.Check+"], because: "+s.Reason, plain)
	}
}

// gaps writes what could not be read or checked.
func (t *textReport) gaps() {
	if len(t.Unreadable)+len(t.NotChecked)+len(t.Input) > 0 {
		t.line()
	}
	t.input()
	for i, fault := range t.Unreadable {
		if i == t.room.unreadable {
			t.line(fmt.Sprintf("Unreadable: %d more (--verbose lists them)", len(t.Unreadable)-i))
			break
		}
		t.paragraph("Unreadable: ", yellow, fault.Path+": "+gist(fault.Error, max(t.room.sentence, 2)*t.width), plain)
	}
	if len(t.NotChecked) == 0 {
		return
	}
	if !t.verbose {
		t.line(t.paint(bold, "Not checked: "), summarizeNotChecked(t.Report, " (--verbose lists them)"))
		return
	}
	t.line(t.paint(bold, "NOT CHECKED"))
	for _, skipped := range t.NotChecked {
		t.paragraph("  - ", plain, skipped.Check+": "+skipped.Reason, plain)
	}
}

// summarizeNotChecked gives the count and the commonest reason.
func summarizeNotChecked(r *lint.Report, hint string) string {
	counts, example := map[string]int{}, r.NotChecked[0]
	for _, skipped := range r.NotChecked {
		if counts[skipped.Reason]++; counts[skipped.Reason] > counts[example.Reason] {
			example = skipped
		}
	}
	if len(r.NotChecked) == 1 {
		return example.Check + ": " + example.Reason
	}
	return fmt.Sprintf("%d of %d checks%s, such as %s: %s",
		len(r.NotChecked), len(r.NotChecked)+len(r.Checked), hint, example.Check, example.Reason)
}
