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
	Title    string
	Findings []*lint.Finding
}

// hindrances returns the groups that are not empty, the gravest first.
func hindrances(r *lint.Report) (groups []hindered) {
	for _, hindrance := range []lint.Hindrance{lint.Blocks, lint.Stalls, lint.Endangers} {
		group := hindered{Title: "What " + string(hindrance) + " it"}
		for i := range r.Findings {
			if f := &r.Findings[i]; f.Hindrance == hindrance {
				group.Findings = append(group.Findings, f)
			}
		}
		if len(group.Findings) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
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
	for _, group := range hindrances(r) {
		for _, f := range group.Findings {
			lines = append(lines, fmt.Sprintf("%s: %s [%s]", group.Title, f.Summary, f.Check))
		}
	}
	for _, gap := range r.Readiness.Unchecked {
		lines = append(lines, "Could not check: "+gap)
	}
	return lines
}

func (t *textReport) readiness() {
	t.line()
	color := map[lint.Outlook]style{lint.Ready: green, lint.NotReady: red}[t.Readiness.Verdict]
	t.paragraph(strings.ToUpper(outlookLabel(t.Report))+": ", cmp.Or(color, yellow), outlook(t.Report), bold)
	for _, group := range hindrances(t.Report) {
		t.section(strings.ToUpper(group.Title))
		for i, f := range group.Findings {
			if i > 0 {
				t.line()
			}
			t.paragraph("  - ", severityStyle(f.Severity), describeNote(f)+" ["+f.Check+", "+string(f.Confidence)+"]", plain)
			t.details(f, "    ", 1, false)
		}
	}
	t.section("COULD NOT CHECK")
	for _, gap := range t.Readiness.Unchecked {
		t.paragraph("  - ", plain, gap, plain)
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
