package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
)

// hindered is the findings that do the same to an update.
type hindered struct {
	Title  string
	Groups []*group
}

// hindrances returns those that are not empty, the gravest first.
func (o *outline) hindrances() (all []hindered) {
	for _, hindrance := range []lint.Hindrance{lint.Blocks, lint.Stalls, lint.Endangers} {
		var findings []*lint.Finding
		for i := range o.Findings {
			if f := &o.Findings[i]; f.Hindrance == hindrance {
				findings = append(findings, f)
			}
		}
		if len(findings) > 0 {
			all = append(all, hindered{"What " + string(hindrance) + " it", o.groups(findings, 0)})
		}
	}
	return all
}

func outlookLabel(r *lint.Report) string {
	return map[lint.Outlook]string{
		lint.Ready: "Ready", lint.AtRisk: "Ready, with risks", lint.NotReady: "Not ready", lint.Unknown: "Cannot tell",
	}[r.Readiness.Verdict]
}

// outlook follows its label.
func outlook(r *lint.Report) string {
	update := "the update to " + cmp.Or(r.Readiness.To, "the next minor version")
	if r.Readiness.From != "" {
		update = strings.Replace(update, " to ", " from "+r.Readiness.From+" to ", 1)
	}
	counts := map[lint.Hindrance]int{}
	for _, f := range r.Findings {
		counts[f.Hindrance]++
	}
	switch r.Readiness.Verdict {
	case lint.NotReady:
		return fmt.Sprintf("%s would block or stall %s.", phrase.Count(counts[lint.Blocks]+counts[lint.Stalls], "finding"), update)
	case lint.AtRisk:
		return fmt.Sprintf("nothing was found to block or stall %s, but %s could endanger it.", update, phrase.Count(counts[lint.Endangers], "finding"))
	case lint.Unknown:
		return fmt.Sprintf("nothing was found to block or stall %s, but the bundle lacks too much for that to mean ready.", update)
	}
	return fmt.Sprintf("nothing was found to block, stall or endanger %s.", update)
}

// readinessLines is for the formats that list the findings by check.
func readinessLines(r *lint.Report) []string {
	lines := []string{outlookLabel(r) + ": " + outlook(r)}
	for _, h := range newOutline(r, true).Hindrances {
		for _, f := range h.Groups {
			lines = append(lines, fmt.Sprintf("%s: %s [%s]", h.Title, f.Summary, f.Check))
		}
	}
	for _, gap := range r.Readiness.Unchecked {
		lines = append(lines, "Could not check: "+gap)
	}
	return lines
}

func outlookStyle(r *lint.Report) style {
	return cmp.Or(map[lint.Outlook]style{lint.Ready: green, lint.NotReady: red}[r.Readiness.Verdict], yellow)
}

// readiness has no first root, so the room of that goes to the others, the gravest first.
func (t *textReport) readiness() {
	t.line()
	t.paragraph(strings.ToUpper(outlookLabel(t.Report))+": ", outlookStyle(t.Report), outlook(t.Report), bold)
	room := t.room
	room.inFull += 1 + room.inFull
	for _, h := range t.Hindrances {
		t.section(strings.ToUpper(h.Title))
		s := choose(h.Groups, room)
		room.inFull -= len(s.InFull)
		t.roots(s, func(*group) string { return "- " })
	}
	t.section("COULD NOT CHECK")
	for _, gap := range firstNotices("", t.Readiness.Unchecked, t.room.unchecked, "thing", seeVerbose) {
		t.paragraph("  - ", plain, gap.Text, plain)
	}
}

// readinessCase gives CI one case to gate an update on.
func (b junitBatch) readinessCase(r *lint.Report) junitCase {
	lines := readinessLines(r)
	c, result := junitCase{Name: "the cluster is ready to update"}, &junitResult{Message: lines[0], Type: string(r.Readiness.Verdict), Text: strings.Join(lines, "\n")}
	switch verdict := r.Readiness.Verdict; {
	case verdict == lint.NotReady && b.fails(lint.Error), verdict == lint.AtRisk && b.fails(lint.Warning):
		c.Failure = result
	case verdict == lint.Unknown:
		c.Error = result
	default:
		c.Output = result.Text
	}
	return c
}
